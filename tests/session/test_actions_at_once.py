"""Several actions under way at once."""

import shutil

import pytest

from acw_desk.engine.history.events import DiceRolled
from acw_desk.engine.open_action import OpenAction
from acw_desk.model.base import BadInput
from acw_desk.session.seats import UMPIRE, GameSeat
from acw_desk.session.session import Session
from acw_desk.storage.files import open_file
from acw_desk.storage.recovery import Recorder, recoverable
from acw_desk.storage.recovery_folders import games_folder
from tests.support.positions import blue, grey, mapped, position, reopened, to
from tests.support.released import GAMES, RELEASED
from tests.support.seats import Sitting, session_of

GREY = GameSeat.player("confederate")
NEAR = {"range": 5}


def two_players(stands=6):
    session = session_of(position(grey("law", stands), grey("benning", stands), blue("ward", 99), blue("carr", 99)))
    return session, Sitting(session, GREY), Sitting(session, GREY)


def test_the_journal_holds_them_in_the_order_that_they_finish():
    session, law, benning = two_players()
    law.start("law", "fire", "ward", NEAR)
    benning.start("benning", "fire", "carr", NEAR)
    assert law.questions == ["fire/law", "fire/benning"]
    benning.give([0])
    law.give([0])
    history = session.game.history
    assert [entry.command.unit for entry in history.journal] == ["benning", "law"]
    assert [history.state.units[each].losses for each in ("ward", "carr")] == [1, 1]
    assert not law.view.interruptions


def test_two_volleys_at_one_target_both_tell():
    _, law, benning = two_players()
    law.start("law", "fire", "ward", NEAR)
    benning.start("benning", "fire", "ward", NEAR, [0])
    assert law.give([0]).view.state.units["ward"].losses == 2


@pytest.mark.parametrize(("unit", "action"), [("law", "move"), ("ward", "move"), (None, "next-card")])
def test_what_touches_the_same_units_must_wait(unit, action):
    session, law, _ = two_players()
    before = law.start("law", "fire", "ward").view
    with pytest.raises(BadInput, match="Law: Fire"):
        Sitting(session, UMPIRE).start(unit, action)
    assert law.view is before


def test_the_apps_dice_do_not_depend_on_the_order():
    def thrown(order):
        _, *players = two_players(stands=60)
        for player, unit, target in zip(players, ("law", "benning"), ("ward", "carr"), strict=True):
            player.start(unit, "fire", target, NEAR)
        for each in order:
            players[each].send("roll")
        return {event.by.id: event.faces for event in players[0].events if isinstance(event, DiceRolled)}

    assert thrown((0, 1)) == thrown((1, 0))
    assert len(set(thrown((0, 1)).values())) == 2


def stale_shot():
    """Law has rolled to make out Ward in the woods, and then the umpire takes Ward away."""
    session, law, _ = two_players()
    law.start("law", "fire", "ward", NEAR | {"woods": True}, [7])
    assert law.questions == ["fire/law"]
    Sitting(session, UMPIRE).start(None, "remove-unit", "ward", "lost")
    return session, law


def test_one_made_stale_goes_back_and_gives_the_dice_that_it_drops():
    session, law = stale_shot()
    (message,) = law.view.interruptions
    assert (law.questions, "7" in message) == (["target/law"], True)
    assert not session.view(GameSeat.player("union")).interruptions
    assert reopened(session.game).interruptions == session.game.interruptions
    assert not law.give("carr").view.interruptions


def test_one_that_can_no_longer_be_done_says_so():
    session, law, _ = two_players()
    law.start("law", "fire", "ward")
    Sitting(session, UMPIRE).start(None, "remove-unit", "law", "lost")
    assert (law.view.under_way, len(law.view.interruptions)) == ((), 1)


def test_a_fault_in_running_one_again_costs_nothing_else(monkeypatch):
    session, law, benning = two_players()
    law.start("law", "fire", "ward", NEAR)
    benning.start("benning", "fire", "carr", NEAR)
    monkeypatch.setattr(OpenAction, "follow", lambda *_: 1 / 0)
    view = benning.give([0]).view
    assert (session.commands_done, view.under_way, len(view.interruptions)) == (1, (), 1)


def test_facts_that_the_map_filled_in_are_asked_again_when_they_have_changed():
    units = grey("law", at=(30, 12)), blue("ward", at=(30, 18), facing=180)
    session = session_of(mapped(*units))
    law = Sitting(session, GREY).start("law", "fire", "ward", {})
    Sitting(session, UMPIRE).start(None, "correct-unit", "ward", {"place": "30, 20"})
    assert (law.questions, len(law.view.interruptions)) == (["fire/law/ward"], 1)


def test_a_move_is_judged_against_the_one_that_finished_first():
    session = session_of(
        mapped(grey("law", 2, at=(20, 12)), grey("benning", 2, at=(26, 12)), blue("ward", at=(60, 45)))
    )
    law, benning = Sitting(session, GREY).start("law", "move"), Sitting(session, GREY).start("benning", "move")
    benning.give(to((23, 15)))
    now = law.give(to((23, 15))).session.game.now
    assert now.unit("benning").placement.at == (23, 15)
    assert now.outline(now.unit("law")).intersection(now.outline(now.unit("benning"))).area < 1e-6


@pytest.mark.parametrize("how", ["saved", "crashed"])
def test_all_of_them_come_back(how):
    session, law, benning = two_players()
    recorder = Recorder(session.game)
    session.watchers.append(recorder.record)
    law.start("law", "fire", "ward", NEAR)
    benning.start("benning", "fire", "carr")
    recorder.leave()
    again = Sitting(Session(reopened(session.game).game if how == "saved" else recoverable()[0].recover()), GREY)
    assert again.view == law.view
    assert again.give([0], call=law.call).give(NEAR, [0], call=benning.call).view.state.units["carr"].losses == 1


def test_a_version_1_recovery_folder_opens_with_its_unfinished_command_and_its_fog():
    shutil.copytree(RELEASED / "v1-recovery", games_folder() / "left-behind")
    game = recoverable()[0].recover()
    (unfinished,) = game.unfinished
    assert (game.notice, len(game.history.journal), len(unfinished.answers)) == ("", 4, 4)
    assert (unfinished.command.name, game.question.key) == ("fight/law", "melee/ward/facts")
    union, confederate = (Sitting(Session(game), GameSeat.player(side)) for side in ("union", "confederate"))
    assert "benning" not in union.json.lower()
    assert ("benning",) in [event.unit_ids for event in confederate.events]


def test_a_version_1_file_keeps_its_hidden_unit_from_the_enemy():
    game = open_file(GAMES["everything"]).game
    side = game.now.unit("hidden").side
    units = {each: Session(game).view(GameSeat.player(each)).state.units for each in ("union", "confederate")}
    assert [each for each in units if "hidden" in units[each]] == [side]
