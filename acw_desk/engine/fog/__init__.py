"""Fog of war: who has seen whom, and what each side may know."""
