"""The dice of small arms and artillery (R18, R20, R22)."""

from dataclasses import dataclass

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Roll
from acw_desk.engine.rule_data.charts import Figure, Modifier, total
from acw_desk.engine.rule_data.dice import Pool, Score, Throw
from acw_desk.engine.state.game_state import Party
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput, counted, inches
from acw_desk.rules.richmond.declaration import D10

GROUP = 6
KILL, MORALE_HIT = "kill", "morale hit"


@dataclass(frozen=True)
class Shot:
    """Who fires, for the question's key and words."""

    key: str
    prompt: str
    by: Party | None = None


@dataclass(frozen=True)
class Hits:
    kills: int = 0
    morale_hits: int = 0

    def __bool__(self) -> bool:
        return bool(self.kills or self.morale_hits)


def _modifiers(now: Situation, facts: Facts) -> list[Modifier]:
    return now.charts["fire-modifiers"].modifiers(
        {
            "target in cover": facts.word("cover") == "cover",
            "target in works": facts.word("cover") == "works",
            "enfilade": facts.flag("enfilade"),
            "dense target": facts.flag("dense"),
            "firer disordered": facts.flag("disordered"),
            "braced": facts.flag("braced"),
        }
    )


def _throw(label: str, kill: Figure, morale_hit: Figure, modifiers: list[Modifier]) -> Throw:
    def score(number: int) -> Score:
        if number > morale_hit.value:
            return Score("miss", {})
        return Score(KILL, {KILL: 1}) if number <= kill.value else Score(MORALE_HIT, {MORALE_HIT: 1})

    row = f"{label}: kill at {kill} or under, morale hit at {morale_hit}"
    return Throw.scoring(label, D10, score, total(modifiers), row)


async def _roll(play: Play, shot: Shot, throws: list[Throw], working: list[str]) -> Hits:
    tally = await play.roll(Roll(shot.key, shot.prompt, Pool(tuple(throws)), by=shot.by, working=tuple(working)))
    return Hits(tally[KILL], tally[MORALE_HIT])


def weapon_range(now: Situation, weapon: str) -> float:
    return now.distance("weapons", weapon, "range").value


def shots(now: Situation, weapon: str, stationary: bool) -> int:
    """R6."""
    return int(now.charts["weapons"].at(weapon, "stationary" if stationary else "moving"))


async def small_arms(play: Play, shot: Shot, weapon: str, facts: Facts) -> Hits:
    """One die for each group of six stands, and one for the remainder (R20)."""
    reach = weapon_range(play, weapon)
    if facts.number("range") > reach:
        await play.object(f"A {weapon} reaches {inches(reach)}, and the range is {facts.number('range'):g} (R20).")
    stands, times = facts.whole("stands"), shots(play, weapon, facts.flag("stationary"))
    full, remainder = divmod(stands * times, GROUP)
    modifiers, chart = _modifiers(play, facts), play.charts["small-arms"]
    throws = [
        _throw(counted(size, "stand"), chart.at(KILL, str(size)), chart.at(MORALE_HIT, str(size)), modifiers)
        for size in [GROUP] * full + [remainder]
        if size
    ]
    working = [f"{counted(stands, 'stand')} × {times} shots (R6)"] if times > 1 else []
    return await _roll(play, shot, throws, [*working, *map(str, modifiers)])


def _counted_range(now: Situation, distance: float, higher: bool) -> float:
    return max(0, distance - now.distance("distances", "guns on higher ground").value) if higher else distance


def gun_band(now: Situation, guns: str, distance: float, higher: bool) -> str | None:
    """Nothing when the target is out of range."""
    scaled = _counted_range(now, distance, higher) / now.scenario.basing.distance_multiplier
    return now.charts[guns].band("to inches", round(scaled, 9))


def gun_range(now: Situation, guns: str, higher: bool = False) -> float:
    furthest = max(now.distance(guns, band, "to inches").value for band in now.charts[guns].rows)
    return furthest + (now.distance("distances", "guns on higher ground").value if higher else 0)


async def artillery(play: Play, shot: Shot, facts: Facts) -> Hits:
    """Each stand rolls on its own, smoothbores first. Guns out of range roll no dice (R22)."""
    distance, higher = facts.number("range"), facts.flag("higher")
    stands = {guns: facts.whole(guns) for guns in ("smoothbore", "rifled") if facts.whole(guns)}
    if not stands:
        raise BadInput("No guns are firing: there must be at least one smoothbore or rifled stand.")
    bands = {guns: band for guns in stands if (band := gun_band(play, guns, distance, higher))}
    if not bands:
        reach = max(gun_range(play, guns, higher) for guns in stands)
        await play.object(f"These guns reach {inches(reach)}, and the range is {distance:g} (R22).")
        bands = {guns: list(play.charts[guns].rows)[-1] for guns in stands}
    modifiers = _modifiers(play, facts)
    working = [f"Guns higher: the range counts as {inches(_counted_range(play, distance, higher))}"] if higher else []
    working += [f"The {guns} guns are out of range" for guns in stands if guns not in bands]
    throws = []
    for guns, band in bands.items():
        twice = guns == "smoothbore" and distance <= play.distance("distances", "point blank").value
        working += ["Smoothbores roll twice at point blank"] if twice else []
        label, chart = f"{guns.title()} to {play.distance(guns, band, 'to inches')}", play.charts[guns]
        throws += (
            [_throw(label, chart.at(band, KILL), chart.at(band, MORALE_HIT), modifiers)] * stands[guns] * (1 + twice)
        )
    return await _roll(play, shot, throws, [*working, *map(str, modifiers)])
