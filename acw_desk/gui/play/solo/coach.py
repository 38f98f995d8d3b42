"""The coach of a teaching game, at the top of the Action dock."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from acw_desk.gui.common.widgets import button, column, hbox, label, named
from acw_desk.model.base import enemy_of, listed
from acw_desk.session.desk import DeskSeat

_WAITING = "The computer is taking its turn. The list under the map says what it did, what came of it, and why."
_FINISHED = "You have tried everything that the coach has to teach. Fight on to the verdict; F1 opens the manual."
_LINES = 4
"""Room is kept for so many, so that the buttons do not move as the words change."""


class Coach(QFrame):
    def __init__(self, desk: DeskSeat) -> None:
        super().__init__()
        self.setProperty("role", "coach")
        self._desk, self._dismissed, self._has_taught = desk, False, False
        self._heading, self._words = label(role="strong"), named(label(), "Coach")
        self._to_try = named(label(role="small"), "Still to try")
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._words.setMinimumHeight(self._words.fontMetrics().lineSpacing() * _LINES + 2)
        close = button("Hide the coach", self._dismiss, "link", focusPolicy=Qt.FocusPolicy.TabFocus)
        column(self, 6, 1, [hbox((self._heading, 1), close), self._words, self._to_try])
        self.hide()

    def _dismiss(self) -> None:
        self._dismissed = True
        self.hide()

    def refresh(self) -> None:
        desk = self._desk
        coaching, now = desk.view.coaching, desk.now
        self._has_taught |= coaching is not None
        self.setVisible(self._has_taught and not self._dismissed and now.on_map and not now.state.outcome)
        theirs = list(now.state.settings.computer)
        side_acting = now.forces.card(up).side if (up := now.state.deck.up) else desk.view.guidance.side
        solo = f": you play the {enemy_of(theirs[0]).title()} side" if len(theirs) == 1 else ""
        self._heading.setText(f"Coach{solo}")
        if coaching is None:
            self._words.setText(_FINISHED)
        elif desk.waiting and (desk.view.under_way or side_acting in theirs):
            self._words.setText(_WAITING)
        else:
            able = f" Try it with {listed(coaching.units, 'or')}." if coaching.units else ""
            self._words.setText(coaching.text + able)
        self._to_try.setText(f"Still to try: {', '.join(coaching.to_try)}." if coaching and coaching.to_try else "")
