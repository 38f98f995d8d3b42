"""Where a picture's pixels lie on the ground: by the six numbers of a world file, or by GDAL's .aux.xml."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from acw_desk.exchange.geojson import Points
from acw_desk.exchange.imports.projections import (
    WGS84,
    SidecarProjection,
    auxiliary,
    epsg_code,
    numbers_in,
    projection_beside,
    sidecar,
    sidecar_text,
    to_degrees,
)
from acw_desk.model.base import BadInput

_AUXILIARY = ".aux.xml"


def _suffixes(path: Path) -> tuple[str, ...]:
    suffix = path.suffix.lower()
    return (f"{suffix[:2]}{suffix[-1:]}w", f"{suffix}w", ".wld")


def world_file_of(path: Path) -> Path | None:
    """The file that says where a picture lies: its world file, or else an .aux.xml that holds a position."""
    if found := sidecar(path, *_suffixes(path)):
        return found
    try:
        placed = any(each.tag in ("GeoTransform", "GCPList") for each in auxiliary(path))
    except (BadInput, OSError):
        # Reading it again will say what is wrong.
        placed = True
    return sidecar(path, _AUXILIARY) if placed else None


@dataclass(frozen=True)
class Georeference:
    """Where a picture's pixels lie on the ground."""

    name: str
    steps: Points
    """What one pixel to the right adds to x and y, and one pixel down."""
    corner: Points
    """The picture's top left."""
    projection: SidecarProjection | None

    def degrees(self, pixels: Points) -> Points:
        """The longitude and latitude of pixels, counted from the top left corner."""
        points, projection = pixels @ self.steps + self.corner, self.projection
        if projection and epsg_code(projection.text) != WGS84:
            return to_degrees(points, projection.text, f"the projection in {projection.file}")
        if (abs(points) > (180.5, 90.5)).any() or abs(self.steps).max() > 0.5:
            raise BadInput(
                f"{self.name} is not in degrees, and there is no .prj file or .aux.xml beside it to name its "
                "projection; add one, or save the picture again as WGS 84, EPSG:4326"
                if projection is None
                else f"{self.name} is not in degrees, though {projection.file} says so"
            )
        return np.asarray(points)


def _from_world_file(path: Path) -> Points:
    """The two steps and the corner, as rows."""
    # Some programs write the decimal comma of their country.
    numbers = numbers_in(sidecar_text(path).replace(",", "."))
    if len(numbers) != 6:
        raise BadInput(f"its world file, {path.name}, should hold six numbers, one to a line")
    across, down, first_middle = np.reshape(numbers, (3, 2))
    return np.array([across, down, first_middle - (across + down) / 2])


def _from_auxiliary(picture: Path) -> Points:
    """The two steps and the corner, as rows: as they are given, or as best fits the control points."""
    root = auxiliary(picture)
    numbers = numbers_in(root.findtext("GeoTransform", "").replace(",", " "))
    if len(numbers) == 6:
        return np.reshape(numbers, (2, 3)).T[[1, 2, 0]]
    given = (" ".join(each.get(key, "") for key in ("Pixel", "Line", "X", "Y")) for each in root.iter("GCP"))
    points = np.array([row for text in given if len(row := numbers_in(text)) == 4]).reshape(-1, 4)
    pixels = np.column_stack([points[:, :2], np.ones(len(points))])
    if len(points) < 3 or np.linalg.matrix_rank(pixels) < 3:
        raise BadInput(f"{picture.name}{_AUXILIARY} should hold six numbers, or three control points not in a line")
    return np.asarray(np.linalg.lstsq(pixels, points[:, 2:])[0], float)


def read_world(picture: Path) -> Georeference:
    path = world_file_of(picture)
    if path is None:
        raise BadInput(
            f"it has no world file, such as {picture.stem}{_suffixes(picture)[0]}, beside it to say where it lies; "
            "to place it by hand, choose it in the Tracing dock"
        )
    rows = _from_auxiliary(picture) if path.name.lower().endswith(_AUXILIARY) else _from_world_file(path)
    steps = rows[:2]
    if abs(np.linalg.det(steps)) <= 1e-3 * (steps**2).sum() or abs(steps).max() < 1e-12:
        raise BadInput(f"{path.name} gives its pixels no size")
    return Georeference(path.name, steps, rows[2], projection_beside(picture))
