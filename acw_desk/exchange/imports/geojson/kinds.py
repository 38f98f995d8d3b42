"""What kind of terrain a shape is: by the user's word, its `kind`, its OpenStreetMap tags or the file's name."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from acw_desk.exchange.imports.geojson.notes import brief
from acw_desk.exchange.imports.geojson.reading import Item
from acw_desk.model.base import BadInput, listed
from acw_desk.model.features import KINDS, Kind

SKIP = "skip"


class Meaning(NamedTuple):
    kind: Kind
    minor: bool = False


def _table(major: Mapping[Kind, str], minor: Mapping[Kind, str]) -> dict[str, Meaning]:
    return {
        word: Meaning(kind, slight)
        for slight, words in ((False, major), (True, minor))
        for kind, text in words.items()
        for word in text.split()
    }


_WORDS = {
    **_table(
        {
            "woods": "wood forest woodland",
            "town": "village",
            "farm": "farmyard building house",
            "rocks": "rock boulders",
            "rough": "scrub brush",
            "marsh": "swamp wetland",
            "lake": "pond",
            "works": "earthworks breastworks trench",
            "stream": "creek brook",
            "railway": "railroad",
            "road": "pike turnpike",
            "label": "landmark",
        },
        {"road": "lane track path", "stream": "rill"},
    ),
    **{word: Meaning(kind) for kind, info in KINDS.items() for word in (kind, info.title)},
}
_TAGS = _table(
    {
        "road": "highway=motorway highway=trunk highway=primary highway=secondary highway=tertiary highway=road "
        "highway=unclassified highway=residential highway=living_street",
        "railway": "railway=rail railway=narrow_gauge railway=light_rail railway=disused railway=abandoned "
        "railway=preserved",
        "river": "waterway=river waterway=canal",
        "stream": "waterway=stream waterway=brook",
        "lake": "natural=water waterway=riverbank landuse=reservoir landuse=basin",
        "woods": "natural=wood landuse=forest landcover=trees",
        "orchard": "landuse=orchard landuse=vineyard",
        "marsh": "natural=wetland natural=marsh natural=mud",
        "rocks": "natural=bare_rock natural=rock natural=stone natural=scree landuse=quarry",
        "rough": "natural=scrub natural=heath",
        "town": "landuse=residential landuse=commercial landuse=retail landuse=industrial "
        "place=city place=town place=village place=hamlet",
        "farm": "landuse=farmyard place=farm place=isolated_dwelling building=*",
        "field": "landuse=farmland landuse=meadow landuse=farm",
        "wall": "barrier=wall barrier=dry_stone_wall barrier=retaining_wall barrier=city_wall",
        "fence": "barrier=fence barrier=hedge",
        "works": "military=trench historic=earthworks historic=earthwork historic=fort",
        "bridge": "man_made=bridge bridge=*",
        "ford": "highway=ford ford=*",
        "label": "natural=peak natural=hill natural=ridge natural=saddle place=*",
    },
    {
        "road": "highway=track highway=service highway=path highway=bridleway highway=footway highway=cycleway",
        "stream": "waterway=ditch waterway=drain",
    },
)
_TAG_KEYS = (
    "highway", "railway", "waterway", "natural", "landuse", "landcover", "building", "barrier", "military", "historic",
    "man_made", "place", "bridge", "ford", "leisure", "amenity", "tourism", "boundary", "power", "route",
)  # fmt: skip
_KIND_KEYS = ("kind", "terrain", "type", "class", "fclass", "category", "layer")
_PLAIN = {"area": "areas", "line": "lines", "point": "points"}


def plain(value: object) -> str:
    return " ".join(str(value).lower().split())


def says_yes(value: object) -> bool:
    return value is not None and plain(value) not in ("", "no", "false", "0", "0.0", "n", "f")


def meaning_of(word: object) -> Meaning | None:
    text = re.sub("[_-]", " ", plain(word))
    return _WORDS.get(text) or _WORDS.get(text.removesuffix("s"))


class Reading(NamedTuple):
    group: str
    """What shapes like this one have in common, as --map takes it: 'landuse=forest', or 'lines'."""
    meaning: Meaning | None


def _tagged(item: Item) -> Reading | None:
    for key in _TAG_KEYS:
        if key in item.properties and says_yes(value := plain(item.properties[key])):
            meaning = _TAGS.get(f"{key}={value.removesuffix('_link')}") or _TAGS.get(f"{key}=*")
            if meaning and meaning.kind == "town" and key == "place" and item.sort == "point":
                meaning = Meaning("label")
            if meaning:
                return Reading(f"{key}={value}", meaning)
    return None


def recognised(item: Item, layer: str, sort_by: str = "") -> Reading:
    """What the file itself says. The shapes that it does not explain are grouped by the property `sort_by`."""
    given = item.properties
    words = [Reading(f"{key}={plain(given[key])}", meaning_of(given[key])) for key in _KIND_KEYS if key in given]
    if "kind" in given and words[0].meaning:
        return words[0]
    if found := _tagged(item) or next((each for each in words if each.meaning), None):
        return found
    key = next((key for key in (sort_by, "kind", *_TAG_KEYS, *_KIND_KEYS) if plain(given.get(key, ""))), None)
    if key:
        return Reading(f"{key}={plain(given[key])}", None)
    if whole := meaning_of(layer):
        return Reading(_PLAIN[item.sort], whole)
    if item.sort == "point" and plain(given.get("name", "")):
        return Reading("named points", Meaning("label"))
    return Reading(_PLAIN[item.sort], None)


class Choices:
    """The user's own mapping, which comes before all else."""

    def __init__(self, mapping: Mapping[str, str]) -> None:
        self._chosen: dict[str, Meaning | None] = {}
        for name, word in mapping.items():
            meaning = meaning_of(word)
            if meaning is None and plain(word) not in (SKIP, "none", "ignore"):
                raise BadInput(f"'{brief(word)}' is not a kind of terrain; use {listed([*KINDS, 'lane', SKIP], 'or')}")
            self._chosen["=".join(map(plain, name.split("=", 1)))] = meaning
        self.unused = list(self._chosen)

    def over(self, item: Item, reading: Reading) -> tuple[bool, Meaning | None]:
        """Whether the user chose, and the meaning. A name is a group, a key with its value, a value or a key."""
        if not self._chosen:
            return False, reading.meaning
        pairs = [(key, plain(value)) for key, value in item.properties.items()]
        names = [*(f"{key}={value}" for key, value in pairs), *(value for _, value in pairs), *item.properties]
        names = [reading.group, *names] if "=" in reading.group else [*names, reading.group]
        if reading.meaning is None:
            names += [_PLAIN[item.sort], plain(item.shape.geom_type), "*"]
        name = next((each for each in names if each in self._chosen), None)
        if name in self.unused:
            self.unused.remove(name)
        return (False, reading.meaning) if name is None else (True, self._chosen[name])
