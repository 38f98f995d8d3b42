"""The one spin box, for every number in the window."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QLabel

from acw_desk.gui.common.faults import fault_in
from acw_desk.gui.common.unfinished_typing import is_a_menu_opening, note_refusal
from acw_desk.gui.common.widgets import delayed, label
from acw_desk.model.typed_numbers import read_number

_REFUSAL_MS, _REFUSAL_PIXELS = 8000, 300


class NumberBox(QDoubleSpinBox):
    """A spin box that takes either decimal mark under any locale. With no decimals, it holds a whole number.

    Qt's own boxes drop each key that does not fit, and so make 475 of 47,5 and 150 of 1500. This one takes every key,
    and reads the text when the typing is done. If that will not do, it says why and keeps its value.
    """

    def __init__(self, name: str, low: float, high: float, decimals: int = 0, **properties: Any) -> None:
        super().__init__(decimals=decimals)
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)
        self.setRange(low, high)
        self._refusal: QLabel | None = None
        self._reading_time = delayed(self, _REFUSAL_MS, self._withdraw_refusal)
        self.lineEdit().textEdited.connect(self._withdraw_refusal)
        for key, value in properties.items():
            self.setProperty(key, value)

    def whole(self) -> int:
        return round(self.value())

    def show_value(self, value: float) -> None:
        """Show a value without signalling a change. One that it already shows is left alone, typing and all."""
        if self.value() != round(value, self.decimals()):
            with QSignalBlocker(self):
                self.setValue(value)

    def _read(self, text: str) -> float:
        if text and text == self.specialValueText():
            return self.minimum()
        figures = text.removesuffix(self.suffix()).strip().removesuffix(self.suffix().strip())
        return read_number(self.accessibleName(), figures, self.minimum(), self.maximum(), not self.decimals())

    def _fault(self, text: str) -> str:
        return fault_in(lambda: self._read(text))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Intermediate if self._fault(text) else QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> float:
        return self.value() if self._fault(text) else self._read(text)

    def textFromValue(self, value: float) -> str:
        mark = "," if self.locale().decimalPoint() == "," else "."
        return f"{value:.{self.decimals()}f}".replace(".", mark)

    def fixup(self, text: str) -> str:
        """Say why the text is refused. Qt then shows the old value again."""
        if text.removesuffix(self.suffix()).strip() and (fault := self._fault(text)):
            self._refuse(fault)
            note_refusal()
        return text

    def _refuse(self, fault: str) -> None:
        """Show the fault in a note beside the box. A tooltip would go as soon as the focus moved on."""
        self._withdraw_refusal()
        window = self.window()
        note = self._refusal = label(fault, "refusal")
        note.setParent(window)
        note.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        note.ensurePolished()
        note.resize(_REFUSAL_PIXELS, note.heightForWidth(_REFUSAL_PIXELS))
        corner = self.mapTo(window, self.rect().topLeft())
        below, above = corner.y() + self.height() + 2, corner.y() - note.height() - 2
        left = max(0, min(corner.x(), window.width() - note.width() - 4))
        note.move(left, below if below + note.height() <= window.height() else above)
        note.show()
        self.destroyed.connect(note.deleteLater)
        self._reading_time.start()

    def _withdraw_refusal(self) -> None:
        if self._refusal:
            self._refusal.hide()
            self._refusal.deleteLater()
        self._refusal = None

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not is_a_menu_opening(event):
            super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        refused = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.hasAcceptableInput()
        super().keyPressEvent(event)
        if refused:
            # Or Enter would go on to press the dialog's button, with the old value.
            event.accept()
