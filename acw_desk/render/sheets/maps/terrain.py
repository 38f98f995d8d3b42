"""The ground alone, with what each kind of terrain does."""

from functools import partial

from PySide6.QtGui import QPainter

from acw_desk.model.base import counted, listed
from acw_desk.model.features import Cover, Feature
from acw_desk.render.lettering import lay_out_names
from acw_desk.render.picture import paint_exposed
from acw_desk.render.sheets.flow import PageContent
from acw_desk.render.sheets.maps.key import terrain_items
from acw_desk.render.sheets.maps.legend import legend
from acw_desk.render.sheets.maps.plan import map_page
from acw_desk.render.sheets.maps.views import terrain_only
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.subject import PrintSubject
from acw_desk.render.space import table_rect

_COVER: dict[Cover, str] = {"none": "", "cover": "gives cover", "works": "gives the cover of works"}


def terrain_sheet(press: PrintJob) -> list[PageContent]:
    picture, style = terrain_only(press.subject), press.style
    items = terrain_items(picture.ground, style, partial(_effects, press.subject))

    def draw(painter: QPainter, scale: float) -> None:
        names = lay_out_names(picture.ground, (), (), scale, style)
        paint_exposed(painter, picture, scale, table_rect(picture.ground.table), style, names)

    key = partial(legend, "Sight, cover, movement", items, narrowest=300, style=style)
    return map_page(press, "The battlefield", "", draw, [key])


def _effects(subject: PrintSubject, features: list[Feature]) -> str:
    """What most of some features do, and then the exceptions."""
    alike: dict[str, list[Feature]] = {}
    for feature in features:
        alike.setdefault(_effect(subject, feature), []).append(feature)
    if not alike:
        return "Blocks sight."
    usual, *others = sorted(alike, key=lambda words: (all(each.effects for each in alike[words]), -len(alike[words])))
    return " ".join([usual, *(f"{_which(subject, alike[words])}: {words}" for words in others)])


def _effect(subject: PrintSubject, feature: Feature) -> str:
    ground = subject.picture.ground
    sight = "blocks sight" if ground.is_screen(feature) or feature.kind == "contour" else ""
    said = filter(None, [sight, _COVER[ground.cover_of(feature)], subject.rules.going_words(subject.now, feature)])
    return " ".join(f"{words[0].upper()}{words[1:].rstrip('.')}." for words in said) or "No effect."


def _which(subject: PrintSubject, features: list[Feature]) -> str:
    names = list(dict.fromkeys(feature.name for feature in features if feature.name))
    nameless = {feature.id for feature in features if not feature.name}
    ground = subject.picture.ground
    for feature, shape in ground.placed:
        if feature.id in nameless:
            spot = shape.intersection(ground.bounds).point_on_surface()
            where = ground.label_at((spot.x, spot.y)) or f"{spot.x:.0f}″ east, {spot.y:.0f}″ north"
            names.append(f"At {where}" if not names else f"at {where}")
    return listed(names if len(names) <= 4 else [*names[:3], counted(len(names) - 3, "other")])
