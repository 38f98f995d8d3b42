"""Choosing what the computer plays."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QHBoxLayout, QWidget

from acw_desk.gui.common.faults import fault_in
from acw_desk.gui.common.widgets import check_box, column, label, scrolling, show_text
from acw_desk.model.base import SIDES, Side
from acw_desk.model.forces import Forces
from acw_desk.opponent.match import hand_over
from acw_desk.session.seats import UMPIRE
from acw_desk.session.session import Session

_INDENT = 20


class _Army(QWidget):
    """A tick for each of a side's commands. Ticking one ticks those under it, which cannot be taken from it."""

    def __init__(self, forces: Forces, side: Side, held: tuple[str, ...] | None) -> None:
        super().__init__()
        self._forces = forces
        self._whole = check_box(f"The whole {side.title()} side", held == ())
        self._boxes: dict[str, QCheckBox] = {}
        layout = column(self, 4)
        layout.addWidget(self._whole)
        self._whole.toggled.connect(self._spread)
        for depth, command in forces.tree(side):
            box = self._boxes[command.id] = check_box(command.name, command.id in (held or ()))
            box.clicked.connect(self._spread)
            row = QHBoxLayout()
            row.addSpacing(_INDENT * (depth + 1))
            row.addWidget(box)
            layout.addLayout(row)
        layout.addStretch()
        self._spread()

    def _spread(self) -> None:
        for key, box in self._boxes.items():
            parent = self._forces.command(key).parent
            taken = (self._boxes[parent] if parent else self._whole).isChecked()
            if taken or not box.isEnabledTo(self):
                box.setChecked(taken)
            box.setEnabled(not taken)

    @property
    def held(self) -> tuple[str, ...] | None:
        """The ticked commands: empty for the whole side, and None for none."""
        ticked = tuple(key for key, box in self._boxes.items() if box.isChecked() and box.isEnabledTo(self))
        whole = self._whole.isChecked() or (ticked and all(box.isChecked() for box in self._boxes.values()))
        return () if whole else ticked or None


class HandOverDialog(QDialog):
    handed = Signal()

    def __init__(self, owner: QWidget, session: Session) -> None:
        super().__init__(owner)
        self.setWindowTitle("Hand over to the computer")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, now = session, session.situation(UMPIRE)
        self._armies = {side: _Army(now.forces, side, now.state.settings.computer.get(side)) for side in SIDES}
        self._fault, armies = label(role="fault"), QWidget()
        both = QHBoxLayout(armies)
        for army in self._armies.values():
            both.addWidget(army, 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        words = "&Play on" if now.on_map else "&Switch to the map, and play on"
        buttons.addButton(words, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._hand_over)
        buttons.rejected.connect(self.reject)
        layout = column(self, 12, 8)
        layout.addWidget(label("What does the computer play?", "heading"))
        layout.addWidget(label("Tick a side, both sides or single commands. Clear a tick to take that one back."))
        layout.addWidget(scrolling(armies), 1)
        if not now.on_map:
            notice = "The computer needs play on the map, and this game is at the table. It will take the counters "
            layout.addWidget(label(notice + "as they stand, which may not be where your figures are.", "reminder"))
        layout.addWidget(self._fault)
        layout.addWidget(buttons)
        self._fault.hide()
        self.resize(640, min(600, armies.sizeHint().height() + 210))

    def _hand_over(self) -> None:
        held = {side: own for side, army in self._armies.items() if (own := army.held) is not None}
        if fault := fault_in(lambda: hand_over(self._session, held)):
            show_text(self._fault, fault)
        else:
            self.accept()
            self.handed.emit()
