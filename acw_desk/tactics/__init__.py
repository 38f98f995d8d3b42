"""What every rule set does with stands: running a turn, setting up, aiming, moving, retreating and riding."""
