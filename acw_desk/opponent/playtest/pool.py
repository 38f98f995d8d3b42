"""Playing games on every core. Pebble's pool outlives a worker that dies, and can stop one that stalls."""

import multiprocessing
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import Any, cast

from pebble import ProcessExpired, ProcessPool

from acw_desk.model.scenario import Scenario
from acw_desk.opponent.playtest import worker
from acw_desk.opponent.playtest.records import GameRecord, Job, require_testable

MOST_GAMES = 10_000
MOST_WORKERS = 60
"""Windows can wait on no more."""
_LONGEST_TURN = 600
"""Seconds."""


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MOST_WORKERS)


def jobs_for(games: int, seed: str, versions: Sequence[int] = (0,)) -> list[Job]:
    """Versions take turns, so that a comparison fills in evenly."""
    return [Job(number, f"{seed}-{number}", version) for number in range(1, games + 1) for version in versions]


def play_games(
    scenarios: Sequence[Scenario],
    jobs: Iterable[Job],
    take: Callable[[GameRecord], object],
    workers: int | None = None,
    waiting: Callable[[], object] = lambda: None,
) -> None:
    """Records come as their games end. `waiting` is called often; an exception from it, or any other, stops all."""
    for scenario in scenarios:
        require_testable(scenario)
    jobs, spawning = list(jobs), cast(Any, multiprocessing.get_context("spawn"))
    size, longest = min(workers or cores(), len(jobs)), _LONGEST_TURN * max(each.schedule.turns for each in scenarios)
    pool = ProcessPool(size, initializer=worker.prepare, initargs=[list(scenarios)], context=spawning)
    try:
        left: dict[Future[GameRecord], Job] = {pool.schedule(worker.play, [job], timeout=longest): job for job in jobs}
        while left:
            ended = wait(left, 0.05, FIRST_COMPLETED).done
            waiting()
            for future in ended:
                take(_record(left.pop(future), future))
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _record(job: Job, future: Future[GameRecord]) -> GameRecord:
    try:
        return future.result()
    except ProcessExpired as death:
        return GameRecord(job, f"Its process died, with exit code {death.exitcode}.")
    except BrokenExecutor:
        return GameRecord(job, "The processes that play the games could not be kept running.")
    except TimeoutError:
        return GameRecord(job, f"Stalled: it took more than {_LONGEST_TURN} seconds a turn.")
