"""Frozen values: the table, its features, the forces and the scenario."""
