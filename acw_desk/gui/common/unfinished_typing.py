"""Making what has been typed count, before a command that would otherwise miss it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QApplication, QLineEdit

_refusals = 0


def note_refusal() -> None:
    """Tell `finish_typing` that a value has been refused. Whoever refuses it shows why."""
    global _refusals
    _refusals += 1


def is_a_menu_opening(event: QEvent) -> bool:
    """Whether a field is losing the focus only to a menu, whose command will finish the typing."""
    for_a_menu = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason)
    return isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() in for_a_menu


def finish_typing() -> bool:
    """Enter what is typed in the field that has the focus, as leaving the field would. Returns whether it was taken.

    Shortcuts, menus, tool buttons and a window's close button all leave the focus where it is. Fields that edit with
    every key, as multi-line texts do, have nothing to finish.
    """
    before = _refusals
    field = QApplication.focusWidget()
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif isinstance(field, QLineEdit):
        holder = field.parent()
        if holder and isinstance(cells := holder.parent(), QAbstractItemView):
            cells.setFocus()
        elif field.isModified():
            field.editingFinished.emit()
    return _refusals == before
