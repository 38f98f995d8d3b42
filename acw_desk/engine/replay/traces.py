"""What a run of moments leaves on the map: who went where, who fired, who charged, and who was lost."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from acw_desk.engine.outcomes.base import COMBAT, Outcome
from acw_desk.engine.outcomes.types import FellBack, Fought, Routed
from acw_desk.engine.replay.timeline import Moment
from acw_desk.engine.state.game_state import GameState, Piece
from acw_desk.engine.state.situation import GameContext, Situation
from acw_desk.model.base import Point, Side

Kind = Literal["move", "retreat", "fire", "charge", "lost"]
_LEAST_MOVE = 1.0
"""Inches. Less is a wheel or a change of formation."""


@dataclass(frozen=True)
class Trace:
    kind: Kind
    side: Side
    unit: str
    points: tuple[Point, ...]


def opponents(outcome: Outcome, moment: Moment) -> tuple[Piece, Piece] | None:
    """Who attacked and whom, if an outcome is of a fight between two enemies."""
    keys = outcome.unit_ids[:: -1 if isinstance(outcome, Fought) and outcome.in_reply else 1]
    units = [unit for key in keys if (unit := moment.after.units.get(key) or moment.before.units.get(key))]
    enemy = next((unit for unit in units if unit.side != units[0].side), None)
    return (units[0], enemy) if enemy and outcome.filed_under in COMBAT else None


def _centre(context: GameContext, key: str, *states: GameState) -> Point | None:
    for state in states:
        if (unit := state.units.get(key)) and unit.present and unit.placement:
            return Situation(context, state).centre(unit)
    return None


def _moves(context: GameContext, moment: Moment) -> Iterator[Trace]:
    """At the table the counters stand still while the miniatures move, so nothing is known."""
    if not (moment.after.turn and Situation(context, moment.after).on_map):
        return
    for key, unit in moment.after.units.items():
        was = moment.before.units.get(key)
        if not was or was is unit or not (start := _centre(context, key, moment.before)):
            continue
        if unit.status == "lost":
            yield Trace("lost", unit.side, key, (start,))
        elif unit.placement != was.placement and (end := _centre(context, key, moment.after)):
            driven = any(isinstance(each, FellBack | Routed) and each.unit.id == key for each in moment.outcomes)
            yield Trace("retreat" if driven else "move", unit.side, key, (start, end))


def traces_of(context: GameContext, moments: Sequence[Moment]) -> list[Trace]:
    """A unit's moves are joined into one track, and each pair of enemies has one arrow of a kind."""
    tracks: dict[str, list[Trace]] = {}
    blows: dict[tuple[Kind, frozenset[str] | tuple[str, str]], Trace] = {}
    for moment in moments:
        for move in _moves(context, moment):
            track = tracks.setdefault(move.unit, [])
            if track and track[-1].kind == move.kind:
                move = Trace(move.kind, move.side, move.unit, (*track.pop().points, move.points[-1]))
            track.append(move)
        for outcome in moment.outcomes:
            if pair := opponents(outcome, moment):
                keys = pair[0].id, pair[1].id
                start, end = (_centre(context, key, moment.before, moment.after) for key in keys)
                kind: Kind = "fire" if outcome.filed_under == "fire" else "charge"
                if start and end:
                    blow = Trace(kind, pair[0].side, keys[0], (start, end))
                    blows.setdefault((kind, keys if kind == "fire" else frozenset(keys)), blow)
    moves = (trace for track in tracks.values() for trace in track)
    return [
        *(each for each in moves if each.kind == "lost" or math.dist(each.points[0], each.points[-1]) >= _LEAST_MOVE),
        *blows.values(),
    ]
