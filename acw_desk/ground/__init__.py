"""What the ground says: cells, levels, sight, cover, roads and footprints."""
