"""A finished stretch of play as moments, steps and arrows on the map."""
