import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from acw_desk.gui.common.matching import closeness
from acw_desk.session.seats import UMPIRE, GameSeat
from tests.support.seats import Sitting


def aim(user, firer="law", target="ward"):
    user.enter(firer)
    user.press("F")
    user.enter(target)


def test_the_facts_of_a_shot_are_remembered_for_that_pair(umpire):
    aim(umpire)
    umpire.type("7.5ce")
    umpire.enter("", "9", "law")
    umpire.press("F", "Y")
    umpire.enter("ward")
    assert umpire.find("Range", QLineEdit).text() == "7.5"
    assert umpire.find("Cover", QAbstractButton).accessibleDescription() == "cover"
    assert umpire.find("Enfilade", QAbstractButton).accessibleDescription() == "on"
    umpire.press("Esc")
    aim(umpire, "rob")
    assert umpire.find("Range", QLineEdit).text() == ""


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Type 1 die"), ("34", "Too many dice"), (".", "'.' is not a face"), ("12,", "cannot show 12")],
)
def test_a_bad_die_is_explained_and_changes_nothing(umpire, typed, cause):
    aim(umpire)
    umpire.enter("8")
    before = umpire.game.unfinished
    umpire.enter(typed)
    assert cause in umpire.sees()
    assert umpire.game.unfinished == before


def test_the_result_shows_with_its_working_before_the_dice_are_accepted(umpire):
    aim(umpire)
    umpire.enter("8c")
    umpire.type("4")
    assert "6 stands: rolled 4 + 1 = 5, morale hit" in umpire.sees()
    assert "+1‡ target in cover" in umpire.sees()
    assert not umpire.unit("ward").markers


def test_the_apps_dice_are_the_same_after_undoing(umpire):
    rolled = set()
    for _ in range(4):
        aim(umpire)
        umpire.enter("8")
        umpire.press("R")
        rolled.add(str(umpire.game.history.journal[-1].answers[-1].value))
        umpire.press("Ctrl+Z")
    assert len(rolled) == 1
    assert umpire.log.count("Undone: Law: Fire") == 4


def test_an_illegal_shot_is_explained_and_can_be_forced(umpire):
    aim(umpire)
    umpire.enter("13")
    assert "A rifle reaches 12 inches, and the range is 13." in umpire.sees()
    umpire.press("Enter")
    assert umpire.question == "Law fires at Ward"
    umpire.enter("13")
    umpire.press("Y")
    umpire.enter("0")
    assert "Forced by the umpire: A rifle reaches 12 inches" in umpire.log
    assert umpire.unit("ward").strength == 6


def test_undo_and_redo_step_through_an_action_and_then_through_the_game(umpire):
    before = umpire.game.now.state
    aim(umpire)
    umpire.enter("8")
    umpire.press("Ctrl+Z")
    assert umpire.question == "Law fires at Ward"
    umpire.press("Ctrl+Y")
    umpire.enter("1")
    after = umpire.game.now.state
    umpire.press("Ctrl+Z")
    assert umpire.game.now.state == before
    umpire.press("Ctrl+Y")
    assert umpire.game.now.state == after


def test_the_docks_show_markers_losses_and_passes(umpire):
    aim(umpire)
    umpire.enter("8", "1")
    assert umpire.rows("Morale markers") == ["Ward: 6 of 7 stands, veteran, reinforced line, 1 morale marker"]
    umpire.press("Space")
    umpire.enter("iii")
    umpire.click("Pass")
    umpire.click_row("Choices", "Sickles")
    assert umpire.rows("Morale markers") == []
    assert "Sickles: aggressive, 2 of 3 passes left" in umpire.rows("Forces")


def test_the_mouse_picks_firer_and_target_from_the_map_or_a_dock(umpire):
    umpire.click_map(umpire.on("benning"))
    umpire.click("Fire")
    umpire.click_row("Forces", "Graham")
    assert umpire.question == "Benning fires at Graham"


def test_the_umpires_menu_works_from_the_keyboard(umpire):
    umpire.press("Alt+U", "U")
    umpire.enter("semmes", "2")
    assert (umpire.unit("semmes").strength, umpire.unit("semmes").losses) == (2, 2)
    assert "Stands: 4 → 2" in umpire.log


def test_every_power_in_the_umpires_menu_has_its_own_letter_and_opens(umpire):
    umpire.enter("law")
    umpire.press("C")
    umpire.enter("ward", "")
    powers = [action for action in umpire.game.actions() if action.role == "umpire"]
    assert len({power.key for power in powers}) == len(powers) > 15
    for power in powers:
        entries = len(umpire.game.history.journal)
        umpire.press("Alt+U", power.key)
        assert power.label in (umpire.game.doing, *(entry.label for entry in umpire.game.history.journal[entries:]))
        umpire.press("Esc" if umpire.game.unfinished else "Ctrl+Z")


def test_terrain_is_added_by_clicking_the_map(umpire):
    umpire.menu("Umpire", "Change the terrain")
    umpire.enter("add", "works")
    umpire.click_map((10, 20))
    umpire.click_map((10, 30))
    umpire.press("Enter")
    umpire.hover((10, 25))
    assert "works" in umpire.find("Under the pointer").text()


@pytest.mark.pitfall("awkward names")
def test_a_players_name_stays_plain_text(umpire):
    umpire.menu("Umpire", "Name the players")
    umpire.press("Tab")
    umpire.enter("<b>Бой</b> & Co", "law")
    assert "Confederate · <b>Бой</b> & Co" in umpire.sees()
    assert "<b>Бой</b> & Co" in umpire.log


def test_a_game_is_ended_early_extended_and_restarted(umpire):
    aim(umpire)
    umpire.enter("8", "9")
    umpire.menu("Umpire", "End the game")
    umpire.press("Space", "Enter")
    assert umpire.question == "Draw"
    assert "the battle report" in umpire.sees()
    umpire.menu("Umpire", "Extend")
    assert (umpire.game.now.state.turn, umpire.game.now.state.outcome) == (2, None)
    umpire.menu("Game", "Restart")
    umpire.click("Don't save")
    assert umpire.game.now.state.turn == 0
    assert umpire.game.now.state.settings.real_cards
    assert "Law fires" not in umpire.log


def test_a_name_is_found_by_its_start_a_later_word_or_without_accents():
    assert closeness("wa", "Ward") < closeness("tro", "de Trobriand") < closeness("bri", "de Trobriand")
    assert closeness("gta", "G. T. Anderson") == closeness("mul", "Müller") == closeness("wa", "Ward")
    assert closeness("x", "Ward") is None


def test_space_takes_the_next_step_with_a_unit_picked(launch):
    user = launch("first-battle")
    user.press("Ctrl+2")
    user.click("Start the game")
    user.click_map(user.on("calloway"))
    assert user.question == "Calloway"
    user.press("Space")
    assert user.question == "Union set-up"


def test_guns_that_have_just_limbered_say_so_once(newcomer):
    newcomer.enter("gaines")
    newcomer.press("O")
    assert next(row for row in newcomer.rows("Forces") if row.startswith("Gaines")).count("limbered") == 1


def test_a_click_on_the_prompt_leaves_the_keyboard_in_the_box(umpire):
    QTest.mouseClick(umpire.window.workspace.action.page, Qt.MouseButton.LeftButton, pos=QPoint(20, 8))
    umpire.enter("law")
    assert umpire.window.workspace.picked_unit == "law"


def test_another_seats_action_leaves_the_typing_alone_and_is_shown_next(umpire):
    aim(umpire)
    umpire.type("7")
    other = Sitting(umpire.window.workspace.desk.session, GameSeat.player("confederate"))
    other.start("robertson", "fire")
    umpire.settle()
    assert umpire.find("Range", QLineEdit).text() == "7"
    assert "1 other action is under way" in umpire.sees()
    umpire.enter("", "9")
    assert umpire.game.history.journal[-1].command.unit == "law"
    umpire.enter("ward", "8", "9")
    assert umpire.game.history.journal[-1].command.unit == "robertson"


def test_an_action_that_another_has_made_stale_says_so(umpire):
    aim(umpire)
    Sitting(umpire.window.workspace.desk.session, UMPIRE).start(None, "remove-unit", "ward", "lost")
    umpire.settle()
    assert umpire.game.interruptions[0].text in umpire.sees()
    assert "Graham" in umpire.rows("Choices")


def test_the_forces_dock_is_redrawn_only_when_its_part_of_the_view_changes(umpire, monkeypatch):
    drawn = []
    monkeypatch.setattr(umpire.find("Forces"), "show_rows", lambda *rows: drawn.append(rows))
    aim(umpire)
    assert not drawn
    umpire.enter("8", "0")
    assert drawn


def test_a_name_that_nothing_has_is_refused_once(launch):
    user = launch("shiloh")
    user.press("Ctrl+2")
    user.click("Start the game")
    user.press("Alt+1")
    user.type("Zzyzx")
    assert user.sees().count("Nothing here is called") == 1
