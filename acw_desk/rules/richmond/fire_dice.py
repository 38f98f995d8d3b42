"""The dice of small arms and artillery (R18, R20, R22)."""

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
Volley = tuple[list[Throw], list[str]]
"""The dice to throw, with the working."""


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
        result = KILL if number <= min(kill.value, morale_hit.value) else MORALE_HIT
        return Score(result, {result: 1}) if number <= morale_hit.value else Score("miss", {})

    row = f"{label}: kill at {kill} or under, morale hit at {morale_hit}"
    return Throw.scoring(label, D10, score, total(modifiers), row)


def weapon_range(now: Situation, weapon: str) -> float:
    return now.distance("weapons", weapon, "range").value


def shots(now: Situation, weapon: str, stationary: bool) -> int:
    """R6."""
    return int(now.charts["weapons"].at(weapon, "stationary" if stationary else "moving"))


async def small_arms(play: Play, weapon: str, facts: Facts) -> Volley:
    """One die for each group of six stands, and one for the remainder (R20)."""
    if facts.number("range") > (reach := weapon_range(play, weapon)):
        await play.object(f"A {weapon} reaches {inches(reach)}, and the range is {facts.number('range'):g} (R20).")
    stands, times = facts.whole("stands"), shots(play, weapon, facts.flag("stationary"))
    (full, remainder), modifiers, chart = (
        divmod(stands * times, GROUP),
        _modifiers(play, facts),
        play.charts["small-arms"],
    )
    throws = [
        _throw(counted(size, "stand"), chart.at(KILL, str(size)), chart.at(MORALE_HIT, str(size)), modifiers)
        for size in filter(None, [GROUP] * full + [remainder])
    ]
    return throws, [f"{counted(stands, 'stand')} × {times} shots (R6)"] * (times > 1) + list(map(str, modifiers))


def _counted_range(now: Situation, distance: float, higher: bool) -> float:
    return max(0, distance - now.distance("distances", "guns on higher ground").value * higher)


def gun_band(now: Situation, guns: str, distance: float, higher: bool) -> str | None:
    """Nothing when the target is out of range."""
    scaled = _counted_range(now, distance, higher) / now.scenario.basing.distance_multiplier
    return now.charts[guns].band("to inches", round(scaled, 9))


def gun_ranges(now: Situation, guns: str) -> list[float]:
    return [now.distance(guns, band, "to inches").value for band in now.charts[guns].rows]


def gun_range(now: Situation, guns: str, higher: bool = False) -> float:
    return max(gun_ranges(now, guns)) + now.distance("distances", "guns on higher ground").value * higher


async def artillery(play: Play, facts: Facts) -> Volley:
    """Each stand rolls on its own, smoothbores first. Guns out of range roll no dice (R22)."""
    distance, higher, modifiers = facts.number("range"), facts.flag("higher"), _modifiers(play, facts)
    if not (stands := {guns: facts.whole(guns) for guns in ("smoothbore", "rifled") if facts.whole(guns)}):
        raise BadInput("No guns are firing: there must be at least one smoothbore or rifled stand.")
    if not (bands := {guns: band for guns in stands if (band := gun_band(play, guns, distance, higher))}):
        reach = max(gun_range(play, guns, higher) for guns in stands)
        await play.object(f"These guns reach {inches(reach)}, and the range is {distance:g} (R22).")
        bands = {guns: list(play.charts[guns].rows)[-1] for guns in stands}
    working = [f"Guns higher: the range counts as {inches(_counted_range(play, distance, higher))}"] * higher
    working += [f"The {guns} guns are out of range" for guns in stands if guns not in bands]
    throws = []
    for guns, band in bands.items():
        twice = guns == "smoothbore" and distance <= play.distance("distances", "point blank").value
        working += ["Smoothbores roll twice at point blank"] * twice
        label, chart = f"{guns.title()} to {play.distance(guns, band, 'to inches')}", play.charts[guns]
        throw = _throw(label, chart.at(band, KILL), chart.at(band, MORALE_HIT), modifiers)
        throws += [throw] * stands[guns] * (1 + twice)
    return throws, [*working, *map(str, modifiers)]


async def roll_volley(play: Play, volley: Volley, key: str, prompt: str, by: Party | None = None) -> tuple[int, int]:
    """Returns the kills and the morale hits."""
    tally = await play.roll(Roll(key, prompt, Pool(tuple(volley[0])), by=by, working=tuple(volley[1])))
    return tally[KILL], tally[MORALE_HIT]
