"""What Tiled's files hold, under the names of its JSON format. XML is put in the same shape first."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from acw_desk.model.base import BadInput
from acw_desk.model.scenario import MAX_CELLS, require_at_most

Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
Whole = Annotated[int, Field(ge=-100_000_000, le=100_000_000)]
Size = Annotated[int, Field(ge=0, le=1_000_000_000)]
Gid = Annotated[int, Field(ge=0, le=0xFFFFFFFF)]


def _plain_properties(given: Any) -> Any:
    """Properties as text, by lower-case name. One that is a class lends its members, and keeps their words."""
    if isinstance(given, list):
        given = {str(each.get("name")): each.get("value") for each in given if isinstance(each, dict)}
    if not isinstance(given, dict):
        return given
    plain, members = {}, {}
    for name, value in given.items():
        if isinstance(value, dict):
            inner = _plain_properties(value)
            members.update(inner)
            value = " ".join(dict.fromkeys(filter(str.isalpha, inner.values())))
        plain[name.strip().lower()] = "" if value is None else str(value).strip()
    return members | plain


def _by_id(tiles: Any) -> Any:
    """A tileset's tiles as a list. Before Tiled 1.2 they were an object keyed by their ids."""
    if isinstance(tiles, dict):
        return [{**each, "id": key} for key, each in tiles.items() if isinstance(each, dict)]
    return tiles


Properties = Annotated[dict[str, str], BeforeValidator(_plain_properties)]


class TiledRecord(BaseModel):
    """A part of a Tiled file."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)


class DescribedRecord(TiledRecord):
    """Anything that has a name, a class and properties."""

    name: str = ""
    type: str = ""
    class_name: str = Field(default="", alias="class")
    properties: Properties = Field(default_factory=dict)

    @property
    def sort(self) -> str:
        """Its class, which most versions of Tiled write as `type`."""
        return self.class_name or self.type


class PointRecord(TiledRecord):
    x: Pixels = 0
    y: Pixels = 0


class TextRecord(TiledRecord):
    text: str = ""


class ObjectRecord(DescribedRecord, PointRecord):
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Gid = 0
    visible: bool = True
    template: str = ""
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: list[PointRecord] | None = None
    polyline: list[PointRecord] | None = None
    text: TextRecord | None = None


class Chunk(TiledRecord):
    """A rectangle of a layer's tile numbers."""

    x: Whole = 0
    y: Whole = 0
    width: Size = 0
    height: Size = 0
    data: Any = None


class LayerRecord(DescribedRecord, Chunk):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "tilelayer"
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = Field(default_factory=list)
    objects: list[Any] = Field(default_factory=list)
    layers: list["LayerRecord"] = Field(default_factory=list)

    @property
    def sort(self) -> str:
        """A layer's class. Its `type` says only whether it holds tiles or objects."""
        return self.class_name


class TileReference(TiledRecord):
    tileid: Size


class TileRecord(DescribedRecord):
    id: Size
    animation: list[TileReference] = Field(default_factory=list)
    image: str = ""
    x: Size = 0
    y: Size = 0
    width: Size = 0
    height: Size = 0


class WangTile(TileReference):
    wangid: list[int] = Field(default_factory=list)


class WangSet(TiledRecord):
    """What Tiled's terrain brush paints with."""

    colors: list[DescribedRecord] = Field(default_factory=list)
    wangtiles: list[WangTile] = Field(default_factory=list)


class TilesetRecord(DescribedRecord):
    firstgid: Gid = 1
    source: str = ""
    image: str = ""
    tilewidth: Size = 0
    tileheight: Size = 0
    margin: Size = 0
    spacing: Size = 0
    objectalignment: str = ""
    tiles: Annotated[list[TileRecord], BeforeValidator(_by_id)] = Field(default_factory=list)
    tileproperties: dict[int, Properties] = Field(default_factory=dict)
    wangsets: list[WangSet] = Field(default_factory=list)


class TemplateRecord(TiledRecord):
    object: ObjectRecord
    tileset: TilesetRecord | None = None


class MapHeader(TiledRecord):
    """The size and shape of a map's cells."""

    orientation: str
    width: Size = 0
    height: Size = 0
    tilewidth: Size = Field(ge=1)
    tileheight: Size = Field(ge=1)
    infinite: bool = False
    hexsidelength: Size = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"

    def require_usable(self) -> None:
        if self.orientation not in ("orthogonal", "hexagonal"):
            diamonds = self.orientation in ("isometric", "staggered")
            raise BadInput(
                f"its orientation is {self.orientation[:30] or 'blank'}{', with diamonds for cells' * diamonds}; "
                "only orthogonal (square) and hexagonal maps can be laid on a table"
            )
        if not self.infinite and not self.width * self.height:
            raise BadInput("it has no cells: its width or its height is 0")
        require_at_most(0 if self.infinite else self.width * self.height, MAX_CELLS, "cells")


class MapRecord(MapHeader):
    tilesets: list[TilesetRecord] = Field(default_factory=list)
    layers: list[LayerRecord] = Field(default_factory=list)
