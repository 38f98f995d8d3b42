from collections import Counter

import pytest

from tests.rules.square.games import happenings, played_out


@pytest.mark.parametrize("grid", ["squares", "hexes"])
def test_legal_games_close_fight_and_finish(grid):
    seen = sum((happenings(played_out(grid, seed)) for seed in range(2)), Counter())
    assert {"arrivals", "command rolls", "skirmishes", "combats", "retreats", "rallies", "destroyed"} <= set(seen)
    assert "forced" not in seen


@pytest.mark.parametrize(("name", "on_map"), [("flat-hexes", True), ("long-diagonals", False)])
def test_an_unruly_umpire_cannot_break_a_game(name, on_map):
    assert happenings(played_out(name, 1, unruly=0.1, on_map=on_map))["forced"]
