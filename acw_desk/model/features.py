"""The things on the map, and what each kind does to sight and cover."""

from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from acw_desk.model.base import Arm, Point, Value
from acw_desk.model.geometry import Geometry, Shape, shape_of

Kind = Literal[
    "contour", "woods", "orchard", "town", "farm", "rocks", "rough", "marsh", "lake", "field",
    "fence", "wall", "works", "abatis", "stream", "river", "railway", "road",
    "bridge", "ford", "label",
]  # fmt: skip
Cover = Literal["none", "cover", "works"]
COVERS: tuple[Cover, ...] = ("none", "cover", "works")
"""From least to most."""

RIVER_HALF_WIDTH = 0.8
"""Inches from a river's line to the edge of its water, as it is drawn."""


class KindInfo(NamedTuple):
    """What a kind of feature is called, the shape that it has, and what it does to sight and cover."""

    title: str
    shape: Shape
    screens: bool = False
    cover: Cover = "none"


KINDS: dict[Kind, KindInfo] = {
    "contour": KindInfo("hill", "area"),
    "woods": KindInfo("woods", "area", screens=True, cover="cover"),
    "orchard": KindInfo("orchard", "area", screens=True),
    "town": KindInfo("town", "area", screens=True, cover="cover"),
    "farm": KindInfo("farm", "area", cover="cover"),
    "rocks": KindInfo("rocks", "area", cover="cover"),
    "rough": KindInfo("rough ground", "area"),
    "marsh": KindInfo("marsh", "area"),
    "lake": KindInfo("lake", "area"),
    "field": KindInfo("field", "area"),
    "fence": KindInfo("rail fence", "line", cover="cover"),
    "wall": KindInfo("stone wall", "line", cover="cover"),
    "works": KindInfo("works", "line", cover="works"),
    "abatis": KindInfo("abatis", "line"),
    "stream": KindInfo("stream", "line"),
    "river": KindInfo("river", "line"),
    "railway": KindInfo("railway", "line"),
    "road": KindInfo("road", "line"),
    "bridge": KindInfo("bridge", "point"),
    "ford": KindInfo("ford", "point"),
    "label": KindInfo("label", "point"),
}
_MINOR_TITLES: dict[Kind, str] = {"road": "lane", "stream": "rill"}


def kind_title(kind: Kind, minor: bool) -> str:
    """What a kind of feature is called. A minor road is a lane, and a minor stream a rill."""
    return (minor and _MINOR_TITLES.get(kind)) or KINDS[kind].title


class Effects(Value):
    """Overrides for a kind or for one feature. What is left out stays as it was."""

    screens: bool | None = None
    cover: Cover | None = None
    going: dict[Arm, str] = Field(default_factory=dict, description="The rule set's word for how it slows each arm.")


class Lettering(Value):
    """How a feature's name is written on the map. What is left out is chosen for it."""

    shown: bool = True
    at: Point | None = None
    angle: float | None = Field(default=None, description="Degrees anticlockwise from level.")
    rank: Literal["major", "normal", "minor"] | None = Field(
        default=None, description="Where names would collide, minor ones give way first."
    )


class Feature(Value):
    id: str = Field(default="", coerce_numbers_to_str=True)
    kind: Kind
    name: str | None = None
    level: int | None = Field(default=None, ge=1, le=100, description="A contour's height.")
    steep: bool = Field(default=False, description="Marks a contour as a rough hill.")
    minor: bool = Field(default=False, description="Draws a road as a lane, or a stream as a rill.")
    effects: Effects | None = None
    lettering: Lettering | None = None
    geometry: Geometry

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        wanted = KINDS[self.kind].shape
        if shape_of(self.geometry) != wanted:
            article = "an" if wanted == "area" else "a"
            raise ValueError(f"a feature of kind {self.kind} must be {article} {wanted}, not a {self.geometry.type}")
        if self.kind == "contour" and self.level is None:
            raise ValueError("a contour needs a level: 1, 2, …")
        return self

    @property
    def title(self) -> str:
        """Its name, or what it is."""
        return self.name or (f"level {self.level} hill" if self.kind == "contour" else KINDS[self.kind].title)
