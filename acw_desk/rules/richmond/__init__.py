"""On to Richmond, by Paul Koch."""
