"""What runs in each of a playtest's processes."""

import contextlib
import signal
from typing import Any


def serve(pipe: Any) -> None:
    """Takes the scenarios, then a job at a time. Sends the number of each turn as a sign of life, then the record."""
    # Ctrl+C reaches every process of a terminal, and is the parent's to act on. So the slow imports come after this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # If the parent dies the pipe breaks, and this process ends within a turn.
    with contextlib.suppress(EOFError, OSError):
        scenarios = pipe.recv()
        from acw_desk.model.base import BadInput
        from acw_desk.opponent.playtest.records import played

        while True:
            job = pipe.recv()
            try:
                pipe.send(played(scenarios[job.version], job, pipe.send))
            except BadInput as fault:
                pipe.send(fault)
