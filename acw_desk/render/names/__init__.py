"""Finding room on the map for each name. Everything here is in pixels: map space times the scale."""
