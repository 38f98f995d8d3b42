"""Regiments and batteries: what they are, what they may do, and their losses (N1)."""

from collections.abc import Iterator

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.unit_form import unit_option, with_strength
from acw_desk.ground.shapes import bearing, turn_between
from acw_desk.model.base import Point, counted, enemy_of
from acw_desk.model.forces import Unit
from acw_desk.rules.regimental.declaration import DECLARATION, GUNS, HIT, ROUT, SECTIONS
from acw_desk.rules.regimental.records import record_of


def is_battery(unit: Unit) -> bool:
    return unit.arm == "artillery"


def in_column(unit: Unit) -> bool:
    """Limbered guns are a column too."""
    return DECLARATION.formation_of(unit).marching


def is_deployed(unit: Unit) -> bool:
    return is_battery(unit) and not in_column(unit)


def is_routing(unit: Piece) -> bool:
    return bool(unit.markers.get(ROUT))


def parts_of(unit: Unit) -> int:
    return GUNS if is_battery(unit) else SECTIONS


def part_word(unit: Unit) -> str:
    return "gun" if is_battery(unit) else "section"


def points_left(unit: Piece) -> int:
    """Once the hits of this phase come off."""
    return max(0, unit.strength - unit.markers.get(HIT, 0))


def is_weak(now: Situation, unit: Piece) -> bool:
    """Below half strength."""
    return points_left(unit) < unit.full_strength * now.charts["morale"].at("weak below this share").value


def is_behind(unit: Unit, point: Point) -> bool:
    """Behind the line of its front edge, and so on its flank or rear."""
    assert unit.placement is not None
    return abs(turn_between(unit.placement.facing, bearing(unit.placement.at, point))) > 90 + 1e-6


def mark(play: Play, unit: Piece, marker: str, count: int) -> Piece:
    markers = play.unit(unit.id).markers | {marker: count}
    return play.change(unit, markers={name: number for name, number in markers.items() if number})


def lose(play: Play, unit: Piece, points: int, why: str) -> Piece:
    unit = play.unit(unit.id)
    if not (points > 0 and unit.present):
        return unit
    left = with_strength(unit, max(0, unit.strength - points), play.declared)
    fate = f"has {left.strength} left" if left.strength else "is destroyed"
    play.report("loss", f"{unit.name} loses {counted(unit.strength - left.strength, 'point')} {why}, and {fate}.", unit)
    return play.change(unit, strength=left.strength, status=left.status, markers=left.markers)


def remove(play: Play, unit: Piece, words: str) -> None:
    play.report("loss", f"{unit.name} {words}.", unit)
    play.change(unit, strength=0, status="lost", markers={})


def held_back(now: Situation, unit: Piece) -> str | None:
    """The scenario's reason why it may not move this turn."""
    for each in now.restrictions_on(unit):
        if each.may_move == "no" or (
            each.may_move == "if-threatened" and now.on_map and not any(_ahead(now, unit, each.threat_range))
        ):
            return each.text
    return None


def move_is_taken(now: Situation, unit: Piece) -> str | None:
    """Why it has no move this turn."""
    record = record_of(unit)
    if is_routing(unit):
        return f"{unit.name} is routing (N15)."
    if record.spent:
        return f"{unit.name} has {record.spent}, which takes its move (N4)."
    return f"{unit.name} is charging (N4)." if record.charging else held_back(now, unit)


def _ahead(now: Situation, unit: Piece, reach: float) -> Iterator[bool]:
    return (gap <= reach and not is_behind(unit, now.centre(enemy)) for gap, enemy in now.enemies_by_distance(unit))


def enemy_options(now: Situation, unit: Piece, asked: str) -> list[Option]:
    """For a game at the table. Those that it has been `asked` about before come first."""
    enemies = now.present(enemy_of(unit.side))
    enemies.sort(key=lambda each: f"{asked}/{unit.id}/{each.id}" not in now.state.remembered)
    return [unit_option(now, each) for each in enemies]
