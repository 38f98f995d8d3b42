"""What a unit may do on its card."""

import pytest

from tests.support.positions import blue, grey, position

HALF, FULL = ("move", "half", ""), ("move", "full", "")
FIRE = ("fire", "ward", {"range": 5}, [9])
FIRED = {"notes": {"volleys": 1}}
HORSE, AFOOT = {"mounted": True}, {"mounted": False}
GUNS, LIMBERED = {"rifled": 1}, {"rifled": 1, "formation": "limbered"}


def form(name):
    return "formation", name


def after(unit, steps):
    game = position(grey("law", 1 if "rifled" in unit else 6, **unit), blue("ward"))
    for step in steps:
        game.do("law", *step)
    return game


def case(clause, *values):
    return pytest.param(*values, marks=pytest.mark.clause(clause))


@pytest.mark.parametrize(
    ("unit", "steps", "left"),
    [
        case("R5", FIRED, [], "fire charge move formation special"),
        case("R5", FIRED, [HALF], "fire"),
        case("R5", FIRED, [FULL], ""),
        case("R5", {}, [FULL], "fire"),
        case("R5", {}, [FIRE], ""),
        case("R5", FIRED, [form("reinforced-line")], "fire move charge"),
        case("R5", FIRED, [form("attack-column")], "move charge"),
        case("R5", {**FIRED, "formation": "attack-column"}, [form("line")], "move charge"),
        case("R5", FIRED, [form("reinforced-line"), HALF], ""),
        case("R5", {}, [form("reinforced-line"), HALF], "fire"),
        case("R6", {**FIRED, "weapon": "breechloader"}, [FULL], "fire"),
        case("R6", {**FIRED, "weapon": "breech-carbine"}, [FULL], "fire"),
        case("R6", {**FIRED, "weapon": "repeater"}, [FULL], "fire"),
        case("R6", {**FIRED, "weapon": "carbine"}, [FULL], ""),
        case("R7", HORSE, [], "charge move formation special"),
        case("R7", HORSE, [HALF, form("dismounted")], "fire"),
        case("R7", HORSE, [FULL], ""),
        case("R7", HORSE, [form("dismounted"), FULL], ""),
        case("R7", HORSE, [form("march-column"), HALF], ""),
        case("R7", HORSE, [form("dismounted"), form("reinforced-line")], "fire"),
        case("R7", AFOOT, [form("mounted")], "move formation"),
        case("R7", AFOOT, [HALF], "fire"),
        case("R8", GUNS, [("formation",)], "move"),
        case("R8", GUNS, [FULL], "fire"),
        case("R8", GUNS, [FIRE], "formation"),
        case("R8", LIMBERED, [], "move formation doubletime special"),
        case("R8", LIMBERED, [FULL, ("formation",)], "fire"),
        case("R8", {**LIMBERED, "notes": {"doubletimes": 1}}, [], "move formation special"),
        case("R13", {}, [("special", [4])], ""),
        case("R13", {"formation": "march-column"}, [("doubletime",)], ""),
        case("R15", {"formation": "march-column"}, [], "move formation doubletime special"),
    ],
)
def test_what_is_left_to_do(unit, steps, left):
    assert after(unit, steps).legal("law") == set(left.split())


@pytest.mark.clause("R5", "R7", "R8", "R9")
@pytest.mark.parametrize(
    ("unit", "change"), [({}, form("march-column")), (AFOOT, form("mounted")), (GUNS, ("formation",))]
)
def test_a_change_costs_half_the_move(unit, change):
    choices = after(unit, [change]).start("law", "move").choices
    assert choices["half"] is None
    assert "cannot move fully" in choices["full"]


@pytest.mark.clause("R5")
def test_the_first_volley_comes_once_a_game():
    game = after({}, [FIRE]).until(turn=2, card="grey").do("law", *FULL)
    assert "cannot fire" in game.offered("law")["fire"]


@pytest.mark.clause("R7")
def test_dismounting_keeps_the_formation():
    law = after({**HORSE, "formation": "march-column"}, [form("dismounted")])["law"]
    assert (law.mounted, law.formation) == (False, "march-column")


@pytest.mark.clause("R3")
def test_only_the_card_that_is_up_acts_and_markers_come_first():
    game = position(grey("law", morale=1), grey("corps-guns", 1, rifled=1, command="grey-corps"), blue("ward"))
    assert game.legal("law") == {"test", "pass"}
    assert game.legal("ward") == set()
    assert "fire" in game.legal("corps-guns")
    assert "Law must first be tested" in game.offered()["next-card"]


@pytest.mark.clause("R3")
def test_melees_follow_the_last_card_and_then_the_turn_ends():
    game = position(grey("law"), blue("ward")).do("law", "charge", "ward", {})
    assert game.run("next-card").state.deck.up == "blue"
    assert game.run("next-card").state.phase == "melee"
    assert "end-melees" not in game.offered()
    game.run("fight/law", {}, [9], {"hold": True})
    assert game.run("end-melees").state.phase == "turn-end"
    assert game.run("end-turn").now.clock == "Turn 2, 9:30 am"


@pytest.mark.clause("R4")
def test_a_unit_charged_before_its_card_is_pinned():
    game = position(grey("law"), blue("ward", morale=1)).do("law", "charge", "ward", {}).run("next-card")
    assert game.legal("ward") == set()
    assert game.offered()["next-card"] is None
