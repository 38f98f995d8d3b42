"""The Forces dock of Design."""
