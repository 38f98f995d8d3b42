"""What a row says of its unit. A blank leaves a unit as it was."""

import re
from collections.abc import Sequence

from acw_desk.editing.conversion import translated_unit
from acw_desk.editing.force_fields import with_arm, with_formation, with_grade
from acw_desk.engine.rule_data.declaration import ChoiceTrait, Declaration
from acw_desk.engine.state.counters import basing_of, stands_of
from acw_desk.exchange.imports.rosters.columns import SIZES
from acw_desk.exchange.imports.rosters.guns import SMOOTHBORE, guns_in, sort_headed
from acw_desk.exchange.imports.rosters.row import RosterRow
from acw_desk.exchange.imports.rosters.strengths import MOST_MEN_IN_BATTERY, StrengthReader
from acw_desk.exchange.imports.rosters.words import (
    ARM_WORDS,
    GRADE_WORDS,
    TRUTH_WORDS,
    arm_named_in,
    count_in,
    decimal_in,
    is_heavy_artillery,
    key,
)
from acw_desk.exchange.imports.rosters.worksheet import Remarks
from acw_desk.ground.footprints import centre_of
from acw_desk.ground.grid import Lattice
from acw_desk.ground.labels import cell_named
from acw_desk.model.base import Arm, Point
from acw_desk.model.forces import Placement, Unit
from acw_desk.model.scenario import Scenario
from acw_desk.rules import declaration_of

_COMPASS = {name: 45.0 * place for place, name in enumerate(("n", "ne", "e", "se", "s", "sw", "w", "nw"))}
_COMPASS |= {name: 90.0 * place for place, name in enumerate(("north", "east", "south", "west"))}


def _decimal(line: RosterRow, meaning: str, what: str) -> float:
    if (number := decimal_in(line[meaning])) is None:
        raise line.fault(meaning, f"is not a number of {what}. Write one such as 12.5")
    return number


def centre_in(line: RosterRow) -> Point | None:
    return (_decimal(line, "x", "inches"), _decimal(line, "y", "inches")) if line["x"] or line["y"] else None


def _has_guns(line: RosterRow) -> bool:
    counts = {meaning: count for meaning in SIZES if (count := count_in(line[meaning])) and count.number}
    counted = any(count.measure == "guns" or meaning not in SIZES[:3] for meaning, count in counts.items())
    return counted or bool(guns_in(line["armament"]) or sort_headed(line["armament"]) == SMOOTHBORE)


def _served_on_foot(line: RosterRow) -> bool:
    """Whether it is a regiment of heavy artillery. Where its arm is plain 'artillery', it must have the men of one."""
    if line.exported or re.search(r"\b(battery|bty|btry)\b", line["unit"], re.IGNORECASE):
        return False
    men = count_in(line["men"] or line["strength"])
    large = bool(men and men.number > MOST_MEN_IN_BATTERY)
    return is_heavy_artillery(line["arm"]) or (is_heavy_artillery(line["unit"]) and (large or not line["arm"]))


class UnitReader:
    """Reads what rows say of their units. A roster `made_for` other rules is read by those, then translated."""

    def __init__(self, lines: Sequence[RosterRow], scenario: Scenario, made_for: Declaration, remarks: Remarks) -> None:
        self._scenario, self._made_for, self._remarks = scenario, made_for, remarks
        self._declared = declaration_of(scenario.rules)
        self._basing = basing_of(scenario, self._declared)
        self._lattice = Lattice(scenario.grid, scenario.table) if scenario.grid else None
        self._strengths = StrengthReader(lines, made_for, remarks)

    def described(self, line: RosterRow, unit: Unit, known: bool) -> Unit:
        foreign = self._made_for is not self._declared
        was, unit = unit, translated_unit(unit, self._declared, self._made_for) if foreign and known else unit
        unit = with_arm(unit, self._arm(line, unit.arm if known else None), self._made_for)
        mounted = line.word("mounted", TRUTH_WORDS, "yes or no")
        if mounted is not None or key(line["arm"]).startswith("dismounted"):
            unit = unit.but(mounted=bool(mounted))
        unit = self._strengths.applied(line, self._with_words(line, self._graded(line, unit)), known)
        if foreign:
            unit = translated_unit(unit, self._made_for, self._declared).but(placement=was.placement)
        return self._placed(line, unit)

    def _arm(self, line: RosterRow, was: Arm | None) -> Arm:
        stated = line.word("arm", ARM_WORDS, "an arm")
        has_guns = _has_guns(line)
        arm = stated or was or ("artillery" if has_guns else arm_named_in(line["unit"]) or "infantry")
        if arm == "artillery" and not (has_guns or was == arm) and _served_on_foot(line):
            self._remarks.add("Heavy artillery with no guns was taken for infantry, as it served", line["unit"])
            return "infantry"
        if not (stated or was):
            self._remarks.add(f"With no arm given, these were taken for {arm}", line["unit"])
        return arm

    def _graded(self, line: RosterRow, unit: Unit) -> Unit:
        declared = self._made_for
        if not line["grade"]:
            return unit
        if unit.arm not in declared.graded_arms and not (line.exported and declared.grades):
            self._remarks.add(
                f"Grades were left out, as {unit.arm if declared.grades else 'a unit'} has none in these rules"
            )
            return unit
        grade = line.word("grade", GRADE_WORDS | {key(each): each for each in declared.grades}, "a grade")
        if grade not in declared.grades:
            middle = declared.grades[len(declared.grades) // 2]
            self._remarks.add(f"These rules have no {grade} grade, so these are {middle}", unit.name)
            grade = middle
        return unit if grade == declared.grade_of(unit) else with_grade(unit, grade, declared)

    def _with_words(self, line: RosterRow, unit: Unit) -> Unit:
        declared = self._made_for
        formations = declared.formations_for(unit.arm)
        loosely = {word: each.name for each in formations if each.marching for word in ("column", "march")}
        loosely |= dict.fromkeys(
            ("line", "deployed", "unlimbered") if unit.arm == "artillery" else (), formations[0].name
        )
        known = loosely | {key(each.name): each.name for each in formations}
        if formation := line.word("formation", known, f"a formation of {unit.arm}"):
            unit = with_formation(unit, formation, declared)
        for trait in declared.traits_for(unit.arm):
            if isinstance(trait, ChoiceTrait):
                choices = {key(each) + end: each for each in trait.choices for end in ("", "s", "dmusket", "musket")}
                if choice := line.word(trait.name, choices, f"a {trait.name} in these rules"):
                    unit = unit.but(traits=unit.traits | {trait.name: choice})
        return unit

    def _centre(self, unit: Unit) -> Point:
        return centre_of(stands_of(unit, self._declared, self._basing))

    def _wanted(self, line: RosterRow) -> Point | None:
        if (centre := centre_in(line)) or not line["cell"]:
            return centre
        if not self._lattice:
            self._remarks.add("The table has no grid, so these were not put in their cells", line["unit"])
            return None
        if (cell := cell_named(self._lattice, line["cell"])) is None:
            raise line.fault(
                "cell", "is not a cell of this table. Write its label as the map shows it, or leave it blank"
            )
        return self._lattice.centre(cell)

    def _placed(self, line: RosterRow, unit: Unit) -> Unit:
        """The unit where the row puts it. A row gives the counter's middle, and a placement that of its front."""
        wanted, old = self._wanted(line), unit.placement
        facing = old.facing if old else 0.0
        if line["facing"]:
            word = key(line["facing"])
            facing = _COMPASS[word] if word in _COMPASS else _decimal(line, "facing", "degrees") % 360
        if not unit.strength or not (wanted := wanted or (old and line["facing"] and self._centre(unit)) or None):
            return unit
        if not self._scenario.table.holds(wanted):
            self._remarks.add("These lie off the table, so they were not placed there", unit.name)
            return unit
        # An export rounds, so a counter that would be written the same stays exactly where it is.
        if (
            old
            and abs((old.facing - facing + 180) % 360 - 180) < 0.051
            and max(abs(a - b) for a, b in zip(self._centre(unit), wanted, strict=True)) < 0.0051
        ):
            return unit
        x, y = self._centre(unit.but(placement=Placement(at=(0, 0), facing=facing)))
        return unit.but(placement=Placement(at=(round(wanted[0] - x, 6), round(wanted[1] - y, 6)), facing=facing))
