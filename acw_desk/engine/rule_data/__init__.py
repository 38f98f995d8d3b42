"""What a rule set declares: its words, its dice and its charts, with a club's changes to them."""
