"""Small widgets and helpers that the whole window shares. Users' text always stays plain text."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from acw_desk import paths
from acw_desk.gui.keys import key_cap
from acw_desk.gui.theme import colours, icon
from acw_desk.gui.unfinished_typing import finish_typing
from acw_desk.render.fonts import font

T = TypeVar("T", bound=QObject)
W = TypeVar("W", bound=QWidget)
_KEY_CAPS = {"Return": "Enter", "Left": "←", "Up": "↑", "Right": "→", "Down": "↓"}
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    return made


def named(widget: W, name: str) -> W:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def check_box(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(checked)
    return box


def show_text(target: QLabel, text: str) -> None:
    """A label with nothing to say takes no room."""
    target.setText(text)
    target.setVisible(bool(text))


class Steady(QWidget):
    """Holds a label that changes often, so that its words neither widen the window nor have it laid out again."""

    def __init__(self, words: QLabel) -> None:
        super().__init__()
        self._words = words
        words.setParent(self)
        self.setFixedHeight(words.sizeHint().height())

    def say(self, text: str) -> None:
        """For a label that wraps, which may need another line."""
        if text != self._words.text():
            self._words.setText(text)
            self.setFixedHeight(self._words.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(max(self._words.heightForWidth(self.width()), self._words.minimumSizeHint().height()))
        self._words.resize(self.size())


def literal(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """For tooltips, which would take <b> for markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def column(owner: QWidget, margin: int = 0, spacing: int = 4) -> QVBoxLayout:
    layout = QVBoxLayout(owner)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    return layout


def scrolling(page: QWidget) -> QScrollArea:
    """So that a small screen can still reach all of it."""
    area = QScrollArea(widgetResizable=True)
    area.setWidget(page)
    area.setFocusProxy(page)
    page.setAutoFillBackground(False)
    return area


class _WheelPasser(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False


def pass_on_wheel(box: QWidget) -> None:
    """The wheel scrolls the page or list that it is in, and must not change its value in passing."""
    box.installEventFilter(_WheelPasser(box))


def action(
    owner: QObject,
    text: str,
    do: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    picture: str = "",
) -> QAction:
    """A command for a menu, a tool bar or a key. What is being typed is entered before it runs."""

    def run() -> None:
        finish_typing()
        do()

    made = QAction(text, owner)
    # macOS would take an item that begins with About, Quit, Setup or the like for one of the application menu's.
    made.setMenuRole(QAction.MenuRole.NoRole)
    if isinstance(keys, str):
        made.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
    else:
        made.setShortcuts(keys)
    if picture:
        made.setIcon(icon(picture))
    if keys:
        made.setToolTip(f"{made.iconText()} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
    made.triggered.connect(run)
    return made


def shortcut(window: QWidget, keys: str | QKeySequence.StandardKey, do: Callable[[], object]) -> None:
    """A command that has only a key."""
    window.addAction(action(window, "", do, keys))


class DesignedPage(QWidget):
    """Filled by a Qt Designer form from ui/."""

    def __init__(self, form: str) -> None:
        super().__init__()
        column(self).addWidget(QUiLoader().load(paths.UI / f"{form}.ui", self))

    def part(self, kind: type[T], name: str) -> T:
        found = self.findChild(kind, name)
        assert found is not None, name
        return found


def paint_key(painter: QPainter, left: float, middle: float, key: str, colour: QColor) -> float:
    """Draw a key's name as a small key cap, and return its width."""
    face = font(11, bold=True)
    rect = QRectF(left, middle - 8.5, key_width(key), 17)
    faint = QColor(colour)
    faint.setAlphaF(0.5)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(faint)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect.translated(0.5, 0), 3.5, 3.5)
    painter.setPen(colour)
    painter.setFont(face)
    painter.drawText(rect.translated(0.5, 0), Qt.AlignmentFlag.AlignCenter, key_cap(key))
    painter.restore()
    return rect.width()


def key_width(key: str) -> int:
    return max(17, QFontMetrics(font(11, bold=True)).horizontalAdvance(key_cap(key)) + 9)


def paint_words(painter: QPainter, rect: QRectF, text: str, note: str, colour: QColor, bold: bool = False) -> None:
    """Text with a quieter note after it, cut short where they do not fit."""
    for words, face, ink in ((text, font(14, bold=bold), colour), (note, font(12), QColor(colours().muted))):
        metrics = QFontMetrics(face)
        painter.setFont(face)
        painter.setPen(ink)
        painter.drawText(rect, LEFT, metrics.elidedText(words, Qt.TextElideMode.ElideRight, int(rect.width())))
        rect = rect.adjusted(metrics.horizontalAdvance(words) + 8, 0, 0, 0)
        if rect.width() < 24:
            return


class KeyButton(QAbstractButton):
    """A button that shows the key that presses it. It never takes the focus from where the user is typing."""

    def __init__(self, key: str, text: str, do: Callable[[], object], objection: str | None = None) -> None:
        super().__init__()
        self.key = key
        self.primary = False
        self.note = ""
        self._quiet = objection is not None
        self.retitle(text)
        self.setToolTip(tip(objection or ""))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: do())

    def retitle(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(text)

    def sizeHint(self) -> QSize:
        words = QFontMetrics(font(14, bold=self.primary)).horizontalAdvance(self.accessibleName())
        return QSize(words + (key_width(self.key) + 7 if self.key else 0) + 18, 30 if self.primary else 27)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(110, 30))

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, hover = colours(), self.underMouse()
        fill = (
            (scheme.accent_hover if hover else scheme.accent)
            if self.primary
            else scheme.hover
            if hover
            else scheme.window
        )
        ink = QColor(scheme.on_accent if self.primary else scheme.muted if self._quiet else scheme.text)
        rect = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(fill))
            painter.setBrush(QColor(scheme.base if self._quiet and not (hover or self.primary) else fill))
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            left = 6 + (paint_key(painter, 6, rect.center().y(), self.key, ink) + 7 if self.key else 2)
            paint_words(painter, rect.adjusted(left, 0, -4, 0), self.accessibleName(), self.note, ink, self.primary)


class Entry(QLineEdit):
    """A line to type in that offers each key to its page first, and leaves undo and redo to the game."""

    def __init__(self, name: str, first: Callable[[QKeyEvent], bool]) -> None:
        super().__init__()
        self._first = first
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if control and event.key() not in (Qt.Key.Key_A, Qt.Key.Key_C, Qt.Key.Key_V, Qt.Key.Key_X):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._first(event):
            super().keyPressEvent(event)


def key_name(event: QKeyEvent) -> str:
    """As a KeyButton shows it: 'F', '3', 'Alt+3', 'Space', 'Enter' or 'Esc'."""
    if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier):
        return ""
    name = QKeySequence(event.key()).toString()
    name = _KEY_CAPS.get(name, name)
    return f"Alt+{name}" if event.modifiers() & Qt.KeyboardModifier.AltModifier else name
