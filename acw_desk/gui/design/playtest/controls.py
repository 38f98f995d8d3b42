"""What a playtest is to be: how many games, from which seed, and beside which other version."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from acw_desk.gui.common.dialogs import SCENARIO_OR_GAME, attempt, choose_file
from acw_desk.gui.common.number_box import NumberBox
from acw_desk.gui.common.widgets import fill_layout, hbox, label, named
from acw_desk.opponent.playtest.records import require_testable
from acw_desk.opponent.playtest.results import Results
from acw_desk.storage.files import open_file

_MOST_GAMES = 2000
"""More would make the tables slow to redraw. The command takes more."""
_EARLIER = "Before the edit"


class PlaytestControls(QWidget):
    """The row of boxes at the top of the Playtest window."""

    def __init__(self) -> None:
        super().__init__()
        self._others: dict[str, Results] = {}
        self.games = NumberBox("Number of games", 1, _MOST_GAMES, value=100)
        self.seed = QLineEdit("1", maxLength=40)
        self.seed.setToolTip("The same seed gives the same games.")
        self.seed.setFixedWidth(80)
        self._other = QComboBox()
        self._other.addItems(["Nothing", "Another file…"])
        self._other.setFixedWidth(200)
        self._other.activated.connect(self._chosen)
        self.setLayout(row := hbox())
        for words, control in (("&Number of games", self.games), ("&Seed", self.seed), ("Compare &with", self._other)):
            title = label(words, wrap=False)
            title.setBuddy(control)
            fill_layout(row, [title, named(control, words.replace("&", "")), 8])

    @property
    def other(self) -> tuple[str, Results] | None:
        """The version to compare with, by name, and any games of it that have been played."""
        name = self._other.currentText()
        return (name, self._others[name]) if name in self._others else None

    def offer_earlier(self, results: Results) -> None:
        self.offer(_EARLIER, results, choose=_EARLIER not in self._others and not self.other)

    def offer(self, name: str, results: Results, choose: bool = False) -> None:
        if name not in self._others:
            self._other.insertItem(self._other.count() - 1, name)
        self._others[name] = results
        if choose:
            self._other.setCurrentText(name)

    def _chosen(self, place: int) -> None:
        if place == self._other.count() - 1:
            self._other.setCurrentIndex(0)
            choose_file(self, "Compare with", SCENARIO_OR_GAME, self._open)

    def _open(self, path: Path) -> None:
        def offer() -> None:
            scenario = open_file(path).scenario
            require_testable(scenario)
            self.offer(path.name, Results(scenario, ""), choose=True)

        attempt(self, offer)
