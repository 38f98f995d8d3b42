import multiprocessing

import pytest

from acw_desk.opponent.playtest.pool import jobs_for, play_games
from acw_desk.opponent.playtest.records import Job
from tests.support.fatal_seed import FatalSeed
from tests.support.small_battles import small_battle


def test_a_worker_that_dies_costs_one_game_and_is_replaced():
    records = []
    play_games([small_battle()], [Job(1, FatalSeed("s-1")), Job(2, "s-2")], records.append, 1)
    assert [(each.job.number, each.fault) for each in records] == [(1, "Its process died, with exit code 7."), (2, "")]


def test_cancelling_leaves_no_process():
    def cancel():
        if len(multiprocessing.active_children()) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_games([small_battle()], jobs_for(50, "s"), [].append, 2, cancel)
    assert not multiprocessing.active_children()
