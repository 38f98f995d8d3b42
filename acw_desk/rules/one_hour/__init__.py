"""One-hour rules with D3 dice, after Neil Thomas: a few units a side, diced moves, and no melee."""
