"""How the computer fights under the one-hour rules, where a unit rallies, moves or shoots, but only one of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.opponent.doctrines.one_hour.figures import figures_of, hits_left
from acw_desk.opponent.doctrines.one_hour.firing import best_shot, fire_order
from acw_desk.opponent.doctrines.one_hour.marching import move_orders
from acw_desk.opponent.doctrines.one_hour.paths import pace_of
from acw_desk.opponent.doctrines.one_hour.tasks import task_of, turns_to
from acw_desk.opponent.orders import Doctrine, Order, Reply
from acw_desk.opponent.staff import Staff, TacticalScale
from acw_desk.rules.one_hour.commanders import PROMOTING, candidates, promotions_left
from acw_desk.rules.one_hour.declaration import MOVE, RALLY, SHOOT
from acw_desk.rules.one_hour.records import hits_on, is_disordered, side_acting
from acw_desk.rules.one_hour.throws import reach_of
from acw_desk.tactics.measures import in_inches

_WORTH_RALLYING = 2
"""The hits for which a unit in good order will give up a turn's march (H10)."""


class OneHourDoctrine:
    def scale(self, now: Situation) -> TacticalScale:
        musket, gun = (in_inches(now, reach_of(now, arm)) for arm in ("infantry", "artillery"))
        return TacticalScale(pace_of(now, "infantry"), max(1.0, musket), gun)

    def before(self, staff: Staff) -> Iterable[Order]:
        return ()

    def in_order(self, staff: Staff, units: Sequence[Piece]) -> Sequence[Piece]:
        """The leading units move first, and clear the way. The weakest shots go first, and the best finish the job."""
        if staff.now.state.phase == MOVE:
            return sorted(units, key=lambda each: turns_to(staff, each, task_of(staff, each).goal))
        return sorted(units, key=lambda each: figures_of(staff, each).hits[0])

    def orders(self, staff: Staff, unit: Piece) -> Iterator[Order]:
        phase = staff.now.state.phase
        if side_acting(staff.now) != unit.side:
            return
        if phase == RALLY:
            yield from _rallying(staff, unit)
        elif phase == MOVE and not is_disordered(unit):
            yield from _promoting(staff, unit)
            yield from move_orders(staff, unit)
        elif phase == SHOOT and (shot := best_shot(staff, unit)):
            yield fire_order(unit, shot)
        elif is_disordered(unit):
            yield Order("retire", "it is disordered, and goes no further than it must", unit.id)

    def after(self, staff: Staff) -> Iterable[Order]:
        return ()

    def answer(self, staff: Staff, question: Question[Any]) -> Reply | None:
        if isinstance(question, Choice) and question.purpose == PROMOTING:
            return next((Reply(each.command) for each in candidates(staff.now, staff.side) if staff.holds(each)), None)
        return None


def _rallying(staff: Staff, unit: Piece) -> Iterator[Order]:
    if is_disordered(unit):
        yield Order("rally", "to get back into the fight", unit.id)
        return
    turns = turns_to(staff, unit, task_of(staff, unit).goal)
    if not turns or (hits_on(unit) >= _WORTH_RALLYING and 2 * turns + 1 < staff.turns_left):
        yield Order("rally", "to shake off its hits while no enemy is close", unit.id)


def _promoting(staff: Staff, unit: Piece) -> Iterator[Order]:
    """At once, since he speeds every move and adds to every shot; and to the unit that will keep him longest."""
    now = staff.now
    if promotions_left(now, staff.side) and any(map(staff.holds, candidates(now, staff.side))):
        unled = [each for each in staff.friends if each.arm == "infantry" and not now.attached_to(each)]
        if hits_left(unit) >= max(map(hits_left, filter(staff.holds, unled)), default=0):
            yield Order("promote", "a commander will speed its march and sharpen its fire", unit.id)


DOCTRINE: Doctrine = OneHourDoctrine()
