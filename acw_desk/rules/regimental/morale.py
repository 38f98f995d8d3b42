"""The morale test, and finding its causes (N14)."""

import math
from collections import Counter
from collections.abc import Iterable

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Roll
from acw_desk.engine.rule_data.dice import D6, D10, Die, Pool, Score, Throw
from acw_desk.engine.state.game_state import Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import bearing, offset, turn_between
from acw_desk.model.base import Arm
from acw_desk.rules.regimental.aiming import RegimentalAiming
from acw_desk.rules.regimental.declaration import MELEE, MORALE
from acw_desk.rules.regimental.forces import is_routing, is_weak, points_left
from acw_desk.rules.regimental.records import note, record_of
from acw_desk.tactics.battlefield import battlefield
from acw_desk.tactics.units import is_behind

TESTING = (MORALE, MELEE)
"""The phases in which tests are made."""
FLANKED = "enemy on flank or rear"
FORCED_THROUGH = "friend forced through"


def die_for(arm: Arm) -> Die:
    return D10 if arm == "infantry" else D6


def morale_pool(arm: Arm, strength: int) -> Pool:
    def score(face: int) -> Score:
        result = "passes" if face <= strength else "fails"
        return Score(result, {result: 1})

    die = die_for(arm)
    return Pool((Throw.scoring(die.name, die, score, row=f"Passes on {strength} or less, its strength"),))


async def roll_morale(play: Play, key: str, prompt: str, by: Party | None, arm: Arm, strength: int) -> bool:
    return bool((await play.roll(Roll(key, prompt, morale_pool(arm, strength), by=by)))["passes"])


def can_fail(unit: Piece) -> bool:
    return points_left(unit) < die_for(unit.arm).faces[-1]


async def passes(play: Play, unit: Piece, key: str, why: str) -> bool:
    """No die is asked of a unit that cannot fail."""
    return not can_fail(unit) or await roll_morale(play, key, f"{unit.name}: {why}", unit, unit.arm, unit.strength)


def in_words(causes: Iterable[str]) -> str:
    return ", ".join(cause + f" × {times}" * (times > 1) for cause, times in Counter(causes).items())


def owe_test(play: Play, unit: Piece, cause: str, times: int = 1) -> None:
    """A unit that is already routing only tests to rally."""
    unit = play.unit(unit.id)
    if times and unit.present and not is_routing(unit):
        note(play, unit, causes=(*record_of(unit).causes, *[cause] * times))


def owe_test_if_weak(play: Play, unit: Piece) -> None:
    """For a unit that has just had a loss."""
    owe_test(play, unit, "loss below half strength", is_weak(play, play.unit(unit.id)))


def owing_tests(now: Situation) -> list[Piece]:
    return [unit for unit in now.present() if unit.notes.get("causes")]


def pass_the_steady(play: Play) -> None:
    for unit in owing_tests(play):
        if not can_fail(unit):
            working = [in_words(record_of(unit).causes).capitalize(), f"A {die_for(unit.arm).name} cannot beat that"]
            play.emit(o.MoraleHeld(unit=unit, without_a_roll=True, working=tuple(working)))
            note(play, unit, causes=())


def find_flanked(play: Play) -> None:
    """One test, however many enemies there are. It is not worth a line of the log for a unit that cannot fail."""
    reach, field = play.distance("distances", "enemy on the flank").value, battlefield(play)

    def sees(enemy: Piece, unit: Piece) -> bool:
        pairs = [(one.centre, other.centre) for one in play.stands(enemy) for other in play.stands(unit)]
        pairs.sort(key=lambda pair: math.dist(*pair))
        aiming = RegimentalAiming(play, enemy, field)
        return any(not aiming.is_blocked(unit, *pair) for pair in pairs)

    for unit in play.present():
        if can_fail(unit) and not is_routing(unit):
            near = (each for gap, each in play.enemies_by_distance(unit) if gap <= reach and not is_routing(each))
            owe_test(play, unit, FLANKED, any(is_behind(unit, play.centre(each)) and sees(each, unit) for each in near))


def _is_astern(now: Situation, unit: Piece, other: Piece) -> bool:
    """With its centre behind the line of a unit's back edge."""
    last = now.stands(unit)[-1]
    back = offset(last.front, last.facing, -last.depth)
    return abs(turn_between(last.facing, bearing(back, now.centre(other)))) > 90


def alarm_friends(play: Play, start: Piece, end: Piece, doing: str) -> None:
    """On the map, for a unit that goes back from one place to another."""
    reach = play.distance("distances", "routing friend").value
    friends, alarmed = [each for each in play.present(start.side) if each.id != start.id], set()
    for runner in (start, end):
        shape = play.outline(runner)
        near = (each for each in friends if shape.dwithin(play.outline(each), reach))
        alarmed |= {each.id for each in near if not _is_astern(play, each, runner)}
    for friend in friends:
        owe_test(play, friend, f"friend {doing}", friend.id in alarmed)
