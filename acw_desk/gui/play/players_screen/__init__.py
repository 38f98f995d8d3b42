"""A second window, for a TV or a projector."""
