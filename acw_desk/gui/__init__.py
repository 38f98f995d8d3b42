"""The window, its canvas, tools and docks."""
