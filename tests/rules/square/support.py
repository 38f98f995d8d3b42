"""A position in a line, on twelve cells by twelve.

    game = mapped(grey("archer", (5, 5)), blue("cutler", (5, 6), facing=180), phase="combat")

Cells are (column, row) from the south-west. Each side has a corps over one division, and the Confederates move first.
There are no commanders but those in `flags`.
"""

from functools import partial

from acw_desk.engine.game import Game
from acw_desk.engine.history.undo import History
from acw_desk.engine.state.game_state import Settings
from acw_desk.engine.state.seating import cell_under
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Grid, Table
from acw_desk.rules import rule_set
from tests.support.maps import box, line, scenario_json
from tests.support.positions import SIDES, Scripted, to

RULES = rule_set("square")
SQUARES = {"kind": "square", "size": 6, "governs_movement": True}
HEXES = SQUARES | {"kind": "hex"}
TABLE = {"width": 72, "depth": 72}


def centre(cell, grid=SQUARES):
    return Lattice(Grid(**grid), Table(**TABLE)).centre(Cell(*cell))


def patch(kind, cell, **more):
    """An area that fills a square."""
    x, y = centre(cell)
    return box(kind, x - 3, y - 3, x + 3, y + 3, **more)


def through(kind, *cells, grid=SQUARES, **more):
    return line(kind, *(centre(each, grid) for each in cells), **more)


def north_of(kind, row, **more):
    """A line along the whole northern border of a row."""
    return line(kind, (0, 6 * row + 6), (72, 6 * row + 6), **more)


def _unit(colour, name, cell=None, *, facing=0, left=None, disordered=False, notes=None, gun=False, **more):
    """Giving `mounted` makes it cavalry. `left` is the hits that it can still take."""
    grade = more.pop("grade", "regular")
    designed = {
        "id": name,
        "name": name.title(),
        "side": SIDES[colour],
        "command": colour,
        "arm": "artillery" if gun else "cavalry" if "mounted" in more else "infantry",
        "grade": grade,
        "strength": RULES.declared.usual_strengths[grade],
        **more,
    }
    in_play = {"markers": {"disorder": 1} if disordered else {}, "notes": notes or {}}
    in_play |= {} if left is None else {"strength": left, "status": "present" if left else "lost"}
    return designed, (cell, facing), in_play


grey, blue = partial(_unit, "grey"), partial(_unit, "blue", facing=180)


def skirmish(*units, features=(), flags=(), grid=SQUARES, commands=(), **more):
    def commander(key):
        if key not in flags:
            return {}
        return {"commander": {"name": f"General {key}", "at": flags[key] and centre(flags[key], grid)}}

    every = [
        {"id": key, "name": key.title(), "side": side, **own}
        for colour, side in SIDES.items()
        for key, own in ((f"{colour}-corps", {"level": "corps"}), (colour, {"parent": f"{colour}-corps"}))
    ]
    forces = {
        "commands": [each | commander(each["id"]) for each in (*every, *commands)],
        "units": [
            designed | ({"placement": {"at": centre(cell, grid), "facing": facing}} if cell else {})
            for designed, (cell, facing), _ in units
        ],
    }
    return Scenario.model_validate(
        scenario_json(*features, rules="square", table=TABLE, grid=grid, forces=forces, **more)
    )


class Position(Scripted):
    def cell(self, unit):
        return tuple(cell_under(self.now, self[unit]))

    def facing(self, unit):
        return self[unit].placement.facing

    def at(self, cell, **more):
        return to(self.now.ground.cells.lattice.centre(Cell(*cell)), **more)

    def move(self, unit, cell, **more):
        return self.do(unit, "move", self.at(cell, **more))

    def shaded(self, shades, tone):
        lattice = self.now.ground.cells.lattice
        areas = [each.shape for each in shades if each.tone == tone]
        cells = (each for each in lattice.cells() if self.now.ground.cells.holds(each))
        return {tuple(each) for each in cells if any(area.contains(lattice.outline(each).centroid) for area in areas)}

    def shown(self, unit, action, tone):
        """The cells that an action shades."""
        return self.shaded(next(each for each in self.actions(unit) if each.name == action).overlay(), tone)

    def reach(self, unit):
        return self.shown(unit, "move", "reach")

    def is_disordered(self, unit):
        return bool(self[unit].markers.get("disorder"))

    @property
    def dice(self):
        return len(self.question.pool.throws)

    def onward(self, *answers):
        """Space."""
        return self.run(next(each.name for each in self.actions() if each.role == "next"), *answers)


def position(*units, phase="first-move", on_map=False, options=(), first="confederate", **scenario):
    game = Game.new(RULES, skirmish(*units, **scenario), Settings(options=tuple(options), on_map=on_map), seed="fixed")
    state = game.now.state
    pieces = {designed["id"]: state.units[designed["id"]].but(**in_play) for designed, _, in_play in units}
    state = state.but(turn=1, phase=phase, units=pieces, notes={"first": first} if first else {})
    return Position(Game(RULES, game.context, History(state)))


mapped = partial(position, on_map=True)
