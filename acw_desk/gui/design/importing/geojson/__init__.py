"""File › Import › GeoJSON terrain."""
