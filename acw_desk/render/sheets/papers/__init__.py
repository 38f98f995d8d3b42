"""The sheets that are read and written on."""
