"""Finding the header, and what each column means."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from acw_desk import rules
from acw_desk.engine.declaration import Declaration, StandsTrait
from acw_desk.exchange.imports.rosters.words import GRADE_WORDS, key
from acw_desk.exchange.imports.rosters.worksheet import Worksheet, letters
from acw_desk.model.base import BadInput, listed

HEADER_WITHIN = 50
LEVELS = ("corps", "division", "brigade")
IGNORE = "ignore"
_HEADINGS = {
    "side": "allegiance, nation, faction, nationality, country, force, army",
    "corps": "wing",
    "division": "div",
    "brigade": "bde, brig",
    "command": "parent, higher formation, group",
    "unit": "regiment, regt, name, battery, battalion, units, designation",
    "arm": "branch, arm of service, troop type, type, service, kind",
    "strength": "str, size",
    "stands": "bases, points, strength points, sp, hits",
    "men": "troops, engaged, men engaged, effectives, soldiers, manpower, present for duty, pfd, headcount",
    "guns": "cannon, cannons, pieces, tubes",
    "grade": "quality, morale, morale grade, experience, class, troop quality",
    "commander": "leader, general, co, officer, cdr, commanding officer, commanded by",
    "rating": "commander rating, leader rating, leadership",
    "formation": "",
    "mounted": "",
    "x": "",
    "y": "",
    "facing": "bearing, heading",
    "cell": "hex, square",
    **{
        f"{level} {what}": f"{level} {other}"
        for level in LEVELS
        for what, other in (("commander", "leader"), ("rating", "commander rating"))
    },
    **dict.fromkeys(("status", "arrives", "level", "full strength", "markers", "rules", "table", "grid"), ""),
}
_PADDINGS = ("^(numberof|noof|total|unit|strength(in)?)", "name$")
_SUPERIOR = re.compile(r"superior(\d\d?)(level|commander|rating)?")


def declarations() -> list[Declaration]:
    return [rules.declaration_of(name) for name in rules.names()]


def gun_sorts() -> list[str]:
    """'rifled' and 'smoothbore'. They count guns under any rules, even those that make nothing of the difference."""
    counted = [trait for each in declarations() for trait in each.traits if isinstance(trait, StandsTrait)]
    return list(dict.fromkeys(sort for trait in counted for sort in (trait.name, trait.others_title)))


@cache
def meanings() -> dict[str, tuple[str, ...]]:
    """Each with its headings, the surest first."""
    traits = {trait.name: f"{trait.title}, {trait.name}s" for each in declarations() for trait in each.traits}
    sorts = {f"{sort}{end}": "" if end else f"{sort}s, {sort} stands" for sort in gun_sorts() for end in ("", " guns")}
    return {
        meaning: tuple(filter(None, map(key, [meaning, *others.split(",")])))
        for meaning, others in (_HEADINGS | traits | sorts).items()
    }


@cache
def _ranked() -> dict[str, tuple[int, str]]:
    return {word: (rank, meaning) for meaning, words in meanings().items() for rank, word in enumerate(words)}


def _meaning(heading: str) -> tuple[int, str] | None:
    """With its rank. 'Strength (men)', 'No. of guns' and 'Unit name' are understood."""
    if superior := _SUPERIOR.fullmatch(key(heading)):
        return 0, f"superior {int(superior[1])} {superior[2] or ''}".strip()
    whole, bare = key(heading), key(re.sub(r"[(\[].*", "", heading[:80]))
    trimmed = (re.sub(padding, "", each) for each in (whole, bare) for padding in _PADDINGS)
    return next((_ranked()[each] for each in (whole, *trimmed, bare) if each in _ranked()), None)


def recognised(row: Sequence[str]) -> int:
    """How many different meanings a row would have as a header."""
    return len({found[1] for cell in row if cell and (found := _meaning(cell))})


@dataclass(frozen=True)
class ColumnLayout:
    header: int
    """Its row, or -1 for none."""
    meanings: tuple[str, ...]
    """For each column."""


def heading_of(sheet: Worksheet, header: int, column: int) -> str:
    return sheet.at(header, column) if header >= 0 else ""


def header_of(sheet: Worksheet, mapping: Mapping[str, str]) -> int:
    named = {key(name) for name in mapping if len(name) > 1}
    merits = [recognised(row) + len(named & set(map(key, row))) for row in sheet.rows[:HEADER_WITHIN]]
    best = max(merits, default=0)
    if best > 1:
        return merits.index(best)
    # One word, such as 'Battery', is a heading only in the first of the fullest rows.
    filled = [sum(map(bool, row)) for row in sheet.rows[:HEADER_WITHIN]]
    first = filled.index(max(filled)) if filled else -1
    return first if best and merits[first] else -1


def _mapped(sheet: Worksheet, header: int, name: str, meaning: str) -> tuple[int, str]:
    columns = range(sheet.width)
    headings = [heading_of(sheet, header, each) for each in columns]
    found = [each for each in columns if headings[each] and key(headings[each]) == key(name)]
    found = found or [each for each in columns if name.upper() in (letters(each), str(each + 1))]
    if not found:
        known = listed(filter(None, headings[:30]), "or")
        raise BadInput(f"it has no column '{name}' for --map; use a column's letter{f', or {known}' if known else ''}")
    if key(meaning) in ("", IGNORE, "skip", "none"):
        return found[0], IGNORE
    if not (understood := _meaning(meaning)):
        raise BadInput(f"--map cannot take a column for '{meaning}'; use {listed([*meanings(), IGNORE], 'or')}")
    return found[0], understood[1]


def layout_of(sheet: Worksheet, header: int, mapping: Mapping[str, str]) -> ColumnLayout:
    """Of two columns with one meaning the surer is taken. Two that are as sure are left for the user to settle."""
    found = [_meaning(heading_of(sheet, header, each)) or (0, IGNORE) for each in range(sheet.width)]
    for column, (_, meaning) in enumerate(found):
        if meaning == "rating" and any(key(row[column]) in GRADE_WORDS for row in sheet.rows if column < len(row)):
            found[column] = 99, "grade"
    for column, meaning in (_mapped(sheet, header, *each) for each in mapping.items()):
        found[column] = -1, meaning
    surest = {meaning: rank for rank, meaning in sorted(found, reverse=True)}
    return ColumnLayout(header, tuple(meaning if rank == surest[meaning] else IGNORE for rank, meaning in found))
