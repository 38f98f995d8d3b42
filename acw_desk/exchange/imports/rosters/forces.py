"""From a sheet to a scenario's forces."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from acw_desk import rules
from acw_desk.editing.cards import carded
from acw_desk.editing.force_links import with_forces
from acw_desk.editing.force_names import claim_id
from acw_desk.editing.forces import without_commands
from acw_desk.editing.full_names import card_title
from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.exchange.imports.job import Imported, ImportOptions, Progress
from acw_desk.exchange.imports.rosters.columns import ColumnLayout, declarations
from acw_desk.exchange.imports.rosters.commands import ChainLink, CommandTree, chain_in
from acw_desk.exchange.imports.rosters.row import RosterRow
from acw_desk.exchange.imports.rosters.rows import rows_of
from acw_desk.exchange.imports.rosters.scenario_setup import new_scenario_for, rules_shown, turn_due, with_arrivals
from acw_desk.exchange.imports.rosters.units import UnitReader
from acw_desk.exchange.imports.rosters.words import key, side_in
from acw_desk.exchange.imports.rosters.worksheet import Remarks, Worksheet
from acw_desk.model.base import BadInput, Side, counted
from acw_desk.model.forces import Unit
from acw_desk.model.scenario import Scenario


@dataclass(frozen=True)
class RosterChoices:
    """The sheet to import, and all that has been chosen about it."""

    sheet: Worksheet
    layout: ColumnLayout
    wishes: ImportOptions
    replace: bool = False
    """The forces of the sides that the sheet names go first."""
    any_rules: bool = False
    """Nobody has chosen the rules, so the file may."""


def _usual_side(choices: RosterChoices, remarks: Remarks) -> Side | None:
    """The side of a row that names none: the one asked for, or that the sheet's name or a title is."""
    if choices.wishes.side:
        return side_in(choices.wishes.side)
    titles = [
        choices.sheet.name,
        *(cell for row in choices.sheet.rows[: max(0, choices.layout.header)] for cell in row),
    ]
    sides = {side for title in titles if len(title) > 1 and (side := side_in(title))}
    if len(sides) != 1 or "side" in choices.layout.meanings:
        return None
    remarks.add("The side was taken from the title or the sheet's name")
    return sides.pop()


def _side(line: RosterRow, usual: Side | None) -> Side:
    if side := side_in(line["side"]) if line["side"] else usual:
        return side
    if "side" in line.columns:
        raise line.fault("side", "is not a side. Write Union or Confederate")
    raise BadInput("it does not say which side its units are on. Add a 'side' column, or choose the side (--side)")


def _note_unused(lines: Sequence[RosterRow], made_for: Declaration, remarks: Remarks) -> None:
    foreign = {trait.name for each in declarations() for trait in each.traits} - {each.name for each in made_for.traits}
    for line in lines:
        if line["markers"]:
            remarks.add("Markers belong to a game, so these have none", line["unit"])
        for name in sorted(foreign & line.cells.keys()):
            remarks.add("Columns that these rules make nothing of", line.columns[name][1])


class _UnitList:
    """The units, as rows are added to them."""

    def __init__(self, scenario: Scenario) -> None:
        self.units = {each.id: each for each in scenario.forces.units}
        self.added: list[str] = []
        self.matched = self.changed = 0
        self._numbers: Counter[str] = Counter()
        self._unmatched: dict[tuple[Side, str], list[Unit]] = defaultdict(list)
        for unit in scenario.forces.units:
            self._unmatched[unit.side, key(unit.name) or unit.name].append(unit)

    def match(self, line: RosterRow, side: Side, command: str | None) -> Unit | None:
        """The scenario's unit that a row names, each once. A row with no command matches by side and name alone."""
        namesakes = self._unmatched[side, key(line["unit"]) or line["unit"]]
        found = [each for each in namesakes if command in (None, each.command)]
        if command is None and len(found) > 1:
            raise line.fault("unit", f"is the name of {len(found)} units in the scenario. Add a column for its command")
        if found:
            namesakes.remove(found[0])
        return found[0] if found else None

    def recruit(self, name: str, side: Side, command: str) -> Unit:
        # Counting on from the last, since '1st Ohio' to '199th Ohio' share a few stems.
        stem = unit_id = claim_id(name, set())
        while unit_id in self.units:
            self._numbers[stem] += 1
            unit_id = f"{stem}-{self._numbers[stem] + 1}"
        self.added.append(unit_id)
        return Unit(id=unit_id, name=name, side=side, command=command, arm="infantry", strength=1)

    def summary(self) -> str:
        added = f"{counted(len(self.added), 'unit')} added"
        if not self.matched:
            return f"{added}."
        return f"{added}; {self.matched} matched by side, command and name, and {self.changed} of those updated."


def _with_cards(scenario: Scenario, raised: Sequence[str], progress: Progress) -> Scenario:
    """The scenario with cards for its new commands: divisions first, so a corps has one only if they have none."""
    had = len(scenario.forces.cards)
    forces = scenario.forces
    manned = {unit.command for unit in forces.units}
    commands = [forces.command(each) for each in raised]
    wanted = [each for each in commands if each.level == "division"]
    # Guns in reserve under a corps act on its divisions' cards; with no card at all they would never act.
    wanted += [each for each in commands if each.level != "division" and each.id in manned]
    for command in wanted:
        progress(0.9)
        now = scenario.forces
        if not (command.level == "reserve" and command.parent and now.cards_below(command.parent)):
            scenario = carded(scenario, [command.id])
        elif not now.own_card(command.id):
            riding = command.but(rides_with=now.cards_below(command.parent)[0].id)
            scenario = with_forces(
                scenario, commands=tuple(riding if each.id == riding.id else each for each in now.commands)
            )
    old, new = scenario.forces.cards[:had], scenario.forces.cards[had:]
    named = (card.but(name=card_title(scenario.forces, card)) for card in new)
    return with_forces(scenario, cards=(*old, *named)) if new else scenario


def with_roster(choices: RosterChoices, scenario: Scenario, progress: Progress) -> Imported:
    remarks = Remarks()
    lines = rows_of(choices.sheet, choices.layout, remarks, progress)
    for line in lines:
        if key(line["status"]) == "lost":
            remarks.add("Units that were lost in the game are left out", line["unit"])
    lines = [line for line in lines if key(line["status"]) != "lost"]
    if not lines:
        raise BadInput("all its units are lost")
    usual = _usual_side(choices, remarks)
    sides = [_side(line, usual) for line in lines]

    made_for = rules_shown(lines, rules.declaration_of(scenario.rules), choices.any_rules)
    if choices.wishes.fresh:
        scenario = new_scenario_for(
            scenario, lines, made_for.name if choices.any_rules else scenario.rules, choices.wishes, remarks
        )
    declared = rules.declaration_of(scenario.rules)
    if made_for is not declared:
        remarks.add(f"It was written for {made_for.title}, and is translated to these rules. Check the strengths")
    _note_unused(lines, made_for, remarks)
    gone = [each.id for each in scenario.forces.commands if choices.replace and each.side in sides]
    replaced = sum(unit.command in gone for unit in scenario.forces.units)
    if any(each.command in gone for each in scenario.schedule.arrivals):
        remarks.add("The arrivals of the commands that are replaced go with them")
    if any(each.id in gone and (each.setup or each.zone) for each in scenario.forces.commands):
        remarks.add("The set-up areas of the commands that are replaced go with them")
    if any(each.command in gone and each.placement for each in scenario.forces.units):
        remarks.add("The units that are replaced leave the map. Drag the new ones on to it from Forces")
    scenario = without_commands(scenario, gone) if gone else scenario

    commands = CommandTree(scenario.forces, made_for, declared, remarks)
    units, roll, due, seen = UnitReader(lines, scenario, made_for, remarks), _UnitList(scenario), {}, set()
    for done, (line, side) in enumerate(zip(lines, sides, strict=True)):
        progress(0.3 + 0.6 * done / len(lines))
        command = commands.of(line, side, chain) if (chain := chain_in(line)) else None
        if not line["unit"]:
            continue
        old = roll.match(line, side, command)
        if not (old or command):
            remarks.add("With no command given, these are in one division for their side", line["unit"])
            command = commands.of(line, side, [ChainLink(f"{side.title()} forces", "division", "")])
        unit = units.described(line, old or roll.recruit(line["unit"], side, command or ""), known=bool(old))
        roll.units[unit.id] = unit
        roll.matched, roll.changed = roll.matched + bool(old), roll.changed + (old not in (None, unit))
        if (unit.command, unit.name) in seen:
            remarks.add("These are listed twice in one command, and both were kept", unit.name)
        seen.add((unit.command, unit.name))
        if not old and (turn := turn_due(line)):
            due[unit.id] = turn
    commands.appoint(lines[0].exported)
    scenario = with_forces(scenario, commands=tuple(commands.by_id.values()), units=tuple(roll.units.values()))
    scenario = _with_cards(
        with_arrivals(scenario, commands.raised, due, remarks), commands.raised if declared.cards else (), progress
    )
    removed = f"{counted(replaced, 'unit')} removed and " if replaced else ""
    return Imported(scenario, removed + roll.summary(), remarks.lines())
