import pytest

from acw_desk.engine.procedures.drills import DrillRunner
from acw_desk.model.base import BadInput
from tests.support.positions import RULES, blue, grey, position


def aiming(firer=None, target=None, stands=6, options=(), **facts):
    game = position(grey("law", stands, **firer or {}), blue("ward", **target or {}), options=options)
    return game.start("law", "fire", "ward", {"range": 5, **facts})


def limits(game):
    """For each die asked for, the highest faces that kill and that hit."""
    return [
        tuple(
            max((face for face, score in throw.scores.items() if score.text in results), default=-1)
            for results in (("kill",), ("kill", "morale hit"))
        )
        for throw in game.question.pool.throws
    ]


@pytest.mark.clause("R17")
@pytest.mark.parametrize(("face", "stands", "markers"), [(4, 5, 1), (5, 6, 1), (7, 6, 1), (8, 6, 0)])
def test_kills_and_morale_hits(face, stands, markers):
    game = aiming().give([face])
    assert (game["ward"].strength, game.markers("ward")) == (stands, markers)


@pytest.mark.clause("R17")
def test_the_last_stand_takes_the_unit_with_it():
    ward = aiming(target={"stands": 1}, stands=12).give([0, 0])["ward"]
    assert (ward.strength, ward.status, ward.markers) == (0, "lost", {})


@pytest.mark.clause("R17")
def test_guns_lose_a_stand_on_every_second_kill_and_remember_the_odd_one():
    game = aiming(target={"stands": 2, "rifled": 1}).give([0])
    assert (game["ward"].strength, game.markers("ward")) == (2, 0)
    game.until(turn=2, card="grey").do("law", "fire", "ward", {}, [0], "rifled")
    assert (game["ward"].strength, game["ward"].traits, game["ward"].markers) == (1, {"rifled": 0}, {})


@pytest.mark.clause("O5", "R17")
@pytest.mark.parametrize(("options", "markers"), [([], 0), (["O5"], 1)])
def test_guns_take_markers_only_by_option(options, markers):
    assert aiming(target={"rifled": 0}, options=options).give([6]).markers("ward") == markers


@pytest.mark.clause("R18")
@pytest.mark.parametrize(
    ("shot", "modifier"),
    [
        ({"cover": "cover"}, 1),
        ({"cover": "works"}, 2),
        ({"enfilade": True}, -2),
        ({"disordered": True}, 1),
        ({"braced": True}, -1),
        ({"target": {"formation": "attack-column"}}, -1),
        ({"target": {"formation": "march-column"}}, -1),
        ({"target": {"formation": "reinforced-line"}}, 0),
        ({"target": {"mounted": True}}, -1),
        ({"target": {"rifled": 0, "formation": "limbered"}}, -1),
        ({"cover": "works", "disordered": True, "braced": True}, 2),
    ],
)
def test_modifiers(shot, modifier):
    assert limits(aiming(**shot)) == [(4 - modifier, 7 - modifier)]


@pytest.mark.clause("R20")
@pytest.mark.parametrize(("stands", "kill", "hit"), [(6, 4, 7), (5, 3, 6), (4, 2, 5), (3, 1, 4), (2, 0, 3), (1, -1, 2)])
def test_groups_of_six_and_a_remainder(stands, kill, hit):
    assert limits(aiming(stands=stands)) == [(kill, hit)]
    assert limits(aiming(stands=6 + stands)) == [(4, 7), (kill, hit)]


@pytest.mark.clause("R20", "R6")
@pytest.mark.parametrize(
    ("weapon", "reach", "still", "moving"),
    [
        ("carbine", 6, 1, 1),
        ("breech-carbine", 6, 2, 1),
        ("rifle", 12, 1, 1),
        ("breechloader", 18, 2, 1),
        ("repeater", 18, 3, 2),
    ],
)
def test_weapons(weapon, reach, still, moving):
    assert len(limits(aiming({"weapon": weapon}, range=reach))) == still
    assert f"reaches {reach} inches" in aiming({"weapon": weapon}, range=reach + 0.1).question.prompt
    game = position(grey("law", weapon=weapon), blue("ward")).do("law", "move", "half", "")
    assert len(limits(game.start("law", "fire", "ward", {"range": 1}))) == moving


@pytest.mark.clause("R20")
@pytest.mark.parametrize(("notes", "firing"), [({}, 3), ({"in_works": True}, 6)])
def test_the_front_rank_fires_and_two_in_works(notes, firing):
    game = position(grey("law", 9, formation="attack-column", notes=notes), blue("ward"))
    assert game.start("law", "fire", "ward").fields["stands"] == firing


@pytest.mark.clause("R21")
def test_a_die_gives_the_range_in_woods():
    assert aiming(woods=True).give([5], [0])["ward"].strength == 5
    assert "cannot make out" in aiming(woods=True).give([4]).said


@pytest.mark.clause("O10")
@pytest.mark.parametrize(("options", "words"), [([], "Into or through woods"), (["O10"], "Both in the same woods")])
def test_when_the_range_roll_is_asked_for(options, words):
    game = position(grey("law"), blue("ward"), options=options).start("law", "fire", "ward")
    assert words in [field.label for field in game.question.fields]
    assert RULES.declared.options_on({}) == ("O10",)


@pytest.mark.clause("R22")
@pytest.mark.parametrize(
    ("shot", "dice"),
    [
        ({"range": 10}, [(2, 6), (2, 6), (2, 6)]),
        ({"range": 10.1}, [(0, 4), (1, 4)]),
        ({"range": 20}, [(0, 4), (1, 4)]),
        ({"range": 30}, [(0, 2), (0, 3)]),
        ({"range": 30.1}, [(0, 1)]),
        ({"range": 48}, [(0, 1)]),
        ({"range": 14, "higher": True}, [(0, 4), (1, 4)]),
        ({"range": 10, "lower": True}, [(2, 6), (2, 6), (2, 6)]),
        ({"range": 16, "lower": True}, [(0, 4), (1, 4)]),
        ({"range": 17, "lower": True}, [(0, 2), (0, 3)]),
        ({"range": 44, "lower": True}, [(0, 1)]),
        ({"range": 34, "higher": True}, [(0, 2), (0, 3)]),
        ({"range": 52, "higher": True}, [(0, 1)]),
    ],
)
def test_a_smoothbore_and_a_rifled_stand(shot, dice):
    assert limits(aiming({"rifled": 1}, stands=2, **shot)) == dice


@pytest.mark.clause("R22")
@pytest.mark.parametrize("facts", [{"smoothbore": "1", "range": "30.5"}, {"rifled": "1", "range": "48.5"}])
def test_guns_out_of_range(facts):
    with pytest.raises(BadInput, match="These guns reach"):
        DrillRunner(RULES, "artillery", facts).resolve()


@pytest.mark.clause("O4")
def test_guns_against_woods():
    assert "unit in woods" in aiming({"rifled": 1}, stands=1, options=["O4"], woods=True, range=10.5).question.prompt
    assert limits(aiming({"rifled": 1}, stands=1, options=["O4"], woods=True, range=10)) == [(2, 6)]


@pytest.mark.clause("R23", "R16")
@pytest.mark.parametrize(("dice", "status"), [([[7], [0]], "fallen"), ([[0], [1]], "present"), ([[8]], "present")])
def test_a_commander_is_at_risk_when_his_unit_is_hit(dice, status):
    game = position(grey("law"), blue("ward")).do("ward", "attach", {"with/ward/blue": True})
    assert game.do("law", "fire", "ward", {"range": 5}, *dice).leader("blue").status == status


@pytest.mark.clause("O9")
@pytest.mark.parametrize(("options", "offered"), [([], True), (["O9"], False)])
def test_bracing_after_a_move(options, offered):
    game = position(grey("law"), blue("ward"), options=options).do("law", "move", "half", "")
    assert ("braced" in game.start("law", "fire", "ward").fields) == offered


def test_the_facts_of_a_shot_are_remembered_for_that_pair():
    game = position(grey("law"), blue("ward"), blue("carr"))
    game.do("law", "fire", "ward", {"range": 7, "cover": "cover"}, [9]).until(turn=2, card="grey")
    assert game.start("law", "fire", "ward").fields.items() >= {"range": 7, "cover": "cover"}.items()
    game.undo()
    assert game.give("carr").fields.items() >= {"range": None, "cover": "none"}.items()


@pytest.mark.clause("R22")
def test_guns_cannot_be_both_higher_and_lower():
    with pytest.raises(BadInput, match="both higher and lower"):
        aiming({"rifled": 1}, stands=2, higher=True, lower=True)


@pytest.mark.clause("O15")
@pytest.mark.parametrize(("options", "face", "left"), [(["O15"], 1, 4), (["O15"], 2, 5), ([], 1, 5)])
def test_a_die_modified_below_nothing_kills_two(options, face, left):
    assert aiming(options=options, enfilade=True).give([face])["ward"].strength == left


@pytest.mark.clause("O16")
def test_guns_over_friends_use_their_second_band():
    assert limits(aiming({"rifled": 0}, stands=1, options=["O16"], over_friends=True)) == [(0, 4)]
    assert limits(aiming({"rifled": 0}, stands=1, options=["O16"])) == [(2, 6), (2, 6)]
