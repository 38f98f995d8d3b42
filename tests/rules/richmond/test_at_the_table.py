"""What a game at the table remembers and offers first, and what the umpire may add to a roll or a melee."""

import pytest

from acw_desk.engine.odds import needed_for
from acw_desk.engine.outcomes import types as o
from acw_desk.model.base import BadInput
from acw_desk.session.seats import GameSeat
from tests.support.positions import blue, grey, position
from tests.support.seats import Sitting, session_of


def after_a_shot(die=9):
    units = grey("law", at=(10, 10)), grey("benning"), blue("carr", at=(10, 20)), blue("ward", at=(10, 30))
    return position(*units).do("law", "fire", "ward", {"range": 8, "cover": "cover"}, [die])


def test_the_nearest_enemy_is_offered_first_unless_there_is_a_last_target_or_one_who_fired():
    game = position(grey("law", at=(9, 9)), blue("ward"), blue("carr", at=(9, 19)))
    assert list(game.start("law", "fire").choices) == ["carr", "ward"]
    assert next(iter(after_a_shot().start("law", "fire", True).choices)) == "ward"
    game = position(grey("benning"), grey("law"), blue("ward")).do("law", "fire", "ward", {"range": 8}, [9])
    assert next(iter(game.run("next-card").start("ward", "fire").choices)) == "law"


def test_cover_belongs_to_the_target_and_a_range_to_the_pair():
    fields = after_a_shot().start("benning", "fire", "ward").fields
    assert (fields["cover"], fields["range"]) == ("cover", None)
    fields = after_a_shot().run("next-card").start("ward", "fire", "law").fields
    assert (fields["cover"], fields["range"]) == ("none", 8)
    assert after_a_shot(5).run("next-card").start("ward", "test").fields["cover"] == "cover"


def test_a_retreat_drops_the_range_and_the_cover():
    game = after_a_shot(5).run("next-card").do("ward", "test", {}, [1, 0])
    assert game.told(o.FellBack)
    fields = game.until(turn=2).until(card="grey").start("law", "fire", "ward").fields
    assert (fields["cover"], fields["range"]) == ("none", None)


def test_the_firers_own_move_drops_the_range_but_not_the_targets_cover():
    game = after_a_shot().until(turn=2).until(card="grey").do("law", "move", "half", "")
    fields = game.start("law", "fire", "ward").fields
    assert (fields["cover"], fields["range"]) == ("cover", None)


def melee(**facts):
    game = position(grey("law", 6), blue("ward", 6)).do("law", "charge", "ward", {}).until(phase="melee")
    return game.start(None, "fight/law", {}, [0], {"hold": True}, facts)


def test_the_umpire_says_how_many_stands_fight():
    game = melee(**{"stands/ward": 4}).give([4, 4])
    assert game.told(o.MeleeWon)[0].margin == 12


def test_a_plus_in_a_melee_goes_to_the_attacker_alone():
    game = melee().give({"plus": -3, "reason": "mud"})
    assert needed_for(game.question) == "Defender leads by 3†\nThe attacker must roll 3 higher to tie†"
    (won,) = game.give([5, 4]).told(o.MeleeWon)
    assert (won.by, won.margin) == ("defender", 2)


@pytest.mark.parametrize(("dice", "thrown", "result"), [([0, 0], 100, "advance"), ([2, 5], 25, "withdraw-1")])
def test_a_plus_to_a_morale_test_counts_once(dice, thrown, result):
    game = position(grey("law", morale=1), blue("ward")).start("law", "test", {}, {"plus": -5, "reason": ""})
    assert needed_for(game.question) == "26 or more holds its ground†\n56 or more is free to act†"
    events = game.give(dice).events_so_far or game.history.journal[-1].events
    (scored,) = [each for each in events if isinstance(each, o.MoraleScored)]
    assert (scored.thrown, scored.modifier, scored.result) == (thrown, -5, result)


def test_a_plus_is_the_umpires_alone_and_does_not_bind_the_action():
    player = Sitting(session_of(position(grey("law"), blue("ward"))), GameSeat.player("confederate"))
    with pytest.raises(BadInput, match="umpire"):
        player.start("law", "fire", "ward", {"range": 8}, {"plus": -9, "reason": ""})
    game = position(grey("law"), blue("ward")).start("law", "fire", "ward", {"range": 8}, {"plus": 1, "reason": ""})
    assert not game.open_action().dice_seen
