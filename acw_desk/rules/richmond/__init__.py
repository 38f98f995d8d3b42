"""On to Richmond, by Paul Koch: brigades, activated by cards."""
