"""What makes a scenario or a saved game unplayable, and what only deserves a warning."""
