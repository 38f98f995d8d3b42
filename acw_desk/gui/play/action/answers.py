"""The pages that answer a choice, a yes or no, and an objection."""

from functools import partial

from PySide6.QtCore import QTimer

from acw_desk.engine.game import Game
from acw_desk.engine.odds import odds_on
from acw_desk.engine.procedures.questions import Choice
from acw_desk.gui.common.key_widgets import KeyButton
from acw_desk.gui.common.widgets import label
from acw_desk.gui.play.action.page import ActionPage
from acw_desk.gui.play.action.picker import Picker


class QuestionPage(ActionPage):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game

    def cancel_button(self) -> KeyButton:
        return self.button("Esc", "Cancel", self.game.cancel)


class ChoicePage(QuestionPage):
    def __init__(self, game: Game, choice: Choice) -> None:
        super().__init__(game)
        self._choice = choice
        self._picker = Picker(self, "Type a few letters, or a number", choice.options, game.answer, numbered=True)
        self._unweighed = [each for each in choice.options if each.unit and not each.objection]
        # One at a time, so that a long list of targets never holds up the typing.
        self._weighing = QTimer(self, interval=0)
        self._weighing.timeout.connect(self._weigh_next)
        self._weighing.start()
        self.body.addWidget(self._picker, 1)
        self.finish(self.primary("Enter", "Choose", self._picker.pick_current), self.cancel_button())

    def _weigh_next(self) -> None:
        if not self._unweighed or self.game.question is not self._choice:
            self._weighing.stop()
        elif odds := odds_on(self.game, option := self._unweighed.pop(0)):
            self._picker.add_odds(option.value, odds)

    def take_focus(self) -> None:
        self._picker.entry.setFocus()

    def pick_unit(self, unit: str) -> bool:
        option = next((each for each in self._choice.options if each.unit == unit), None)
        if option:
            self.attempt(partial(self.game.answer, option.value))
        return option is not None


class YesNoPage(QuestionPage):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.body.addWidget(self.button("Y", "Yes", partial(game.answer, True)))
        self.body.addWidget(self.button("N", "No", partial(game.answer, False)))
        self.body.addStretch()
        self.finish(self.cancel_button())


class ObjectionPage(QuestionPage):
    """Enter goes back, so that a rule is never broken by habit."""

    def __init__(self, game: Game, reason: str) -> None:
        super().__init__(game)
        self.body.addWidget(label(reason, "reminder"))
        self.body.addWidget(self.button("Y", "Force it, and say so in the log", partial(game.answer, True)))
        self.body.addStretch()
        self.finish(self.primary("Enter", "Go back", game.undo), self.cancel_button())
