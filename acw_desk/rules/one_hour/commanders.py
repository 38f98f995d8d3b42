"""Commanders: joining infantry, and promotion (H9)."""

import math
from collections.abc import Iterable

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import SETUP, Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.unit_form import unit_option
from acw_desk.model.base import Side
from acw_desk.rules.one_hour.records import OneHourTurn, is_disordered, out_of_turn

PROMOTING = "promoting"


def is_named_reserve(now: Situation, leader: Leader) -> bool:
    """The scenario holds him back by giving him a reserve with no infantry in it."""
    own = (unit for unit in now.forces.units if now.forces.is_under(unit.command, (leader.command,)))
    return now.forces.command(leader.command).level == "reserve" and not any(each.arm == "infantry" for each in own)


def post(play: Play, leaders: Iterable[Leader]) -> None:
    """Each joins the nearest of his own infantry that has no commander. Juniors choose first."""
    for leader in sorted(leaders, key=lambda each: -len(play.forces.chain(each.command))):
        free = [
            unit
            for unit in play.present(leader.side)
            if play.forces.is_under(unit.command, (leader.command,)) and not against_joining(play, unit)
        ]
        gaps = [math.dist(leader.at, play.centre(each)) if leader.at and each.placement else math.inf for each in free]
        if free:
            play.change_leader(leader, attached=free[gaps.index(min(gaps))].id)


def promotions_left(now: Situation, side: Side) -> int:
    named = sum(each.side == side and is_named_reserve(now, each) for each in now.state.leaders.values())
    allowed = max(int(now.charts["armies"].at("promotions")), named)
    return max(0, allowed - OneHourTurn.of(now.state).promotions.get(side, 0))


def candidates(now: Situation, side: Side) -> list[Leader]:
    """Those who wait in reserve; failing them, a lost commander's place can be filled."""
    own = [each for each in now.state.leaders.values() if each.side == side]
    return [each for each in own if each.present and not each.attached] or [e for e in own if e.status == "fallen"]


def against_joining(now: Situation, unit: Piece) -> str | None:
    if unit.arm != "infantry":
        return "Commanders join only infantry."
    if is_disordered(unit):
        return f"{unit.name} is disordered."
    return next((f"{unit.name} already has {each.name}." for each in now.attached_to(unit)), None)


def against_promoting(now: Situation, side: Side) -> str | None:
    spent = None if promotions_left(now, side) else f"The {side.title()} side has no promotion left."
    return out_of_turn(now, side) or spent


def against_riding(now: Situation, leader: Leader) -> str | None:
    if now.state.phase == SETUP:
        held = is_named_reserve(now, leader)
        return f"{leader.name} waits in reserve until the game begins." if held else None
    if leader.attached:
        return f"{leader.name} stays with {now.unit(leader.attached).name}."
    if all(against_joining(now, unit) for unit in now.present(leader.side)):
        return "No infantry in good order lacks a commander."
    return against_promoting(now, leader.side)


def _join(play: Play, leader: Leader, unit: Piece) -> None:
    promoted = play.state.phase != SETUP and not leader.attached
    if promoted:
        made = OneHourTurn.of(play.state).promotions
        OneHourTurn.note_game(play, promotions=made | {leader.side: made.get(leader.side, 0) + 1})
    name = leader.name if leader.present else f"{leader.name}'s successor"
    leader = play.change_leader(leader, name=name, status="present", attached=unit.id)
    play.emit(o.Attached(unit=unit, commanders=[leader], promoted=promoted))


async def ride(leader: Leader, play: Play) -> None:
    own = play.present(leader.side)
    options = [
        unit_option(play, each, None if each.id == leader.attached else against_joining(play, each)) for each in own
    ]
    chosen = await play.choose(f"join/{leader.command}", f"Which unit does {leader.name} join?", options, leader)
    _join(play, leader, play.unit(chosen))


async def promote(unit: Piece, play: Play) -> None:
    options = [Option(each.command, each.name) for each in candidates(play, unit.side)]
    chosen = await play.choose_if_needed(
        f"promote/{unit.id}", f"Who joins {unit.name}?", options, unit, purpose=PROMOTING
    )
    _join(play, play.state.leaders[chosen], unit)


def lose_commanders(play: Play, unit: Piece) -> None:
    for leader in play.attached_to(unit):
        play.change_leader(leader, status="fallen", attached=None, casualties=leader.casualties + 1)
        play.emit(o.CommanderFell(commander=leader))
