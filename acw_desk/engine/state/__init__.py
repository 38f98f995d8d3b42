"""A game at one moment, and what can be read from it."""
