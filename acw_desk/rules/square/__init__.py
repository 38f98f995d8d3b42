"""Square-grid brigade rules: an hour a turn, on squares or hexes."""
