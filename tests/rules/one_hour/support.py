"""A one-hour position in a line, played through the real Game.

    game = position(grey("law"), blue("ward", hits=4), phase="shoot")
    game.do("law", "fire", "ward", {}, [2])

Places are units' centres. Grey sets up and moves first, and faces north; blue faces south.
Each side has a command (`grey`, `blue`) whose commander waits in reserve, unless he is with a unit that is `led`.
"""

from functools import partial

from acw_desk.engine.game import Game
from acw_desk.engine.history.undo import History
from acw_desk.engine.state.game_state import Settings
from acw_desk.ground.shapes import offset
from acw_desk.model.scenario import Scenario
from acw_desk.rules import rule_set
from acw_desk.tactics.measures import middle_of
from tests.support.maps import scenario_json
from tests.support.positions import SIDES, Scripted

RULES = rule_set("one-hour")
SQUARES = {"kind": "square", "size": 6, "governs_movement": True}
HEXES = {"kind": "hex", "size": 6, "governs_movement": True}


def _unit(colour, name, at=None, arm="infantry", *, facing, hits=0, led=False, command=None, **notes):
    designed = {"id": name, "name": name.title(), "side": SIDES[colour], "command": command or colour, "arm": arm}
    placement = at and {"at": offset(at, facing, 1), "facing": facing}
    disorder = {"disordered": True, "disorders": 1} if hits >= 6 else {}
    markers = {key: count for key, count in (("hits", hits), ("disordered", int(hits >= 6))) if count}
    return designed | {"strength": 6, "placement": placement}, {"markers": markers, "notes": disorder | notes}, led


grey, blue = partial(_unit, "grey", facing=0), partial(_unit, "blue", facing=180)


def point(kind, x, y, **more):
    return {"kind": kind, **more, "geometry": {"type": "Point", "coordinates": [x, y]}}


def field(*units, features=(), commands=(), **more):
    own = [
        {"id": key, "name": key.title(), "side": side, "commander": {"name": f"General {key}"}}
        for key, side in SIDES.items()
    ]
    forces = {"commands": [*own, *commands], "units": [designed for designed, _, _ in units]}
    table = {"width": 72, "depth": 48}
    return Scenario.model_validate(scenario_json(*features, rules="one-hour", table=table, forces=forces, **more))


def position(*units, phase="move", options=(), on_map=False, **scenario):
    """In the Confederate half of turn 1."""
    settings = Settings(options=tuple(options), on_map=on_map)
    game = Game.new(RULES, field(*units, **scenario), settings, seed="fixed")
    state = game.now.state
    pieces = {designed["id"]: state.units[designed["id"]].but(**in_play) for designed, in_play, _ in units}
    with_ = {designed["command"]: designed["id"] for designed, _, led in units if led}
    leaders = {key: leader.but(attached=with_.get(key)) for key, leader in state.leaders.items()}
    return Played(Game(RULES, game.context, History(state.but(turn=1, phase=phase, units=pieces, leaders=leaders))))


mapped = partial(position, on_map=True)
squared = partial(mapped, grid=SQUARES)


class Played(Scripted):
    def hits(self, unit):
        return self[unit].markers.get("hits", 0)

    def centre(self, unit):
        return tuple(round(each, 1) for each in middle_of(self.now, self[unit]).at)

    def cell(self, unit):
        return self.now.ground.label_at(self.centre(unit))

    @property
    def heading(self):
        return RULES.guidance(self.now).heading

    def on(self, *answers):
        return self.run("next-phase", *answers)
