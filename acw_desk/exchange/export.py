"""Writing a scenario or a game's present state as another program's file, chosen by its extension."""

from pathlib import Path

from acw_desk.engine.situation import Situation
from acw_desk.exchange.rosters import csv_bytes
from acw_desk.model.base import BadInput, listed
from acw_desk.storage.atomic import write_whole

FORMATS = {".png": "Map picture", ".svg": "Map drawing", ".csv": "Order of battle"}


def export(now: Situation, path: Path, ink: bool = False) -> None:
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise BadInput(f"Cannot export to '{path.name}': the name must end in {listed(FORMATS, 'or')}.")
    write_whole(path, csv_bytes(now) if suffix == ".csv" else _picture_bytes(now, suffix, ink))


def _picture_bytes(now: Situation, suffix: str, ink: bool) -> bytes:
    # A spreadsheet needs no Qt.
    from acw_desk.exchange.pictures import png_bytes, svg_bytes
    from acw_desk.exchange.subjects import picture_of
    from acw_desk.render.headless import ensure_application
    from acw_desk.render.style import COLOUR, INK

    ensure_application()
    return (png_bytes if suffix == ".png" else svg_bytes)(picture_of(now), INK if ink else COLOUR)
