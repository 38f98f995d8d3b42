"""The start page: pictures of the bundled scenarios, and recent files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel, QListWidget, QListWidgetItem, QPushButton, QToolButton

from acw_desk.exchange.subjects import picture_of
from acw_desk.gui.widgets import DesignedPage, key_name, literal, tip
from acw_desk.render.picture import picture_image
from acw_desk.storage.files import bundled, open_file

_PICTURE = 290


class _Plate(QToolButton):
    def __init__(self, path: Path) -> None:
        super().__init__()
        opened = open_file(path)
        scenario, ratio = opened.scenario, self.devicePixelRatioF()
        shape = scenario.table.width / scenario.table.depth
        size = QSize(round(_PICTURE * min(max(shape, 0.6), 1.4)), _PICTURE)
        picture = QPixmap.fromImage(picture_image(picture_of(opened.now), size * ratio))
        picture.setDevicePixelRatio(ratio)
        self.setIcon(QIcon(picture))
        self.setIconSize(size)
        self.setText(literal(f"{scenario.title}\n{scenario.notes.subtitle or opened.rules.declared.title}"))
        self.setAccessibleName(scenario.title)
        self.setToolTip(tip(scenario.notes.summary))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setProperty("role", "plate")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Enter":
            self.click()
        else:
            super().keyPressEvent(event)


class StartPage(DesignedPage):
    file_chosen = Signal(Path)
    browse_asked = Signal()
    new_asked = Signal()

    def __init__(self, recent: list[Path]) -> None:
        super().__init__("start")
        plates = self.part(QHBoxLayout, "plates")
        for path in bundled().values():
            plate = _Plate(path)
            plate.clicked.connect(partial(self._choose, path))
            plates.addWidget(plate)
            self.setFocusProxy(self.focusProxy() or plate)
        plates.addStretch()
        files = self.part(QListWidget, "recent")
        for path in recent:
            QListWidgetItem(f"{path.name}\n{path.parent}", files).setData(Qt.ItemDataRole.UserRole, path)
        files.setSpacing(4)
        files.itemActivated.connect(lambda item: self._choose(item.data(Qt.ItemDataRole.UserRole)))
        self.part(QLabel, "noRecent").setVisible(not recent)
        self.part(QPushButton, "create").clicked.connect(self.new_asked)
        self.part(QPushButton, "open").clicked.connect(self.browse_asked)

    def _choose(self, path: Path, _checked: bool = False) -> None:
        self.file_chosen.emit(path)
