"""Moves, changes of formation, and the rolls that they call for (R9 to R13)."""

from acw_desk.engine.charts import Figure
from acw_desk.engine.play import Play
from acw_desk.engine.questions import Option
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.model.base import counted
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, LIMBERED, LINE, MARCH_COLUMN, OBSTACLES, UNLIMBERED
from acw_desk.rules.richmond.forces import formation_of, is_guns, is_marching
from acw_desk.rules.richmond.losses import give_marker, lose_stands
from acw_desk.rules.richmond.operations import MOVES, against
from acw_desk.rules.richmond.records import Step, note, record_of

_COLUMNS = {ATTACK_COLUMN: "attack column", MARCH_COLUMN: "march column", LIMBERED: "march column"}


def rate(now: Situation, unit: Piece, formation: str) -> Figure:
    row = "artillery" if is_guns(unit) else "mounted" if unit.mounted else "foot"
    column = _COLUMNS.get(formation, "line")
    return now.distance("movement", row, column if now.charts["movement"].find(row, column) else "line")


def full_move(now: Situation, unit: Piece) -> Figure:
    """The formation at the start sets the distance (R9)."""
    return rate(now, unit, record_of(unit).began_in or formation_of(unit))


def take_step(play: Play, unit: Piece, step: Step) -> Piece:
    record = record_of(play.unit(unit.id))
    in_works = record.in_works and step not in (*MOVES, "advance")
    return note(play, unit, steps=(*record.steps, step), in_works=in_works)


async def cross(play: Play, unit: Piece, obstacle: str, name: str = "") -> bool:
    """One terrain roll. Failure stops the unit at the obstacle, with a marker (R11)."""
    beat, name = play.charts["terrain"].at(obstacle), name or f"the {obstacle}"
    modifiers = play.charts["terrain-modifiers"].modifiers(
        {
            "march column": is_marching(unit),
            "attack column": formation_of(unit) == ATTACK_COLUMN,
            "mounted": unit.mounted,
            "artillery": is_guns(unit),
        }
    )
    result = await play.roll_one(
        f"terrain/{unit.id}",
        f"{unit.name} meets {name}",
        unit,
        f"{obstacle.title()}: must beat {beat} (R11)",
        lambda number: "crosses" if number > beat.value else "stopped",
        modifiers,
    )
    if result == "stopped":
        marker = ", and takes a marker" if give_marker(play, unit, minor=True) else ""
        play.report("move", f"{unit.name} is stopped at {name}{marker}.", unit)
    return result == "crosses"


async def cross_obstacles(play: Play, unit: Piece) -> bool:
    """Ask for the obstacles in the order met. Whether the unit got through them all."""
    notes = {
        "woods": "or marsh, abatis",
        "slope": f"steep{', going up' if play.has_option('O2') else ''}; or rocks, rough",
        "ford": "or a stream",
    }
    met = 0
    while True:
        options = [
            Option("", "Nothing more" if met else "Nothing"),
            *(Option(o, o.title(), notes[o]) for o in OBSTACLES),
        ]
        prompt = f"What disrupting terrain does {unit.name} meet{' next' if met else ''}?"
        obstacle = await play.choose(f"obstacle/{unit.id}/{met}", prompt, options, unit)
        if not obstacle:
            return True
        if not await cross(play, unit, obstacle):
            return False
        met += 1


async def move(unit: Piece, play: Play) -> None:
    full = full_move(play, unit)
    half = Option("half", "Up to half", f"{full.times(0.5)} inches")
    # Whatever forbids a half move has been forced by now.
    whole = Option(
        "full",
        "More than half",
        f"to {full} inches",
        None if against(play, unit, "half") else against(play, unit, "full"),
    )
    far = await play.choose(f"how-far/{unit.id}", f"How far does {unit.name} move?", [half, whole], unit) == "full"
    take_step(play, unit, "full" if far else "half")
    if await cross_obstacles(play, unit):
        play.report("move", f"{unit.name} makes a {'full' if far else 'half'} move.", unit)


def against_doubletime(now: Situation, unit: Piece) -> str | None:
    if not is_marching(unit):
        return "Only a march column or limbered guns can doubletime (R12)."
    if is_guns(unit) and record_of(unit).doubletimes:
        return "Artillery can doubletime once a game (R8)."
    return against(now, unit, "doubletime")


async def doubletime(unit: Piece, play: Play) -> None:
    """R12."""
    earlier, extra = record_of(unit).doubletimes, play.distance("distances", "doubletime")
    take_step(play, unit, "doubletime")
    note(play, unit, doubletimes=earlier + 1)
    straggles = earlier > 0 and await _straggles(play, unit, earlier)
    distance = f"{full_move(play, unit)} + {extra} inches, clear of disrupting terrain"
    play.report("move", f"{unit.name} doubletimes{', and loses a stand' * straggles}: {distance}.", unit)
    await lose_stands(play, unit, straggles)


async def _straggles(play: Play, unit: Piece, earlier: int) -> bool:
    result = await play.roll_one(
        f"doubletime/{unit.id}",
        f"{unit.name} doubletimes again",
        unit,
        f"A stand is lost at {earlier} or under, after {counted(earlier, 'doubletime')} (R12)",
        lambda number: "loses a stand" if number <= earlier else "keeps up",
    )
    return result == "loses a stand"


async def roll_special_move(play: Play, unit: Piece, base: Figure) -> Figure:
    """A full move and a D10 in inches (R13)."""
    extra = await play.roll_number(f"special/{unit.id}", f"{unit.name} adds a D10 to its {base} inches", unit)
    return Figure(base.value + extra * play.scenario.basing.distance_multiplier, base.mark)


async def special_move(unit: Piece, play: Play) -> None:
    distance = await roll_special_move(play, unit, full_move(play, unit))
    take_step(play, unit, "special")
    play.report("move", f"{unit.name} must move the whole {distance} inches, clear of disrupting terrain.", unit)


def changes_of_formation(now: Situation, unit: Piece) -> dict[str, Step]:
    """The formations that a unit could take, with mounting and dismounting, and the step that each is."""
    present = formation_of(unit)
    if is_guns(unit):
        return {UNLIMBERED: "unlimber"} if present == LIMBERED else {LIMBERED: "limber"}
    changes: dict[str, Step] = {
        each.name: "attack-column" if ATTACK_COLUMN in (each.name, present) else "formation"
        for each in now.declared.formations_for(unit.arm)
        if each.name != present and (each.name in (LINE, MARCH_COLUMN) or not unit.mounted)
    }
    if unit.mounted:
        changes["dismounted"] = "dismount"
    elif unit.arm == "cavalry" and present in (LINE, MARCH_COLUMN):
        changes["mounted"] = "mount"
    return changes


def against_changing(now: Situation, unit: Piece) -> str | None:
    reasons = [against(now, unit, step) for step in changes_of_formation(now, unit).values()]
    return reasons[0] if all(reasons) else None


async def change_formation(unit: Piece, play: Play) -> None:
    changes, forced = changes_of_formation(play, unit), against_changing(play, unit)
    options = [
        Option(name, name.replace("-", " ").capitalize(), objection=None if forced else against(play, unit, step))
        for name, step in changes.items()
    ]
    prompt = f"{unit.name} is in {formation_of(unit).replace('-', ' ')}. What does it change to?"
    name = options[0].value if len(options) == 1 else await play.choose(f"formation/{unit.id}", prompt, options, unit)
    take_step(play, unit, changes[name])
    if changes[name] in ("mount", "dismount"):
        # After mounting, dismounting or limbering, the new rate applies.
        play.change(unit, mounted=changes[name] == "mount")
        note(play, unit, began_in=None)
    else:
        note(play, unit, began_in=None if is_guns(unit) else record_of(unit).began_in or formation_of(unit))
        play.change(unit, formation=name)
    words = name.replace("-", " ")
    play.report(
        "move", f"{unit.name} {'forms' if changes[name] in ('formation', 'attack-column') else 'is now'} {words}.", unit
    )
