"""The ways into the chart editor, and where its result goes."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from acw_desk.editing.house_rules import with_house_rules
from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.gui.design.editor import Editor
from acw_desk.gui.dialogs import tell
from acw_desk.gui.house_rules.dialog import ChartsDialog
from acw_desk.gui.house_rules.draft import Draft
from acw_desk.model.base import BadInput
from acw_desk.model.house_rules import HouseRules
from acw_desk.storage.formats import to_json

if TYPE_CHECKING:
    from acw_desk.gui.window import Window


def edit_charts(window: "Window") -> None:
    """The scenario's in Design, and elsewhere the game's if there is one."""
    document, game = window.filing.document, window.game
    if game and window.workspace_name != "Design":
        if game.unfinished:
            tell(window, f"Finish or cancel '{game.doing}' before you change the charts.")
        else:
            ChartsDialog(window, Draft(game.now), "game", partial(_use_in_game, game)).open()
    elif document:
        open_editor(window, document.editor)


def open_editor(owner: QWidget, editor: Editor) -> None:
    draft = Draft(editor.now, with_house_rules(editor.scenario, None))
    ChartsDialog(owner.window(), draft, "scenario", partial(use_in_scenario, editor)).open()


def use_in_scenario(editor: Editor, house: HouseRules | None) -> None:
    """A set that changes nothing is no set."""
    after = with_house_rules(editor.scenario, house)
    if after.own_charts and not (after.own_charts.charts or after.own_charts.options):
        after = after.but(own_charts=None)
    if not editor.edit("Change the charts", lambda _: after):
        raise BadInput("The scenario cannot take these charts.")


def _use_in_game(game: Game, house: HouseRules) -> None:
    game.begin(ActionCall(name="change-charts"))
    try:
        game.answer(to_json(house))
    except BadInput:
        game.cancel()
        raise
