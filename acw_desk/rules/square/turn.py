"""The sequence of play, from setting up to the verdict (Q1, Q2)."""

from itertools import count

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.rule_data.charts import Figure, Modifier
from acw_desk.engine.state.game_state import Army
from acw_desk.model.base import SIDES, Side, enemy_of
from acw_desk.rules.square import movement, retreats
from acw_desk.rules.square.arriving import bring_on
from acw_desk.rules.square.declaration import BOMBARDMENT, COMBAT, FIRST_MOVE, INITIATIVE, RETREATS, SECOND_MOVE
from acw_desk.rules.square.forces import is_disordered
from acw_desk.rules.square.losses import land_hits
from acw_desk.rules.square.records import TurnNotes, side_moving
from acw_desk.rules.square.riding import rides
from acw_desk.rules.square.unit_actions import acting
from acw_desk.tactics.arrivals import call_arrivals
from acw_desk.tactics.clock import SETUP, bring_on_early, open_turn, score


async def muster(play: Play) -> None:
    for unit in play.state.units.values():
        play.change(unit, grade=play.declared.grade_of(unit))
    play.move_clock(SETUP)
    play.report("turn", f"{play.scenario.title}, under the {play.declared.title.lower()}")


def _forget_the_turn(play: Play) -> None:
    for unit in play.state.units.values():
        play.change(unit, notes={})
    for leader in play.state.leaders.values():
        play.change_leader(leader, notes={})
    TurnNotes.note_game(play, cavalry_called=False)


async def begin_turn(play: Play) -> None:
    _forget_the_turn(play)
    open_turn(play, INITIATIVE)
    await call_arrivals(play)


async def _initiative_of(play: Play, side: Side, attempt: int) -> int:
    bonus = play.scenario.schedule.initiative.get(side, 0)
    modifiers = [Modifier("for this scenario", Figure(bonus))] if bonus else []
    key, prompt = f"initiative/{side}/{attempt}", f"{side.title()} initiative"
    row = "The higher chooses who moves first (Q1)"
    return int((await play.roll_one(key, prompt, Army(side), row, "scores {}".format, modifiers)).split()[-1])


async def _first_side(play: Play) -> Side:
    before, attempts = TurnNotes.of(play.state).first, count(1)
    while True:
        attempt = next(attempts)
        scores = {side: await _initiative_of(play, side, attempt) for side in SIDES}
        winner = max(SIDES, key=scores.__getitem__)
        high, low = scores[winner], scores[enemy_of(winner)]
        if high > low:
            prompt = f"The {winner.title()} side wins the initiative, {high} to {low}. When does it move?"
            options = [Option("first", "First"), Option("second", "Second")]
            return winner if await play.choose("order", prompt, options, Army(winner)) == "first" else enemy_of(winner)
        play.report("note", f"The initiative is tied, so {'the order stands' if before else 'both roll again'}.")
        if before:
            return before


async def roll_initiative(play: Play) -> None:
    first = await _first_side(play)
    TurnNotes.note_game(play, first=first)
    play.report("note", f"The {first.title()} side moves first.")
    play.move_clock(BOMBARDMENT)
    if not acting(play):
        await end_fire(play)


async def end_fire(play: Play) -> None:
    await land_hits(play)
    await _open_move(play, FIRST_MOVE)


async def _open_move(play: Play, phase: str) -> None:
    play.move_clock(phase)
    side = side_moving(play)
    assert side is not None
    play.report("card", f"The {side.title()} move")
    bring_on(play, side)
    if not acting(play) and all(each.objection for each in rides(play)):
        await end_move(play)


async def end_move(play: Play) -> None:
    """Whoever is disordered and has stayed still rallies (Q9)."""
    for unit in play.present():
        if is_disordered(unit) and not movement.against_rallying(play, unit):
            await movement.rally(unit, play)
    if play.state.phase == FIRST_MOVE:
        await _open_move(play, SECOND_MOVE)
        return
    play.move_clock(COMBAT)
    if acting(play):
        play.report("card", "Combat")
    else:
        await end_combat(play)


async def end_combat(play: Play) -> None:
    await land_hits(play)
    play.move_clock(RETREATS)
    retreats.call_the_beaten(play)
    if not retreats.retreating(play):
        await end_retreats(play)


async def end_retreats(play: Play) -> None:
    await retreats.retreat_all(play)
    retreats.call_the_cavalry(play)
    if not retreats.retreating(play):
        await (begin_turn if play.state.turn < play.state.last_turn else finish)(play)


async def finish(play: Play) -> None:
    """Hits already rolled count, however suddenly the game ends."""
    await land_hits(play)
    _forget_the_turn(play)
    await score(play)


async def early_arrival(play: Play) -> None:
    """In its own side's move it comes on at once."""
    await bring_on_early(play)
    if side := side_moving(play):
        bring_on(play, side)
