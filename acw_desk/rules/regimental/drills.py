"""The procedures that `acw-desk resolve regimental` runs. They are the ones that a game uses."""

from typing import cast

from acw_desk.engine.procedures.fields import Facts, Number, Select, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Drill, Result
from acw_desk.model.base import ARMS, SIDES, Arm, BadInput, Side
from acw_desk.model.forces import MAX_STRENGTH
from acw_desk.rules.regimental.declaration import GUNS, SECTIONS
from acw_desk.rules.regimental.fire import Shot, out_of_range, roll_hits
from acw_desk.rules.regimental.morale import roll_morale


def _count(name: str, most: int, default: int | None = None) -> Number:
    return Number(name, name, default, low=1, high=most)


async def _fire(play: Play, facts: Facts) -> Result:
    arm = cast(Arm, facts.word("arm"))
    own, other, whole = ("guns", "sections", SECTIONS) if arm == "artillery" else ("sections", "guns", GUNS)
    if facts.whole(other) != whole:
        raise BadInput(f"A stand of {arm} has {own}, not {other} (N1).")
    shot = Shot(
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


_ARM = Select("arm", "arm", ARMS)
_STRENGTH = _count("strength", MAX_STRENGTH)

DRILLS = {
    "fire": Drill(
        (
            Select("side", "side", SIDES),
            _ARM,
            _STRENGTH,
            Number("range", "range", whole=False),
            _count("sections", SECTIONS, SECTIONS),
            _count("guns", GUNS, GUNS),
            _count("target_strength", MAX_STRENGTH),
            _count("target_sections", SECTIONS, SECTIONS),
            Toggle("cover", "cover"),
            Toggle("woods", "woods"),
        ),
        _fire,
    ),
    "morale": Drill((_ARM, _STRENGTH), _morale),
}
