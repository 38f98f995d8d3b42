"""Telling the totals, and the headings of commands, from the units among which they stand."""

from collections.abc import Iterator, Sequence

from acw_desk.exchange.imports.job import ImportNotes, Progress
from acw_desk.exchange.imports.rosters.columns import LEVELS, MOST_STANDS_OR_GUNS, SIZES, TIERS, RosterRow
from acw_desk.exchange.imports.rosters.row_names import (
    is_officer,
    level_named,
    name_and_commander,
    surname_after,
    total_named,
    without_total,
)
from acw_desk.exchange.imports.rosters.words import ARM_WORDS, LEVEL_WORDS, arm_named_in, count_in, key, words_in

_TOTAL = "Totals skipped, in rows"
_UP, _DOWN = -1, 1
_SLACK = 0.1
"""How far a command's men may be from the sum of its units', for staff, escorts and rounding."""


def _figure(row: RosterRow) -> tuple[str, int]:
    """The first of its sizes that is a number, with the column's meaning."""
    counts = ((each, count_in(row[each])) for each in ("men", *SIZES))
    return next(((each, count.number) for each, count in counts if count and count.number), ("", 0))


def _number(row: RosterRow, meaning: str) -> int:
    count = count_in(row[meaning])
    return count.number if count and (meaning != "strength" or count.measure != "guns") else 0


def _arm(row: RosterRow) -> str:
    by_name = "artillery" if _figure(row)[0] == "guns" else arm_named_in(row["unit"])
    return ARM_WORDS.get(key(row["arm"])) or by_name or "infantry"


def _is_regiment(row: RosterRow) -> bool:
    words = words_in(row["unit"])
    return _arm(row) != "artillery" and (row["unit"][:1].isdigit() or bool({"regiment", "battalion"} & {*words}))


def _tidy_heading(row: RosterRow) -> None:
    """Move a heading's name out of the side's column, and its commander out of any other."""
    if not row["unit"] and row["side"] and level_named(name_and_commander(row["side"])[0]) in LEVELS:
        row.cells["unit"] = row.cells.pop("side")
    for meaning in ("arm", "grade", *SIZES):
        if is_officer(row[meaning]) and not row["commander"]:
            row.cells["commander"] = row.cells.pop(meaning)
    for tier in TIERS:
        name, commander = name_and_commander(row[tier])
        if commander:
            row.cells[tier] = name
        if commander and tier != "side":
            row.cells.setdefault(f"{tier} commander".removeprefix("command "), commander)


def _level(row: RosterRow, name: str) -> str:
    """The level of the command that a row may be. If its arm is 'Division' or 'HQ', it is left with no arm."""
    stated = LEVEL_WORDS.get(key(row["arm"]), "")
    level = stated if stated in LEVELS[:2] else level_named(without_total(name))
    if level and (stated or key(row["arm"]) in ("hq", "headquarters", "command", "all", "mixed")):
        del row.cells["arm"]
    return level


class _RowClassifier:
    """The rows of a sheet, while those that are not units are found among them."""

    def __init__(self, rows: Sequence[RosterRow], notes: ImportNotes, progress: Progress) -> None:
        self._rows, self._notes, self._progress = rows, notes, progress
        self._names = [name_and_commander(row["unit"])[0] for row in rows]
        self._levels = [_level(row, name) for row, name in zip(rows, self._names, strict=True)]
        names = [row[tier] for row in rows for tier in TIERS]
        names += [name for name, level in zip(self._names, self._levels, strict=True) if level]
        self._commands = {word for name in {*names} if without_total(name) == name for word in words_in(name)}
        self._opens = list(self._tiers_opened())
        units = [row for row in rows if row["unit"] and _figure(row)[1]]
        armed = sum(bool(row["arm"]) for row in units)
        self._gives_arms = any(row["arm"] and _arm(row) == "infantry" for row in units) or 2 * armed > len(units)
        self._has_figures = any(row.describes_troops for row in rows)

    def _tiers_opened(self) -> Iterator[int]:
        """For each row, the place in TIERS of the highest command that is new in its cells."""
        held: dict[str, str] = {}
        for row in self._rows:
            new = [place for place, tier in enumerate(TIERS) if row[tier] and row[tier] != held.get(tier)]
            held |= {tier: row[tier] for tier in TIERS if row[tier]}
            yield min(new, default=len(TIERS))

    def _is_unit(self, place: int) -> bool:
        return bool(self._rows[place]["unit"]) and self._rows[place].skipped != _TOTAL

    def _lacks_arm(self, place: int) -> bool:
        return self._gives_arms and not self._rows[place]["arm"]

    def _beyond(self, place: int, step: int) -> range:
        self._progress(0.3)
        return range(place + step, len(self._rows) if step == _DOWN else -1, step)

    def _adds_up(self, place: int, step: int) -> int:
        """How many units on one side of a row, as far as some break in the list, make exactly its figure; or 0."""
        row, total, count = self._rows[place], 0, 0
        meaning, figure = _figure(row)
        arm = next((ARM_WORDS[each] for each in words_in(row["unit"]) if len(each) > 1 and each in ARM_WORDS), None)
        for other in self._beyond(place, step) if figure else ():
            if self._is_unit(other) and arm in (None, _arm(self._rows[other])):
                total, count = total + _number(self._rows[other], meaning), count + 1
            if total > figure:
                break
            if total == figure and self._is_break(other, other + step):
                return count
        return 0

    def _sums_several(self, place: int) -> bool:
        return max(self._adds_up(place, _UP), self._adds_up(place, _DOWN)) > 1

    def _is_break(self, last: int, beyond: int) -> bool:
        if not 0 <= beyond < len(self._rows):
            return True
        gap = abs(self._rows[last].index - self._rows[beyond].index) > 1
        opens = self._opens[max(last, beyond)] < len(TIERS)
        return gap or opens or not self._is_unit(beyond) or self._lacks_arm(beyond) or bool(self._levels[beyond])

    def _members(self, place: int, level: str) -> list[RosterRow]:
        """The units below a row, as far as the next command of its level or a higher."""
        members, as_high = list[RosterRow](), TIERS[: TIERS.index(level) + 1]
        for other in self._beyond(place, _DOWN):
            named = self._levels[other] in as_high and self._rows[other].skipped != _TOTAL
            if named or (members and self._opens[other] < len(as_high)):
                break
            members += [self._rows[other]] * self._is_unit(other)
        return members

    def _heads(self, place: int, level: str) -> bool:
        """Whether a row with a command's name and a figure stands over its units, and is not one itself."""
        row, members = self._rows[place], self._members(place, level)
        meaning, figure = _figure(row)
        numbers, lacks_arm = [_number(each, meaning) for each in members], self._lacks_arm(place)
        near = abs(figure - sum(numbers)) <= (figure * _SLACK if figure > MOST_STANDS_OR_GUNS else 0)
        if not members or (_arm(row) != "artillery" and all(_arm(each) == "artillery" for each in members)):
            return False
        if level == "brigade":
            regiments = sum(_is_regiment(each) and not level_named(each["unit"]) for each in members)
            return (near and lacks_arm) or (regiments > 1 and (near or lacks_arm))
        if level == "side" and (row["side"] or not lacks_arm):
            return near and len(members) > 1 and not row["arm"] and figure > MOST_STANDS_OR_GUNS
        if row["arm"]:
            return near and len(members) > 1
        return near or lacks_arm or not figure or (len(members) > 1 and figure > max(numbers))

    def _skip(self, place: int) -> None:
        """Mark a total. The commands that it names still hold for the rows below it."""
        row = self._rows[place]
        row.skipped = _TOTAL
        row.cells = {each: text for each, text in row.cells.items() if each not in TIERS or without_total(text) == text}

    def _make_heading(self, place: int, level: str) -> None:
        row = self._rows[place]
        name, commander = name_and_commander(row["unit"])
        commander = commander or surname_after(name)
        if _figure(row)[1]:
            self._notes.add("These head the units below them, so their totals were skipped", name or row[level])
        row.cells = ({"commander": commander} if commander else {}) | row.command_cells
        if not row["command"]:
            row.cells.setdefault(level, without_total(name))
        if level == "side":
            if row["commander"]:
                self._notes.add("The commanders of whole armies were left out", row["commander"])
            row.cells = {"side": row["side"] or name}
        row.skipped, self._levels[place] = "" if row.skipped == _TOTAL else row.skipped, level
        # Its side and superiors may be written only beside the first of its units.
        first = next((self._rows[each] for each in self._beyond(place, _DOWN) if self._is_unit(each)), row)
        row.cells = {tier: first[tier] for tier in TIERS[: TIERS.index(level)] if first[tier]} | row.cells

    def find_named_totals(self) -> None:
        for place, row in enumerate(self._rows):
            cells = [row[each] for each in (*TIERS, "unit", "arm", "grade", "commander") if row[each]]
            if row["unit"]:
                others = any(total_named(each, self._commands) == "surely" for each in cells)
                likely = total_named(row["unit"], self._commands) == "likely" or key(row["unit"]) in TIERS
                found = others or (likely and (not row["arm"] or self._adds_up(place, _UP) > 1))
            else:
                found = any(total_named(each, self._commands) in ("surely", "likely") for each in cells)
            if found:
                self._skip(place)

    def find_commands(self, level: str) -> None:
        """Settle whether each row named as a command of this level heads its units, sums them up, or is a unit."""
        places = [place for place, each in enumerate(self._levels) if each == level]
        ups, downs = ([self._adds_up(place, step) for place in places] for step in (_UP, _DOWN))
        trailing = sum(map(bool, ups)) > sum(map(bool, downs))
        for place, above in zip(places, ups, strict=True):
            row = self._rows[place]
            if row.skipped == _TOTAL:
                named = len(words_in(without_total(row["unit"]))) > 1 and level not in row.columns
                if named and not (trailing and above) and self._adds_up(place, _DOWN):
                    self._make_heading(place, level)
            elif not row.describes_troops:
                if self._has_figures or level == "side":
                    self._make_heading(place, level)
            elif not (trailing and above) and self._heads(place, level):
                self._make_heading(place, level)
            elif above and (self._lacks_arm(place) or (above > 1 and self._sums_lower_units(place, level))):
                self._skip(place)

    def _sums_lower_units(self, place: int, level: str) -> bool:
        last = self._rows[place - 1]
        if level == "brigade":
            return _is_regiment(last) and not self._levels[place - 1]
        large = _figure(self._rows[place])[1] > MOST_STANDS_OR_GUNS
        return large if level == "side" else not (self._is_unit(place - 1) and self._levels[place - 1] == level)

    def _is_suspect(self, place: int) -> bool:
        """Whether anything but its figure suggests that a row is not a unit."""
        row = self._rows[place]
        if not self._is_unit(place) or not (figure := _figure(row)[1]):
            return False
        large, own = figure > MOST_STANDS_OR_GUNS, {*words_in(row["unit"])} <= self._commands | ARM_WORDS.keys()
        hinted = bool(total_named(row["unit"], self._commands))
        if row["arm"]:
            return large and key(row["unit"]) in ARM_WORDS
        return (large or self._gives_arms) and (own or hinted or (large and self._gives_arms))

    def find_unnamed_totals(self) -> None:
        """Mark the totals such as 'Hood' or 'All three', which only their figures give away."""
        suspects = [place for place in range(len(self._rows)) if self._is_suspect(place)]
        trailing = sum(bool(self._adds_up(each, _UP)) - bool(self._adds_up(each, _DOWN)) for each in suspects) >= 0
        for step in (_UP, _DOWN) if trailing else (_DOWN, _UP):
            for place in suspects if step == _UP else reversed(suspects):
                row = self._rows[place]
                plain = self._lacks_arm(place) and key(row["unit"]) in ARM_WORDS
                if not self._is_unit(place) or self._adds_up(place, step) < (1 if plain else 2):
                    continue
                has_divisions = row.columns.keys() & {"division", "command"}
                if step == _UP or has_divisions or plain or total_named(row["unit"], set()):
                    self._skip(place)
                else:
                    self._make_heading(place, "division" if self._is_unit(place + 1) else "corps")

    def find_rows_without_units(self) -> None:
        """Mark figures beside a command's name, or beside nothing, as a total."""
        for place, row in enumerate(self._rows):
            if row["unit"] or row.skipped or not row.cells.keys() & {*SIZES}:
                continue
            if row["arm"] and not self._sums_several(place):
                continue
            tiers = [tier for tier in TIERS[1:] if row[tier]]
            if tiers and any(each.endswith(("commander", "rating")) for each in row.cells):
                self._make_heading(place, tiers[-1])
            else:
                self._skip(place)

    def find_led_headings(self) -> None:
        """Make a division of each name that has a commander and no strength, over units that have strengths."""
        for place, row in enumerate(self._rows[:-1]):
            bare = row.cells.keys() <= {*TIERS[:2], "unit", "commander", "rating"}
            below = self._rows[place + 1]
            if self._is_unit(place) and bare and row["commander"] and _figure(below)[1] and not below["commander"]:
                self._make_heading(place, "division")

    def note_doubts(self) -> None:
        for place, row in enumerate(self._rows):
            if row.skipped or not row["unit"]:
                continue
            large = not row["arm"] and _figure(row)[1] > MOST_STANDS_OR_GUNS
            if total_named(row["unit"], self._commands) == "likely" or (large and self._sums_several(place)):
                self._notes.add("These were kept as units, but check that they are not totals", row["unit"])


def mark_totals_and_headings(rows: Sequence[RosterRow], notes: ImportNotes, progress: Progress) -> None:
    """Mark each total as skipped, and turn each heading into a row that names a command and no unit."""
    # What the app exported is a unit, whatever it is called.
    rows = [row for row in rows if not (row.exported and row["side"] and row["arm"])]
    if not rows:
        return
    for row in rows:
        _tidy_heading(row)
    classifier = _RowClassifier(rows, notes, progress)
    classifier.find_named_totals()
    classifier.find_rows_without_units()
    units_level = LEVEL_WORDS.get(key(rows[0].columns["unit"][1]))
    for level in reversed(("side", *LEVELS)):
        if level != units_level:
            classifier.find_commands(level)
    classifier.find_led_headings()
    classifier.find_unnamed_totals()
    classifier.note_doubts()
