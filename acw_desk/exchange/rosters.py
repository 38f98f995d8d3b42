"""The order of battle as a spreadsheet."""

import csv
import io

from acw_desk.engine.roster import cell_of, markers_of, order_of_battle
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.model.base import SIDES

_COLUMNS = (
    "side,command,unit,arm,strength,grade,full_strength,corps,commander,rating,formation,status,markers,cell,x,y,facing"
)


def csv_bytes(now: Situation) -> bytes:
    """A row for each unit, in UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, [*_COLUMNS.split(","), *(trait.name for trait in now.declared.traits)])
    writer.writeheader()
    for side in SIDES:
        for _, _, units in order_of_battle(now, side):
            writer.writerows({name: _as_text(value) for name, value in _row(now, unit).items()} for unit in units)
    return text.getvalue().encode()


def _row(now: Situation, unit: Piece) -> dict[str, object]:
    chain = now.forces.chain(unit.command)
    leader = now.state.leaders.get(unit.command)
    counter = now.counter(unit) if unit.present else None
    return {
        "side": unit.side,
        "command": chain[0].name,
        "unit": unit.name,
        "arm": unit.arm,
        "strength": unit.strength,
        "grade": now.declared.grade_of(unit),
        "full_strength": unit.full_strength,
        "corps": next((command.name for command in chain if command.level == "corps"), None),
        "commander": leader and leader.name,
        "rating": leader and leader.rating,
        "formation": now.declared.formation_of(unit).name,
        "status": unit.status,
        "markers": markers_of(now, unit),
        "cell": cell_of(now, unit),
        "x": counter and round(counter.centre[0], 2),
        "y": counter and round(counter.centre[1], 2),
        "facing": counter and unit.placement and round(unit.placement.facing % 360, 1),
        **{trait.name: unit.traits.get(trait.name) for trait in now.declared.traits_for(unit.arm)},
    }


def _as_text(value: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    risky = isinstance(value, str) and (value.lstrip()[:1] in tuple("=+-@") or value[:1] in ("\t", "\r"))
    return f"'{value}" if risky else value
