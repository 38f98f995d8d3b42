"""Many games between computers, and what they say about a scenario."""
