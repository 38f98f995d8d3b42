"""The sheets that are cut up."""
