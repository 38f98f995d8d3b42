import pytest

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.drills import DrillRunner
from tests.support.positions import RULES, blue, grey, position

RESULTS = ("rout", "withdraw-2", "withdraw-1", "stand", "deploy", "no-effect", "advance", "revenge")
TOPS = {
    "confederate elite": (-5, 0, 10, 20, 30, 80, 90),
    "confederate veteran": (0, 5, 15, 25, 40, 85, 95),
    "confederate regular": (5, 10, 20, 35, 50, 90, 97),
    "confederate green": (10, 20, 30, 45, 60, 92, 98),
    "union elite": (-5, 0, 10, 20, 35, 90, 97),
    "union veteran": (0, 5, 15, 30, 45, 92, 98),
    "union regular": (5, 10, 25, 40, 55, 95, 99),
    "union green": (10, 20, 35, 50, 65, 97, 100),
}


def shaken(options=(), **unit):
    return position(grey("law", morale=2, **unit), blue("ward"), options=options)


@pytest.mark.clause("R29")
@pytest.mark.parametrize("row", TOPS)
def test_both_edges_of_every_column(row):
    side, grade = row.split()

    def result(score):
        facts, modifier = ({"stands_lost": "2"}, -10) if score < 50 else ({"commander": "true"}, 10)
        dice = divmod((score - modifier) % 100, 10)
        return DrillRunner(RULES, "morale", {"side": side, "grade": grade, **facts}).resolve(dice)[0]["result"]

    assert [result(top) for top in TOPS[row]] == list(RESULTS[:-1])
    assert [result(top + 1) for top in TOPS[row]] == list(RESULTS[1:])


@pytest.mark.clause("R29")
@pytest.mark.parametrize(
    ("lost", "facts", "score"),
    [
        (2, {}, 50),
        (0, {"cover": "cover"}, 70),
        (0, {"cover": "works"}, 70),
        (0, {"with/law/grey": True, "with/law/grey-corps": True}, 70),
        (1, {"flanked": True}, 45),
    ],
)
def test_modifiers(lost, facts, score):
    assert f"= {score}:" in shaken(lost=lost).do("law", "test", facts, [6, 0]).said


@pytest.mark.clause("R28", "R30")
@pytest.mark.parametrize(
    ("answers", "words", "left"),
    [
        ([[1, 0]], "falls back 16", ""),
        ([[2, 0]], "falls back 8", ""),
        ([[3, 5]], "does nothing", ""),
        ([[5, 0]], "but not move", "fire formation"),
        ([[9, 0]], "good order", "fire formation move charge special"),
        ([[9, 7], "", ""], "advances 8", "fire"),
    ],
)
def test_one_test_clears_every_marker_and_binds_the_unit(answers, words, left):
    game = shaken().do("law", "test", {}, *answers)
    assert words in game.said
    assert (game.markers("law"), game.legal("law")) == (0, set(left.split()))


@pytest.mark.clause("R30", "R28")
def test_a_rout():
    game = shaken().do("law", "test", {}, [0, 5], False)
    assert "routs 24" in game.said
    assert (game["law"].strength, game.markers("law"), game.legal("law")) == (5, 1, set())
    assert shaken().do("law", "test", {}, [0, 5], True)["law"].losses == 6


@pytest.mark.clause("R30", "R29")
def test_double_zero_is_revenge_which_needs_no_roll_to_close():
    game = shaken().start("law", "test", {}, [0, 0])
    assert "within 17" in game.question.prompt
    game.give("ward", {}).until("melee").start(None, "fight/law", {})
    assert game.question.prompt == "Ward fires at the charge of Law"


@pytest.mark.clause("R28")
def test_a_pass_clears_every_marker_and_never_comes_back():
    game = shaken().do("law", "pass", "grey-corps")
    assert (game.markers("law"), "move" in game.legal("law")) == (0, True)
    game.until(turn=3)
    assert (game.leader("grey-corps").passes_left, game.leader("grey").passes_left) == (2, 3)


@pytest.mark.clause("R28")
def test_passes_run_out():
    game = (
        position(*(grey(name, morale=1) for name in "abc"), rating="poltroon").do("a", "pass", "grey").do("b", "pass")
    )
    assert game.legal("c") == {"test"}


@pytest.mark.clause("O3")
@pytest.mark.parametrize(
    ("dice", "result"), [([0, 1], "withdraw-1"), ([3, 0], "stand"), ([9, 5], "no-effect"), ([0, 0], "no-effect")]
)
def test_minor_markers_temper_the_result(dice, result):
    game = position(grey("law"), options=["O3"]).do("law", "move", "half", "woods", [0]).until(turn=2, card="grey")
    assert game.do("law", "test", {}, dice)["law"].notes["result"] == result


@pytest.mark.clause("O5")
@pytest.mark.parametrize(
    ("dice", "result"), [([1, 5], "retire"), ([2, 5], "stand"), ([2, 6], "no-effect"), ([0, 0], "no-effect")]
)
def test_union_guns_test_as_confederate_veterans(dice, result):
    game = position(blue("guns", 2, rifled=1, morale=1), card="blue", options=["O5"]).do("guns", "test", {}, dice)
    assert game["guns"].notes["result"] == result
    assert (game["guns"].formation == "limbered") == ("limbers and falls back 12" in game.said) == (result == "retire")


@pytest.mark.clause("O13")
@pytest.mark.parametrize(("options", "modifier"), [(["O13"], -5), ([], 0)])
def test_each_marker_after_the_first_may_count(options, modifier):
    assert shaken(options).do("law", "test", {}, [7, 0]).told(o.MoraleScored)[0].modifier == modifier


@pytest.mark.clause("O14")
def test_a_pass_may_count_as_deploy():
    assert shaken(["O14"]).do("law", "pass", "grey").legal("law") == {"fire", "formation"}


@pytest.mark.clause("R30", "M8")
def test_at_the_table_the_players_say_whom_a_withdrawal_met():
    game = position(grey("law", morale=1), grey("pender"), blue("ward"), options=["O7"]).do("law", "test", {}, [2, 0])
    assert game.do("law", "met", "pender").markers("pender") == 1
    assert game.do("law", "met", "ward", {}).state.notes["charges"][0]["revenge"]
