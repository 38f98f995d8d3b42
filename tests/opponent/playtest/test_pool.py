import multiprocessing
import os

import pytest

from acw_desk.opponent.playtest.pool import jobs_for, play_games
from tests.support.small_battles import small_battle


def test_a_worker_that_dies_costs_one_game_and_is_replaced():
    records, environment = [], dict(os.environ)

    def kill_the_first():
        if not records:
            for worker in multiprocessing.active_children():
                worker.kill()

    play_games([small_battle()], jobs_for(2, "s"), records.append, 1, kill_the_first)
    assert [(each.job.seed, each.fault[:16]) for each in records] == [("s-1", "Its process died"), ("s-2", "")]
    assert dict(os.environ) == environment


def test_cancelling_leaves_no_process():
    def cancel():
        assert len(multiprocessing.active_children()) == 2
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_games([small_battle()], jobs_for(50, "s"), [].append, 2, cancel)
    assert not multiprocessing.active_children()
