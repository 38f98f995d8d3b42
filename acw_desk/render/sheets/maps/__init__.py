"""The sheets that are maps, and those for building the table."""
