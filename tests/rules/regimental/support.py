"""A position in a line, under the regimental rules.

    game = mapped(grey("texas", 12, at=(20, 10)), blue("ohio", 9, at=(20, 14)), phase="infantry-fire")

Confederates face north and have the south edge. Each side is one brigade (`grey`, `blue`) and a reserve.
"""

from functools import partial

from acw_desk.engine.game import Game
from acw_desk.engine.history.undo import History
from acw_desk.engine.state.game_state import Settings
from acw_desk.model.scenario import Scenario
from acw_desk.rules import rule_set
from tests.support.maps import scenario_json
from tests.support.positions import SIDES, Scripted

RULES = rule_set("regimental")


def regiment(colour, name, points=12, *, at=None, facing=None, full=None, routing=False, **more):
    """Giving `mounted` makes it cavalry, and an artillery formation makes it a battery."""
    guns = more.get("formation") in ("deployed", "limbered")
    designed = {
        "id": name,
        "name": name.title(),
        "side": SIDES[colour],
        "command": colour,
        "arm": "artillery" if guns else "cavalry" if "mounted" in more else "infantry",
        "strength": full or points,
        "placement": at and {"at": at, "facing": (180 if colour == "blue" else 0) if facing is None else facing},
    }
    return designed | more, {"strength": points, "markers": {"rout": 1} if routing else {}}


grey, blue = partial(regiment, "grey"), partial(regiment, "blue")


def field(*units, features=(), **more):
    commands = [
        command
        for key, side in SIDES.items()
        for command in (
            {"id": key, "name": key.title(), "side": side, "level": "brigade", "commander": {"name": f"Col. {key}"}},
            {"id": f"{key}-reserve", "name": "Unattached", "side": side, "level": "reserve"},
        )
    ]
    forces = {"commands": commands, "units": [designed for designed, _ in units]}
    return Scenario.model_validate(scenario_json(*features, rules="regimental", forces=forces, **more))


class Drilled(Scripted):
    def on(self, *answers):
        """Press Space; twice, where the first only hands the plotting over."""
        if "hand-over" in self.offered():
            self.run("hand-over")
        return self.run(next(each.name for each in self.game.actions() if each.role == "next"), *answers)

    def through(self, phase):
        """Space, until a phase comes."""
        while self.state.phase != phase:
            self.on()
        return self

    def causes(self, unit):
        return self[unit].notes.get("causes", [])

    def routing(self, unit):
        return bool(self[unit].markers.get("rout"))

    @property
    def dice(self):
        return len(self.game.question.pool.throws)


def at_table(*units, phase, on_map=False, flags=None, **scenario):
    """Turn 1 in a phase, or else setting up. On the map, officers not in `flags` are in the corners."""
    game = Game.new(RULES, field(*units, **scenario), Settings(), seed="fixed")
    state, places = game.now.state, {"grey": (1, 1), "blue": (1, 39)} | (flags or {})
    state = state.but(
        turn=int(phase != "setup"),
        phase=phase,
        units={designed["id"]: state.units[designed["id"]].but(**in_play) for designed, in_play in units},
        settings=Settings(on_map=on_map),
        leaders={key: each.but(at=places[key] if on_map else None) for key, each in state.leaders.items()},
    )
    return Drilled(Game(RULES, game.context, History(state)))


mapped = partial(at_table, on_map=True)


def scored(name, count):
    """A handful of dice, entered as what it scored."""
    return {"tally": {name: count}}


hits, kills = partial(scored, "hit"), partial(scored, "kill")
