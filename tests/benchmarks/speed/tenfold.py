"""Gettysburg ten times over, five across and two deep, with every feature, unit and commander repeated."""

from pathlib import Path

from acw_desk.editing.transforms import Transform
from acw_desk.model.base import Point
from acw_desk.model.scenario import Scenario
from acw_desk.storage.files import locate, open_file, save_scenario
from tests.benchmarks.speed.timing import USUAL, require

ACROSS, DEEP = 5, 2


def usual() -> Scenario:
    return open_file(locate(USUAL)).scenario


def corners(scenario: Scenario) -> list[Point]:
    """The south-west corner of each copy."""
    table = scenario.table
    return [(column * table.width, row * table.depth) for row in range(DEEP) for column in range(ACROSS)]


def tenfold(scenario: Scenario) -> Scenario:
    forces, table = scenario.forces, scenario.table
    features, units, commands, cards = map(list, (scenario.features, forces.units, forces.commands, forces.cards))
    for number, corner in enumerate(corners(scenario)[1:], 2):
        move = Transform(corner)

        def own(key, number=number):
            return key and f"{key}-{number}"

        def copied(value, number=number, **changes):
            # Features that share a name would be lettered only once.
            return value.but(id=own(value.id), name=value.name and f"{value.name} {number}", **changes)

        features += [copied(move.feature(each)) for each in scenario.features]
        units += [
            copied(
                each, command=own(each.command), setup=(), placement=each.placement and move.placement(each.placement)
            )
            for each in forces.units
        ]
        commands += [
            copied(move.command(each), parent=own(each.parent), rides_with=own(each.rides_with), setup=(), zone=None)
            for each in forces.commands
        ]
        cards += [copied(each, commands=tuple(map(own, each.commands))) for each in forces.cards]
    return scenario.but(
        table=table.but(width=table.width * ACROSS, depth=table.depth * DEEP),
        features=tuple(features),
        forces=forces.but(units=tuple(units), commands=tuple(commands), cards=tuple(cards)),
    )


def _size(scenario: Scenario) -> list[float]:
    units = scenario.forces.units
    placed = sum(each.placement is not None for each in units)
    return [scenario.table.width * scenario.table.depth, len(scenario.features), len(units), placed]


def both_files(folder: Path) -> tuple[Path, Path]:
    """The large map and the usual one."""
    large, small = folder / "tenfold.acw", folder / "usual.acw"
    save_scenario(usual(), small)
    save_scenario(tenfold(usual()), large)
    wanted = [10 * each for each in _size(open_file(small).scenario)]
    require(_size(open_file(large).scenario) == wanted, "the large map is not ten times the usual one")
    return large, small
