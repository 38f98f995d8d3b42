"""Writing a scenario or a game's present state as another program's file, chosen by its extension."""

from collections.abc import Sequence
from pathlib import Path

from acw_desk.engine.state.situation import Situation
from acw_desk.exchange.rosters import csv_bytes
from acw_desk.model.base import BadInput, Point, listed
from acw_desk.storage.atomic import write_whole

FORMATS = {".png": "Map picture", ".svg": "Map drawing", ".geojson": "Map for a GIS", ".csv": "Order of battle"}


def export(now: Situation, path: Path, ink: bool = False, eyes: Sequence[Point] = ()) -> None:
    """Write the file that the path's suffix names. A map shows the ground that cannot be seen from the eyes."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise BadInput(f"Cannot export to '{path.name}': the name must end in {listed(FORMATS, 'or')}.")
    if eyes and suffix == ".csv":
        raise BadInput("Dead ground can be shown only in a picture or a map: a .png, .svg or .geojson file.")
    if suffix == ".geojson":
        from acw_desk.exchange.geojson import geojson_bytes

        write_whole(path, geojson_bytes(now, eyes))
    else:
        write_whole(path, csv_bytes(now) if suffix == ".csv" else _picture_bytes(now, suffix, ink, eyes))


def _picture_bytes(now: Situation, suffix: str, ink: bool, eyes: Sequence[Point]) -> bytes:
    # A spreadsheet needs no Qt.
    from acw_desk.exchange.pictures import png_bytes, svg_bytes
    from acw_desk.render.headless import ensure_application
    from acw_desk.render.picture import picture_of
    from acw_desk.render.style import COLOUR, INK

    ensure_application()
    return (png_bytes if suffix == ".png" else svg_bytes)(picture_of(now, eyes), INK if ink else COLOUR)
