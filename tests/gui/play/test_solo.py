import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtWidgets import QComboBox, QLabel

from acw_desk.engine.fog.views import view_of
from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.procedures.questions import Roll
from acw_desk.engine.state.game_state import Settings
from acw_desk.ground.terrain import ground_of
from acw_desk.gui.shell.command_search import commands_in
from acw_desk.model.features import Feature
from acw_desk.opponent.computer import Computer
from acw_desk.opponent.match import Match
from acw_desk.session.session import Session
from acw_desk.storage.files import locate, open_file, save_game
from tests.support.battles import opening
from tests.support.small_battles import begun, small_battle

DEEDS = "The computer's actions"
THEIRS = {"confederate": ()}


@pytest.fixture
def sit_down(launch, tmp_path, qtbot):
    """Opens a game at the start of a phase of its first turn."""

    def sit(scenario=None, phase=None, **settings):
        game = begun(scenario or small_battle(), phase, **settings)
        save_game(game, path := tmp_path / "solo.acwgame")
        user = launch(path)
        solo = user.window.workspace.solo
        solo.strip.findChild(QComboBox).setCurrentText("At once")
        user.wait = lambda: (
            qtbot.waitUntil(lambda: not (solo.pilot.busy or solo.adviser.busy), timeout=60_000),
            user.settle(),
        )
        return user

    return sit


def test_a_side_is_handed_over_saved_and_taken_back(sit_down, tmp_path):
    user = sit_down(on_map=False)
    user.menu("Game", "Hand over")
    user.click("The whole Confederate side")
    user.click("Switch to the map, and play on")
    user.wait()
    assert user.question.startswith("Union")
    assert "Over to you" in user.sees()
    assert any(row.startswith("Boykin ") and " — " in row for row in user.rows(DEEDS))
    user.press("Ctrl+S")
    assert open_file(tmp_path / "solo.acwgame").now.state.settings.computer == THEIRS
    user.click("Hand over…")
    user.click("The whole Confederate side")
    user.click("Ashcraft's Division")
    user.click("Play on")
    assert user.game.now.state.settings.computer == {"confederate": ("ashcraft",)}
    user.click("Hand over…")
    user.click("Ashcraft's Division")
    user.click("Play on")
    assert user.game.now.state.settings.computer == {}
    assert "Over to you" not in user.sees()


def test_it_plays_a_step_at_a_time_and_undo_pauses_it(sit_down):
    user = sit_down(small_battle(apart=24), computer=THEIRS)
    user.wait()
    start = user.game.now.state
    user.press("Space", "Enter")
    user.drag(user.on("boykin"), (21, 19), (21, 20))
    assert (user.game.now.state, user.game.unfinished) == (start, ())
    user.press("S")
    user.wait()
    assert len(user.rows(DEEDS)) == 1
    assert list(user.window.view.map.glows) == [user.game.history.journal[-1].command.unit]
    user.press("P")
    user.wait()
    assert user.question.startswith("Union")
    done = len(user.game.history.done)
    user.press("Ctrl+Z")
    user.wait()
    assert len(user.game.history.done) == done - 1
    assert "The computer is paused" in user.sees()


def test_a_decision_is_dropped_if_the_game_changes_while_it_is_made(sit_down, monkeypatch):
    decided, release, decide = threading.Event(), threading.Event(), Match.next_input

    def slowly(match):
        found = decide(match)
        decided.set()
        release.wait(60)
        return found

    monkeypatch.setattr(Match, "next_input", slowly)
    user = sit_down(computer=THEIRS)
    user.press("P")
    assert decided.wait(60)
    user.menu("Umpire", "Roll free dice")
    release.set()
    user.wait()
    assert "could not go on" not in user.sees()
    assert user.game.unfinished[0].command.name == "free-dice"


def test_an_error_pauses_the_computer_and_leaves_the_game_playable(sit_down, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Computer, "next_order", lambda *_: 1 / 0)
        user = sit_down(computer=THEIRS)
        user.wait()
    assert "The computer could not go on. ZeroDivisionError" in user.sees()
    assert "Boykin" in user.rows("Choices")
    user.click("Try again")
    user.wait()
    assert user.question.startswith("Union")


def test_plotted_moves_and_hidden_units_stay_secret(sit_down):
    scenario = small_battle("shiloh", apart=24)
    ring = [[26, 8], [44, 8], [44, 24], [26, 24], [26, 8]]
    woods = Feature.model_validate({"id": "w", "kind": "woods", "geometry": {"type": "Polygon", "coordinates": [ring]}})
    seen, hidden, *own = scenario.forces.units
    user = sit_down(scenario.but(features=(woods,)), "movement", computer=THEIRS, hidden_units=True)
    user.click("Resume")
    user.wait()
    assert user.unit(seen.id).notes.get("order")
    assert set(user.window.view.map.counters) == {seen.id, *(each.id for each in own)}
    assert not user.window.view.tool.shading.shades
    assert user.rows(DEEDS) == ["The computer acts out of your sight."]
    assert [row for row in user.rows("Choices") if row in (seen.name, hidden.name)] == []
    words = user.log + " ".join(each.text() for each in user.window.workspace.findChildren(QLabel))
    assert not any(unit.name in words for unit in (seen, hidden))
    assert hidden.name in user.game.to_undo
    assert user.window.workspace.steps[0] == "an action"


def test_a_suggestion_is_shown_and_then_made_with_the_persons_dice(sit_down):
    user = sit_down(small_battle(apart=24))
    start = user.game.now.state
    user.click_map(user.on("boykin"))
    user.press("F4")
    user.wait()
    assert "Suggestion: Boykin: Move (as far as the dice allow) — to " in user.sees()
    assert user.window.workspace.solo.adviser.advice.ghosts
    assert (user.game.now.state, user.game.unfinished) == (start, ())
    user.click("Do it")
    user.wait()
    assert isinstance(user.game.question, Roll)
    user.enter("3")
    user.wait()
    assert not user.game.unfinished
    assert user.unit("boykin").placement.at[1] > start.units["boykin"].placement.at[1]
    assert "Suggestion" not in user.sees()


def test_a_move_that_the_person_has_begun_gets_a_suggested_end(sit_down):
    user = sit_down(small_battle(apart=24))
    user.click_map(user.on("boykin"))
    user.press("M")
    user.enter("3")
    user.press("F4")
    user.wait()
    user.click("Do it")
    assert not user.game.unfinished
    assert user.unit("boykin").placement.at[1] > 18


def test_there_is_nothing_to_pause_once_the_game_is_over(sit_down):
    user = sit_down(computer={"union": ()})
    user.wait()
    user.menu("Umpire", "End the game")
    while user.game.question:
        user.press("Enter")
    assert "The game is over" in user.sees()
    assert not user.find("Resume").isEnabled()
    assert not user.find("One step").isEnabled()


@pytest.mark.parametrize("seed", "abcdef")
def test_the_computer_thinks_about_the_card_that_was_really_turned(seed):
    opened = open_file(locate("gettysburg-day2"))
    game = Game.new(opened.rules, opened.scenario, Settings(options=("O6",)), seed)
    while not game.now.state.deck.up:
        game.roll() if game.question else game.begin(
            ActionCall(name=next(a.name for a in game.actions() if a.role == "next"))
        )
    session = Session(game)
    (replica := session.replica()).follow(session.snapshot())
    copy = replica.game
    assert game.unfinished[0].command.name == "shuffle"
    assert (copy.now.state.deck.up, copy.question.key) == (game.now.state.deck.up, game.question.key)


def test_a_rehearsal_foretells_no_dice():
    game = opening()
    copies = [Session(game).replica().game for _ in range(12)]
    for copy in copies:
        copy.begin(ActionCall(name="free-dice"))
        while not isinstance(copy.question, Roll):
            copy.answer({})
        copy.roll()
    assert len({str(copy.history.journal[-1].answers[-1].value) for copy in copies}) > 1


def test_it_waits_behind_a_dialog(sit_down, qtbot):
    user = sit_down(small_battle(apart=24), computer={"union": (), "confederate": ()})
    user.wait()
    start = user.game.now.state
    user.press("Ctrl+J")
    user.window.workspace.solo.pilot.resume()
    qtbot.wait(300)
    assert user.game.now.state is start
    user.press("Esc")
    user.wait()
    assert user.game.now.state.outcome


def test_an_undone_action_leaves_the_computers_list(sit_down):
    user = sit_down(small_battle(apart=24), computer=THEIRS)
    for key, listed in (("S", 1), ("Ctrl+Z", 0), ("S", 1)):
        user.wait()
        user.press(key)
        user.wait()
        assert len(user.rows(DEEDS)) == listed


def test_the_computers_actions_and_absent_units_are_not_offered(sit_down):
    user = sit_down(open_file(locate("gettysburg-day2")).scenario, computer=THEIRS, hidden_units=True)
    user.wait()
    offered = " ".join(action.text() for path, action in commands_in(user.window.menuBar().actions()) if "Do" in path)
    assert "Longstreet" in " ".join(each.label for each in user.game.actions())
    assert "Shuffle" in offered
    assert "Longstreet" not in offered
    assert "Longstreet" not in " ".join(each.label for each in user.window.workspace.desk.actions())
    late = next(
        each for each in user.game.now.state.units.values() if each.status == "waiting" and each.side == "union"
    )
    user.click_row("Forces", late.name)
    user.press("F4")
    assert f"{late.name} is not on the map" in user.sees()


@pytest.mark.parametrize("computer", ["union", "confederate"])
def test_only_his_own_player_moves_a_corps_commander_to_another_card(sit_down, computer):
    user = sit_down(open_file(locate("gettysburg-day2")).scenario, computer={computer: ()})
    user.wait()
    assert ("Move Longstreet off" in user.sees()) == (computer == "union")


@pytest.mark.parametrize(("key", "doing"), [("F", "Fire"), ("C", "Charge")])
def test_the_person_picks_a_target_under_on_to_richmond(sit_down, qtbot, key, doing):
    user = sit_down(small_battle("first-battle"), computer={"union": ()}, real_cards=True)
    user.wait()
    user.press("Space")
    user.wait()
    user.enter("pem")
    user.wait()
    user.enter("calloway")
    user.press(key)
    assert user.game.doing == f"Calloway: {doing}"
    assert "Alden" in user.rows("Choices")
    first = user.find("Choices").item(0)
    qtbot.waitUntil(lambda: "%" in first.toolTip())


def shapes_of(ground):
    return {id(each.shape) for each in ground.placed} | set(map(id, (ground.screens, *ground.heights.values())))


@pytest.mark.parametrize("changed", [False, True])
def test_no_shape_is_shared_with_a_thread_that_thinks(changed):
    game = opening(hidden_units=True)
    if changed:
        wood = next(each for each in game.now.scenario.features if each.kind == "woods")
        game.history.state = game.history.state.but(terrain={"new": wood.but(id="new")})
    copies = [Session(game).replica().game for _ in range(2)]
    grounds = [game.now.ground, copies[0].now.ground, view_of(copies[1].now, "union").ground]
    with ThreadPoolExecutor(1) as pool:
        grounds.append(pool.submit(ground_of, game.now.scenario).result())
    shapes = list(map(shapes_of, grounds))
    assert len(set().union(*shapes)) == sum(map(len, shapes)) > 0
    assert len(grounds[0].placed) == len(grounds[1].placed) == len(grounds[3].placed) + changed


def test_one_undo_goes_back_past_the_computers_secret_orders(sit_down):
    user = sit_down(small_battle("shiloh", apart=24), "formations", computer=THEIRS)
    user.wait()
    user.click("Resume")
    user.wait()
    before = user.game.now.state
    user.press("Space")
    user.wait()
    after = user.game.now.state
    assert sum(bool(each.notes.get("order")) for each in user.game.now.present("confederate")) == 2
    assert user.window.workspace.steps[0] == "an action"
    user.press("Ctrl+Z")
    assert user.game.now.state == before
    user.menu("Edit", "Redo")
    assert user.game.now.state == after
