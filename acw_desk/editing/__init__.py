"""Pure functions from scenario to scenario."""
