"""A melee, from the points engaged to its loser (N17, N18)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Roll
from acw_desk.engine.rule_data.dice import Pool
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, Side, counted, enemy_of
from acw_desk.rules.regimental.fire import dice_for, handful
from acw_desk.rules.regimental.forces import in_column, is_battery, lose, part_word, parts_of


@dataclass(frozen=True)
class Fighter:
    unit: Piece
    """As the melee found it."""
    parts: int
    """Its sections or guns in contact."""
    foes: tuple[str, ...]
    advantage: str = ""
    """Why it counts double."""
    lost: int = 0

    @property
    def share(self) -> float:
        return self.unit.strength * self.parts / parts_of(self.unit)

    @property
    def engaged(self) -> int:
        """The points in contact that are still standing."""
        return dice_for(self.share) - self.lost


def advantage_over(attacker: Piece, target: Piece, flank: bool) -> str:
    if is_battery(attacker) or target.arm == "cavalry":
        return ""
    if is_battery(target):
        return "against artillery"
    return "against a column" if in_column(target) else "against a flank or rear" * flank


def blows(now: Situation, fighter: Fighter) -> tuple[Pool, tuple[str, ...]]:
    """Its dice for one round, and their working."""
    chart, unit = now.charts["melee"], fighter.unit
    times, needs = chart.at("advantage multiplier"), chart.at("kills on")
    dice = dice_for((fighter.share - fighter.lost) * (times.value if fighter.advantage else 1))
    sum_ = f"{counted(unit.strength, 'point')} × {fighter.parts}/{parts_of(unit)} for the {part_word(unit)}s in contact"
    sum_ += f", less {fighter.lost} lost" * bool(fighter.lost) + f", × {times} {fighter.advantage}" * bool(
        fighter.advantage
    )
    return handful(dice, "kill", int(needs)), (f"{sum_}: {counted(dice, 'die', 'dice')}", f"Kills on {needs}")


async def fight(play: Play, fighters: Sequence[Fighter]) -> Side | None:
    """Returns the side that loses, or nothing if every point engaged has fallen."""
    standing = {each.unit.id: each for each in fighters}
    for round_ in count(1):
        kills, lost = {}, dict.fromkeys(SIDES, 0)
        for key, each in standing.items():
            if each.engaged:
                pool, working = blows(play, each)
                prompt = f"{each.unit.name} fights" + f", round {round_}" * (round_ > 1)
                roll = Roll(f"blows/{key}/{round_}", prompt, pool, by=each.unit, working=working)
                kills[key] = (await play.roll(roll))["kill"]
        for key, number in kills.items():
            # A unit whose own opponents have fallen turns on the others.
            others = (foe for foe, each in standing.items() if each.unit.side != standing[key].unit.side)
            for foe in dict.fromkeys((*standing[key].foes, *others)):
                taken = min(number, standing[foe].engaged)
                standing[foe], number = replace(standing[foe], lost=standing[foe].lost + taken), number - taken
                lost[standing[foe].unit.side] += taken
                lose(play, standing[foe].unit, taken, "in melee")
        left = {each.unit.side for each in standing.values() if each.engaged}
        if not left:
            return None
        if len(set(lost.values())) > 1:
            return max(SIDES, key=lambda side: lost[side])
        if len(left) == 1:
            return enemy_of(left.pop())
        if int(play.charts["melee"].at("kills on")) < 1:
            break  # A house rule by which no die kills would tie for ever.
        play.report("melee", f"A tie, at {lost['union']} each: they fight on.")
    return None
