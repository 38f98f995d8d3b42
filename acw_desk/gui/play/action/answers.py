"""The pages that answer a choice, a yes or no, an objection and a roll."""

from functools import partial

from PySide6.QtGui import QKeyEvent

from acw_desk.engine.charts import MARKS
from acw_desk.engine.dice import parse_faces
from acw_desk.engine.game import Game
from acw_desk.engine.questions import Choice, Roll
from acw_desk.gui.play.action.page import Page
from acw_desk.gui.play.action.picker import Picker
from acw_desk.gui.widgets import Entry, KeyButton, key_name, label
from acw_desk.model.base import BadInput, counted


class QuestionPage(Page):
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
        self.body.addWidget(self._picker, 1)
        self.finish(self.primary("Enter", "Choose", self._picker.pick_current), self.cancel_button())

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


class DicePage(QuestionPage):
    """The result shows as the dice are typed."""

    def __init__(self, game: Game, roll: Roll) -> None:
        super().__init__(game)
        self._pool = pool = roll.pool
        self._entry = Entry("Dice", self._first)
        self._entry.setProperty("role", "dice")
        self._entry.setPlaceholderText(f"Type {pool}")
        self._preview = label(role="strong")
        self.body.addWidget(self._entry)
        part = self.scrolling()
        part.addWidget(self._preview)
        rows = dict.fromkeys(throw.row for throw in pool.throws if throw.row)
        working = "\n".join([*roll.working, *rows])
        part.addWidget(label(working, "muted"))
        part.addStretch()
        legend = (f"{mark} {source} figure" for source, mark in MARKS.items() if mark and mark in working)
        part.addWidget(label("    ".join(legend), "small"))
        self._entry.textChanged.connect(lambda: self.attempt(self._show_preview))
        self._show_preview()
        self.finish(
            self.primary("Enter", "Accept", self._submit),
            self.button("R", "Roll for me", game.roll),
            self.cancel_button(),
        )

    def _first(self, event: QKeyEvent) -> bool:
        return self.pressed(event) or (key_name(event) == "Space" and not self._entry.text())

    def _show_preview(self) -> None:
        throws, typed = self._pool.throws, parse_faces(self._entry.text())
        lines = [throw.working(throw.die.read(face)) for throw, face in zip(throws, typed, strict=False)]
        self._preview.setText("\n".join([*lines, *(f"{throw.label}: …" for throw in throws[len(typed) :])]))
        if len(typed) > len(throws):
            self._pool.read(typed)

    def _submit(self) -> None:
        typed = parse_faces(self._entry.text())
        if not typed:
            raise BadInput(f"Type {counted(len(self._pool.throws), 'die', 'dice')}, or press R to have them rolled.")
        self.game.answer({"faces": list(typed)})

    def take_focus(self) -> None:
        self._entry.setFocus()
