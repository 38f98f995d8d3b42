"""What happened in a game, as typed values. Only `wording` turns them into sentences."""
