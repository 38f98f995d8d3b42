"""Bringing other programs' files into a scenario. Each sort has a package with an `imported`."""
