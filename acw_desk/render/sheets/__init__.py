"""Printed sheets. They are laid out in dots of half a point, since Qt sizes text in whole units."""
