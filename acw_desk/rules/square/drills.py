"""The procedures that `acw-desk resolve square` runs. They are the ones that a game uses."""

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Drill, Result
from acw_desk.model.base import ARMS
from acw_desk.rules.square.attacks import against_the_range, combat_attack, fire_attack, roll_hits
from acw_desk.tactics.drills import RANGE, flag_facts, word_fact


async def _fire(play: Play, facts: Facts) -> Result:
    if objection := against_the_range(play, facts.word("arm"), facts.number("range")):
        await play.object(objection)
    return {"hits": await roll_hits(play, "fire", "Fire", fire_attack(play, facts.word("arm"), facts))}


async def _combat(play: Play, facts: Facts) -> Result:
    return {"hits": await roll_hits(play, "combat", "Combat", combat_attack(play, facts))}


DRILLS = {
    "fire": Drill((word_fact("arm", ARMS), RANGE, *flag_facts("cover")), _fire),
    "combat": Drill(tuple(flag_facts("stationary", "fortified", "disordered", "flanked", "cover")), _combat),
}
