"""The speed benchmarks, each a ratio within one run. docs/speed.md gives the method."""
