"""Setting up: scouts picked in secret, then units placed by turns (N1 to N3)."""

from functools import partial

from acw_desk.engine.history.events import UnitStruckOff
from acw_desk.engine.procedures.fields import Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option, Shade
from acw_desk.engine.state.game_state import Army, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, Side, counted, enemy_of, listed
from acw_desk.rules.regimental.edges import home_ground, too_far_forward
from acw_desk.rules.regimental.records import Scouting, note, record_of
from acw_desk.tactics.setting_up import deploy, zone_of


def _cavalry(now: Situation, side: Side) -> list[Piece]:
    return [unit for unit in now.present(side) if unit.arm == "cavalry"]


def side_to_scout(now: Situation) -> Side | None:
    scouting, first = Scouting.of(now.state), now.forces.sets_up_first
    waiting = (side for side in (first, enemy_of(first)) if side not in scouting.scouts and _cavalry(now, side))
    return None if scouting.first else next(waiting, None)


async def pick_scouts(side: Side, play: Play) -> None:
    cavalry = _cavalry(play, side)
    each = play.charts["scouting"].at("units found by each scout")
    facts = await Form(
        f"scouts/{side}",
        f"Which {side.title()} cavalry goes scouting?",
        tuple(Toggle(unit.id, unit.name, note=counted(unit.strength, "point")) for unit in cavalry),
        by=Army(side),
        secret=True,
        working=(f"A scout misses the battle, and makes the enemy place {each} units first (N3).",),
    )
    scouts = [unit for unit in cavalry if facts.flag(unit.id)]
    Scouting.note_game(play, scouts=Scouting.of(play.state).scouts | {side: tuple(unit.id for unit in scouts)})
    names = listed(unit.name for unit in scouts) or "nobody"
    play.report("note", f"The {side.title()} side will scout with {names}.", secret_to=side)


def discovered(now: Situation, side: Side) -> int:
    """How many of its units the enemy's scouts have found."""
    scouts = Scouting.of(now.state).scouts.get(enemy_of(side), ())
    return min(len(now.present(side)), len(scouts) * int(now.charts["scouting"].at("units found by each scout")))


def send_off_scouts(play: Play) -> None:
    for side, scouts in Scouting.of(play.state).scouts.items():
        units = [unit for unit in play.present(side) if unit.id in scouts]
        for unit in units:
            play.emit(UnitStruckOff(id=unit.id))
        if units:
            play.report("note", f"Scouting for the {side.title()} side: {listed(unit.name for unit in units)}.")


async def reveal(play: Play) -> None:
    send_off_scouts(play)
    found = {side: discovered(play, side) for side in SIDES}
    working = [f"{side.title()} units discovered: {count}" for side, count in found.items()]
    throw = 0
    while len(set(found.values())) == 1:
        throw += 1
        for side in SIDES:
            prompt = f"The {side.title()} roll: the lower side places first"
            found[side] = -await play.roll_number(f"first/{side}/{throw}", prompt, Army(side))
    first = max(SIDES, key=lambda side: found[side])
    Scouting.note_game(play, first=first)
    play.report("note", f"The {first.title()} side places first.", working=working)


def to_place(now: Situation, side: Side) -> list[Piece]:
    return [unit for unit in now.present(side) if not record_of(unit).placed]


def owed(now: Situation, side: Side) -> int:
    """Discovered units still to be placed; below zero, how many more than those it has placed."""
    return discovered(now, side) - sum(record_of(unit).placed for unit in now.present(side))


def side_to_place(now: Situation) -> Side | None:
    """Nothing before the scouts are revealed, or when every unit is down."""
    first = Scouting.of(now.state).first
    sides = [side for side in (first, enemy_of(first)) if to_place(now, side)] if first else []
    found = next((side for side in sides if owed(now, side) > 0), None)
    return found or max(sides, key=partial(owed, now), default=None)


def against_placing(now: Situation, unit: Piece) -> str | None:
    if not Scouting.of(now.state).first:
        return "Scouting comes before any unit is placed (N3)."
    if record_of(unit).placed:
        return f"{unit.name} has been placed (N3)."
    side = side_to_place(now)
    return f"The {side.title()} side places the next unit (N3)." if side and side != unit.side else None


def _against_standing(unit: Piece, now: Situation, ghost: Piece) -> str | None:
    """Where the scenario has put a unit, it may stay."""
    return None if ghost.placement == unit.placement else too_far_forward(now, ghost)


def _zone(now: Situation, unit: Piece) -> list[Shade]:
    home = home_ground(now, unit.side)
    area = next((each.shape.intersection(home) for each in zone_of(now, unit)), home)
    return [] if area.is_empty else [Shade(area, "zone")]


async def place(unit: Piece, play: Play) -> None:
    if play.on_map:
        await deploy(unit, play, partial(_against_standing, unit), partial(_zone, play, unit))
    else:
        play.report("move", f"{unit.name} is placed.", unit)
    note(play, unit, placed=True)


def brigades_for(now: Situation, unit: Piece) -> list[Option]:
    """Those that an unattached unit may join."""
    if now.forces.command(unit.command).level != "reserve":
        return []
    return [Option(each.id, each.name) for _, each in now.forces.tree(unit.side) if each.level == "brigade"]


async def join_brigade(unit: Piece, play: Play) -> None:
    chosen = await play.choose(
        f"join/{unit.id}", f"Which brigade does {unit.name} join?", brigades_for(play, unit), unit
    )
    play.change(unit, command=chosen)
    play.report("note", f"{unit.name} joins {play.forces.command(chosen).name}.", unit)
