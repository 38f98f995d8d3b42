"""The new-game page's choice between people on both sides and a game against the computer."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from acw_desk.engine.state.situation import Situation
from acw_desk.gui.common.faults import fault_in
from acw_desk.gui.common.widgets import column, label
from acw_desk.model.base import SIDES, enemy_of
from acw_desk.opponent.match import require_computer
from acw_desk.session.seats import Holdings


class OpponentChooser(QWidget):
    changed = Signal()

    def __init__(self, designed: Situation) -> None:
        super().__init__()
        people = QRadioButton("People play both sides")
        people.setChecked(True)
        self._solo = {side: QRadioButton(f"Solo: I take the {side.title()} side") for side in reversed(SIDES)}
        self.choices = [people, *self._solo.values()]
        fault = fault_in(lambda: require_computer(designed))
        note = label(fault or "The computer takes the other, on the map.", "small")
        note.setIndent(22)
        column(self, 0, 5, [*self.choices, note])
        for choice in self._solo.values():
            choice.setEnabled(not fault)
            choice.toggled.connect(self.changed)

    @property
    def held(self) -> Holdings:
        """What the computer is to play."""
        return {enemy_of(side): () for side, choice in self._solo.items() if choice.isChecked()}
