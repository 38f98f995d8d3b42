"""How often the viewshed agrees with `look` on Gettysburg. Run `python -m tests.benchmarks.sight_agreement`."""

import argparse
import statistics
import time

import numpy as np
import shapely

from acw_desk.ground.sight import look
from acw_desk.ground.viewshed import Viewshed
from acw_desk.storage.files import locate, open_file


def viewpoints(ground, random):
    """Thirty, most of them in the places where a viewshed is likeliest to go wrong."""
    width, depth = ground.table.width, ground.table.depth
    woods, hills = ground.screens.shape, ground.heights[1].shape

    def along(area):
        edge = area.boundary & ground.bounds
        return edge.interpolate(random.random(), normalized=True).coords[0]

    yield from (("corner", (x, y)) for x in (0, width) for y in (0, depth))
    for top in shapely.get_parts(ground.heights[2].shape):
        yield "hilltop", top.representative_point().coords[0]
    for _ in range(3):
        yield "deep in woods", along(woods.buffer(-1.5))
        yield "just in woods", along(woods.buffer(-0.4))
        yield "edge of woods", along(woods)
        yield "on a crest", along(hills)
        yield "behind a crest", along(hills.buffer(-2))
        yield "under a crest", along(hills.buffer(0.5))
        yield from (("anywhere", (random.uniform(0, width), random.uniform(0, depth))) for _ in range(2))


def agreement(ground, viewshed, eye, random, samples):
    """The share of some cells, picked at random, in which the two agree."""
    seen = viewshed.visible_from([eye])
    rows, columns = (random.integers(count, size=samples) for count in seen.shape)
    centres = zip(viewshed.xs[columns].tolist(), viewshed.ys[rows].tolist(), strict=True)
    return np.mean(seen[rows, columns] == [look(ground, eye, centre).verdict != "blocked" for centre in centres])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1500, help="cells compared for each viewpoint")
    parser.add_argument("--cells-per-inch", type=float)
    options = parser.parse_args()
    ground = open_file(locate("gettysburg-day2")).now.ground
    viewshed, random = Viewshed(ground, options.cells_per_inch), np.random.default_rng(1863)
    shares, times = [], []
    for place, eye in list(viewpoints(ground, random)):
        began = time.perf_counter()
        seen = viewshed.visible_from([eye])
        times.append(1000 * (time.perf_counter() - began))
        shares.append(agreement(ground, viewshed, eye, random, options.samples))
        print(f"{place:15}{eye[0]:5.1f},{eye[1]:5.1f}  sees {seen.mean():4.0%}  agrees {shares[-1]:7.2%}")
    print(f"{len(shares)} viewpoints: worst {min(shares):.2%}, mean {statistics.mean(shares):.2%}")
    print(f"An eye takes {statistics.median(times):.1f} ms, and at most {max(times):.1f}")


if __name__ == "__main__":
    main()
