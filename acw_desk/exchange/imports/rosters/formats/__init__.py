"""A reader for each format that a roster may be saved in."""
