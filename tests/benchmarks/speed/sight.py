"""The dead-ground overlay against GDAL, and a sight line on a large map."""

import math
import os
import random
import statistics
import subprocess
from pathlib import Path

import numpy as np
import shapely

from acw_desk.ground.shapes import offset
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import Ground
from acw_desk.ground.viewshed import Viewshed
from acw_desk.render.dead_ground import dead_ground_image
from acw_desk.render.style import COLOUR
from acw_desk.storage.files import open_file
from tests.benchmarks.speed.tenfold import both_files, corners, usual
from tests.benchmarks.speed.timing import Figure, by_turns, milliseconds, require

CELLS_PER_INCH = 8
_OBSERVERS, _PASSES = 20, 5
_LEAST_AGREEMENT = 0.9
_LINES, _LINE_INCHES = 300, 24


def overlay(folder: Path) -> dict[str, Figure]:
    ground, chance = Ground(usual()), random.Random(1)
    settings, viewshed = ground.scenario.sight, Viewshed(ground, CELLS_PER_INCH)
    xs, ys = np.meshgrid(viewshed.xs, viewshed.ys)
    heights = np.zeros(xs.shape, np.float32)
    for level, region in ground.heights.items():
        heights[shapely.contains_xy(region.shape, xs, ys)] = level
    # To GDAL a wood is a block to stand on, so the two can be compared only in the open.
    in_the_open = ~shapely.contains_xy(ground.screens.shape, xs, ys)
    heights[~in_the_open] += settings.screen_height
    np.save(folder / "heights.npy", heights)
    cells = chance.sample(np.flatnonzero(in_the_open).tolist(), _OBSERVERS)
    eyes = [(float(xs.flat[cell]), float(ys.flat[cell])) for cell in cells] * _PASSES
    command = [os.environ.get("GDAL_PYTHON", "/usr/bin/python3"), "-I", Path(__file__).with_name("gdal_peer.py")]
    command += [folder / "heights.npy", str(CELLS_PER_INCH), str(settings.eye_height)]
    require(Path(command[0]).exists(), f"there is no {command[0]} to run GDAL; set GDAL_PYTHON to one that has it")

    def ours(number: int) -> float:
        return milliseconds(lambda: dead_ground_image(viewshed.visible_from([eyes[number]]), COLOUR))

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def gdal(number: int) -> float:
            print(*eyes[number], file=peer.stdin, flush=True)
            answer = peer.stdout.readline()
            require(answer, "GDAL did not run. On Debian or Ubuntu: sudo apt-get install python3-gdal")
            return float(answer)

        def agreement(number: int) -> tuple[float, float]:
            """Of all the open cells, and of those that either sees: most of a map is hidden to both."""
            gdal(number)
            theirs = np.load(folder / "seen.npy").astype(bool)[in_the_open]
            seen = viewshed.visible_from([eyes[number]])[in_the_open]
            return (seen == theirs).mean(), (seen & theirs).sum() / (seen | theirs).sum()

        alike, shared = map(statistics.mean, zip(*map(agreement, range(_OBSERVERS)), strict=True))
        note = f"they agree on {alike:.1%} of open cells, and {shared:.1%} of those that either sees"
        require(alike >= _LEAST_AGREEMENT and shared >= 0.7, f"the two viewsheds differ: {note}")
        return {"sight_overlay_vs_gdal": by_turns(ours, gdal, len(eyes))._replace(note=note)}


def line(folder: Path) -> dict[str, Figure]:
    large, small = (Ground(open_file(path).scenario) for path in both_files(folder))
    chance, table, lines = random.Random(1), small.table, []
    while len(lines) < _LINES:
        start = chance.uniform(0, table.width), chance.uniform(0, table.depth)
        if table.holds(end := offset(start, chance.uniform(0, 360), _LINE_INCHES)):
            lines.append((start, end))
    copies = chance.choices(corners(small.scenario), k=_LINES)
    moved = [[(x + dx, y + dy) for x, y in ends] for ends, (dx, dy) in zip(lines, copies, strict=True)]
    require(all(math.isclose(math.dist(*ends), _LINE_INCHES) for ends in moved), "the lines differ in length")

    def each_of(ground: Ground, ends: list) -> float:
        look.cache_clear()
        return milliseconds(lambda: [look(ground, *each) for each in ends]) / _LINES

    first = each_of(large, moved[:1]) * _LINES, each_of(small, lines[:1]) * _LINES
    figure = by_turns(lambda _: each_of(large, moved), lambda _: each_of(small, lines), 9)
    note = f"the first line also builds the indexes: {first[0]:.0f} ms and {first[1]:.0f} ms"
    return {"sight_10x": figure._replace(note=note)}
