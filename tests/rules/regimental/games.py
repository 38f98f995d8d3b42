"""Whole random games under the regimental rules, checked after every command."""

import random
from collections import Counter
from functools import partial

from acw_desk.engine.game import Game
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.state.game_state import Settings
from acw_desk.ground.shapes import bearing, offset
from acw_desk.rules.regimental.forces import in_column
from acw_desk.storage.files import locate, open_file
from acw_desk.tactics.units import is_artillery
from tests.rules.regimental.support import RULES, blue, field, grey
from tests.support.invariants import count_news, finished, forcings, map_faults
from tests.support.maps import box, line
from tests.support.random_player import RandomPlayer

CLOSE_QUARTERS = "close-quarters"
SCENARIOS = ("shiloh", CLOSE_QUARTERS)
_NEWS = {
    "moves": o.Moved,
    "collisions": (o.Moved, lambda each: each.stopped_at),
    "rides": o.Rode,
    "volleys": o.Fired,
    "charges": o.ChargeDeclared,
    "melees": o.MeleeWon,
    "routs": o.Routed,
    "rallies": o.Rallied,
    "pursuits": o.Pursued,
    "caught": (o.UnitLost, lambda each: each.cause == "caught"),
    "passages": o.PassedThrough,
    "combinings": o.Combined,
    "scouts": (o.ScoutsPicked, lambda each: each.gone),
    "forced": o.Forced,
}


class Colonel(RandomPlayer):
    """Closes in column, and fights in line."""

    def appetites(self, now, unit, actions):
        gap = next((gap for gap, _ in now.enemies_by_distance(unit)), 99)
        wants_column = gap > (20 if is_artillery(unit) else 13)
        reform = 10 if wants_column != in_column(unit) else 0.01
        weights = {"formation": reform, "brigade-formation": reform, "brigade": 3, "combine": 30, "fire": 10}
        weights |= {"mount": 0.01, "cause": 0.01, "call-off": 0.1, "pass-through": 0.1}
        return [weights.get(action.name, 1) for action in actions]

    def _command(self, game):
        command, now = super()._command(game), game.now
        if command and now.on_map and now.state.phase == "formations" and command.unit:
            # Changing is all that a unit can do in this phase, and one that always changed would never move.
            (action,) = (each for each in game.actions(command.unit) if each.name == command.name)
            return command if self._happens(self.appetites(now, now.unit(command.unit), [action])[0] + 0.02) else None
        return command

    def _sketches(self, now, plot):
        enemies = now.enemies_by_distance(now.unit(plot.unit)) if plot.unit and plot.travels else []
        if enemies and self._happens(0.75):
            way = bearing(plot.start.at, now.centre(enemies[0][1]))
            group = list(plot.suggestion.group) if plot.suggestion else []
            yield {"via": [list(offset(plot.start.at, way, plot.reach or 1))], "group": group}
        yield from super()._sketches(now, plot)


def close_quarters(seed):
    """Every arm and formation, weak and within a charge or two, on broken ground."""
    chance = random.Random(seed)

    def unit(make, number, south):
        more = chance.choice(
            [
                {},
                {},
                {},
                {"formation": "column"},
                {"mounted": True},
                {"mounted": True},
                {"mounted": False},
                {"formation": "deployed"},
                {"formation": "limbered"},
            ]
        )
        at = (4 + 5 * number + chance.random(), south + chance.uniform(0, 6))
        return make(f"{south}-{number}", chance.randint(4, 14), at=at, **more)

    features = (
        box("woods", 28, 8, 37, 16),
        box("contour", 2, 18, 12, 28, level=1),
        line("road", (14, 0), (14, 16), (30, 30)),
        line("river", (0, 15), (9, 14)),
        line("wall", (18, 18), (26, 19)),
    )
    units = [unit(make, number, south) for make, south in ((grey, 8), (blue, 17)) for number in range(7)]
    return field(*units, features=features, table={"width": 42, "depth": 32}, schedule={"turns": 6})


def faults_after(before, now, entry, legal=True):
    RULES.check_state(now)
    RULES.arrows(now)
    faults = [*map_faults(now)] if now.on_map else []
    faults += ["No guidance."] * (not RULES.guidance(now).next)
    units = now.state.units.values()
    faults += [f"{each.name} is lost with points left." for each in units if each.status == "lost" and each.strength]
    if legal:
        faults += forcings(entry)
        for side in ("union", "confederate"):
            was, is_ = ([each for each in state.units.values() if each.side == side] for state in (before, now.state))
            faults += ["Points have risen."] * (sum(each.strength for each in is_) > sum(each.strength for each in was))
            lapsed = sum(each.losses for each in is_) < sum(each.losses for each in was)
            faults += ["Losses have been forgotten."] * lapsed
        if not now.state.phase.endswith("-fire"):
            faults += [f"{each.name} still has hits to take off." for each in units if each.markers.get("hit")]
        if now.state.phase == "movement":
            faults += [
                f"{each.name} moves with a test owed." for each in units if now.on_map and "causes" in each.notes
            ]
    return faults


def played_out(scenario, seed, unruly=0.0, on_map=True, reopening=False):
    name = scenario if isinstance(scenario, str) else scenario.title
    if isinstance(scenario, str):
        scenario = close_quarters(seed) if name == CLOSE_QUARTERS else open_file(locate(name)).scenario
    game = Game.new(RULES, scenario, Settings(on_map=on_map), str(seed))
    check = partial(faults_after, legal=not unruly)
    return finished(game, Colonel(seed, unruly, busy=0.93), check, f"{name}, seed {seed}", reopening)


def happenings(game):
    counts = count_news(game, _NEWS)
    return counts + Counter(commands=len(game.history.journal))
