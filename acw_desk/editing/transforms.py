"""Moving, turning and scaling whatever is selected."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from acw_desk.editing.features import rounded_point
from acw_desk.editing.force_fields import with_flag_at
from acw_desk.model.base import Point
from acw_desk.model.features import Feature
from acw_desk.model.forces import Command, Placement
from acw_desk.model.geometry import Geometry
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario

G = TypeVar("G", bound=Geometry)


@dataclass(frozen=True)
class Transform:
    """Scale and turn about a point, then shift."""

    shift: Point = (0, 0)
    about: Point = (0, 0)
    degrees: float = 0
    """Clockwise."""
    scale: Point = (1, 1)

    def point(self, point: Point) -> Point:
        x, y = (point[0] - self.about[0]) * self.scale[0], (point[1] - self.about[1]) * self.scale[1]
        sin, cos = math.sin(math.radians(self.degrees)), math.cos(math.radians(self.degrees))
        exact = (self.about[0] + x * cos + y * sin + self.shift[0], self.about[1] - x * sin + y * cos + self.shift[1])
        # Rounding a turned point would add up; one that has come full circle is put back exactly.
        return rounded_point(exact) if not self.degrees or math.dist(exact, rounded_point(exact)) < 1e-8 else exact

    def facing(self, facing: float) -> float:
        return round(facing + self.degrees, 6) % 360

    def geometry(self, geometry: G) -> G:
        def carried(nested: Any) -> Any:
            return tuple(map(carried, nested)) if isinstance(nested[0], tuple) else self.point(nested)

        return geometry.model_copy(update={"coordinates": carried(geometry.coordinates)})  # type: ignore[return-value]

    def feature(self, feature: Feature) -> Feature:
        lettering = feature.lettering
        if lettering:
            angle = None if lettering.angle is None else round(lettering.angle - self.degrees + 180, 6) % 360 - 180
            lettering = lettering.but(at=lettering.at and self.point(lettering.at), angle=angle)
        return feature.but(geometry=self.geometry(feature.geometry), lettering=lettering)

    def placement(self, place: Placement) -> Placement:
        return place.but(
            at=self.point(place.at), facing=self.facing(place.facing), line=tuple(map(self.point, place.line))
        )

    def command(self, command: Command) -> Command:
        at = command.commander.at if command.commander else None
        return with_flag_at(command, self.point(at)) if at else command


def transformed(scenario: Scenario, refs: Collection[Ref], by: Transform) -> Scenario:
    """The scenario with a selection moved, turned or scaled."""
    forces, schedule, victory = scenario.forces, scenario.schedule, scenario.victory
    features, units, commands, entries, objectives = (
        {ref.id for ref in refs if ref.kind == kind} for kind in ("feature", "unit", "command", "entry", "objective")
    )
    if features:
        moved = (by.feature(each) if each.id in features else each for each in scenario.features)
        scenario = scenario.but(features=tuple(moved))
    if units or commands:
        placed = (
            each.but(placement=by.placement(each.placement)) if each.id in units and each.placement else each
            for each in forces.units
        )
        led = (by.command(each) if each.id in commands else each for each in forces.commands)
        scenario = scenario.but(forces=forces.but(units=tuple(placed), commands=tuple(led)))
    if entries:
        ways_in = (
            each.but(at=by.point(each.at), facing=by.facing(each.facing)) if each.id in entries else each
            for each in schedule.entries
        )
        scenario = scenario.but(schedule=schedule.but(entries=tuple(ways_in)))
    if objectives:
        zoned = (
            each.but(zone=by.geometry(each.zone)) if each.zone and each.id in objectives else each
            for each in victory.objectives
        )
        scenario = scenario.but(victory=victory.but(objectives=tuple(zoned)))
    return scenario
