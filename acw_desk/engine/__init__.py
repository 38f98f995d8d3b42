"""Game state, commands, questions, events and the driver that steps a rule set's procedures."""
