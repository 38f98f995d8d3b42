"""Ordinary moves, doubletime and special moves, at the table or on the map (R9, R12, R13)."""

from collections.abc import Callable, Sequence
from functools import partial

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.procedures.questions import Option, Shade
from acw_desk.engine.rule_data.charts import Figure
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import counted, inches
from acw_desk.rules.richmond.courses import Course
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, LIMBERED, MARCH_COLUMN
from acw_desk.rules.richmond.forces import formation_of, is_guns, is_marching
from acw_desk.rules.richmond.going import disruption_underfoot
from acw_desk.rules.richmond.losses import lose_stands
from acw_desk.rules.richmond.marching import arrive, cross_at_the_table, follow
from acw_desk.rules.richmond.operations import against, could_follow, take_step
from acw_desk.rules.richmond.plotting import SLACK, Allowance, Plotter
from acw_desk.rules.richmond.records import note, record_of

_COLUMNS = {ATTACK_COLUMN: "attack column", MARCH_COLUMN: "march column", LIMBERED: "march column"}


def rate(now: Situation, unit: Piece, formation: str) -> Figure:
    row = "artillery" if is_guns(unit) else "mounted" if unit.mounted else "foot"
    column = _COLUMNS.get(formation, "line")
    return now.distance("movement", row, column if now.charts["movement"].find(row, column) else "line")


def full_move(now: Situation, unit: Piece) -> Figure:
    """The formation at the start sets the distance (R9)."""
    return rate(now, unit, record_of(unit).began_in or formation_of(unit))


def less_entry(unit: Piece, distance: Figure) -> Figure:
    """What is left of a distance to a unit that has come on to the map this turn."""
    entered = record_of(unit).entered
    return Figure(max(0, round(distance.value - entered, 2)), distance.mark) if entered else distance


def _against_going_far(now: Situation, unit: Piece) -> str | None:
    """Whatever forbids even a half move is objected to once, and not again."""
    return None if against(now, unit, "half") else against(now, unit, "full")


def move_left(now: Situation, unit: Piece) -> Figure:
    return less_entry(unit, full_move(now, unit).times(0.5 if _against_going_far(now, unit) else 1))


def gives_up_fire(unit: Piece) -> bool:
    """Its operations may leave room to fire after a move, but not in march column (R20) or a bonus move (R26)."""
    return formation_of(unit) == MARCH_COLUMN or record_of(unit).bonus_move


def fires_only_after_half(now: Situation, unit: Piece) -> bool:
    return (
        could_follow(unit, "half", "fire")
        and not could_follow(unit, "full", "fire")
        and not _against_going_far(now, unit)
    )


def _plotter(now: Situation, unit: Piece) -> Plotter:
    return Plotter(
        now, unit, Allowance(lambda each: move_left(now, each).value, against=lambda each: against(now, each, "half"))
    )


def reach_shades(now: Situation, unit: Piece) -> list[Shade]:
    """With an inner ring where only a half move leaves it free to fire."""
    half = less_entry(unit, full_move(now, unit).times(0.5))
    return _plotter(now, unit).shades(half.value * (fires_only_after_half(now, unit) and not gives_up_fire(unit)))


async def go_by_the_map(
    play: Play,
    plotter: Plotter,
    prompt: str,
    setting_off: Callable[[Course], object] = lambda _: None,
    partners: Sequence[str] = (),
    suggestion: Sketch | None = None,
) -> None:
    """Ask where, then take each unit along its course."""
    plan = await plotter.question(prompt, partners, suggestion)
    if plan.objection:
        await play.object(plan.objection)
    crowd = plotter.crowd(tuple(course.unit.id for course in plan.courses[1:]))
    for course in plan.courses:
        setting_off(course)
        stopped = await follow(play, course, crowd)
        # In a group, one may step into the place that another has yet to leave.
        arrive(play, stopped or course, make_room=len(plan.courses) == 1)
        if not stopped:
            words = f"moves {inches(course.cost)}" if course.cost else f"faces {course.end.facing:.0f}°"
            play.report("move", f"{course.unit.name} {words}.", course.unit)


def _count_the_move(play: Play, course: Course) -> None:
    if course.cost:
        half = less_entry(course.unit, full_move(play, course.unit).times(0.5))
        take_step(play, course.unit, "half" if course.cost <= half.value + SLACK else "full")


async def move(unit: Piece, play: Play) -> None:
    if play.on_map:
        partners = [
            each.id for each in play.present(unit.side) if each.id != unit.id and not against(play, each, "half")
        ]
        await go_by_the_map(
            play, _plotter(play, unit), f"Where does {unit.name} go?", partial(_count_the_move, play), partners
        )
        return
    full = full_move(play, unit)
    half = Option("half", "Up to half", f"{full.times(0.5)} inches")
    whole = Option("full", "More than half", f"to {full} inches", _against_going_far(play, unit))
    far = await play.choose(f"how-far/{unit.id}", f"How far does {unit.name} move?", [half, whole], unit) == "full"
    take_step(play, unit, "full" if far else "half")
    if await cross_at_the_table(play, unit):
        play.report("move", f"{unit.name} makes a {'full' if far else 'half'} move.", unit)


async def face(unit: Piece, play: Play) -> None:
    """Free, before and after moving (R9)."""
    await go_by_the_map(play, Plotter(play, unit, Allowance(lambda _: 0)), f"Which way does {unit.name} face?")


def _against_setting_off(now: Situation, unit: Piece, clause: str) -> str | None:
    name = disruption_underfoot(now, unit) if now.on_map and unit.placement else None
    return f"{unit.name} stands in {name}, and this move may not touch disrupting terrain ({clause})." if name else None


def against_special_move(now: Situation, unit: Piece) -> str | None:
    return against(now, unit, "special") or _against_setting_off(now, unit, "R13")


def against_doubletime(now: Situation, unit: Piece) -> str | None:
    if not is_marching(unit):
        return "Only a march column or limbered guns can doubletime (R12)."
    if is_guns(unit) and record_of(unit).doubletimes:
        return "Artillery can doubletime once a game (R8)."
    return against(now, unit, "doubletime") or _against_setting_off(now, unit, "R12")


async def doubletime(unit: Piece, play: Play) -> None:
    """R12."""
    earlier, full, extra = record_of(unit).doubletimes, full_move(play, unit), play.distance("distances", "doubletime")
    if play.on_map:
        left = less_entry(unit, Figure(full.value + extra.value))
        allowance = Allowance(lambda _: left.value, "R12", avoids_disruption=True)
        await go_by_the_map(play, Plotter(play, unit, allowance), f"Where does {unit.name} doubletime to?")
    take_step(play, unit, "doubletime")
    note(play, unit, doubletimes=earlier + 1)
    straggles = earlier > 0 and await _straggles(play, unit, earlier)
    distance = f"{full} + {extra} inches, clear of disrupting terrain"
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
    distance = await roll_special_move(play, unit, less_entry(unit, full_move(play, unit)))
    play.report("move", f"{unit.name} must move the whole {distance} inches, clear of disrupting terrain.", unit)
    if play.on_map:
        allowance = Allowance(lambda _: distance.value, "R13", avoids_disruption=True, all_of_it=True)
        await go_by_the_map(play, Plotter(play, unit, allowance), f"Where does {unit.name} go?")
    take_step(play, unit, "special")
