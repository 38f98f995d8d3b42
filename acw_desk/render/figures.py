"""Men, horses and guns seen from above, about the middle of a stand that faces up. Sizes are inches."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath, QTransform

_Part = tuple[float, float, float, float, float]
"""Its centre, width and height, and how round it is: from 0 for a rectangle to 100 for an oval."""


class Miniature(NamedTuple):
    """A drawing in two tones, so that a cap stands out from its shoulders and a barrel from its carriage."""

    dim: QPainterPath
    bright: QPainterPath


def _figure(dim: Iterable[_Part] = (), bright: Iterable[_Part] = ()) -> Miniature:
    figure = Miniature(QPainterPath(), QPainterPath())
    for path, pieces in zip(figure, (dim, bright), strict=True):
        path.setFillRule(Qt.FillRule.WindingFill)
        for x, y, width, height, rounding in pieces:
            rect = QRectF(x - width / 2, y - height / 2, width, height)
            path.addRoundedRect(rect, rounding, rounding, Qt.SizeMode.RelativeSize)
    return figure


_MAN = _figure([(0, 0.03, 0.29, 0.14, 80)], [(0, 0.01, 0.125, 0.145, 100), (0.105, -0.07, 0.022, 0.24, 0)])
_HORSE = [(0, 0.08, 0.21, 0.5, 85), (0, -0.23, 0.1, 0.32, 100), (0, 0.35, 0.045, 0.16, 100)]
_RIDER = _figure(_HORSE, [(0, 0.05, 0.31, 0.11, 90), (0, 0.03, 0.15, 0.17, 100)])
_GUN = _figure(
    [(0, 0, 0.92, 0.09, 0), (0, 0.04, 0.3, 0.36, 0), (0, 0.4, 0.13, 0.6, 0), (0, 0.66, 0.2, 0.1, 40)],
    [
        *((side, 0, 0.1, 0.84, 30) for side in (-0.36, 0.36)),
        (0, -0.3, 0.125, 0.56, 0),
        (0, -0.02, 0.19, 0.44, 60),
        (0, -0.58, 0.17, 0.07, 40),
        (0, 0.23, 0.07, 0.08, 100),
    ],
)
_GUN_SIGN = _figure(
    (), [(0, 0, 0.24, 1.3, 0), (-0.38, 0.2, 0.2, 0.7, 0), (0.38, 0.2, 0.2, 0.7, 0), (0, 0.2, 0.8, 0.14, 0)]
)
_LIMBER = _figure(
    [(0, -0.3, 0.05, 0.7, 0), (0, 0, 0.7, 0.07, 0)],
    [(0, 0, 0.4, 0.24, 0), (-0.3, 0, 0.08, 0.46, 30), (0.3, 0, 0.08, 0.46, 30)],
)


def _group(members: Iterable[tuple[Miniature, float, float, float]]) -> Miniature:
    """Figures, each at a place and a size. A negative size turns one about."""
    group = _figure()
    for figure, x, y, size in members:
        for whole, part in zip(group, figure, strict=True):
            whole.addPath(QTransform().translate(x, y).scale(size, size).map(part))
    return group


@lru_cache(64)
def troops(width: float, depth: float, mounted: bool, ranks: int) -> Miniature:
    """As many men as fill a stand in so many ranks."""
    size = min(depth, width / 1.2) * (0.9 if mounted else 1)
    files = max(1, min(12, int(width * 0.94 / (size * (0.46 if mounted else 0.36 if ranks > 1 else 0.58)))))
    return _group(
        (
            _RIDER if mounted else _MAN,
            (file - (files - 1) / 2) * width * 0.92 / files,
            depth * 0.07 + (rank - (ranks - 1) / 2) * size * 0.38,
            size,
        )
        for rank in range(ranks)
        for file in range(files)
    )


@lru_cache(64)
def gun(width: float, depth: float, limbered: bool) -> Miniature:
    """A gun: pointing ahead with its crew, or trailing behind its limber and team."""
    size = min(depth, width) / 2
    if limbered:
        team = [(_RIDER, -0.16, -0.55, 0.72), (_figure(_HORSE), 0.16, -0.55, 0.72)]
        members = [*team, (_LIMBER, 0, -0.06, 0.8), (_GUN, 0, 0.52, -0.66)]
    else:
        gunner = _figure([(0, 0.03, 0.29, 0.14, 80)], [(0, 0.01, 0.125, 0.145, 100)])
        crew = [(gunner, x, y, 1.0) for x, y in ((-0.72, -0.42), (0.72, -0.42), (-0.72, 0.2), (-0.36, 0.72))]
        members = [(_GUN, 0, 0.03, 1.12), *crew]
    return _group((figure, x * size, y * size, share * size) for figure, x, y, share in members)


@lru_cache(64)
def gun_sign(width: float, depth: float, limbered: bool) -> Miniature:
    """The map sign for a gun, where a stand is too small for more. Limbered, it points to the rear."""
    size = min(depth * 0.52, width * 0.9)
    return _group([(_GUN_SIGN, 0, depth * 0.06, -size if limbered else size)])
