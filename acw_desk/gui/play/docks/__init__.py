"""Panels that show a scenario or a game."""
