"""Units and commanders, their grades and ratings (R1, R2)."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Problem
from acw_desk.engine.rule_data.charts import Chart
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.model.base import Side, counted
from acw_desk.model.forces import Unit
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario
from acw_desk.rules.richmond.declaration import DECLARATION, LIMBERED, MARCH_COLUMN, MINOR, MORALE, WEAPONS

_SIZES = {"infantry": (4, 10), "cavalry": (6, 12), "artillery": (1, 3)}
_FORMATIONS: dict[tuple[str, str | None], str] = {}


def is_guns(unit: Unit) -> bool:
    return unit.arm == "artillery"


def formation_of(unit: Unit) -> str:
    key = unit.arm, unit.formation
    if key not in _FORMATIONS:
        _FORMATIONS[key] = DECLARATION.formation_of(unit).name
    return _FORMATIONS[key]


def is_marching(unit: Unit) -> bool:
    return formation_of(unit) in (MARCH_COLUMN, LIMBERED)


def is_disordered(unit: Piece) -> bool:
    """R28."""
    return bool(unit.markers.get(MORALE) or unit.markers.get(MINOR))


def weapon_of(unit: Unit) -> str:
    return str(unit.traits.get("weapon", WEAPONS[0]))


def rifled_stands(unit: Unit) -> int:
    return int(unit.traits.get("rifled", 0))


def grade_of(unit: Unit) -> str:
    """Its row in the chart of grades."""
    return "artillery" if is_guns(unit) else unit.grade or "regular"


async def dice_the_forces(play: Play) -> None:
    """Roll for the grades and ratings that the scenario leaves open."""
    for unit in play.state.units.values():
        if unit.grade is None and not is_guns(unit):
            grade = await _roll_on(play, "grades", f"grade/{unit.id}", f"The grade of {unit.name}", unit)
            play.change(unit, grade=grade)
    for leader in play.state.leaders.values():
        if leader.rating is None:
            rating = await roll_rating(play, leader)
            play.change_leader(leader, rating=rating, passes=int(play.passes_for(rating)))


async def roll_rating(play: Play, leader: Leader) -> str:
    return await _roll_on(play, "commanders", f"rating/{leader.command}", f"The rating of {leader.name}", leader)


async def _roll_on(play: Play, name: str, key: str, prompt: str, by: Piece | Leader) -> str:
    chart = play.charts[name]
    bands = ", ".join(f"{row} to {top}" for row in reversed(chart.rows) if (top := chart.find(row, by.side)))
    return await play.roll_one(key, prompt, by, bands.capitalize(), partial(_diced, chart, by.side))


def _diced(chart: Chart, side: Side, face: int) -> str:
    return chart.band(side, face) or next(iter(chart.rows))


def warnings(scenario: Scenario) -> Iterator[Problem]:
    """Sizes outside the rules' draw a warning, never a refusal (R1)."""
    forces = scenario.forces
    for unit in forces.units:
        least, most = _SIZES[unit.arm]
        if not least <= unit.strength <= most:
            text = f"{unit.name} has {counted(unit.strength, 'stand')}; {unit.arm} usually has {least} to {most} (R1)."
            yield Problem(text, Ref("unit", unit.id), unit.placement.at if unit.placement else None)
    diced = [arrival.command for arrival in scenario.schedule.arrivals]
    for command in forces.commands:
        units = [unit for unit in forces.units if unit.command == command.id]
        where = Ref("command", command.id), command.commander.at if command.commander else None
        brigades = sum(not is_guns(unit) for unit in units)
        if command.level == "division" and not 2 <= brigades <= 5:
            text = f"{command.name} has {counted(brigades, 'brigade')}; a division usually has 2 to 5 (R1)."
            yield Problem(text, *where)
        carded = forces.own_card(command.id) or forces.cards_below(command.id) or command.rides_with
        if units and not carded and not forces.is_under(command.id, tuple(diced)):
            yield Problem(f"{command.name} is on no card, so it will never act (R3).", *where)
