"""The umpire's powers."""

import pytest

from acw_desk.engine.scoring import losses_of
from acw_desk.model.base import BadInput
from tests.support.maps import box
from tests.support.positions import blue, gettysburg, grey, position, reopened


@pytest.fixture
def game():
    units = grey("law", at=(10, 10), lost=1), grey("benning", 4, morale=1), grey("guns", 3, rifled=1), blue("ward")
    return position(*units, features=[box("woods", 20, 20, 30, 30, id="wood")])


def use(game, power, *answers):
    """Every power is logged, survives saving, and can be undone."""
    before = game.state
    copy = reopened(game.run(power, *answers))
    assert any(getattr(event, "filed_under", "") == "umpire" for event in game.history.journal[-1].events)
    assert copy.state == game.state
    copy.undo()
    assert copy.state == before
    return game


def test_correcting_a_unit(game):
    law = use(game, "correct-unit", "law", {"strength": 2, "morale": 3, "grade": "elite", "volleys": 1})["law"]
    assert (law.strength, law.losses, law.markers, law.grade, law.notes) == (
        2,
        5,
        {"morale": 3},
        "elite",
        {"volleys": 1},
    )
    assert "Stands: 6 → 2" in game.said


def test_a_lost_unit_can_be_brought_back(game):
    assert use(game.run("remove-unit", "law", "lost"), "correct-unit", "law", {"strength": 3})["law"].present


def test_a_correction_that_does_not_add_up_is_refused(game):
    with pytest.raises(BadInput, match="more rifled stands"):
        game.run("correct-unit", "guns", {"rifled": 4})


def test_correcting_a_commander(game):
    assert use(game, "correct-commander", "grey", {"spent": 2, "passes": 7}).leader("grey").passes_left == 5
    assert use(game, "correct-commander", "grey", {"fallen": True}).until(turn=3).leader("grey").present


def test_correcting_the_clock(game):
    assert use(game, "correct-clock", {"turn": 4, "last": 5}).now.clock == "Turn 4, 10:30 am"
    with pytest.raises(BadInput, match="after the last turn"):
        game.run("correct-clock", {"turn": 6})


def test_a_result_settled_on_paper(game):
    use(game, "paper-result", "law", "ward", "", {"lost/law": 2, "marker/ward": True, "note": "A fair fight"})
    assert (game["law"].strength, game.markers("ward")) == (4, 1)
    assert "A fair fight" in game.said


def test_an_added_unit_acts_with_its_command(game):
    use(game, "add-unit", "grey", "cavalry", {"name": "Stuart", "strength": 8, "mounted": True})
    stuart = list(game.state.units.values())[-1]
    assert (stuart.name, stuart.side, stuart.losses) == ("Stuart", "confederate", 0)
    assert "charge" in game.legal(stuart.id)


@pytest.mark.parametrize(("why", "lost"), [("lost", 6), ("struck", 0)])
def test_removing_a_unit_frees_its_attacker_and_its_commander(game, why, lost):
    game.do("ward", "attach", {"with/ward/blue": True}).do("law", "charge", "ward", {})
    use(game, "remove-unit", "ward", why)
    assert (losses_of(game.now, "union").total, game.leader("blue").attached) == (lost, None)
    assert "settle-charge" not in game.offered()


def test_splitting_and_merging_keep_the_stands_and_the_losses(game):
    law = game["law"]
    use(game, "split-unit", "law", {"strength": 2})
    part = list(game.state.units.values())[-1]
    assert (game["law"].strength, game["law"].losses, part.strength, part.losses) == (4, 1, 2, 0)
    assert part.placement != law.placement
    assert use(game, "merge-units", "law", part.id)["law"] == law
    assert part.id not in game.state.units


def test_a_split_of_guns_must_add_up(game):
    with pytest.raises(BadInput, match="does not add up"):
        position(grey("guns", 3, rifled=3)).run("split-unit", "guns", {"strength": 2, "rifled": 1})


def test_changing_the_terrain_leaves_the_scenario_alone(game):
    def kinds(point):
        return [each.kind for each in game.now.ground.features_at(point)]

    use(game, "change-terrain", "add", "works", {"from": "1,1", "to": "9,1"})
    use(game, "change-terrain", "change", "wood", {"kind": "marsh"})
    assert (kinds((5, 1)), kinds((25, 25))) == (["works"], ["marsh"])
    use(game, "change-terrain", "remove", "wood")
    assert kinds((25, 25)) == []
    assert [each.kind for each in game.now.scenario.features] == ["woods"]


def test_free_dice(game):
    assert "Rain: 2 D6 came to 9" in use(game, "free-dice", {"count": 2, "die": "D6", "note": "Rain"}, [4, 5]).said


def test_a_command_goes_to_the_player_above_unless_it_is_named(game):
    assert use(game, "players", {"grey-corps": "Ann"}).now.player_of(game["law"]) == "Ann"
    assert use(game, "players", {"grey": "Bo"}).now.player_of(game["law"]) == "Bo"


def test_options_can_be_switched(game):
    assert use(game, "settings", {"O1": True}).now.has_option("O1")


def test_putting_back_and_skipping_cards(game):
    deck = use(game, "put-back", "grey").state.deck
    assert (deck.up, sorted(deck.pile)) == (None, ["blue", "grey"])
    assert use(game, "skip-card", "grey").run("next-card").state.deck.up == "blue"
    assert game.run("next-card").state.phase == "turn-end"


def test_an_early_arrival_enters_at_once_if_its_card_is_up():
    game = gettysburg().until(card="v-corps")
    assert use(game, "early", "ayres")["weed"].present


@pytest.mark.parametrize(("answers", "left"), [(["off"], 6), (["paper", {"lost/ward": 2}], 4)])
def test_settling_a_charge(game, answers, left):
    use(game.do("law", "charge", "ward", {}), "settle-charge", *answers)
    assert game["ward"].strength == left
    assert "settle-charge" not in game.offered()


def test_ending_now_and_then_playing_on(game):
    assert use(game, "end-now").run("score", True).state.outcome.winner == "union"
    state = use(game, "extend").state
    assert (state.turn, state.last_turn, state.outcome) == (2, 2, None)


def test_extending_in_mid_turn(game):
    state = use(game, "extend").state
    assert (state.turn, state.last_turn, state.deck.up) == (1, 13, "grey")
