"""With hidden units, which of them the enemy knows of."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from acw_desk.engine.fog.obstructions import Obstructions
from acw_desk.engine.history.events import SightingChanged
from acw_desk.engine.outcomes.base import COMBAT, Event, Outcome
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import GameState, Piece, Sighting
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import SIDES, Point, Side, enemy_of

_MOST_KEPT = 5000
_FEW_WATCHERS = 4
_Body = tuple[Point, ...]
"""The points that a unit sees and is seen from: a flank, its middle and the other flank."""


@dataclass(frozen=True)
class Seen:
    """The units and commanders, of both sides, that their enemy knows of. Commanders go by their commands."""

    units: frozenset[str]
    leaders: frozenset[str]


class _Lookout:
    """Finds who is in sight on one ground. It remembers, so that a command pays only for the units that it moved."""

    def __init__(self) -> None:
        self.latest: list[tuple[GameState, Seen]] = []
        self._obstructions: Obstructions | None = None
        self._eyes: dict[_Body, NDArray[np.float64]] = {}
        self._seen_by: dict[_Body, set[_Body]] = {}
        self._hidden_from: dict[_Body, frozenset[_Body]] = {}

    def any_sees(self, ground: Ground, watchers: frozenset[_Body], body: _Body) -> bool:
        if not watchers.isdisjoint(self._seen_by.get(body, ())):
            return True
        if len(self._seen_by) + len(self._hidden_from) > _MOST_KEPT:
            self._eyes, self._seen_by, self._hidden_from = {}, {}, {}
        untried = watchers - self._hidden_from.get(body, frozenset())
        fresh = [each for each in untried if body not in self._hidden_from.get(each, ())]
        likely = self._not_surely_blocked(ground, fresh, body) if len(fresh) > _FEW_WATCHERS else fresh
        for watcher in sorted(likely, key=lambda each: math.dist(each[0], body[0])):
            if any(look(ground, *line).verdict != "blocked" for line in _lines(*sorted((body, watcher)))):
                self._seen_by.setdefault(body, set()).add(watcher)
                self._seen_by.setdefault(watcher, set()).add(body)
                return True
        self._hidden_from[body] = watchers
        return False

    def _not_surely_blocked(self, ground: Ground, watchers: list[_Body], body: _Body) -> list[_Body]:
        """The watchers that are worth a `look`. It tries the lines that `_lines` gives, for all of them at once."""
        obstructions = self._obstructions = self._obstructions or Obstructions(ground)
        for each in {body, *watchers} - self._eyes.keys():
            self._eyes[each] = np.array([obstructions.eye(ground, each[at]) for at in (0, len(each) // 2, -1)])
        ends = np.array([self._eyes[each] for each in watchers])[:, [1, 0, 2, 2, 0]]
        starts = np.broadcast_to(self._eyes[body][[1, 0, 2, 0, 2]], ends.shape)
        lengths = np.linalg.norm((ends - starts)[..., :2], axis=2)
        longer_across = lengths[:, 3:].sum(axis=1) - lengths[:, 1:3].sum(axis=1)
        tried = np.ones(lengths.shape, bool)
        tried[longer_across < -1e-6, 1:3] = tried[longer_across > 1e-6, 3:] = False
        tried[tried] = ~obstructions.surely_blocked(starts[tried], ends[tried])
        return [watchers[place] for place in np.flatnonzero(tried.any(axis=1))]


_lookouts: WeakKeyDictionary[Ground, _Lookout] = WeakKeyDictionary()


def _lines(one: _Body, other: _Body) -> Iterator[tuple[Point, Point]]:
    """The lines of sight between two units: middle to middle, and each flank to the flank opposite."""
    yield one[len(one) // 2], other[len(other) // 2]
    if len(one) + len(other) > 2:
        ends = [(one[0], other[0]), (one[-1], other[-1])], [(one[0], other[-1]), (one[-1], other[0])]
        yield from min(ends, key=lambda lines: sum(math.dist(*line) for line in lines))


def _body(now: Situation, unit: Piece) -> _Body:
    stands = now.stands(unit)
    if now.by_cells or not stands:
        return (now.centre(unit),)
    return tuple(dict.fromkeys(stand.front for stand in (stands[0], stands[len(stands) // 2], stands[-1])))


def _ruled(now: Situation, unit: Piece) -> bool | None:
    """Whether the enemy knows of a unit by a fight or a ruling; None where lines of sight decide."""
    sighting = now.state.sightings.get(unit.id)
    if unit.status in ("waiting", "due"):
        return bool(sighting and sighting.by == "revealed")
    if sighting is None:
        return None
    if sighting.by != "combat":
        return sighting.by == "revealed"
    still_there = sighting.turn == now.state.turn and sighting.place == unit.placement
    return True if still_there or not now.on_map or unit.status == "lost" else None


def seen_in(now: Situation) -> Seen:
    ground, state = now.ground, now.state
    lookout = _lookouts.setdefault(ground, _Lookout())
    if found := next((seen for each, seen in lookout.latest if each is state), None):
        return found
    # Armies set up out of each other's sight, and at the table the counters are not where the figures are.
    looking = now.on_map and state.turn > 0
    bodies = {unit.id: _body(now, unit) for unit in now.present() if looking and unit.placement}
    watchers = {side: frozenset(bodies[key] for key in bodies if now.unit(key).side != side) for side in SIDES}

    def in_sight(side: Side, body: _Body | None) -> bool:
        return body is not None and lookout.any_sees(ground, watchers[side], body)

    units = frozenset(
        key
        for key, unit in state.units.items()
        if (in_sight(unit.side, bodies.get(key)) if (ruled := _ruled(now, unit)) is None else ruled)
    )
    leaders = frozenset(
        key
        for key, each in state.leaders.items()
        if each.present and (each.attached in units if each.attached else in_sight(each.side, each.at and (each.at,)))
    )
    seen = Seen(units, leaders)
    lookout.latest = [*lookout.latest[-3:], (state, seen)]
    return seen


def fighters_in(event: Event, state: GameState) -> list[Piece]:
    """The units that an outcome tells of firing on or fighting each other."""
    if not (isinstance(event, Outcome) and event.filed_under in COMBAT and not event.secret_to):
        return []
    units = [state.units[key] for key in event.unit_ids if key in state.units]
    return units if any(each.side == enemy_of(units[0].side) for each in units) else []


def note_sightings(play: Play, before: GameState) -> None:
    """After a command, record who has fought and where, and who was seen to fall."""
    state, sightings = before, {}
    for event in play.events:
        state = event.applied(state)
        for unit in fighters_in(event, state):
            sightings[unit.id] = Sighting(by="combat", turn=state.turn, place=unit.placement)
    for unit in play.state.units.values():
        was = before.units.get(unit.id)
        if unit.status == "lost" and was and was.present and unit.id in seen_in(Situation(play.context, before)).units:
            sightings[unit.id] = Sighting(by="combat", turn=state.turn, place=unit.placement)
    for key, sighting in sightings.items():
        old = play.state.sightings.get(key)
        if old != sighting and not (old and old.by == "revealed"):
            play.emit(SightingChanged(id=key, sighting=sighting))
