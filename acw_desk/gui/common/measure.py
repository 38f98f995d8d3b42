"""The one choice of inches or centimetres, for every window."""

from PySide6.QtCore import QObject, QSignalBlocker, Signal

from acw_desk.gui.common.number_box import NumberBox
from acw_desk.model.measures import INCHES, Measure


class _Display(QObject):
    """Holds the measure that lengths are shown in, and signals its change."""

    changed = Signal()
    measure = INCHES

    def use(self, measure: Measure) -> None:
        if measure != self.measure:
            self.measure = measure
            self.changed.emit()


display = _Display()


class LengthBox(NumberBox):
    """A box for a length. It shows the chosen measure, and takes and gives inches."""

    edited = Signal(float)

    def __init__(self, name: str, low: float = 0, high: float = 1200) -> None:
        super().__init__(name, low, high, 2)
        self._inches, self._limits = low, (low, high)
        self.valueChanged.connect(self._typed)
        display.changed.connect(self._show)
        self._show()

    def inches(self) -> float:
        return self._inches

    def set_inches(self, inches: float) -> None:
        self._inches = inches
        self._show()

    def _show(self) -> None:
        measure = display.measure
        with QSignalBlocker(self):
            self.setSuffix(measure.short)
            self.setRange(*(limit * measure.per_inch for limit in self._limits))
            self.setValue(self._inches * measure.per_inch)

    def _typed(self, value: float) -> None:
        self._inches = value / display.measure.per_inch
        self.edited.emit(self._inches)
