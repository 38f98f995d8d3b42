"""What must hold after every finished command, and whole random games that are checked against it."""

import random
from collections import Counter
from functools import cache, partial

import shapely

from acw_desk.engine.game import Game
from acw_desk.engine.history.events import UnitChanged
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.state.game_state import Settings
from acw_desk.engine.state.situation import Situation
from acw_desk.storage.files import locate, open_file
from acw_desk.tactics.placing import in_contact
from tests.support.laws import breaches
from tests.support.maps import box, line
from tests.support.positions import RULES, blue, grey, reopened, skirmish
from tests.support.random_player import RandomPlayer, StuckError

CROWDED = "crowded"
SCENARIOS = ("first-battle", "gettysburg-day2", CROWDED)
_MOST_INPUTS_A_TURN = 3000
_NEWS = {
    "moves": o.Moved,
    "deployments": o.UnitSetUp,
    "rides": o.Rode,
    "volleys": o.Fired,
    "charges": o.ChargeDeclared,
    "routs": o.Routed,
    "withdrawals": (o.FellBack, lambda each: each.cause == "morale"),
    "advances": o.Advanced,
    "passes": o.PassSpent,
    "bonus moves won": o.BonusMoveWon,
    "second lines": o.SecondLineHeld,
    "works": (o.Dug, lambda each: each.finished),
    "refused flanks": (o.FormationChanged, lambda each: each.to.startswith("refuse")),
    "lines along features": (o.FormationChanged, lambda each: each.feature),
    "successors": o.SuccessorTookOver,
    "forced": o.Forced,
}


def faults_of(before, now, entry, legal=True):
    """`before` is the state that the entry changed. The umpire may change stands and passes, but not crowd the map."""
    faults = [*map_faults(now)] if now.on_map else []
    if legal:
        faults += [*_stand_faults(before, now, entry), *_pass_faults(before, now)]
        faults += forcings(entry)
    return faults


def forcings(entry):
    return [f"Forced: {event.objection}" for event in entry.events if isinstance(event, o.Forced)]


def count_news(game, news):
    """How often each sort of thing happened. A sort is a type of outcome, or a type and a test."""
    sorts = {name: sort if isinstance(sort, tuple) else (sort, bool) for name, sort in news.items()}
    events = [event for entry in game.history.journal for event in entry.events]
    return Counter(
        name for name, (kind, test) in sorts.items() for each in events if isinstance(each, kind) and test(each)
    )


def _stand_faults(before, now, entry):
    if before.units.keys() != now.state.units.keys():
        yield "Units have come or gone."
        return
    strengths = {key: unit.strength for key, unit in before.units.items()}
    for unit in (event.unit for event in entry.events if isinstance(event, UnitChanged)):
        if unit.strength > strengths[unit.id] and (entry.command.name, entry.command.unit) != ("rebuild", unit.id):
            yield f"{unit.name} has gained stands without rebuilding."
        strengths[unit.id] = unit.strength
    for unit in now.state.units.values():
        if unit.strength + unit.losses != before.units[unit.id].full_strength:
            yield f"The stands of {unit.name} do not add up."
        if (unit.status == "lost") != (unit.strength == 0):
            yield f"{unit.name} is {unit.status} with {unit.strength} stands."


def _pass_faults(before, now):
    for key, leader in now.state.leaders.items():
        was = before.leaders[key]
        is_new = was.rating is None or (was.status == "fallen" and leader.present)
        rated = int(now.passes_for(leader.rating))
        if leader.passes_left > (max(0, rated - was.passes_spent) if is_new else was.passes_left):
            yield f"The passes of {leader.name} have risen."


def map_faults(now):
    yield from (f"{unit.name} is nowhere." for unit in now.present() if not unit.placement)
    units = [unit for unit in now.present() if unit.placement]
    shapes, table = [now.outline(unit) for unit in units], now.ground.bounds.buffer(0.001, join_style="mitre")
    for unit, inside in zip(units, shapely.covers(table, shapes), strict=True):
        if not inside:
            yield f"{unit.name} is off the table."
    for one, other in shapely.STRtree(shapes).query(shapes, "intersects").T if shapes else ():
        if one < other and shapes[one].intersection(shapes[other]).area > 0.002:
            yield f"{units[one].name} overlaps {units[other].name}."
    for leader in now.state.leaders.values():
        if leader.present and leader.at and not table.covers(shapely.Point(leader.at)):
            yield f"{leader.name} is off the table."
        if leader.attached:
            unit = now.unit(leader.attached)
            there = leader.present and leader.at and unit.present
            if not there or not in_contact(now, leader, unit):
                yield f"{leader.name} does not touch {unit.name}."


@cache
def _scenario(name):
    return open_file(locate(name)).scenario


def _crowded(chance):
    """Every arm and formation, packed on to a small table with a river across it, so that room is always short."""

    def unit(make, name, south, facing):
        sort = chance.choice(("foot", "foot", "foot", "horse", "guns"))
        stands, formations, more = chance.randint(2, 7), ["line", "march-column"], {}
        if sort == "guns":
            stands, formations, more = (
                chance.randint(1, 3),
                ["limbered", "unlimbered"],
                {"rifled": chance.randint(0, 1)},
            )
        elif sort == "horse":
            more = {"mounted": True, "weapon": "repeater"}
        else:
            formations += ["reinforced-line", "attack-column"]
        at = (chance.uniform(0, 40), south + chance.uniform(0, 12))
        return make(name, stands, at=at, facing=facing, formation=chance.choice(formations), **more)

    features = (
        line("river", (0, 17), (14, 13), (25, 16)),
        line("stream", (25, 16), (40, 12)),
        line("road", (14, 0), (14, 20), (30, 30)),
        {"kind": "bridge", "geometry": {"type": "Point", "coordinates": [14, 13]}},
        line("wall", (22, 20), (30, 21), (33, 25)),
        box("woods", 28, 3, 37, 10),
        box("contour", 2, 20, 12, 28, level=1, steep=True),
    )
    units = [unit(grey, f"grey-{n}", 0, 0) for n in range(7)] + [unit(blue, f"blue-{n}", 18, 180) for n in range(7)]
    scenario = skirmish(*units, features=features, table={"width": 40, "depth": 30}, rating="cautious")
    return scenario.but(schedule=scenario.schedule.but(turns=4))


def new_game(scenario, seed):
    """On the map, with optional rules and other settings that follow from the seed."""
    chance = random.Random(f"settings/{seed}")
    settings = Settings(
        options=tuple(option.name for option in RULES.declared.options if chance.random() < 0.6),
        on_map=True,
        diced_forces=chance.random() < 0.3,
        real_cards=chance.random() < 0.2,
        app_rolls_for=tuple(side for side in ("union", "confederate") if chance.random() < 0.3),
    )
    return Game.new(RULES, _crowded(chance) if scenario == CROWDED else _scenario(scenario), settings, seed)


def played_out(scenario, seed, unruly=0.0, busy=0.85, reopening=False):
    """A whole game, checked after every command. With `reopening` it is saved and opened before every input."""
    game, player = new_game(scenario, seed), RandomPlayer(seed, unruly, busy)
    return finished(game, player, partial(faults_of, legal=not unruly), f"{scenario}, seed {seed}", reopening)


def finished(game, player, faults_of, name, reopening=False):
    """Play any game to its verdict. `faults_of(before, now, entry)` lists what each command has broken."""
    for _ in range(_MOST_INPUTS_A_TURN * game.now.state.last_turn):
        if reopening:
            game = reopened(game).game
        before, count = game.history.state, len(game.history.journal)
        player.step(game)
        for entry in game.history.journal[count:]:
            now = Situation(game.context, game.history.state)
            faults = [*faults_of(before, now, entry), *breaches(before, now, entry)]
            assert not faults, f"{name}, {game.now.clock}, after '{entry.label}': {faults}"
        if game.history.state.outcome:
            return game
    raise StuckError(f"{name}, is stuck in {game.now.clock}.")


def happenings(game):
    """How often each sort of thing happened."""
    counts = count_news(game, _NEWS)
    for entry in game.history.journal:
        counts["melees"] += sum(
            answer.key.startswith("melee/") and answer.key.endswith("/facts") for answer in entry.answers
        )
        counts["group moves"] += sum(
            isinstance(each.value, dict) and bool(each.value.get("group")) for each in entry.answers
        )
        counts["commands"] += 1
    return counts
