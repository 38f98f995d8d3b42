"""Where a unit should stand, given the combat there and the attacks that it invites."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.ground.grid import Cell
from acw_desk.model.base import counted
from acw_desk.opponent.doctrines.square.estimates import SquareField, harm
from acw_desk.opponent.orders import Order, plotting
from acw_desk.opponent.planner.appraisal import FireExchange, PositionAppraisal, WeighedPosition
from acw_desk.opponent.planner.shapes import UnitShape, facing_of, point
from acw_desk.opponent.planner.targets import outscores
from acw_desk.rules.square.forces import is_disordered, is_mounted
from acw_desk.rules.square.going import ROAD
from acw_desk.rules.square.movement import reach_of
from acw_desk.rules.square.records import SquareTurn, record_of
from acw_desk.rules.square.retreats import ways_back
from acw_desk.tactics.board import Board

_FOLLOWS, _MOST_HELP = 0.6, 2
"""The chance that a friend who could join an attack does so, and the most that are counted on."""
_ROUT = 0.7
"""What a retreat in disorder costs."""
_COMES_ON = 0.65
"""The chance that an enemy who could attack does so, if he has no other target."""
_REPLY = 0.6
"""The hits that it would give back count for less than those it would take."""
_GUNS_CLOSE, _GUNS_ALONE = 0.8, 2.4
"""Against guns going into combat, where they cannot bombard, with an escort and without."""
_ESCORT = 0.25
_ALARM, _DETOUR = 0.4, 0.8
"""In less danger than this, it gives up no more than so many turns of marching for a better cell."""
_WHIM = 0.05
"""The seed settles things that are as near as this, so that no two games go alike."""


class ExpectedCombat(NamedTuple):
    worth: float
    target: UnitShape
    dice: int
    joins: bool
    """A friend is already next to the target."""


class CellMoves(PositionAppraisal[SquareField]):
    def __init__(self, field: SquareField, body: UnitShape) -> None:
        super().__init__(field, body)
        self._chance, self._board = field.combat()[1], Board(field.now)
        self._around = [each for each in field.enemies if field.gap(body.at, each) <= 3 * self.pace]
        self._attacks: dict[UnitShape, tuple[list[UnitShape], float, float]] = {}
        self.staying = self.weigh(body)

    def _choice(self, body: UnitShape, near: list[UnitShape]) -> list[UnitShape]:
        """The neighbours that a unit may strike: those across a side, or failing any, across a corner (Q6)."""
        here, near = self.field.cell(body.at), list({each.at: each for each in reversed(near)}.values())
        return [each for each in near if self._board.lattice.share_a_side(here, self.field.cell(each.at))] or near

    def _dice(self, body: UnitShape, target: UnitShape, hampered: bool = False) -> int:
        still = not record_of(body.unit).moved and body is self.field.body(body.unit)
        return self.field.combat_dice(self.field.cell(body.at), self.field.cell(target.at), still, hampered)

    def _attack_on(self, enemy: UnitShape) -> tuple[list[UnitShape], float, float]:
        """The friends next to an enemy, the dice that they have for him, and how many more may come."""
        if enemy not in self._attacks:
            field, dice, coming = self.field, 0.0, 0.0
            near = field.beside(enemy.at, self.neighbours)
            for friend in self.neighbours:
                choice = self._choice(friend, field.beside(friend.at, self._around))
                if any(each.at == enemy.at for each in choice):
                    dice += self._dice(friend, enemy) / len(choice)
                elif not (choice or friend.guns or friend.profile.shaken or record_of(friend.unit).moved):
                    coming += _FOLLOWS * (field.gap(friend.at, enemy) <= friend.profile.pace)
            self._attacks[enemy] = near, dice, min(_MOST_HELP, coming)
        return self._attacks[enemy]

    def combat(self, body: UnitShape) -> ExpectedCombat | None:
        """What its standing next to the enemy would add to its side's fight."""
        field, chance, drawn, added = self.field, self._chance, 0.0, 0.0
        if not (enemies := field.beside(body.at, self._around)):
            return None
        for enemy in enemies:
            near, _, coming = self._attack_on(enemy)
            was, choice = is_disordered(enemy.unit) or field.is_flanked(enemy, near), self._choice(enemy, [body, *near])
            dice = self._dice(enemy, body, was or field.is_flanked(enemy, [body]))
            drawn += dice / (len(choice) + coming) if body in choice else 0
            # An enemy already in a fight rolls anyway, and may roll fewer for being flanked.
            added += dice - self._dice(enemy, body, was) if near else dice / (1 + coming)

        def blow(enemy: UnitShape) -> ExpectedCombat:
            near, others, coming = self._attack_on(enemy)
            dice = self._dice(body, enemy, field.is_flanked(body, enemies))
            others += coming * dice
            won = outscores(round(others + dice), self._dice(enemy, body), chance) / (1 + len(near) + coming)
            gain = harm(enemy.unit, others + dice, chance) - harm(enemy.unit, others, chance)
            return ExpectedCombat(gain + won * (_ROUT + field.prize(enemy)), enemy, dice, bool(near))

        best = max(map(blow, self._choice(body, enemies)), key=lambda each: each.worth)
        # Hits that a friend would have taken anyway cost only what is dearer about their falling here.
        own = harm(body.unit, drawn, chance) - chance * drawn + _ROUT * outscores(round(drawn), best.dice, chance)
        return best._replace(worth=best.worth - chance * added - (0 if body.guns and self._is_shared(body) else own))

    def _is_shared(self, body: UnitShape) -> bool:
        return any(each.at == body.at for each in self.neighbours)

    @cached_property
    def _raiders(self) -> list[tuple[UnitShape, float]]:
        """The enemies who are free to attack, each with the share of him that one more target draws."""
        field, found = self.field, []
        for enemy in self._around:
            if not (enemy.guns or enemy.profile.shaken or field.beside(enemy.at, self.neighbours)):
                rivals = sum(field.gap(e.at, enemy) <= enemy.profile.pace + field.cell_size for e in self.neighbours)
                found.append((enemy, _COMES_ON / (1 + rivals / 3)))
        return found

    def exchange(self, body: UnitShape) -> FireExchange:
        """Fire comes next turn, and not from next to an enemy. Attacks on it may come in this one."""
        field, found, against, shared = self.field, super().exchange(body), 0.0, self._is_shared(body)
        for enemy, share in [] if body.guns and shared else self._raiders:
            if (gap := field.gap(body.at, enemy)) <= (reach := enemy.profile.pace + field.cell_size):
                way_in = self._board.lattice.toward(field.cell(body.at), facing_of(enemy.at - body.at))
                against += share * field.combat_dice(way_in, field.cell(body.at), False) * (1 if gap < reach else 0.6)
        reply = 0 if body.guns else min(against, field.combat()[0] * (1 + shared)) * self._chance * _REPLY
        raid = max(0, harm(body.unit, against, self._chance) - reply) / (1 + shared)
        raid *= 1 if SquareTurn.of(field.now.state).first == body.unit.side else self.later
        fire = 0 if field.beside(body.at, self._around) else found.fire * (1 + body.guns)
        return found._replace(fire=fire, danger=found.danger * self.later + raid)

    def weigh(self, body: UnitShape, fires: bool = False) -> WeighedPosition:
        found, combat, shared = super().weigh(body), self.combat(body), self._is_shared(body)
        worth = found.worth + _ESCORT * shared + (combat.worth if combat else 0)
        if combat and body.guns and body is not self.body:
            worth -= _GUNS_CLOSE if shared else _GUNS_ALONE
        return found._replace(worth=worth + self.field.weights.restless * (body is self.body))

    def best(self, cells: Iterable[Cell]) -> WeighedPosition:
        """Of those nearest to its goal and those next to the enemy; or of all, when it may need to get away."""
        field, body, places = self.field, self.body, [self.field.middle(each) for each in cells]
        if self.staying.exchange.danger < _ALARM and not field.beside(body.at, self._around):
            limit = max(min(map(self.route.to_go, places)) + _DETOUR * self.pace, self.task.stand_off)
            places = [
                e for e in places if e == body.at or self.route.to_go(e) <= limit or field.beside(e, self._around)
            ]
        whim = random.Random(f"{field.staff.seed}/{field.now.state.turn}/{body.unit.id}")
        found = (self.staying if e == body.at else self.weigh(field.moved(body, e, self.way_at(e))) for e in places)
        return max(found, key=lambda each: each.worth + whim.uniform(0, _WHIM))

    def reason(self, before: WeighedPosition, after: WeighedPosition) -> str:
        if combat := self.combat(after.body):
            dice, name = counted(combat.dice, "die", "dice"), combat.target.unit.name
            if self.field.is_flanked(combat.target, [after.body]):
                return f"to take {name} in the flank, with {dice}"
            return f"to {'join the attack on' if combat.joins else 'attack'} {name}, with {dice}"
        left = self.combat(before.body) if after.to_go >= before.to_go else None
        return f"to break off the fight with {left.target.unit.name}" if left else super().reason(before, after)

    def _order(self, action: str, reason: str, to: UnitShape) -> Order:
        return Order(action, reason, to.unit.id, plotting(Sketch(via=(point(to.at),), facing=facing_of(to.way))))

    def falling_back(self, forced: bool) -> Iterator[Order]:
        """One that is free to stay does so, and rallies, unless the fight would go badly."""
        if not (ends := ways_back(self._board, self.body.unit).ends):
            yield Order("retreat", "as the rules require, but it has nowhere to go", self.body.unit.id)
        elif (best := self.best(ends)).worth - _ROUT > self.staying.worth or forced:
            reason = "as it must, to the best ground that is open to it" if forced else "to get clear before it rallies"
            yield self._order("retreat", reason, best.body)

    def moving(self) -> Iterator[Order]:
        """Horsemen who meet the enemy need a square left in which to dismount. Turning in contact costs a die."""
        field, body, reach = self.field, self.body, reach_of(self._board, self.body.unit)
        contact = self._board.next_to_the_enemy(body.unit.side)
        ends = (e for e in reach.ends if not is_mounted(body.unit) or reach.routes[e].left >= 1 or e not in contact)
        best = self.best(dict.fromkeys((reach.start, *ends)))
        if best is not self.staying:
            by_road = reach.routes[field.cell(best.body.at)].rate == ROAD
            yield self._order("move", "by the road, " * by_road + self.reason(self.staying, best), best.body)
        elif reach.start not in contact and field.enemy_gap(body.at) <= self.pace + field.cell_size:
            turned = field.moved(body, body.at, self.way_at(body.at))
            if (turned.way / body.way).real < 0.6:
                yield self._order("face", "to face the enemy", turned)
