"""File › Import › Tiled map."""
