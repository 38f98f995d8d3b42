"""What would come of a unit's standing in a cell: the combat there, the attacks that it invites, and the fire."""

from dataclasses import dataclass
from functools import cached_property

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.grid import Cell
from acw_desk.opponent.doctrines.square.field import SquareField, is_shy
from acw_desk.opponent.doctrines.square.odds import beaten
from acw_desk.rules.square.forces import is_disordered, is_mounted, moves_as
from acw_desk.rules.square.records import record_of
from acw_desk.tactics.units import is_artillery

_FOLLOWS = 0.6
"""The chance that a friend who could join an attack does so."""
_MOST_HELP = 2
_ROUT = 0.7
"""What a retreat in disorder costs, in hits."""
_COMES_ON = 0.65
"""The chance that an enemy who could attack does so."""
_DRAWN_OFF = 0.33
"""How much each other target in his reach lessens that."""
_FULL_STRETCH = 0.6
"""And the need of a full move, which bad going may deny him."""
_ALARM = 0.4
_REPLY = 0.6
"""The hits that it would give back count for less than those it would take."""


@dataclass(frozen=True)
class ExpectedCombat:
    worth: float
    """To its side, in hits."""
    target: Piece
    dice: int
    """Its own."""
    flanks: bool
    joins: bool
    """A friend is already next to the target."""
    lost: float
    """The chance that it is beaten."""


class CombatProspects:
    """For one unit, with the rest of its side where they are now."""

    def __init__(self, field: SquareField, unit: Piece) -> None:
        self.field, self.unit, self.odds, self.here = field, unit, field.odds, field.board.cell(unit)
        others = {cell: [each for each in there if each.id != unit.id] for cell, there in field.ours.items()}
        self.friends = {cell: there for cell, there in others.items() if there}
        self._in_range = self._enemies_within(self.odds.range[unit.arm])
        self._stationary = not record_of(unit).moved
        self._engaged: dict[Cell, tuple[list[Cell], float, float]] = {}

    def _enemies_within(self, reach: float) -> list[tuple[Cell, list[Piece]]]:
        """Of anywhere that it may go."""
        reach += self.odds.furthest[moves_as(self.unit)]
        return [(cell, there) for cell, there in self.field.theirs.items() if self.field.gap(self.here, cell) <= reach]

    def _attack_on(self, enemy: Cell) -> tuple[list[Cell], float, float]:
        """The friends next to an enemy, the dice that they have for him, and how many more may come."""
        if enemy not in self._engaged:
            field, dice, coming = self.field, 0.0, 0.0
            near = field.beside(enemy, self.friends)
            for cell in near:
                if enemy in (choice := field.targets(cell, field.beside(cell, field.theirs))):
                    own = (self.odds.melee(cell, enemy, not record_of(each).moved) for each in self.friends[cell])
                    dice += sum(own) / len(choice)
            for cell, (friend, *_) in self.friends.items():
                if field.gap(cell, enemy) <= self.odds.pace[moves_as(friend)] and self._is_free(cell, friend):
                    coming += _FOLLOWS
            self._engaged[enemy] = near, dice, min(_MOST_HELP, coming)
        return self._engaged[enemy]

    def _is_free(self, cell: Cell, friend: Piece) -> bool:
        idle = not (is_artillery(friend) or is_shy(friend) or is_disordered(friend) or record_of(friend).moved)
        return idle and cell not in self.field.in_contact

    def _reply(self, cell: Cell, enemies: list[Cell]) -> tuple[float, float]:
        """The dice that it would draw there, and how many more than before its whole side would face."""
        field, drawn, added = self.field, 0.0, 0.0
        for enemy in enemies:
            near, _, coming = self._attack_on(enemy)
            choice = field.targets(enemy, list(dict.fromkeys([*near, cell])))
            for each in field.theirs[enemy]:
                stands, was = not record_of(each).moved, is_disordered(each) or field.is_flanked(each, near)
                dice = self.odds.melee(enemy, cell, stands, was or field.is_flanked(each, [cell]))
                drawn += dice / (len(choice) + coming) if cell in choice else 0
                # An enemy already in a fight rolls anyway, and may roll fewer for being flanked.
                added += dice - self.odds.melee(enemy, cell, stands, was) if near else dice / (1 + coming)
        return drawn, added

    def clash(self, cell: Cell) -> ExpectedCombat | None:
        field, unit = self.field, self.unit
        if cell not in field.in_contact:
            return None
        enemies = field.beside(cell, field.theirs)
        assert unit.placement is not None
        still = cell == self.here and self._stationary
        facing = unit.placement.facing if still else field.facing_from(cell) or 0
        hampered = bool(field.outside_front(cell, facing, enemies))
        against, added = self._reply(cell, enemies)

        def blow(enemy: Cell) -> tuple[float, int, Cell]:
            _, others, coming = self._attack_on(enemy)
            dice, target = self.odds.melee(cell, enemy, still, hampered), field.theirs[enemy][0]
            others += coming * dice
            return field.harm(target, others + dice) - field.harm(target, others), dice, enemy

        gain, dice, enemy = max(map(blow, field.targets(cell, enemies)))
        chance, (near, others, coming) = self.odds.melee_chance, self._attack_on(enemy)
        host = next((each for each in self.friends.get(cell, ()) if not is_artillery(each)), unit)
        # Hits that a friend would have taken anyway cost only what is dearer about their falling here.
        loss = chance * added + (field.harm(unit, against) - chance * against if host is unit else 0)
        lost = beaten(dice, round(against), chance) if host is unit else 0
        theirs = self.odds.melee(enemy, cell, True)
        won = beaten(theirs, round(others + dice * (1 + coming)), chance) / (1 + len(near) + coming)
        worth = gain - loss + _ROUT * (won - lost)
        target = field.theirs[enemy][0]
        return ExpectedCombat(worth, target, dice, field.is_flanked(target, [cell]), bool(near), lost)

    @cached_property
    def _raiders(self) -> list[tuple[Cell, float, float]]:
        """The enemies who are free to attack, each with his reach and the share of him that one more target draws."""
        field, found = self.field, []
        for cell, (enemy, *_) in self._enemies_within(max(self.odds.pace.values()) + 1):
            reach = self.odds.pace[moves_as(enemy)] + 1
            if not (is_artillery(enemy) or is_shy(enemy) or is_disordered(enemy) or field.beside(cell, self.friends)):
                rivals = sum(field.gap(cell, each) <= reach for each in self.friends)
                found.append((cell, reach, _COMES_ON / (1 + rivals * _DRAWN_OFF)))
        return found

    def danger(self, cell: Cell) -> float:
        """What the enemy's next move may cost it there, beyond what it would give back."""
        field, against = self.field, 0.0
        for start, reach, share in self._raiders:
            if (gap := field.gap(start, cell)) <= reach:
                against += share * self.odds.raid(start, cell) * (1 if gap < reach else _FULL_STRETCH)
        if not against or (is_artillery(self.unit) and cell in self.friends):
            return 0
        own = self.odds.in_the_open(True) * (len(self.friends.get(cell, ())) + 1)
        reply = 0 if is_artillery(self.unit) else min(against, own) * self.odds.melee_chance
        return max(0, field.harm(self.unit, against) - reply * _REPLY)

    @cached_property
    def is_alarmed(self) -> bool:
        """It may need to get away from where it stands."""
        return self.here in self.field.in_contact or self.danger(self.here) > _ALARM

    def shot(self, cell: Cell) -> tuple[float, Piece | None]:
        """The best that it would have from there, and at whom."""
        best: tuple[float, Piece | None] = 0, None
        for target, there in self._in_range:
            if dice := self.odds.fire(self.unit.arm, cell, target):
                worth = self.field.harm(there[0], dice, self.odds.fire_chance)
                best = (worth, there[0]) if worth > best[0] else best
        return best

    @cached_property
    def _firers(self) -> list[tuple[Cell, Piece, float]]:
        """Each with the share of his fire that one more target draws."""
        field, odds, found = self.field, self.odds, []
        for cell, there in self._enemies_within(max(odds.range.values())):
            for enemy in [] if field.beside(cell, self.friends) else there:
                reach = odds.range[enemy.arm]
                if not is_mounted(enemy) and field.gap(self.here, cell) <= reach + odds.furthest[moves_as(self.unit)]:
                    near = (each for each in self.friends if field.gap(cell, each) <= reach)
                    found.append((cell, enemy, 1 / (1 + sum(odds.fire(enemy.arm, cell, each) > 0 for each in near))))
        return found

    def under_fire(self, cell: Cell) -> float:
        dice = sum(share * self.odds.fire(enemy.arm, start, cell) for start, enemy, share in self._firers)
        return self.field.harm(self.unit, dice, self.odds.fire_chance) if dice else 0
