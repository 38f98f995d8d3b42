"""`simulate`."""

import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from acw_desk.cli.shared import CommandReply, refuse_to_replace
from acw_desk.engine.procedures.fields import Number
from acw_desk.model.base import BadInput
from acw_desk.opponent.playtest import tables
from acw_desk.opponent.playtest.pool import MOST_GAMES, MOST_WORKERS, jobs_for, play_games
from acw_desk.opponent.playtest.records import GameRecord, Job, require_testable
from acw_desk.opponent.playtest.results import Results
from acw_desk.storage.files import GAME_SUFFIX, locate, open_file

_GAMES = Number("games", "--games", low=1, high=MOST_GAMES)
_WORKERS = Number("workers", "--workers", low=1, high=MOST_WORKERS)
_LABEL = 44


def simulate(args: Namespace) -> CommandReply:
    games, seed = int(_GAMES.read(args.games)), args.seed.strip()
    workers = None if args.workers is None else int(_WORKERS.read(args.workers))
    names = [args.file, *([] if args.compare is None else [args.compare])]
    versions = [Results(open_file(locate(name)).scenario, seed) for name in names]
    for each in versions:
        require_testable(each.scenario)
    jobs = jobs_for(games, seed, range(len(versions)))
    if args.save is not None:
        jobs = _saved(jobs, Path(args.save), len(str(games)))
        refuse_to_replace((job.save_as for job in jobs if job.save_as), args.force)

    def take(record: GameRecord) -> None:
        versions[record.job.version].add(record)
        _show_progress(f"Played {sum(len(each.records) for each in versions)} of {len(jobs)} games. Ctrl+C cancels.")

    try:
        _show_progress(f"Playing {len(jobs)} games. Ctrl+C cancels.")
        play_games([each.scenario for each in versions], jobs, take, workers)
    finally:
        _show_progress("")
    data = versions[0].as_json() | {"note": tables.CAVEAT}
    if len(versions) > 1:
        changed = tables.changed_wins(*versions)
        data |= {"compared": versions[1].as_json(), "beyond_margin": {key: key in changed for key in versions[0].wins}}
    return CommandReply(data, "\n".join(_lines(versions, names)))


def _saved(jobs: Sequence[Job], folder: Path, digits: int) -> list[Job]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as fault:
        cause = "it is a file" if isinstance(fault, FileExistsError) else getattr(fault, "strerror", None) or fault
        raise BadInput(f"Cannot save games in {folder}: {cause}.") from fault
    return [
        replace(job, save_as=folder / f"{'compared' if job.version else 'game'}-{job.number:0{digits}}{GAME_SUFFIX}")
        for job in jobs
    ]


def _show_progress(words: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{words:<50}\r", end="", file=sys.stderr, flush=True)


def _lines(versions: Sequence[Results], names: Sequence[str]) -> Iterator[str]:
    comparing = len(versions) > 1
    for letter, results, name in zip("AB", versions, names, strict=False):
        title = f"{letter}: {name}" if comparing else results.scenario.title
        yield f"{title}: {tables.tally(results)}; seed {results.seed}."
        yield from (f"  {line}" for line in tables.failures(results))
    yield from filter(None, (tables.conclusion(versions), tables.CAVEAT, tables.MARGINS))
    for title, rows in tables.tables_of(versions).items():
        cells = [[*(each.text if each else "none" for each in row.figures), row.difference] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        labels = [textwrap.wrap(row.label, _LABEL) or [""] for row in rows]
        indent = max(len(title) - 2, *(len(line) for label in labels for line in label))
        yield ""
        yield "  ".join([title.ljust(indent + 2), *map(str.ljust, "AB" * comparing, widths)]).rstrip()
        for (first, *rest), row_cells in zip(labels, cells, strict=True):
            yield "  ".join(["", first.ljust(indent), *map(str.ljust, row_cells, widths)]).rstrip()
            yield from (f"    {line}" for line in rest)
