"""From the shapes of a file to features on the table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.exchange.geojson import flat_properties
from acw_desk.exchange.imports.geojson.details import details
from acw_desk.exchange.imports.geojson.framing import Framing, framing
from acw_desk.exchange.imports.geojson.kinds import Choices, Meaning, recognised, says_yes
from acw_desk.exchange.imports.geojson.notes import Notes, brief, how_many
from acw_desk.exchange.imports.geojson.placing import whereabouts
from acw_desk.exchange.imports.geojson.reading import Item, Source
from acw_desk.exchange.imports.geojson.shaping import UnsuitedError, on_table, suited
from acw_desk.exchange.imports.job import Imported, Progress, Wishes
from acw_desk.ground.shapes import as_drawn, parts
from acw_desk.model.base import BadInput, listed
from acw_desk.model.features import KINDS, Feature, Kind
from acw_desk.model.scenario import MAX_FEATURES, Scenario, too_many
from acw_desk.rules import declaration_of

_SAME = 0.002
"""Inches. More than a GIS's rounding of degrees moves a point."""
_GROUPS_NAMED = 8
_KINDS_NAMED = 4
_CROSSINGS: tuple[Kind, ...] = ("bridge", "ford")


def _runs(shape: BaseGeometry) -> list[BaseGeometry]:
    return [run for part in parts(shape) for run in (shapely.get_rings(part).tolist() or [part])]


def _alike(one: BaseGeometry, other: BaseGeometry) -> bool:
    """Whichever way each outline runs."""
    ones, others = _runs(one), _runs(other)
    return len(ones) == len(others) and all(
        a.equals_exact(b, _SAME) or (isinstance(a, shapely.LinearRing) and a.reverse().equals_exact(b, _SAME))
        for a, b in zip(ones, others, strict=True)
    )


def _name_at(feature: Feature) -> BaseGeometry:
    return shapely.Point(feature.lettering.at) if feature.lettering and feature.lettering.at else shapely.Point()


class _Maker:
    def __init__(self, source: Source, frame: Framing, fresh: bool, notes: Notes) -> None:
        scenario, origin = frame.scenario, source.origin
        self._to_table, self._notes = frame.to_table, notes
        self._table = shapely.box(0, 0, scenario.table.width, scenario.table.depth)
        self._goings = declaration_of(scenario.rules).goings
        # Our own features come back to their own table as they were, whatever overhangs it.
        self._home = origin is not None and (origin.table, origin.earth) == (scenario.table, scenario.earth)
        self._whole = self._home or (origin is None and not fresh)
        self._drawn = {each.id: each for each in origin.as_drawn} if origin and self._home else {}

    def _as_drawn(self, shape: BaseGeometry, kind: Kind, fields: dict[str, Any]) -> Feature | None:
        """The feature as it was before export, so far as it has not been changed since."""
        drawn = self._drawn.get(fields["id"])
        if drawn is None or drawn.kind != kind or not _alike(as_drawn(drawn.geometry), shape):
            return None
        now = Feature(kind=kind, geometry=drawn.geometry, **fields)
        same = flat_properties(now) == flat_properties(drawn) and _alike(_name_at(now), _name_at(drawn))
        return drawn if same else now

    def features(self, item: Item, meaning: Meaning) -> Iterator[Feature]:
        shape = shapely.transform(item.shape, self._to_table)
        fields = details(item, meaning, self._to_table, self._goings, self._notes)
        if drawn := self._as_drawn(shape, meaning.kind, fields):
            yield drawn
            return
        room = shapely.box(-1e6, -1e6, 1e6, 1e6) if item.ours and self._home else self._table
        if not room.intersects(shape if item.sort == "point" else shape.envelope):
            raise UnsuitedError("Skipped, off the table")
        shape, kind, done = suited(shape, item.sort, meaning.kind)
        geometry = on_table(shape, kind, room, whole=item.ours and self._whole and not self._home)
        if done:
            self._notes.add(done, item.title)
        yield Feature(kind=kind, geometry=geometry, **fields)
        # OpenStreetMap draws a bridge as the stretch of road that is on it.
        for crossing in _CROSSINGS if kind in ("road", "railway") else ():
            if says_yes(item.properties.get(crossing)):
                yield Feature(kind=crossing, geometry=on_table(shape, crossing, room, whole=False))


def _new_among(features: list[Feature], present: Sequence[Feature], notes: Notes) -> list[Feature]:
    """So that importing a file again, or into the scenario that it came from, does not double it."""
    if not (present and features):
        return features
    old, new = ([as_drawn(each.geometry) for each in group] for group in (present, features))
    old_starts, new_starts = (np.asarray(shapely.points(shapely.bounds(shapes)[:, :2])) for shapes in (old, new))
    rivals = defaultdict(list)
    for place, other in shapely.STRtree(old_starts).query(new_starts, "dwithin", 2 * _SAME).T.tolist():
        rivals[place].append(other)
    kept = []
    for place, feature in enumerate(features):
        if any(
            flat_properties(present[other]) == flat_properties(feature) and _alike(old[other], new[place])
            for other in rivals[place]
        ):
            notes.add("Skipped, already on the table", feature.title)
        else:
            kept.append(feature)
    return kept


def _unknown(groups: Counter[str]) -> Iterator[str]:
    if groups:
        common = groups.most_common(_GROUPS_NAMED)
        names = [f"{count:,} of {brief(group)}" for group, count in common] + ["others"] * (len(groups) > len(common))
        yield (
            f"Skipped, of no known kind: {how_many(groups.total())} ({listed(names)}). "
            f'They come in only if you choose a kind for them (--map "{brief(common[0][0])}=KIND").'
        )


def _summary(features: Sequence[Feature]) -> str:
    if not features:
        return "No features added."
    kinds = Counter(each.kind for each in features)
    common = [f"{KINDS[kind].title} ({count:,})" for kind, count in kinds.most_common(_KINDS_NAMED)]
    return f"{how_many(len(features))} added: {listed(common + ['others'] * (len(kinds) > _KINDS_NAMED))}."


def converted(source: Source, scenario: Scenario, wishes: Wishes, progress: Progress) -> Imported:
    choices, notes, unknown = Choices(wishes.mapping), Notes(), Counter[str]()
    wanted: list[tuple[Item, Meaning]] = []
    for item in source.items:
        progress(0)
        reading = recognised(item, source.layer)
        chosen, meaning = choices.over(item, reading)
        if meaning:
            wanted.append((item, meaning))
            if not chosen and "=" not in reading.group:
                notes.add(f"Taken as {meaning.kind}, for want of a kind", item.title)
        elif chosen:
            notes.add("Skipped, as you asked", item.title)
        else:
            unknown[reading.group] += 1
    frame = framing(source, [item for item, _ in wanted], scenario, wishes)
    maker, scenario = _Maker(source, frame, wishes.fresh, notes), frame.scenario
    features: list[Feature] = []
    for place, (item, meaning) in enumerate(wanted):
        progress(place / len(wanted))
        try:
            features += maker.features(item, meaning)
        except UnsuitedError as cause:
            notes.add(str(cause), item.title)
    remarks = frame.notes + [f"Nothing in the file answers to '{brief(name)}'." for name in choices.unused]
    if wanted and not features and frame.degrees is not None and scenario.earth:
        remarks.append(f"Nothing of the file came on to the table: {whereabouts(frame.degrees, scenario.earth)}.")
    if not (source.items or source.skipped):
        remarks.append("The file holds no features.")
    features = _new_among(features, scenario.features, notes)
    if (total := len(scenario.features) + len(features)) > MAX_FEATURES:
        raise BadInput(f"with the scenario's own, {too_many(total, MAX_FEATURES, 'features')}")
    # The scenario gives a new id to each feature that has none, or has an earlier one's.
    result = scenario.but(features=(*scenario.features, *features))
    return Imported(result, _summary(features), (*remarks, *_unknown(unknown), *source.skipped, *notes.lines()))
