"""What the result card says, and which result a seat is shown."""

from pathlib import Path

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.outcomes.base import Distance, Participant
from acw_desk.model.base import SIDES
from acw_desk.session.result_card import card_of
from acw_desk.session.seats import UMPIRE, GameSeat
from acw_desk.session.session import Session
from acw_desk.storage.files import open_file
from tests.support.fog import foggy_game
from tests.support.positions import blue, grey, position
from tests.support.seats import Sitting, session_of

ARCHER, WARD = Participant(id="a", name="Archer", side="confederate"), Participant(id="w", name="Ward", side="union")
BIRNEY = Participant(id="b", name="Birney", side="union", is_commander=True)


def told(instructions):
    return [(each.doer, str(each)) for each in instructions]


def test_a_melee_gives_its_winner_and_what_each_player_takes_off():
    events = [
        o.ChargeClosed(attacker=WARD, target=ARCHER),
        o.Fired(attacker=ARCHER, target=WARD, hits=1, stands_lost=1, markers=1),
        o.MeleeWon(winners=[WARD], losers=[ARCHER], margin=55),
        o.CommanderFell(commander=BIRNEY),
        o.StrengthLost(unit=ARCHER, amount=3, of="stand", left=0),
        o.UnitLost(unit=ARCHER),
        o.BonusMoveWon(unit=WARD),
    ]
    card = card_of(events, lambda who: "Ann" * (who.side == "union"))
    assert (card.headline, card.side) == ("Ward wins the melee by 55", "union")
    assert told(card.instructions) == [
        ("Ann", "Birney: falls, take him off"),
        ("Ann", "Ward: take off 1 stand; may take a bonus move; add 1 marker"),
        ("Confederate", "Archer: destroyed, take it off"),
    ]


def test_a_units_losses_are_added_up_and_its_rout_is_measured():
    losses = [o.StrengthLost(unit=WARD, amount=amount, of="point", left=left) for amount, left in ((3, 11), (2, 9))]
    card = card_of([*losses, o.Routed(unit=WARD, distance=Distance(value=4.5), edge="north")], lambda _: "")
    assert told(card.instructions) == [
        ("Union", "Ward: cross off 5 points (9 left); rout 4.5 inches towards the north edge")
    ]


def two_volleys():
    return Sitting(session_of(position(grey("law"), grey("kemper"), blue("ward"), blue("carr"))), UMPIRE)


def test_it_stays_while_the_next_action_is_entered_and_an_undo_says_what_to_put_back():
    umpire = two_volleys()
    card = umpire.start("law", "fire", "ward", {"range": 5}, [0]).view.result
    assert told(card.instructions) == [("Union", "Ward: take off 1 stand; add 1 marker")]
    assert umpire.start("kemper", "fire", "carr", {"range": 5}).view.result == card
    assert umpire.give([9]).view.result.headline == "Kemper fires at Carr: no hits"
    umpire.call = None
    undone = umpire.send("undo").send("undo").view.result
    assert undone.headline == "Undone: Law fires at Ward: 1 hit"
    assert told(undone.instructions) == [("Union", "Ward: put back 1 stand; take off 1 marker")]
    assert umpire.send("redo").view.result.instructions == card.instructions


def test_a_result_that_needs_no_dice_keeps_the_instructions_before_it():
    umpire = two_volleys()
    shot = umpire.start("law", "fire", "ward", {"range": 5}, [0]).view.result
    moved = umpire.start("kemper", "formation", "march-column").view.result
    assert moved.headline.startswith("Kemper")
    assert moved.earlier == shot.instructions


def test_a_side_is_never_told_of_a_unit_that_its_log_does_not_name():
    game, player = foggy_game("regimental", on_map=False)
    session, cards = Session(game), set()
    for _ in range(120):
        player.step(game)
        for side in SIDES:
            view = session.view(GameSeat.onlooker(side))
            events = (event for each in (*view.log, *view.under_way) for event in each.events)
            named = {who.name for event in events for who in event.participants}
            words = view.result.words if view.result else ""
            assert [e.name for e in game.now.present() if e.name in words and e.name not in named] == []
            cards.add(words)
    assert len(cards) > 5


def test_a_version_1_game_has_a_card():
    game = open_file(Path(__file__).parents[1] / "storage/released/v1-mid-charge.acwgame").game
    pass_spent = next(each for each in reversed(game.history.journal) if each.label == "Alden: Pass")
    card = card_of(pass_spent.events, lambda _: "")
    assert card.headline == "Whitlock spends a pass (2 left), and Alden is in good order"
    assert card.notes == ("Whitlock rides 1.7 inches to Alden.",)
    assert Session(game).view(UMPIRE).result
