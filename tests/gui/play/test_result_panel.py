"""The result card in the real window."""

from PySide6.QtTest import QTest

from acw_desk.gui.play.result_painter import layout_of
from acw_desk.model.base import SIDES
from acw_desk.session.result_card import Instruction, ResultCard
from acw_desk.session.seats import UMPIRE
from acw_desk.session.session import Session
from acw_desk.storage.files import save_game
from tests.gui.play.test_keys import LAW, keys_in, three_shots
from tests.gui.play.test_players_screen import Viewer
from tests.recorded.games import new_game
from tests.support.fog import PLAYERS
from tests.support.user import LEFT


def test_a_result_outlasts_the_card_and_the_map_keeps_still(umpire):
    before = umpire.window.view.geometry()
    keys_in(umpire, f"{LAW}18/0/")
    shot = ["Law fires at Ward: 1 hit", "Union · Ward: take off 1 stand; add 1 marker"]
    assert umpire.result[:2] == shot
    umpire.press("Space")
    umpire.enter("mclaws")
    assert umpire.game.now.state.deck.up == "mclaws"
    assert umpire.result[:2] == shot
    assert umpire.window.view.geometry() == before
    assert not umpire.find("Result").geometry().intersects(before)


def test_an_amendment_and_its_undoing_list_what_to_put_right(umpire):
    three_shots(umpire)
    umpire.press("F3")
    keys_in(umpire, "339/")
    assert umpire.result == [
        "Amended: Law: Fire",
        "Union · Ward: put back 1 stand (now 7); take off 1 morale marker",
        "Now: Law fires at Ward: no hits.",
    ]
    umpire.press("Ctrl+Z")
    assert umpire.result == ["Undone: Amended: Law: Fire", "Union · Ward: take off 1 stand; add 1 morale marker"]


def test_the_players_screen_has_the_number_needed_and_then_the_same_card(umpire):
    viewer = Viewer(umpire)
    umpire.settle()
    keys_in(umpire, f"{LAW}18/")
    (action,) = umpire.window.files.document.played.session.view(UMPIRE).under_way
    assert action.needed
    assert action.needed in viewer.reads
    keys_in(umpire, "0/")
    assert "\n".join(umpire.result) in viewer.reads


def test_a_long_result_hangs_over_the_map_until_it_is_clicked(launch, tmp_path):
    game = new_game("shiloh", on_map=False)
    session, player = Session(game), PLAYERS["regimental"](1, 0.0, 0.9)
    while game.question or not (card := session.view(UMPIRE).result) or len(card.instructions) < 8:
        player.step(game)
    save_game(game, tmp_path / "long.acwgame")
    user = launch(tmp_path / "long.acwgame")
    panel, view = user.find("Result"), user.window.view
    assert panel.geometry().intersects(view.geometry())
    QTest.mouseClick(panel, LEFT)
    assert not panel.geometry().intersects(view.geometry())


def test_every_line_of_a_huge_result_has_a_place(qapp):
    lines = (Instruction(e, e, (f"{n}th Pennsylvania",), f"cross off {n} points") for e in SIDES for n in range(25))
    layout = layout_of(ResultCard("Losses", None, tuple(lines)), 640, 150, 30)
    assert len(layout.places) == 50
    assert layout.height <= 150
