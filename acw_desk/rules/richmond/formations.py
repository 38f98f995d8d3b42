"""Changing formation, mounting and limbering, and bending a line (R7 to R10, O8)."""

from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely.ops import substring

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import bearing, parts, points_of, turn_between
from acw_desk.ground.tracks import length_of, point_along
from acw_desk.model.forces import Placement
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, LIMBERED, LINE, MARCH_COLUMN, REINFORCED_LINE, UNLIMBERED
from acw_desk.rules.richmond.forces import formation_of, is_guns
from acw_desk.rules.richmond.going import may_be_barred, obstacles_on
from acw_desk.rules.richmond.movement import full_move
from acw_desk.rules.richmond.operations import against, against_facing, take_step
from acw_desk.rules.richmond.records import Step, note, record_of
from acw_desk.rules.richmond.survey import front_rank, is_bent
from acw_desk.tactics.clock import SETUP

_LINED = ("fence", "wall", "works", "stream", "road", "railway")
_WITHIN = 2.0
"""A line can be laid along a feature that is this near the middle of its front."""
_BEHIND = 0.15


@dataclass(frozen=True)
class Change:
    label: str
    done: str
    step: Step | None
    """Nothing when it is as free as a change of facing."""
    unit: Piece


def each_change(now: Situation, unit: Piece) -> Iterator[tuple[str, Change]]:
    """Bends come last, since they are dear to work out and the first change often settles a question."""
    yield from _plain_changes(now, unit).items()
    if now.on_map and formation_of(unit) in (LINE, REINFORCED_LINE) and not (unit.mounted or is_guns(unit)):
        yield from _bends(now, unit, _straightened(unit)).items()


def changes_for(now: Situation, unit: Piece) -> dict[str, Change]:
    return dict(each_change(now, unit))


def _straightened(unit: Piece) -> Piece:
    return unit.but(placement=Placement(at=unit.placement.at, facing=unit.placement.facing)) if unit.placement else unit


def _plain_changes(now: Situation, unit: Piece) -> dict[str, Change]:
    present, straight = formation_of(unit), _straightened(unit)
    if is_guns(unit):
        if present == LIMBERED:
            return {UNLIMBERED: Change("Unlimber", "is now unlimbered", "unlimber", straight.but(formation=UNLIMBERED))}
        return {LIMBERED: Change("Limber", "is now limbered", "limber", straight.but(formation=LIMBERED))}
    changes = {}
    for name in (each.name for each in now.declared.formations_for(unit.arm)):
        if name != present and (name in (LINE, MARCH_COLUMN) or not unit.mounted):
            words, step = name.replace("-", " "), ATTACK_COLUMN in (name, present)
            changes[name] = Change(
                words.capitalize(),
                f"forms {words}",
                "attack-column" if step else "formation",
                straight.but(formation=name),
            )
    if unit.mounted:
        changes["dismounted"] = Change("Dismount", "is now dismounted", "dismount", unit.but(mounted=False))
    elif unit.arm == "cavalry" and present in (LINE, MARCH_COLUMN):
        changes["mounted"] = Change("Mount", "is now mounted", "mount", unit.but(mounted=True))
    return changes


def _bends(now: Situation, unit: Piece, straight: Piece) -> dict[str, Change]:
    assert unit.placement is not None
    assert straight.placement is not None
    step: Step | None = "formation" if now.has_option("O8") else None
    changes = (
        {"straight": Change("Straighten the line", "straightens its line", step, straight)} if is_bent(unit) else {}
    )
    if found := _along_a_feature(now, straight):
        name, place = found
        changes["along"] = Change(f"Line {name}", f"lines {name}", step, unit.but(placement=place))
    for side, flank in (("left", "the left flank"), ("right", "the right flank"), ("both", "both flanks")):
        if len(front_rank(now, unit)) > 2 and side != unit.placement.refused:
            refused = unit.but(placement=straight.placement.but(refused=side))
            changes[f"refuse-{side}"] = Change(f"Refuse {flank}", f"refuses {flank}", step, refused)
    return changes


def _along_a_feature(now: Situation, unit: Piece) -> tuple[str, Placement] | None:
    """Just behind the nearest one, facing across it the way that the unit most nearly does."""
    assert unit.placement is not None
    middle, half = shapely.Point(unit.placement.at), sum(stand.width for stand in front_rank(now, unit)) / 2
    near = [
        (feature.kind not in _LINED[:3], line.distance(middle), index, line, feature)
        for index, (feature, shape) in enumerate(now.ground.near(middle, _WITHIN))
        if feature.kind in _LINED
        for line in parts(shape)
        if isinstance(line, shapely.LineString) and line.length > 1 and line.distance(middle) <= _WITHIN
    ]
    if not near:
        return None
    *_, line, feature = min(near, key=lambda each: each[:3])
    along = line.project(middle)
    first, last = points_of(line.interpolate(max(0, along - 0.5)))[0], points_of(line.interpolate(along + 0.5))[0]
    if abs(turn_between(unit.placement.facing, bearing(first, last) - 90)) > 90:
        line, along = line.reverse(), line.length - along
    # The stands are centred on the piece, so it must be as long on either side.
    reach = max(0.5, min(half, along, line.length - along))
    along = min(max(along, reach), line.length - reach)
    piece = shapely.LineString(points_of(substring(line, along - reach, along + reach)))
    front = tuple(
        points_of(max(parts(piece.offset_curve(-_BEHIND, join_style="mitre")) or [piece], key=lambda each: each.length))
    )
    at = point_along(front, length_of(front) / 2)
    return feature.name or f"the {feature.title}", Placement(
        at=at, facing=(bearing(front[0], front[-1]) - 90) % 360, line=front
    )


def _against_the_ground(now: Situation, unit: Piece, changed: Piece) -> str | None:
    """No stand may lie in impassable ground, or beyond it from the middle of the front."""
    if not (now.on_map and changed.placement and may_be_barred(now.ground, unit.arm)) or now.stands(unit) == now.stands(
        changed
    ):
        return None
    spokes = [(changed.placement.at, stand.centre) for stand in now.stands(changed)]
    barred = next((each for each in obstacles_on(now, changed, spokes) if each.going == "impassable"), None)
    return f"{unit.name} would stand in or across {barred.name} (R11)." if barred else None


def _against(now: Situation, unit: Piece, change: Change) -> str | None:
    return _against_the_step(now, unit, change) or _against_the_ground(now, unit, change.unit)


def _against_the_step(now: Situation, unit: Piece, change: Change) -> str | None:
    if now.state.phase == SETUP:
        return None
    if change.step in ("formation", "attack-column") and record_of(unit).entered > full_move(now, unit).value / 2:
        return f"{unit.name} spent over half its move in coming on, and a change of formation costs half (R9)."
    return against(now, unit, change.step) if change.step else against_facing(now, unit)


def against_changing(now: Situation, unit: Piece) -> str | None:
    reasons = (_against(now, unit, change) for _, change in each_change(now, unit))
    first = next(reasons)
    return first if first and all(reasons) else None


async def change_formation(unit: Piece, play: Play) -> None:
    changes, forced = changes_for(play, unit), against_changing(play, unit)
    options = [
        Option(name, each.label, objection=None if forced else _against(play, unit, each))
        for name, each in changes.items()
    ]
    prompt = f"{unit.name} is in {formation_of(unit).replace('-', ' ')}. What does it change to?"
    change = changes[
        options[0].value if len(options) == 1 else await play.choose(f"formation/{unit.id}", prompt, options, unit)
    ]
    if change.step and play.state.phase != SETUP:
        take_step(play, unit, change.step)
        # After mounting, dismounting or limbering, the new rate applies (R9).
        keeps_its_rate = change.step in ("formation", "attack-column")
        note(play, unit, began_in=record_of(unit).began_in or formation_of(unit) if keeps_its_rate else None)
    play.change(unit, formation=change.unit.formation, mounted=change.unit.mounted, placement=change.unit.placement)
    play.report("move", f"{unit.name} {change.done}.", unit)
