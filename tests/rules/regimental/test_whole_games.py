"""Random games, played to a verdict with every invariant held."""

from collections import Counter

import pytest

from tests.rules.regimental.games import CLOSE_QUARTERS, happenings, played_out


def test_legal_games_on_the_map_see_fighting():
    seen = sum((happenings(played_out(CLOSE_QUARTERS, seed)) for seed in range(2)), Counter())
    assert {"moves", "collisions", "volleys", "charges", "melees", "routs", "rallies"} <= seen.keys()


@pytest.mark.parametrize("on_map", [False, True])
def test_an_unruly_umpire_cannot_stop_a_game(on_map):
    assert happenings(played_out(CLOSE_QUARTERS, 3, unruly=0.1, on_map=on_map))["forced"]


def test_shiloh_is_played_at_the_table():
    assert happenings(played_out("shiloh", 0, on_map=False))["volleys"]
