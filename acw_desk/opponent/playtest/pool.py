"""Playing games on every core. `multiprocessing.Pool` would hang on a worker that died, and could not say its game."""

import contextlib
import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from multiprocessing.connection import wait

from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.opponent.playtest.records import Job, Record, require_testable
from acw_desk.opponent.playtest.worker import serve

MOST_GAMES = 10_000
MOST_WORKERS = 60
"""Windows can wait on no more."""
_LONGEST_TURN = 600
"""Seconds."""
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# With one hash seed, every worker goes through a set of names in the same order.
_ENVIRONMENT = dict.fromkeys(_THREADS, "1") | {"PYTHONHASHSEED": "0"}
_starting = threading.Lock()


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MOST_WORKERS)


def jobs_for(games: int, seed: str, versions: Sequence[int] = (0,)) -> list[Job]:
    """Versions take turns, so that a comparison fills in evenly."""
    return [Job(number, f"{seed}-{number}", version) for number in range(1, games + 1) for version in versions]


@contextlib.contextmanager
def _for_workers() -> Iterator[None]:
    """A spawned process takes its environment from ours, and numpy reads it as it loads."""
    with _starting:
        before = {name: os.environ[name] for name in _ENVIRONMENT if name in os.environ}
        os.environ.update(_ENVIRONMENT)
        try:
            yield
        finally:
            for name in _ENVIRONMENT:
                del os.environ[name]
            os.environ.update(before)


class _Worker:
    def __init__(self, job: Job) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs,), daemon=True)
        self.job, self._heard = job, time.monotonic()
        with _for_workers():
            self._process.start()
        theirs.close()

    def send(self, message: object) -> None:
        # One that has died is found out when it is next listened to.
        with contextlib.suppress(OSError):
            self.pipe.send(message)
        self._heard = time.monotonic()

    def finished(self) -> Record | None:
        try:
            while self.pipe.poll():
                message, self._heard = self.pipe.recv(), time.monotonic()
                if isinstance(message, BadInput):
                    raise message
                if isinstance(message, Record):
                    return message
        except (EOFError, OSError):
            self._process.join(1)
            self.stop()
            return Record(self.job, f"Its process died, with exit code {self._process.exitcode}.")
        if time.monotonic() - self._heard > _LONGEST_TURN:
            self.stop()
            return Record(self.job, f"Stalled: a turn took more than {_LONGEST_TURN} seconds.")
        return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def play_games(
    scenarios: Sequence[Scenario],
    jobs: Iterable[Job],
    take: Callable[[Record], object],
    workers: int | None = None,
    waiting: Callable[[], object] = lambda: None,
) -> None:
    """Records come as their games end. `waiting` is called often; an exception from it, or any other, stops all."""
    for scenario in scenarios:
        require_testable(scenario)
    left, busy = deque(jobs), list[_Worker]()
    try:
        while left or busy:
            first_new = len(busy)
            while left and len(busy) < (workers or cores()):
                busy.append(_Worker(left.popleft()))
            for worker in busy[first_new:]:
                worker.send(list(scenarios))
                worker.send(worker.job)
            wait([worker.pipe for worker in busy], 0.05)
            waiting()
            for worker in list(busy):
                if record := worker.finished():
                    if left and not worker.pipe.closed:
                        worker.job = left.popleft()
                        worker.send(worker.job)
                    else:
                        worker.stop()
                        busy.remove(worker)
                    take(record)
    finally:
        for worker in busy:
            worker.stop()
