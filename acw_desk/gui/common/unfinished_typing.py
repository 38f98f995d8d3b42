"""Making what has been typed count, before a command that would otherwise miss it."""

from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QApplication, QLineEdit


def finish_typing() -> None:
    """Enter what is typed in the field that has the focus, as leaving the field would.

    Shortcuts, menus, tool buttons and a window's close button all leave the focus where it is. Fields that edit with
    every key, as multi-line texts do, have nothing to finish.
    """
    field = QApplication.focusWidget()
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif isinstance(field, QLineEdit):
        holder = field.parent()
        if holder and isinstance(cells := holder.parent(), QAbstractItemView):
            cells.setFocus()
        elif field.isModified():
            field.editingFinished.emit()
