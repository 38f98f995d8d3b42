"""What may spoil a game, though its scenario opens."""

from collections.abc import Iterator
from itertools import pairwise

import shapely

from acw_desk.engine.checks.map_problems import in_features
from acw_desk.engine.procedures.ruleset import Problem, RuleSet
from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.engine.state.counters import Counter, deployment
from acw_desk.ground.footprints import footprint, overlap
from acw_desk.ground.labels import cell_named
from acw_desk.ground.places import point_in
from acw_desk.ground.shapes import SEAM, offset, to_shape
from acw_desk.ground.terrain import Ground, ground_of
from acw_desk.model.base import counted, listed
from acw_desk.model.forces import Unit
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario

_NEAR_AN_EDGE = 3
"""Inches."""


def problems_in(scenario: Scenario, rules: RuleSet) -> list[Problem]:
    ground, declared = ground_of(scenario), rules.declared
    return [
        *in_features(ground),
        *_in_deployment(ground, declared),
        *_not_deployed(scenario),
        *_in_setup_cells(ground),
        *_in_entries(ground),
        *_in_arrivals(scenario),
        *_in_victory(ground),
        *_unused_words(scenario, declared),
        *rules.warnings(scenario),
    ]


def _in_deployment(ground: Ground, declared: Declaration) -> Iterator[Problem]:
    units = {unit.id: unit for unit in ground.scenario.forces.units}
    counters, flags = deployment(ground.scenario, declared)
    shapes = [footprint(counter.stands) for counter in counters]
    tree = shapely.STRtree(shapes)
    table = ground.bounds.buffer(1e-3)
    for index, (counter, shape) in enumerate(zip(counters, shapes, strict=True)):
        where = Ref("unit", counter.id), counter.centre
        if not table.contains(shape):
            yield Problem(f"{counter.name} is not wholly on the table.", *where)
        elif places := _strayed_from(ground, units[counter.id], counter):
            yield Problem(f"{counter.name} is set up outside {listed(places)}.", *where)
        other = next(
            (each for each in sorted(tree.query(shape)) if each > index and overlap(shape, shapes[each])), None
        )
        if other is not None:
            yield Problem(f"{counter.name} overlaps {counters[other].name}.", *where)
    for flag in flags:
        if not ground.table.holds(flag.at):
            yield Problem(f"{flag.name} is off the table.", Ref("command", flag.id), flag.at)


def _strayed_from(ground: Ground, unit: Unit, counter: Counter) -> list[str]:
    """The places laid down for a unit, if its centre is in none of them."""
    forces, lattice = ground.scenario.forces, ground.lattice
    places = []
    if lattice:
        cells = {label: cell for label in forces.setup_cells(unit) if (cell := cell_named(lattice, label))}
        if lattice.cell_at(counter.centre) in cells.values():
            return []
        places += list(cells)
    command = forces.command(unit.command)
    if command.zone:
        if to_shape(command.zone).dwithin(shapely.Point(counter.centre), SEAM):
            return []
        places.append(f"the zone of {command.name}")
    return places


def _not_deployed(scenario: Scenario) -> Iterator[Problem]:
    """Units that are neither on the map nor due. A side with nobody on it is meant to be played at the table."""
    forces = scenario.forces
    deployed = {unit.side for unit in forces.units if unit.placement}
    late = tuple(arrival.command for arrival in scenario.schedule.arrivals)
    for unit in forces.units:
        if unit.side in deployed and not unit.placement and not forces.is_under(unit.command, late):
            yield Problem(f"{unit.name} is not on the map, and does not arrive later.", Ref("unit", unit.id))


def _in_setup_cells(ground: Ground) -> Iterator[Problem]:
    forces, lattice = ground.scenario.forces, ground.lattice
    owners = [(Ref("command", each.id), each.name, each.setup) for each in forces.commands]
    owners += [(Ref("unit", each.id), each.name, each.setup) for each in forces.units]
    for ref, name, labels in owners:
        if missing := [label for label in labels if not (lattice and cell_named(lattice, label))]:
            yield Problem(f"{name} is to set up in {listed(missing)}, which this map does not have.", ref)


def _in_entries(ground: Ground) -> Iterator[Problem]:
    for entry in ground.scenario.schedule.entries:
        where, spot = (Ref("entry", entry.id), entry.at), shapely.Point(entry.at)
        if not ground.bounds.dwithin(spot, SEAM):
            yield Problem(f"The entry {entry.name} is off the table.", *where)
        elif not ground.bounds.exterior.dwithin(spot, _NEAR_AN_EDGE):
            yield Problem(f"The entry {entry.name} is far from any edge of the table.", *where)
        elif not ground.bounds.dwithin(shapely.Point(offset(entry.at, entry.facing, _NEAR_AN_EDGE)), SEAM):
            yield Problem(f"The entry {entry.name} faces off the table.", *where)


def _in_arrivals(scenario: Scenario) -> Iterator[Problem]:
    forces, schedule = scenario.forces, scenario.schedule
    for arrival in schedule.arrivals:
        entry = schedule.entry(arrival.entry)
        where = Ref("arrival", arrival.id), entry.at
        if entry.side != forces.command(arrival.command).side:
            yield Problem(f"{arrival.name} comes on at {entry.name}, which is the other side's entry.", *where)
        if arrival.turn > schedule.turns:
            length = counted(schedule.turns, "turn")
            yield Problem(f"{arrival.name} is due in turn {arrival.turn}, but the game lasts {length}.", *where)
        if not any(forces.is_under(unit.command, (arrival.command,)) for unit in forces.units):
            yield Problem(f"{arrival.name} arrives with no units.", *where)


def _in_victory(ground: Ground) -> Iterator[Problem]:
    victory = ground.scenario.victory
    for objective in victory.objectives:
        ref, name = Ref("objective", objective.id), f"The objective “{objective.text.rstrip('.')}”"
        if not objective.zone or (zone := to_shape(objective.zone)).is_empty:
            yield Problem(f"{name} has no zone on the map.", ref)
        elif not zone.intersects(ground.bounds):
            yield Problem(f"{name} has its zone off the table.", ref, point_in(zone))
    for higher, lower in pairwise(victory.verdicts):
        if higher.at_least is None or (lower.at_least is not None and lower.at_least >= higher.at_least):
            yield Problem(f"The verdict “{lower.name}” can never be given: it must need less than “{higher.name}”.")


def _unused_words(scenario: Scenario, declared: Declaration) -> Iterator[Problem]:
    known = [option.name for option in declared.options]
    for name in dict.fromkeys((*scenario.options, *scenario.offered_options)):
        if name not in known:
            yield Problem(f"{declared.title} has no optional rule '{name}'.")
    for unit in scenario.forces.units:
        for name in sorted(unit.traits.keys() - {trait.name for trait in declared.traits_for(unit.arm)}):
            message = f"{unit.name} has the trait '{name}', which {declared.title} does not use for {unit.arm}."
            yield Problem(message, Ref("unit", unit.id))
