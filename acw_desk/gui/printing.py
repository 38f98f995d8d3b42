"""The Print workspace: choose sheets, see them, then print them or save a PDF."""

from pathlib import Path

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QPushButton, QScrollArea, QVBoxLayout, QWidget

from acw_desk.exchange.subjects import subject_of
from acw_desk.gui.dialogs import file_name
from acw_desk.gui.document import Document
from acw_desk.gui.filing import Filing
from acw_desk.gui.theme import colours
from acw_desk.gui.widgets import DesignedPage, check_box
from acw_desk.gui.workspace import LEFT, Workspace
from acw_desk.model.base import counted
from acw_desk.render.sheets.pack import PAPERS, SHEETS, Page, lay_out_pages, page_layout, pdf_bytes
from acw_desk.render.style import COLOUR, INK
from acw_desk.storage.atomic import write_whole

_GAP = 20
_WIDEST = 900


class Preview(QWidget):
    """The pages one under another, each painted when it first comes into view."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self._pixmaps: dict[int, QPixmap] = {}
        self.setAccessibleName("Preview")

    def show_pages(self, pages: list[Page]) -> None:
        self.pages = pages
        self._lay_out()

    def _size_of(self, page: Page) -> QSize:
        width = max(100, min(_WIDEST, self.width() - 2 * _GAP))
        return (page.size * (width / page.size.width())).toSize()

    def _lay_out(self) -> None:
        self._pixmaps.clear()
        self.setMinimumHeight(_GAP + sum(self._size_of(page).height() + _GAP for page in self.pages))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(colours().desk))
            top = _GAP
            for index, page in enumerate(self.pages):
                size = self._size_of(page)
                if top < event.rect().bottom() and top + size.height() > event.rect().top():
                    painter.drawPixmap((self.width() - size.width()) // 2, top, self._pixmap(index, size))
                top += size.height() + _GAP

    def _pixmap(self, index: int, size: QSize) -> QPixmap:
        if index not in self._pixmaps:
            pixmap = self._pixmaps[index] = QPixmap(size * self.devicePixelRatioF())
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            pixmap.fill(Qt.GlobalColor.white)
            with QPainter(pixmap) as painter:
                scale = size.width() / self.pages[index].size.width()
                painter.scale(scale, scale)
                self.pages[index].paint(painter)
        return self._pixmaps[index]


class PrintWorkspace(Workspace):
    def __init__(self, document: Document, filing: Filing) -> None:
        super().__init__()
        self._document, self._filing = document, filing
        self._preview = Preview()
        area = QScrollArea(widgetResizable=True)
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        area.setWidget(self._preview)
        self.setCentralWidget(area)

        form = self._form = DesignedPage("print_settings")
        self._sheets = {name: check_box(sheet.title, True) for name, sheet in SHEETS.items()}
        for box in self._sheets.values():
            form.part(QVBoxLayout, "sheets").addWidget(box)
        self._subject, self._paper = form.part(QComboBox, "subject"), form.part(QComboBox, "paper")
        for paper in PAPERS:
            self._paper.addItem(paper.title(), paper)
        if QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada):
            self._paper.setCurrentText("Letter")
        self._ink = form.part(QCheckBox, "ink")
        self._to_pdf, self._to_printer = form.part(QPushButton, "toPdf"), form.part(QPushButton, "toPrinter")
        for signal in (
            self._subject.activated,
            self._paper.activated,
            self._ink.toggled,
            *(box.toggled for box in self._sheets.values()),
        ):
            signal.connect(self._refresh)
        self._to_pdf.setAutoDefault(True)
        self._to_pdf.clicked.connect(self._save_pdf)
        self._to_printer.clicked.connect(self._print)
        self.dock("What to print", form, LEFT)

    def arrange(self) -> None:
        self.resizeDocks(self.docks, [290], Qt.Orientation.Horizontal)

    def enter(self) -> None:
        self._subject.clear()
        self._subject.addItems(
            [*(["The game as it stands"] if self._document.game else []), "The scenario as it begins"]
        )
        self._refresh()
        self._to_pdf.setFocus()

    def _refresh(self) -> None:
        document = self._document
        now = document.designed if self._subject.currentIndex() else document.now
        sheets = [name for name, box in self._sheets.items() if box.isChecked()]
        style = INK if self._ink.isChecked() else COLOUR
        pages = lay_out_pages(subject_of(document.rules, now), sheets, self._paper.currentData(), style)
        self._preview.show_pages(pages)
        self._form.part(QLabel, "count").setText(counted(len(pages), "page") if pages else "Choose a sheet to print.")
        for button in (self._to_pdf, self._to_printer):
            button.setEnabled(bool(pages))

    def _save_pdf(self) -> None:
        title = self._document.scenario.title

        def write(path: Path) -> None:
            write_whole(path, pdf_bytes(self._preview.pages, title))

        self._filing.write_as("Save as PDF", f"{file_name(title)}.pdf", "PDF (*.pdf)", write)

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # finding the printers is slow

        pages, printer = self._preview.pages, QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._document.scenario.title)
        printer.setFullPage(True)
        printer.setPageLayout(page_layout(pages[0]))
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pages))

        def send() -> None:
            wanted = [
                page
                for number, page in enumerate(pages, 1)
                if printer.pageRanges().isEmpty() or printer.pageRanges().contains(number)
            ]
            painter = QPainter()
            for page in wanted:
                printer.setPageOrientation(page_layout(page).orientation())
                if not (printer.newPage() if painter.isActive() else painter.begin(printer)):
                    self._filing.refuse("The printer would not take the pages. Save them as a PDF instead.")
                    break
                painter.resetTransform()
                painter.scale(printer.resolution() / 72, printer.resolution() / 72)
                page.paint(painter)
            if painter.isActive():
                painter.end()

        if dialog.exec():
            send()
