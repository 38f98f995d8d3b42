"""The session clock in the Turn dock: when the room closes, the pace, and the turn that will be reached."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from acw_desk.gui.common.faults import fault_in
from acw_desk.gui.common.keys import SESSION_CLOCK, with_system_keys
from acw_desk.gui.common.widgets import column, label, named, show_text
from acw_desk.session.session import Session

_TICK_MS = 15_000


class SessionClockPanel(QWidget):
    left = Signal()
    """The hour has been entered or given up, so the keyboard can go back to the game."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._hour = named(QLineEdit(placeholderText="hh:mm", maxLength=16), "Room closes")
        self._hour.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._hour.setFixedWidth(76)
        self._hour.setToolTip(with_system_keys(f"The hour at which you must stop ({SESSION_CLOCK})"))
        self._pace = named(label(role="small", wrap=False), "Pace")
        self._on_time, self._late = label(role="small", wrap=False), label(role="reminder", wrap=False)
        self._fault = label(role="fault", wrap=False)
        row = QHBoxLayout()
        row.setSpacing(6)
        row.addWidget(label("Room closes", "small", wrap=False))
        row.addWidget(self._hour)
        row.addStretch()
        row.addWidget(self._pace)
        layout = column(self, spacing=3)
        layout.setContentsMargins(8, 0, 8, 5)
        layout.addLayout(row)
        for words in (self._fault, self._on_time, self._late):
            layout.addWidget(words)
        self._fault.hide()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self._hour.editingFinished.connect(self._enter_hour)
        tick = QTimer(self, interval=_TICK_MS)
        tick.timeout.connect(self.refresh)
        tick.start()
        self.refresh()

    def under(self, panel: QWidget) -> QWidget:
        """One widget for a dock, with this under a panel, and only as high as the two need."""
        both = QWidget()
        column(both, 0, 0, [panel, self])
        both.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return both

    def ask_hour(self) -> None:
        self._hour.setFocus()
        self._hour.selectAll()

    def refresh(self) -> None:
        said = self._session.forecast
        if not self._hour.isModified() and self._hour.text() != said.closes:
            self._hour.setText(said.closes)
        self._pace.setText(said.pace)
        show_text(self._on_time, "" if said.is_late else said.outlook)
        show_text(self._late, said.outlook if said.is_late else "")

    def _enter_hour(self) -> None:
        if self._hour.isModified():
            show_text(self._fault, fault := fault_in(lambda: self._session.close_room_at(self._hour.text())))
            self._hour.setModified(bool(fault))
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take the Enter or Esc that the field has passed on."""
        if event.key() == Qt.Key.Key_Escape:
            self._hour.setModified(False)
            self._fault.hide()
            self.refresh()
        if event.key() not in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._hour.isModified():
            self._hour.selectAll()
        else:
            self.left.emit()
