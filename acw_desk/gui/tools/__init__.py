"""What the pointer does on the map. One tool is active at a time."""
