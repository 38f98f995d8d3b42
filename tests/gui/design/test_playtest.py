import multiprocessing

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDoubleSpinBox, QTreeWidget

from acw_desk.gui.play.replay.window import ReplayWindow
from acw_desk.render.heat import density
from acw_desk.storage.files import save_scenario
from tests.support.small_battles import small_battle

PATIENCE = 120_000


@pytest.fixture
def designer(launch, tmp_path):
    save_scenario(small_battle(), path := tmp_path / "small.acw")
    user = launch(path)
    user.click("Playtest the balance…")
    return user


def rows(user, name):
    table = user.find(name, QTreeWidget)
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[item.text(place) for place in range(table.columnCount())] for item in items]


def test_a_run_is_compared_with_the_one_before_an_edit_and_a_game_is_replayed(designer, qtbot):
    def play():
        designer.click("Play the games")
        qtbot.waitUntil(designer.find("Play the games").isEnabled, timeout=PATIENCE)

    player = designer.at(designer.find("Number of games").window())
    player.fill("Number of games", "1")
    player.press("Alt+P")
    qtbot.waitUntil(lambda: bool(rows(designer, "Summary")), timeout=PATIENCE)
    qtbot.waitUntil(designer.find("Play the games").isEnabled, timeout=PATIENCE)
    assert ["Turns", "1, from 1 to 1"] in rows(designer, "Summary")
    assert "not a forecast" in designer.sees()
    designer.editor.edit("Lengthen", lambda scenario: scenario.but(schedule=scenario.schedule.but(turns=2)))
    assert "has been edited" in designer.sees()
    play()
    assert ["Turns", "2, from 2 to 2", "1, from 1 to 1", "within the margin"] in rows(designer, "Summary")
    designer.tab("Games")
    listed = rows(designer, "Games")[designer.find("Games", QTreeWidget).currentIndex().row()]
    designer.click("Open in the replay")
    qtbot.waitUntil(lambda: isinstance(designer.front, ReplayWindow), timeout=PATIENCE)
    game = designer.front.timeline.game
    assert listed[1:4] == ["Before the edit", game.context.seed, game.now.state.outcome.verdict]
    assert game.now.state.turn == 1


def test_cancelling_ends_the_workers(designer, qtbot):
    designer.click("Play the games")
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=PATIENCE)
    designer.click("Cancel")
    assert designer.find("Play the games").isEnabled()
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)
    designer.tab("Games")
    assert len(rows(designer, "Games")) < 100


def test_heat_lies_where_the_blows_fell_with_north_at_the_top():
    heat = density({(10, 40): 3, (60, 5): 1}, small_battle().table)
    row, column = np.unravel_index(heat.argmax(), heat.shape)
    assert (72 * column / heat.shape[1], 48 - 48 * row / heat.shape[0]) == pytest.approx((10.5, 40.5), abs=0.6)


def test_enter_in_a_table_keeps_the_games(designer, qtbot):
    designer.find("Number of games", QDoubleSpinBox).setValue(1)
    designer.click("Play the games")
    qtbot.waitUntil(designer.find("Play the games").isEnabled, timeout=PATIENCE)
    figures = rows(designer, "Summary")
    (table := designer.find("Summary", QTreeWidget)).setFocus()
    QTest.keyClick(table, Qt.Key.Key_Return)
    assert designer.find("Play the games").isEnabled()
    assert rows(designer, "Summary") == figures != []
