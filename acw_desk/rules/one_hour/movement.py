"""Diced movement (H3)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plot
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.tracks import length_of
from acw_desk.model.base import Arm, listed
from acw_desk.rules.one_hour.measures import in_inches, measure_words, spelt, station_of
from acw_desk.rules.one_hour.plotting import Plotter
from acw_desk.rules.one_hour.records import Record
from acw_desk.rules.one_hour.stepping import Stepper
from acw_desk.rules.one_hour.throws import move_chance, move_length


async def roll_move(play: Play, key: str, name: str, by: Party | None, arm: Arm, commander: bool) -> float:
    points = await move_chance(play, arm, commander).rolled(play, key, f"How far may {name} move?", by)
    return move_length(play, arm, points)


def possible_moves(now: Situation, unit: Piece) -> list[float]:
    points = move_chance(now, unit.arm, bool(now.attached_to(unit))).scores
    return sorted({move_length(now, unit.arm, each) for each in points})


def move_words(now: Situation, unit: Piece) -> str:
    return f"a D3 for {listed((f'{each:g}' for each in possible_moves(now, unit)), 'or')} {measure_words(now)[1]}"


def plotter(now: Situation, unit: Piece, limit: float) -> Plotter | Stepper:
    return (Stepper if now.by_cells else Plotter)(now, unit, limit)


def reach_shades(now: Situation, unit: Piece) -> list[Shade]:
    """How far each roll would take it."""
    return [shade for limit in reversed(possible_moves(now, unit)) for shade in plotter(now, unit, limit).shades()]


async def move(unit: Piece, play: Play) -> None:
    limit = await roll_move(play, f"move/{unit.id}", unit.name, unit, unit.arm, bool(play.attached_to(unit)))
    Record.note(play, unit, did="moved")
    if play.on_map:
        await _plot(play, unit, limit)
    else:
        play.report("move", f"{unit.name} may {f'move {spelt(play, limit)}' if limit else 'only pivot'}.", unit)


async def pivot(unit: Piece, play: Play) -> None:
    Record.note(play, unit, did="moved")
    await _plot(play, unit, 0)


async def _plot(play: Play, unit: Piece, limit: float) -> None:
    course, start = plotter(play, unit, limit), station_of(play, unit)
    prompt = (
        f"{unit.name} may move {spelt(play, limit)}. Where does it go?"
        if limit
        else f"{unit.name} may only pivot. Which way does it face?"
    )
    reach = in_inches(play, limit)
    plan = await Plot(
        f"plot/{unit.id}", prompt, start, course.judge, unit.id, None, reach, by=unit, overlay=course.shades
    )
    if plan.objection:
        await play.object(plan.objection)
    went = length_of(plan.tracks[0])
    if went or plan.end.facing != start.facing:
        play.change(unit, placement=plan.ghosts[0].placement)
        done = f"moves {plan.summary}" if went else f"pivots to face {plan.end.facing:.0f}°"
    else:
        done = "stays where it is"
    play.report("move", f"{unit.name} {done}.", unit)
