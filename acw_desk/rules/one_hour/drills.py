"""The procedures that `acw-desk resolve one-hour` runs. They are the ones that a game uses."""

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Drill, Result
from acw_desk.model.base import ARMS, Arm
from acw_desk.rules.one_hour.movement import roll_move
from acw_desk.rules.one_hour.shooting import against_range, shoot
from acw_desk.tactics.drills import RANGE, flag_facts, word_fact


async def _arm(play: Play, facts: Facts) -> Arm:
    arm = next(each for each in ARMS if each == facts.word("arm"))
    if facts.flag("commander") and arm != "infantry":
        await play.object(f"Commanders join only infantry, not {arm}.")
    return arm


async def _move(play: Play, facts: Facts) -> Result:
    arm = await _arm(play, facts)
    inches = await roll_move(play, "move", f"the {arm}", None, arm, facts.flag("commander"))
    return {"inches": int(inches) if inches == int(inches) else inches}


async def _shoot(play: Play, facts: Facts) -> Result:
    arm = await _arm(play, facts)
    if reason := against_range(play, arm, facts.number("range")):
        await play.object(reason)
    return {"hits": await shoot(play, "fire", f"The {arm} shoots", None, arm, facts)}


DRILLS = {
    "move": Drill((word_fact("arm", ARMS), *flag_facts("commander")), _move),
    "shoot": Drill((word_fact("arm", ARMS), RANGE, *flag_facts("cover", "commander")), _shoot),
}
