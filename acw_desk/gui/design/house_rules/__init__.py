"""Editing the charts, and choosing among the user's sets of house rules."""
