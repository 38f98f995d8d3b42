"""The events of a game, its journal with undo, and its log."""
