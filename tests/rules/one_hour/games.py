"""Whole random games under the one-hour rules, checked after every command."""

import math
import random
from functools import cache, partial

from acw_desk.editing.conversion import converted
from acw_desk.engine.game import Game
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.state.game_state import Settings
from acw_desk.ground.shapes import bearing
from acw_desk.model.base import SIDES
from acw_desk.model.table import Grid
from acw_desk.rules.one_hour.going import against_standing
from acw_desk.rules.one_hour.records import hits_on, is_disordered, record_of
from acw_desk.rules.one_hour.shooting import OneHourAiming
from acw_desk.storage.files import locate, open_file
from tests.rules.one_hour.support import HEXES, RULES
from tests.support.invariants import count_news, finished, forcings, map_faults
from tests.support.random_player import RandomPlayer

ON_HEXES = "crossroads-hexes"
SCENARIOS = ("crossroads", "crossroads-grid", ON_HEXES, "first-battle")
_NEWS = {
    "moves": o.Moved,
    "pivots": o.Faced,
    "crossings": o.CrossedWater,
    "shots": o.Fired,
    "disorders": o.Disordered,
    "retreats": o.FellBack,
    "rallies": o.Rallied,
    "eliminations": o.UnitLost,
    "commanders lost": o.CommanderFell,
    "promotions": (o.Attached, lambda each: each.promoted),
    "forced": o.Forced,
}


class Skirmisher(RandomPlayer):
    """Closes with the enemy, and stands to shoot when it has a target."""

    def _command(self, game):
        command = super()._command(game)
        now = game.now
        moving = command and command.unit and command.name in ("move", "face", "cross") and now.on_map
        if moving and self._happens(0.95) and any(OneHourAiming(now, now.unit(command.unit)).targets()):
            return None
        return command

    def appetites(self, now, unit, actions):
        return [{"move": 8, "cross": 4, "face": 0.5}.get(action.name, 4) for action in actions]

    def _sketch(self, now, plot):
        sketch, enemies = super()._sketch(now, plot), now.enemies_by_distance(now.unit(plot.unit))
        if enemies and plot.travels and self._happens(0.7):
            goal = now.centre(enemies[0][1])
            return {"via": [list(goal)], "facing": bearing(plot.start.at, goal)}
        return sketch


def faults_of(before, now, entry, legal=True):
    faults = [*map_faults(now)] if now.on_map else []
    for unit in now.present():
        if not is_disordered(unit) == record_of(unit).disordered == bool(unit.markers.get("disordered")):
            faults.append(f"The order of {unit.name} does not follow its hits.")
    if legal:
        faults += forcings(entry)
        faults += [fault for unit in now.state.units.values() for fault in _unit_faults(before, now, entry, unit)]
    return faults


def _unit_faults(before, now, entry, unit):
    was, action = before.units[unit.id], entry.command.name
    if unit.strength != (0 if unit.status == "lost" else was.full_strength):
        yield f"{unit.name} is {unit.status} with a strength of {unit.strength}."
    if not (unit.present and was.present):
        return
    gained = hits_on(unit) - hits_on(was)
    if gained and (action != ("fire" if gained > 0 else "rally") or not -3 <= gained <= 4):
        yield f"The hits on {unit.name} have changed by {gained}."
    leaders = now.attached_to(unit)
    if len(leaders) > 1 or (leaders and (unit.arm != "infantry" or is_disordered(unit))):
        yield f"{unit.name} cannot have those commanders."
    if now.on_map and before.turn and was.placement != unit.placement:
        went = math.dist(now.centre(was), now.centre(unit))
        if action == "move" and not now.by_cells and went > (9 if unit.arm == "infantry" else 12) + 0.02:
            yield f"{unit.name} has moved {went} inches."
        if entry.command.unit not in (None, unit.id) and not now.by_cells:
            yield f"{unit.name} has been pushed."
        if went > 0.01 and (reason := against_standing(now, unit)):
            yield reason


@cache
def _scenario(name):
    if name == ON_HEXES:
        return _scenario("crossroads").but(grid=Grid(**HEXES))
    scenario = open_file(locate(name)).scenario
    return scenario if scenario.rules == "one-hour" else converted(scenario, "one-hour")[0]


def played_out(scenario, seed, unruly=0.0, on_map=True, reopening=False):
    """A scenario for other rules is converted. The options follow from the seed."""
    chance, scenario = random.Random(f"settings/{seed}"), _scenario(scenario) if isinstance(scenario, str) else scenario
    settings = Settings(
        options=tuple(option.name for option in RULES.declared.options if chance.random() < 0.5),
        on_map=on_map,
        app_rolls_for=tuple(side for side in SIDES if chance.random() < 0.3),
    )
    game, player = Game.new(RULES, scenario, settings, str(seed)), Skirmisher(seed, unruly, busy=0.93)
    return finished(game, player, partial(faults_of, legal=not unruly), f"{scenario.title}, seed {seed}", reopening)


def happenings(game):
    return count_news(game, _NEWS)
