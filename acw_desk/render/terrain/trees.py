"""Tree crowns seen from above and lit from the north-west: massed in woods, in rows in orchards."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from acw_desk.render.space import Array
from acw_desk.render.terrain.marks import Coat, Mark, PaintLayer, batches
from acw_desk.render.terrain.site import CLOSE, Patch, Site, around, turned

_Coats = tuple[Coat, Coat, Coat, Coat]
"""A crown's shadow, rim, leaf and light. The rim is a larger crown: two fills are far quicker than fill and stroke."""
_SHARES = (1, 1.06, 0.93, 0.52)
_SHIFTS = np.outer((0.3, 0.05, -0.04, -0.2), (1, -1))
_LEAST, _MOST = np.array([[0.82], [0]]), np.array([[1.15], [math.tau]])
"""A crown's size, and its turn."""
_SHADOW = Coat(PaintLayer.TREES, 0, "#26283c14", "", from_scale=18)
_TIERS = [
    (
        _SHADOW,
        Coat(PaintLayer.TREES, tier + 1.0, rim, "#707070"),
        Coat(PaintLayer.TREES, tier + 1.1, leaf, "#ffffff"),
        Coat(PaintLayer.TREES, tier + 1.2, light, "", from_scale=CLOSE),
    )
    for tier, (rim, leaf, light) in enumerate(
        [("#6a8a54", "#97b377", "#a6bf85"), ("#708f57", "#a5be82", "#b4c990"), ("#76935a", "#b2c78c", "#c1d29c")]
    )
]
"""Crowns of a higher tier overlap those of a lower."""
_FRUIT_TREE = (
    _SHADOW,
    Coat(PaintLayer.TREES, 4.0, "#56773f", "#404040"),
    Coat(PaintLayer.TREES, 4.1, "#82a75a", "#ffffff"),
    Coat(PaintLayer.TREES, 4.2, "#a2c074", "", from_scale=CLOSE),
)


def _crown(rng: np.random.Generator, lobes: int = 7) -> Array:
    """A ring of uneven scallops, of about unit radius."""
    angles = (np.arange(lobes) + rng.uniform(-0.22, 0.22, lobes)) * math.tau / lobes
    notches = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.76, 0.9, (lobes, 1))
    ends = np.roll(notches, -1, axis=0)
    bulge = (ends - notches)[:, ::-1] * (0.5, -0.5)
    curves = np.stack([notches + bulge, ends + bulge, ends], axis=1)
    return np.concatenate([notches[:1], curves.reshape(-1, 2)])


_CROWNS = np.array([_crown(np.random.default_rng(seed)) for seed in range(12)])


def _crowns(
    site: Site, groups: Iterable[tuple[Array, _Coats]], radius: float, rng: np.random.Generator
) -> Iterator[Mark]:
    """Marks for groups of trees. They are worked together, since numpy's cost is in the number of calls."""
    groups = [(at, coats) for at, coats in groups if len(at)]
    if not groups:
        return
    rolls = [(rng.integers(len(_CROWNS), size=len(at)), *rng.uniform(_LEAST, _MOST, (2, len(at)))) for at, _ in groups]
    shapes, sizes, angles = map(np.concatenate, zip(*rolls, strict=True))
    crowns = turned(_CROWNS[shapes] * (radius * sizes)[:, np.newaxis, np.newaxis], angles[:, np.newaxis])
    centres = np.concatenate([at for at, _ in groups])[:, np.newaxis]
    shown = [part for part, coat in enumerate(groups[0][1]) if site.close or coat.from_scale < CLOSE]
    points = [crowns * _SHARES[part] + (centres + _SHIFTS[part] * radius) for part in shown]
    counts = ((len(at), (coats[part],)) for part in shown for at, coats in groups)
    yield from batches(np.concatenate(points), counts, curved=True)


def _forest(site: Site, points: Array, rng: np.random.Generator) -> Iterator[Mark]:
    if len(points := site.clear(points, 0.38)):
        tiers = rng.integers(len(_TIERS), size=len(points))
        groups = ((points[tiers == tier], coats) for tier, coats in enumerate(_TIERS))
        yield from _crowns(site, groups, 0.52 * site.grain, rng)


def wood_edge(site: Site) -> Iterator[Mark]:
    """A close row of trees just inside the edge, which is what matters for sight."""
    rng = site.rng()
    points, _ = around(site.inset(0.46), 1.0 * site.grain)
    points += rng.uniform(-0.08, 0.08, points.shape) * site.grain
    yield from _forest(site, points if len(points) or site.grain > 1 else site.inner_point, rng)


def wood(site: Site, patch: Patch) -> Iterator[Mark]:
    if len(points := site.scattered_points(patch, 1.35, 1.15)):
        rng = site.rng(patch)
        yield from _forest(site, points[rng.random(len(points)) < 0.9], rng)


def orchard(site: Site, patch: Patch) -> Iterator[Mark]:
    points = site.clear(site.points_in_rows(patch, (0.74, 0.74), 0.22), 0.25)
    yield from _crowns(site, [(points, _FRUIT_TREE)], 0.25 * site.grain, site.rng(patch))
