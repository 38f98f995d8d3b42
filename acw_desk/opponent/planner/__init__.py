"""The computer player's planning, for every rule set: tasks, routes, positions, targets and commanders' posts."""
