"""What a broken command may not do: charge, give up a unit, or choose a move that ends nearer the nearest enemy."""

from dataclasses import replace
from typing import TypeVar

import shapely

from acw_desk.engine.break_points import BreakPoint, break_points, notices_of_the_end
from acw_desk.engine.fog.sighting import seen_in
from acw_desk.engine.fog.views import hides
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.tactics.board import Board
from acw_desk.tactics.units import enemies_of

P = TypeVar("P", bound=Plan)
_SLACK = 0.05
"""Inches by which a move may seem to end nearer."""


def _broken_over(now: Situation, unit: Piece) -> list[BreakPoint]:
    """The unit's side and the commands above it, where they are broken."""
    own = (each for each in break_points(now) if each.broken and each.side == unit.side)
    return [each for each in own if any(member.id == unit.id for member in each.units)]


def is_broken(now: Situation, unit: Piece) -> bool:
    """Whether the unit's side, or any command above it, has lost its share."""
    return bool(_broken_over(now, unit))


def against_attacking(now: Situation, unit: Piece, how: str = "charge") -> str | None:
    broken = _broken_over(now, unit)
    return f"{broken[0].name} is past its break point, so {unit.name} may not {how} (our rule)." if broken else None


def against_joining(now: Situation, unit: Piece, other: Piece) -> str | None:
    """Why a unit may not become part of another: that would take its men and its losses out of a broken command."""
    left = (each for each in _broken_over(now, unit) if all(member.id != other.id for member in each.units))
    return next(
        (f"{each.name} is past its break point, so {unit.name} may not leave it (our rule)." for each in left), None
    )


def against_advancing(now: Situation, moved: Piece) -> str | None:
    """Why a unit may not end a move as it is given here. Turning on the spot is no advance."""
    unit = now.unit(moved.id)
    objection = against_attacking(now, unit, "end a move nearer the nearest enemy")
    if not objection or moved.place.at == unit.place.at:
        return None
    # An objection must not give away an enemy that its side has not seen.
    enemies = [each for each in enemies_of(now, unit) if not hides(now) or each.id in seen_in(now).units]
    return objection if enemies and _gap(now, moved, enemies) < _gap(now, unit, enemies) - _SLACK else None


def _gap(now: Situation, unit: Piece, enemies: list[Piece]) -> float:
    """From a unit's centre to the nearest of some enemies; in cells, where the game goes by them."""
    if now.by_cells:
        board = Board(now)
        return min(board.distance(unit, each) for each in enemies)
    centre = shapely.Point(now.centre(unit))
    return float(min(now.outline(each).distance(centre) for each in enemies))


def holding_back_the_broken(now: Situation, plot: Plot[P]) -> Plot[P]:
    """The plot, with an objection in each plan that advances a broken unit."""

    def judge(sketch: Sketch) -> P:
        plan = plot.judge(sketch)
        reason = plan.objection or next(filter(None, (against_advancing(now, each) for each in plan.ghosts)), None)
        return replace(plan, objection=reason)

    return replace(plot, judge=judge) if any(each.broken for each in break_points(now)) else plot


def break_reminders(now: Situation) -> tuple[str, ...]:
    """Who may not advance, which at the table is for the players to heed, and whether the game is ending."""
    broken = [each for each in break_points(now) if each.broken]
    held = (f"{each.name} is broken, and may not advance on the enemy (our rule)." for each in broken if each.command)
    return (*notices_of_the_end(now), *held)
