"""The Playtest window: many games between computers, and what they say about a scenario."""
