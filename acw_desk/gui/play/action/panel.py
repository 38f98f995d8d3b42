"""The Action dock's frame: the last result, who must act, the question, and its page."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from acw_desk.engine.game import Game
from acw_desk.engine.history.log import lines_of, lines_of_entry
from acw_desk.engine.lessons import lesson_for
from acw_desk.engine.procedures.plots import Plan, Plot
from acw_desk.engine.procedures.questions import Choice, Form, Objection, Question, Roll, YesNo
from acw_desk.engine.state.game_state import Party
from acw_desk.gui.canvas.tool import Pointer
from acw_desk.gui.common.widgets import column, label, show_text
from acw_desk.gui.play.action.answers import ChoicePage, ObjectionPage, YesNoPage
from acw_desk.gui.play.action.dice import DicePage, Habits
from acw_desk.gui.play.action.form import FormPage
from acw_desk.gui.play.action.menus import TurnPage, UnitPage
from acw_desk.gui.play.action.page import ActionPage
from acw_desk.gui.play.action.plot import PlotPage
from acw_desk.gui.play.draft import MoveDraft
from acw_desk.model.base import Point, enemy_of

_MOST_RESULTS = 3


class ActionPanel(QWidget):
    selection_changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.selected: str | None = None
        self._last: str | None = None
        self._result, self._who, self._prompt = label(role="result"), label(role="small"), label(role="heading")
        self._prompt.setAccessibleName("Question")
        self._lesson = label(role="lesson")
        self.draft: MoveDraft | None = None
        self._habits = Habits()
        self._aim: Point | None = None
        self.page = ActionPage()
        self._layout = column(self, 8, 3)
        for part in (self._lesson, self._result, self._who, self._prompt):
            self._layout.addWidget(part)
        self._layout.addWidget(self.page, 1)
        self.setMinimumWidth(330)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def select(self, unit: str | None) -> None:
        self.selected = unit
        self._show()
        self.selection_changed.emit()

    def aim_later(self, pointer: Pointer) -> None:
        """A counter has been dragged, but its move must be rolled for before it can be sketched."""
        self._aim = pointer.at

    def refresh(self) -> None:
        """The game has changed."""
        unfinished, journal = self._game.unfinished, self._game.history.journal
        command = unfinished.command if unfinished else journal[-1].command if journal else None
        self._last = command.unit if command else None
        self.selected = self._last if unfinished else None
        self.draft, self._aim = (self.draft, self._aim) if unfinished else (None, None)
        self._show()

    def _show(self) -> None:
        game, now = self._game, self._game.now
        party: Party | None = None
        if question := game.question:
            party, page = (
                question.by,
                self._plot_page(question) if isinstance(question, Plot) else _page_for(game, question, self._habits),
            )
            prompt = "That is against the rules" if isinstance(question, Objection) else question.prompt
        elif unit := now.state.units.get(self.selected or ""):
            party, prompt, page = unit, unit.name, UnitPage(game, unit, self.select)
        else:
            prompt, page = game.rules.guidance(now).heading, TurnPage(game, self.select, self._last)
        who = [party.side.title(), now.player_of(party)] if party else []
        if party and question and question.secret:
            who.append(f"secret: the {enemy_of(party.side).title()} side looks away")
        show_text(self._lesson, lesson_for(game))
        show_text(self._result, self._last_result())
        show_text(self._who, " · ".join(filter(None, [*who, game.doing])))
        self._prompt.setText(prompt)
        old, self.page = self.page, page
        self._layout.replaceWidget(old, page)
        page.show()
        page.take_focus()
        old.hide()
        old.deleteLater()

    def _plot_page(self, plot: Plot[Plan]) -> PlotPage:
        """Going back from an objection finds the move as it was sketched."""
        before = self.draft
        again = before is not None and before.plot.key == plot.key and before.plot.start == plot.start
        self.draft = MoveDraft(self._game.now, plot, before.sketch if before and again else None)
        if self._aim:
            self.draft.send_to(self._aim)
            self._aim = None
        return PlotPage(self._game, self.draft)

    def _last_result(self) -> str:
        game, journal = self._game, self._game.history.journal
        lines = lines_of(game.events_so_far) if game.unfinished or not journal else lines_of_entry(journal[-1])
        # The heading already says which turn and card it is.
        results = [line.text for line in lines if line.topic not in (None, "turn", "card")]
        return "\n".join(results[-_MOST_RESULTS:])


def _page_for(game: Game, question: Question[Any], habits: Habits) -> ActionPage:
    match question:
        case Roll():
            return DicePage(game, question, habits)
        case Choice():
            return ChoicePage(game, question)
        case Form():
            return FormPage(game, question)
        case YesNo():
            return YesNoPage(game)
        case Objection():
            return ObjectionPage(game, question.prompt)
    raise TypeError(f"No page answers a {type(question).__name__}")
