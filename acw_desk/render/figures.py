"""Men, horses and guns seen from above, about the middle of a stand that faces up. Sizes are inches."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QTransform


def _new() -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def _built(
    ovals: list[tuple[float, float, float, float]], bars: list[tuple[float, float, float, float]]
) -> QPainterPath:
    """From ovals and round-ended bars, each given by its centre, width and height."""
    path = _new()
    for x, y, width, height in ovals:
        path.addEllipse(QPointF(x, y), width / 2, height / 2)
    for x, y, width, height in bars:
        radius = min(width, height) / 2.5
        path.addRoundedRect(QRectF(x - width / 2, y - height / 2, width, height), radius, radius)
    return path


_MAN = _built([(0, 0.03, 0.27, 0.12), (0, 0, 0.135, 0.16)], [(0.095, -0.08, 0.024, 0.24)])
_HORSE = _built([(0, 0.08, 0.2, 0.5), (0, -0.23, 0.09, 0.3)], [(0, 0.35, 0.04, 0.14)])
_RIDER = _built([(0, 0.08, 0.2, 0.5), (0, -0.23, 0.09, 0.3), (0, 0.03, 0.34, 0.12)], [(0, 0.35, 0.04, 0.14)])
_GUN = _built(
    [(0, 0.1, 0.25, 0.3)],
    [(0, -0.25, 0.17, 0.8), (0, 0, 0.86, 0.1), (-0.38, 0, 0.13, 0.72), (0.38, 0, 0.13, 0.72), (0, 0.42, 0.1, 0.5)],
)
_LIMBER = _built([], [(0, 0, 0.44, 0.24), (-0.3, 0, 0.1, 0.42), (0.3, 0, 0.1, 0.42), (0, -0.3, 0.05, 0.6)])


def _placed(figure: QPainterPath, x: float, y: float, size: float, angle: float = 0) -> QPainterPath:
    return QTransform().translate(x, y).scale(size, size).rotate(angle).map(figure)


@lru_cache(64)
def troops(width: float, depth: float, mounted: bool, ranks: int) -> QPainterPath:
    """As many men as fill a stand in so many ranks."""
    size = min(depth, width / 1.2) * (0.92 if mounted else 1)
    files = max(1, min(12, int(width * 0.94 / (size * (0.44 if mounted else 0.36 if ranks > 1 else 0.58)))))
    path = _new()
    for rank in range(ranks):
        for file in range(files):
            x = (file - (files - 1) / 2) * width * 0.92 / files
            y = depth * 0.08 + (rank - (ranks - 1) / 2) * size * 0.38
            path.addPath(_placed(_RIDER if mounted else _MAN, x, y, size))
    return path


@lru_cache(64)
def gun(width: float, depth: float, limbered: bool) -> QPainterPath:
    """A gun in action points ahead. A limbered one trails behind its limber and team."""
    size = min(depth, width) / 2
    if not limbered:
        return _placed(_GUN, 0, depth * 0.05, size * 1.15)
    path = _new()
    for x in (-0.17, 0.17):
        path.addPath(_placed(_HORSE, x * size, -0.52 * size, size * 0.75))
    path.addPath(_placed(_LIMBER, 0, -0.02 * size, size * 0.85))
    path.addPath(_placed(_GUN, 0, 0.5 * size, size * 0.68, 180))
    return path
