"""Heights: the units that files give them in, and lists of them that the user types."""

import math
import re

from acw_desk.engine.procedures.fields import Number

FEET_IN = {
    "metres": 1 / 0.3048,
    "feet": 1.0,
    "decimetres": 1 / 3.048,
    "centimetres": 1 / 30.48,
    "millimetres": 1 / 304.8,
    "kilometres": 1 / 0.0003048,
    "yards": 3.0,
    "inches": 1 / 12,
}
UNIT_GUESSED = "The file does not say whether its heights are feet or metres; they were taken for metres."
_METRE = "met(?:er|re)s?"
_SPELLINGS = {
    "metres": f"m|masl|{_METRE}",
    "feet": "ft|ftus|usft|foot|feet",
    "decimetres": f"dm|deci{_METRE}",
    "centimetres": f"cm|centi{_METRE}",
    "millimetres": f"mm|milli{_METRE}",
    "kilometres": f"km|kilo{_METRE}",
    "yards": "yd|yards?",
    "inches": "^in$|inch|inches",
}
_UPWARD_UNIT = re.compile(r'(?:VERT_?C\w*S\[|,\s*up\b).*?UNIT\[\s*"[^"]*",\s*(\d*\.?\d+)', re.IGNORECASE | re.DOTALL)


def typed_heights(text: str) -> tuple[float, ...]:
    """The heights in a list such as '545, 625, 705', from the lowest."""
    height = Number("height", "Each height", low=-40_000, high=100_000, whole=False)
    return tuple(sorted({height.read(word) for word in text.replace(",", " ").replace(";", " ").split()}))


def unit_named(text: str) -> str | None:
    """The key of FEET_IN that some words name, as 'cm', 'US survey foot' and 'ELEV_FT' do."""
    words = " ".join(re.findall("[a-z]+", text.lower()))
    return next((unit for unit, spellings in _SPELLINGS.items() if re.search(rf"\b(?:{spellings})\b", words)), None)


def vertical_unit(projection: str) -> str | None:
    """The unit of height in a projection's text: well-known text of either version, or ArcInfo's older form."""
    if found := _UPWARD_UNIT.search(projection):
        feet = float(found[1]) * FEET_IN["metres"]
        return next((unit for unit, each in FEET_IN.items() if math.isclose(each, feet, rel_tol=1e-3)), None)
    found = re.search(r"Zunits\s+(\w+)", projection, re.IGNORECASE)
    return unit_named(found[1]) if found else None
