"""Questions, and what goes with them on the map, as plain data."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from shapely.geometry import mapping, shape

from acw_desk.engine.odds import RollOdds, odds_of
from acw_desk.engine.procedures.fields import Field
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Choice, Form, Objection, Option, Question, Roll, Shade, YesNo
from acw_desk.engine.rule_data.dice import Pool
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement


@dataclass(frozen=True)
class ShownQuestion:
    """A question as a seat is shown it. Each kind is answered as the engine's question of that name is."""

    key: str
    prompt: str
    working: tuple[str, ...]


@dataclass(frozen=True)
class ShownRoll(ShownQuestion):
    pool: Pool
    odds: RollOdds | None


@dataclass(frozen=True)
class ShownChoice(ShownQuestion):
    options: tuple[Option, ...]


@dataclass(frozen=True)
class ShownForm(ShownQuestion):
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class ShownYesNo(ShownQuestion):
    pass


@dataclass(frozen=True)
class ShownObjection(ShownQuestion):
    pass


@dataclass(frozen=True)
class ShownPlot(ShownQuestion):
    """A move to sketch. The session's `judge` says what a sketch comes to."""

    start: Placement
    unit: str | None
    suggestion: Sketch | None
    reach: float
    partners: tuple[str, ...]
    travels: bool
    glances: bool
    """Judging is too slow for every frame of a drag, and a glance is quicker."""


def shown(question: Question[Any]) -> ShownQuestion:
    words = question.key, question.prompt, tuple(question.working)
    match question:
        case Roll():
            pool = Pool(tuple(replace(each, rule=None) for each in question.pool.throws))
            return ShownRoll(*words, pool, odds_of(question))
        case Choice():
            options = (Option(e.value, e.label, e.note, e.objection, e.unit) for e in question.options)
            return ShownChoice(*words, tuple(options))
        case Form():
            return ShownForm(*words, tuple(question.fields))
        case YesNo():
            return ShownYesNo(*words)
        case Objection():
            return ShownObjection(*words)
        case Plot(start=start, unit=unit, suggestion=suggestion, reach=reach):
            partners, glances = tuple(question.partners), question.glance is not None
            return ShownPlot(*words, start, unit, suggestion, reach, partners, question.travels, glances)
    raise TypeError(f"A {type(question).__name__} cannot be shown")


def plain_plan(plan: Plan) -> Plan:
    """A plan without what its rule set has added for its own use."""
    return Plan(**{each.name: getattr(plan, each.name) for each in fields(Plan)})


@dataclass(frozen=True)
class ShownShade:
    """An area or a line to show on the map, with its shape as GeoJSON in table inches."""

    geometry: dict[str, Any]
    tone: Literal["reach", "fire", "zone", "arrow", "way"]
    label: str = ""
    label_at: Point | None = None

    @classmethod
    def of(cls, shade: Shade) -> "ShownShade":
        return cls(mapping(shade.shape), shade.tone, shade.label, shade.label_at)

    def as_shade(self) -> Shade:
        return Shade(shape(self.geometry), self.tone, self.label, self.label_at)
