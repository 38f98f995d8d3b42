"""The regimental rules of MWAN 113: one stand to a regiment, and both sides moving at once."""
