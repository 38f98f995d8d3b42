"""Hills, woods and wild ground."""

from dataclasses import replace

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from acw_desk.editing.countryside.sketch import DraftFeature, FieldSketch, largest, rounded
from acw_desk.ground.shapes import points_of

_WOODED = 0.15
"""The share of the table at which planting stops, so that there is room to fight."""


def raise_hills(sketch: FieldSketch) -> None:
    """Draw hills that keep clear of the water, shun the roads, and share a grain, as ridges do."""
    rng, grain = sketch.rng, sketch.rng.uniform(0, 180)
    low: BaseGeometry = sketch.all_of("stream", "river").buffer(2.2, quad_segs=3)
    clear = sketch.bounds - sketch.all_of("road").buffer(1.5, quad_segs=1)
    for number in range(sketch.how_many(4.2)):
        ridge = number % 3 == 0
        long = rng.uniform(13, 19) if ridge else rng.uniform(6.5, 10.5)
        short = rng.uniform(5.2, 6.8) if ridge else long * rng.uniform(0.6, 0.85)
        tries = (sketch.blob(sketch.anywhere(3), grain + rng.uniform(-25, 25), long, short, 0.42) for _ in range(9))
        site = max(tries, key=lambda each: (each & clear).area - 2.5 * (each & low).area)
        foot = rounded(site - low, 2.2)
        if (foot & sketch.bounds).area > 40:
            _add_hill(sketch, foot, ridge)
            low |= foot.buffer(2, quad_segs=2)


def _add_hill(sketch: FieldSketch, foot: BaseGeometry, ridge: bool) -> None:
    rng, tiers = sketch.rng, [foot]
    for _ in range(rng.choice((1, 2, 2) if ridge else (0, 1, 1, 2))):
        below = tiers[-1]
        # Pushed to one side, so that one slope is steeper than the other.
        pushed = affinity.translate(below, rng.uniform(-1.6, 1.6), rng.uniform(-1.6, 1.6))
        tier = rounded(below.buffer(-1.1) & pushed.buffer(-1.7), 1.3)
        if (tier & sketch.bounds).area < 12:
            break
        tiers.append(tier)
    name = sketch.name("{} Ridge", "{} Heights") if ridge else sketch.name("{} Hill", "{}'s Hill", "{} Knob")
    steep = not ridge and len(tiers) > 1 and rng.random() < 0.4
    for level, tier in enumerate(tiers, 1):
        top = level == len(tiers)
        sketch.drafts.append(DraftFeature("contour", tier & sketch.bounds, name if top else None, level, steep and top))
    if steep:
        spot = rng.choice(points_of(tiers[-1]))
        _add_area(sketch, DraftFeature("rocks", sketch.blob(spot, rng.uniform(0, 180), 2.6, 1.7, 0.4)), _taken(sketch))


def _taken(sketch: FieldSketch) -> BaseGeometry:
    used = sketch.all_of("road", "town", "farm", "field", "orchard", "fence", "wall", "rocks", "marsh", "woods")
    return used.buffer(0.9, quad_segs=2)


def _add_area(sketch: FieldSketch, draft: DraftFeature, taken: BaseGeometry) -> float:
    """Draw as much of an area as there is room for, and return how much that was."""
    shape = largest(rounded(draft.shape - taken, 1) & sketch.bounds)
    if shape.area < draft.shape.area / 4:
        return 0
    sketch.drafts.append(replace(draft, shape=shape))
    return shape.area


def add_woods_and_marsh(sketch: FieldSketch) -> None:
    rng = sketch.rng
    if rng.random() < 0.55:
        bank = rng.choice(points_of(sketch.all_of("stream", "river")))
        _add_area(sketch, DraftFeature("marsh", sketch.blob(bank, rng.uniform(0, 180), 4.5, 3, 0.5)), _taken(sketch))
    wanted = sketch.bounds.area * _WOODED * rng.uniform(0.75, 1.15)
    taken = _taken(sketch) | sketch.all_of("river").buffer(1)
    for number in range(sketch.how_many(10)):
        long = rng.uniform(7, 11) if number % 3 == 0 else rng.uniform(3.5, 6.5)
        tries = (sketch.blob(sketch.anywhere(), rng.uniform(0, 180), long, long * 0.62, 0.55) for _ in range(5))
        site = max(tries, key=lambda each: (each & sketch.bounds).area - 2 * (each & taken).area)
        if planted := _add_area(
            sketch, DraftFeature("woods", site, sketch.name("{}'s Woods") if long > 7 else None), taken
        ):
            taken |= sketch.drafts[-1].shape.buffer(2, quad_segs=2)
        if (wanted := wanted - planted) < 0:
            return
