"""The procedures that `acw-desk resolve regimental` runs. They are the ones that a game uses."""

from typing import cast

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Drill, Result
from acw_desk.model.base import ARMS, SIDES, Arm, BadInput, Side
from acw_desk.rules.regimental.declaration import GUNS, SECTIONS
from acw_desk.rules.regimental.fire_dice import SectionFire, out_of_range, roll_hits
from acw_desk.rules.regimental.morale import roll_morale
from acw_desk.tactics.drills import RANGE, count_fact, flag_facts, word_fact


async def _fire(play: Play, facts: Facts) -> Result:
    arm = cast(Arm, facts.word("arm"))
    own, other, whole = ("guns", "sections", SECTIONS) if arm == "artillery" else ("sections", "guns", GUNS)
    if facts.whole(other) != whole:
        raise BadInput(f"A stand of {arm} has {own}, not {other}.")
    shot = SectionFire(
        cast(Side, facts.word("side")),
        arm,
        facts.whole("strength"),
        facts.whole(own),
        facts.number("range"),
        facts.whole("target_strength"),
        facts.whole("target_sections"),
        cover=facts.flag("cover"),
        woods=facts.flag("woods"),
    )
    if objection := out_of_range(play, shot):
        await play.object(objection)
    return {"hits": await roll_hits(play, "fire", f"{arm.title()} fire", None, shot)}


async def _morale(play: Play, facts: Facts) -> Result:
    arm = cast(Arm, facts.word("arm"))
    return {"passes": await roll_morale(play, "morale", "Morale test", None, arm, facts.whole("strength"))}


_FIRER = word_fact("arm", ARMS), count_fact("strength")
_PARTS = count_fact("sections", SECTIONS, high=SECTIONS), count_fact("guns", GUNS, high=GUNS)
_TARGET = count_fact("target_strength"), count_fact("target_sections", SECTIONS, high=SECTIONS)

DRILLS = {
    "fire": Drill((word_fact("side", SIDES), *_FIRER, RANGE, *_PARTS, *_TARGET, *flag_facts("cover", "woods")), _fire),
    "morale": Drill(_FIRER, _morale),
}
