"""World files: six numbers beside a picture that take its pixels to the ground."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from acw_desk.exchange.geojson import Points
from acw_desk.exchange.imports.geojson.projections import to_degrees
from acw_desk.model.base import BadInput

_MOST_BYTES = 50_000


def _beside(path: Path, *suffixes: str) -> Path | None:
    names = (stem + case for each in suffixes for stem in (path.stem, path.name) for case in (each, each.upper()))
    return next((found for name in names if (found := path.parent / name).is_file()), None)


def _suffixes(path: Path) -> tuple[str, ...]:
    suffix = path.suffix.lower()
    return (f"{suffix[:2]}{suffix[-1:]}w", f"{suffix}w", ".wld")


def world_file_of(path: Path) -> Path | None:
    return _beside(path, *_suffixes(path))


def _text(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise BadInput(f"{path.name} is far too long to say where a picture lies")
    return path.read_text("utf-8-sig", errors="replace")


@dataclass(frozen=True)
class World:
    name: str
    steps: Points
    """What one pixel to the right adds to x and y, and one pixel down."""
    first: Points
    """The middle of the top left pixel."""
    projection: Path | None
    wkt: str

    def degrees(self, pixels: Points) -> Points:
        """Pixels count from the top left corner."""
        points = (pixels - 0.5) @ self.steps + self.first
        if self.projection and not self._plain:
            return to_degrees(points, self.wkt, f"the projection in {self.projection.name}")
        if (abs(points) > (180.5, 90.5)).any() or abs(self.steps).max() > 0.5:
            raise BadInput(
                f"{self.name} is not in degrees, and there is no .prj file beside it to name its projection; "
                "add that, or save the picture again as WGS 84, EPSG:4326"
                if self.projection is None
                else f"{self.name} is not in degrees, though {self.projection.name} says so"
            )
        return np.asarray(points)

    @property
    def _plain(self) -> bool:
        """Longitude and latitude on WGS 84 need no rasterio."""
        return self.wkt.startswith(("GEOGCS", "GEOGCRS")) and any(each in self.wkt for each in ("WGS_1984", "WGS 84"))


def read_world(picture: Path) -> World:
    path = world_file_of(picture)
    if path is None:
        raise BadInput(
            f"it has no world file, such as {picture.stem}{_suffixes(picture)[0]}, beside it to say where it lies; "
            "to place it by hand, choose it in the Tracing dock"
        )
    try:
        # Some programs write the decimal comma of their country.
        numbers = [float(word.replace(",", ".")) for word in _text(path).split()]
    except ValueError:
        numbers = []
    if len(numbers) != 6 or not all(math.isfinite(each) and abs(each) < 1e9 for each in numbers):
        raise BadInput(f"its world file, {path.name}, should hold six numbers, one to a line")
    steps = np.array(numbers[:4]).reshape(2, 2)
    if abs(np.linalg.det(steps)) <= 1e-3 * (steps**2).sum() or abs(steps).max() < 1e-12:
        raise BadInput(f"its world file, {path.name}, gives its pixels no size")
    projection = _beside(picture, ".prj")
    return World(path.name, steps, np.array(numbers[4:]), projection, _text(projection).strip() if projection else "")
