"""A game being played: its seats, what each may see and do, and its autosave."""
