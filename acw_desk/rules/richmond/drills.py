"""The procedures that `acw-desk resolve richmond` runs. They are the ones that a game uses."""

from acw_desk.engine.procedures.fields import Facts, Field, Number, Select, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Drill, Result
from acw_desk.model.base import SIDES
from acw_desk.model.features import COVERS
from acw_desk.model.forces import MAX_STRENGTH
from acw_desk.rules.richmond.declaration import DECLARATION, GRADES, LINE, MARCH_COLUMN, RATINGS, WEAPONS
from acw_desk.rules.richmond.fire import Hits, Shot, artillery, small_arms
from acw_desk.rules.richmond.melee import Fighter, fight, roll_to_close
from acw_desk.rules.richmond.morale import roll_morale
from acw_desk.rules.richmond.records import ASPECTS


def _stands(name: str, default: int | None = None) -> Number:
    return Number(name, name, default, low=1 if default is None else 0, high=MAX_STRENGTH)


def _select(name: str, choices: tuple[str, ...], default: str | None = None) -> Select:
    return Select(name, name, choices, default)


def _toggles(*names: str) -> list[Toggle]:
    return [Toggle(name, name) for name in names]


def _fighter_facts(role: str) -> list[Field]:
    formations = tuple(each.name for each in DECLARATION.formations_for("infantry"))
    return [
        _stands(f"{role}_stands"),
        _select(f"{role}_grade", GRADES),
        _select(f"{role}_formation", formations, LINE),
        *_toggles(f"{role}_disordered"),
    ]


def _hits(hits: Hits) -> Result:
    return {"kills": hits.kills, "marker": bool(hits)}


async def _small_arms(play: Play, facts: Facts) -> Result:
    return _hits(await small_arms(play, Shot("fire", "Small arms"), facts.word("weapon"), facts))


async def _artillery(play: Play, facts: Facts) -> Result:
    return _hits(await artillery(play, Shot("fire", "Artillery"), facts))


async def _close(play: Play, facts: Facts) -> Result:
    ratings = [rating for rating in RATINGS if rating == facts.word("commander")]
    closes = await roll_to_close(
        play, "close", "The attacker", None, facts.word("grade"), ratings, facts.flag("cavalry")
    )
    return {"closes": closes}


def _described(role: str, facts: Facts) -> tuple[str, int, str, str, bool]:
    return (
        role.title(),
        facts.whole(f"{role}_stands"),
        facts.word(f"{role}_grade"),
        facts.word(f"{role}_formation"),
        facts.flag(f"{role}_disordered"),
    )


async def _melee(play: Play, facts: Facts) -> Result:
    attacker = Fighter(*_described("attacker", facts), aspect=facts.word("aspect"), downhill=facts.flag("downhill"))
    defender = Fighter(*_described("defender", facts), cover=facts.word("cover"), uphill=facts.flag("uphill"))
    if attacker.formation == MARCH_COLUMN:
        await play.object("A march column cannot charge (R15).")
    result = await fight(play, "melee", [attacker], [defender])
    return {
        key: getattr(result, key) for key in ("winner", "margin", "attacker_losses", "defender_losses", "bonus_move")
    }


async def _morale(play: Play, facts: Facts) -> Result:
    row = f"{facts.word('side')} {facts.word('grade')}"
    return {"result": await roll_morale(play, "morale", "The unit", None, row, facts)}


_RANGE = Number("range", "range", whole=False)
_COVER = _select("cover", COVERS, "none")

DRILLS = {
    "small-arms": Drill(
        (
            _stands("stands"),
            _RANGE,
            _select("weapon", WEAPONS, "rifle"),
            _COVER,
            *_toggles("stationary", "braced", "enfilade", "dense", "disordered"),
        ),
        _small_arms,
    ),
    "artillery": Drill(
        (
            _stands("smoothbore", 0),
            _stands("rifled", 0),
            _RANGE,
            _COVER,
            *_toggles("higher", "enfilade", "dense", "disordered"),
        ),
        _artillery,
    ),
    "close": Drill(
        (_select("grade", GRADES), _select("commander", (*RATINGS, "none"), "none"), *_toggles("cavalry")), _close
    ),
    "melee": Drill(
        (
            *_fighter_facts("attacker"),
            *_fighter_facts("defender"),
            _select("aspect", ASPECTS, "front"),
            _COVER,
            *_toggles("downhill", "uphill"),
        ),
        _melee,
    ),
    "morale": Drill(
        (
            _select("side", SIDES),
            _select("grade", GRADES),
            _stands("stands_lost", 0),
            _COVER,
            *_toggles("commander", "flanked"),
        ),
        _morale,
    ),
}
