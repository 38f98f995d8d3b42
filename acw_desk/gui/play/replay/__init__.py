"""Looking back over a game: the replay, its notes and photographs, and the battle report."""
