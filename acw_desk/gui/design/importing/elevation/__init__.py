"""File › Import › Elevation."""
