"""Whole random games, checked after every command."""

import random
from functools import cache, partial

from acw_desk.engine.game import Game
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.state.game_state import Settings
from acw_desk.engine.state.seating import cell_under, may_share, occupants
from acw_desk.storage.files import locate, open_file
from tests.rules.square.support import HEXES, RULES, SQUARES, blue, centre, grey, north_of, patch, skirmish, through
from tests.support.invariants import count_news, finished, forcings, map_faults
from tests.support.random_player import RandomPlayer

_GRIDS = {
    "squares": SQUARES,
    "long-diagonals": SQUARES | {"diagonal": 1.5},
    "hexes": HEXES,
    "flat-hexes": HEXES | {"top": "flat"},
}
SCENARIOS = ("gettysburg-day1", *_GRIDS)
_NEWS = {
    "moves": o.Moved,
    "rides": o.Rode,
    "arrivals": o.Entered,
    "command rolls": o.CommandRolled,
    "shots": o.Fired,
    "combats": o.Fought,
    "retreats": o.FellBack,
    "cavalry retreats": (o.RetreatOwed, lambda each: not each.taken),
    "trapped": (o.RetreatNotMade, lambda each: each.trapped),
    "rallies": o.Rallied,
    "destroyed": o.UnitLost,
    "demoralised": o.Demoralised,
    "overrun": o.Overrun,
    "forced": o.Forced,
}


class Player(RandomPlayer):
    def appetites(self, now, unit, actions):
        return [{"move": 8, "fire": 8, "fight": 8, "face": 0.5}.get(action.name, 1) for action in actions]


def _meeting(grid, chance):
    """Every arm and grade on both sides, over mixed ground, with a late division each."""
    units = []
    for make, colour, row in ((grey, "grey", 3), (blue, "blue", 7)):
        sorts = [{}, {}, {}, {}, {"mounted": True}, {"mounted": False}, {"gun": True}]
        for column, sort in enumerate(sorts, 2):
            grade = chance.choice(RULES.declared.grades)
            units.append(make(f"{colour}-{column}", (column, row + chance.randint(0, 1)), grade=grade, **sort))
        units += [make(f"{colour}-late-{n}", command=f"{colour}-late", gun=not n) for n in range(3)]
    features = (
        *(patch(kind, (chance.randint(1, 10), chance.randint(2, 9))) for kind in ("woods", "woods", "town", "marsh")),
        patch("contour", (3, 6), level=1, steep=True),
        patch("lake", (10, 5)),
        north_of("stream", 1),
        through("road", (5, 0), (5, 11), grid=grid),
        through("abatis", (6, 6), (8, 6), grid=grid),
        north_of("works", 7),
    )
    sides = {"grey": ("confederate", (5, 0), 0), "blue": ("union", (5, 10), 180)}
    schedule = {
        "turns": 6,
        "initiative": {"union": 1},
        "entries": [
            {"id": key, "name": f"{key} road", "side": side, "at": centre(cell, grid), "facing": facing}
            for key, (side, cell, facing) in sides.items()
        ],
        "arrivals": [
            {"id": key, "name": key, "command": f"{key}-late", "entry": key, "turn": 2, "deployed": key == "grey"}
            | {"with_commanders": [f"{key}-corps"], "on_roll": [4, 5, 6] if key == "blue" else []}
            for key in sides
        ],
    }
    late = [{"id": f"{key}-late", "name": key, "side": sides[key][0], "parent": f"{key}-corps"} for key in sides]
    flags = {"grey": (5, 3), "blue": (5, 8)} | {f"{key}-{rank}": None for key in sides for rank in ("corps", "late")}
    return skirmish(*units, features=features, grid=grid, flags=flags, commands=late, schedule=schedule)


@cache
def _bundled(name):
    return open_file(locate(name)).scenario


def _cell_faults(now):
    held = occupants(now)
    yield from map_faults(now)
    for cell, units in held.items():
        if not all(may_share(unit, units[:place]) for place, unit in enumerate(units)):
            yield f"{now.ground.cells.name(cell)} is overfull."
        yield from (
            f"{unit.name} faces neither a side nor a corner."
            for unit in units
            if unit.placement.facing not in now.ground.cells.lattice.facings
        )


def _rule_faults(before, now, entry):
    for unit in now.state.units.values():
        was = before.units[unit.id]
        if unit.strength > was.strength or (unit.status == "lost") != (unit.strength == 0):
            yield f"{unit.name} is {unit.status}, and has gone from {was.strength} to {unit.strength}."
        if unit.markers.get("hit") and now.state.phase not in ("bombardment", "combat"):
            yield f"Hits on {unit.name} have not landed."
        if now.on_map and before.turn and was.present and unit.present:
            yield from _move_faults(now, was, unit, entry)
    yield from forcings(entry)


def _move_faults(now, was, unit, entry):
    lattice, start, end = (
        now.ground.cells.lattice,
        now.ground.cells.lattice.cell_at(was.placement.at),
        cell_under(now, unit),
    )
    if start == end:
        return
    if lattice.distance(start, end) > (4 if unit.mounted else 3) * now.scenario.basing.distance_multiplier:
        yield f"{unit.name} has gone too far."
    group = (key for each in entry.answers if isinstance(each.value, dict) for key in each.value.get("group", ()))
    if entry.command.name == "move" and (unit.id not in (entry.command.unit, *group) or was.markers.get("disorder")):
        yield f"{unit.name} should have stayed still."
    enemies = {cell_under(now, each) for each in now.present() if each.side != unit.side}
    if (was.markers.get("demoralised") or entry.command.name != "move") and enemies & set(lattice.around(end)):
        yield f"{unit.name} should have kept clear of the enemy."


def faults_of(before, now, entry, legal=True):
    RULES.check_state(now)
    assert RULES.guidance(now).next
    faults = _cell_faults(now) if now.on_map else []
    return [*faults, *(_rule_faults(before, now, entry) if legal else ())]


def played_out(scenario, seed, unruly=0.0, on_map=True, reopening=False):
    """`scenario` is one of SCENARIOS, a bundled name, or a scenario."""
    chance = random.Random(f"settings/{seed}")
    name = scenario if isinstance(scenario, str) else scenario.title
    if isinstance(scenario, str):
        scenario = _meeting(_GRIDS[name], chance) if name in _GRIDS else _bundled(name)
    options = tuple(option.name for option in RULES.declared.options if chance.random() < 0.4)
    game = Game.new(RULES, scenario, Settings(options=options, on_map=on_map), str(seed))
    player = Player(seed, unruly, busy=0.95 if on_map else 0.85)
    return finished(game, player, partial(faults_of, legal=not unruly), f"{name}, seed {seed}", reopening)


def happenings(game):
    counts = count_news(game, _NEWS)
    counts["splits"] = sum(each.key.startswith("split/") for entry in game.history.journal for each in entry.answers)
    return counts
