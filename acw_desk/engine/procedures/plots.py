"""The question that is answered on the map: where does it go?"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import shapely
from pydantic import Field, JsonValue, ValidationError

from acw_desk.engine.procedures.questions import Question, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.ground.tracks import Track
from acw_desk.model.base import BadInput, Point, Value
from acw_desk.model.forces import Placement


class Sketch(Value):
    """What a player asks for. The rules work out what comes of it."""

    via: tuple[Point, ...] = Field(default=(), max_length=100, description="Waypoints, the last being the end.")
    facing: float | None = Field(default=None, description="As it was, or along its way, when left out.")
    group: tuple[str, ...] = Field(default=(), description="Other units that keep station on it.")
    straight: bool = Field(default=False, description="From waypoint to waypoint, not by the suggested route.")
    beyond: bool = Field(default=False, description="All the way, however far that is.")


@dataclass(frozen=True)
class Plan:
    """What a sketch comes to, for showing before it is accepted."""

    end: Placement
    summary: str
    ghosts: tuple[Piece, ...] = ()
    """The units as they would stand."""
    tracks: tuple[Track, ...] = ()
    later: tuple[Track, ...] = ()
    """The rest of the way, turn by turn."""
    stops: tuple[tuple[Point, str], ...] = ()
    """What is met on the way, in order."""
    objection: str | None = None


P = TypeVar("P", bound=Plan)


@dataclass(frozen=True)
class Plot(Question[P], Generic[P]):
    """Answered with a sketch's fields; with none, to take the suggestion."""

    start: Placement
    judge: Callable[[Sketch], P]
    unit: str | None = None
    """Nothing for a commander, who has no facing."""
    suggestion: Sketch | None = None
    reach: float = 0
    """A full move, for the keys that advance by one."""
    partners: Sequence[str] = ()
    """The units that may move with it."""
    travels: bool = True
    """Otherwise it is picked up and put down, and has no route."""
    glance: Callable[[Sketch], Plan] | None = None
    """Where judging is too slow for every frame of a drag: the way and its cost, without stops or objections."""

    def read(self, given: JsonValue) -> P:
        try:
            sketch = self.suggestion if given == {} and self.suggestion else Sketch.model_validate(given)
        except ValidationError as error:
            raise BadInput("This needs a place on the map.") from error
        if len(set(sketch.group)) != len(sketch.group) or not set(sketch.group) <= set(self.partners):
            raise BadInput("Those units cannot move together.")
        return self.judge(sketch)


def shaded(now: Situation, cells: Iterable[Cell], tone: Literal["reach", "fire", "zone"]) -> list[Shade]:
    outlines = [now.ground.cells.lattice.outline(cell) for cell in cells]
    return [Shade(shapely.union_all(outlines, grid_size=1e-6) & now.ground.bounds, tone)] if outlines else []
