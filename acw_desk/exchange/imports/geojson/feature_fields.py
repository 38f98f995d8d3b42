"""A feature's name, level, effects and lettering, from its flat properties."""

from collections.abc import Collection
from typing import Any

import numpy as np

from acw_desk.editing.features import tidy
from acw_desk.exchange.geojson import GOINGS, Carry
from acw_desk.exchange.imports.geojson.notes import FeatureNotes
from acw_desk.exchange.imports.geojson.reading import FileShape
from acw_desk.exchange.imports.geojson.shaping import UnsuitedError
from acw_desk.exchange.imports.geojson.words import ShapeKind, meaning_of, number_in, plain, says_yes
from acw_desk.model.features import COVERS, Effects, Lettering

_LEVELS = range(1, 101)
_FARTHEST = 1e6


def _level(item: FileShape, notes: FeatureNotes) -> int:
    if not plain(item.properties.get("level", "")):
        notes.add("Taken as level 1, being a contour with no level", item.title)
        return 1
    level = number_in(item.properties["level"])
    if level is None or level not in _LEVELS:
        raise UnsuitedError("Skipped, as a contour's level must be a whole number from 1 to 100")
    return int(level)


def _word(item: FileShape, key: str, known: Collection[str], notes: FeatureNotes) -> Any:
    word = plain(item.properties.get(key, ""))
    if word and word not in known:
        notes.add(f"Left out a value of {key} that is not known here", item.title)
    return word if word in known else None


def _effects(item: FileShape, goings: Collection[str], notes: FeatureNotes) -> Effects | None:
    screens = says_yes(item.properties["screens"]) if "screens" in item.properties else None
    cover = _word(item, "cover", COVERS, notes)
    going = {arm: word for arm, key in GOINGS.items() if (word := _word(item, key, goings, notes))}
    return Effects(screens=screens, cover=cover, going=going) if screens is not None or cover or going else None


def _lettering(item: FileShape, to_table: Carry, notes: FeatureNotes) -> Lettering | None:
    given = item.properties
    x, y, angle = (number_in(given.get(key)) for key in ("name_x", "name_y", "name_angle"))
    at = None if x is None or y is None else tidy(to_table(np.array([[x, y]]))[0].tolist())
    rank = _word(item, "name_rank", ("major", "normal", "minor"), notes)
    if "name_shown" not in given and (at, angle, rank) == (None, None, None):
        return None
    near = at if at and max(map(abs, at)) < _FARTHEST else None
    return Lettering(shown=says_yes(given.get("name_shown", True)), at=near, angle=angle, rank=rank)


def feature_fields(
    item: FileShape, meaning: ShapeKind, to_table: Carry, goings: Collection[str], notes: FeatureNotes
) -> dict[str, Any]:
    """All of a feature's fields but its kind and geometry."""
    given, hill = item.properties, meaning.kind == "contour"
    name = str(given["name"]) if "name" in given else None
    if not item.ours:
        name = " ".join((name or "").split()) or None
        if meaning.kind == "label" and not name:
            raise UnsuitedError("Skipped, being a label with no name")
    lane = meaning.minor or meaning_of(given.get("class")) == ShapeKind(meaning.kind, True)
    minor = says_yes(given["minor"]) if "minor" in given else lane
    return {
        "id": str(given.get("id", "")) if item.ours else "",
        "name": name,
        "level": _level(item, notes) if hill or (item.ours and "level" in given) else None,
        "steep": (hill or item.ours) and says_yes(given.get("steep")),
        "minor": (meaning.kind in ("road", "stream") or item.ours) and minor,
        "effects": _effects(item, goings, notes),
        "lettering": _lettering(item, to_table, notes),
    }
