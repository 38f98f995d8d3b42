"""The main window: the start page, or one document in its three workspaces."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut, QUndoStack
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from acw_desk.engine.state.situation import Situation
from acw_desk.gui.banner import Banners
from acw_desk.gui.canvas.view import MapView
from acw_desk.gui.display import display
from acw_desk.gui.document import Document, Work, fault_in
from acw_desk.gui.filing import Filing
from acw_desk.gui.menus import Menus
from acw_desk.gui.pages import show_page
from acw_desk.gui.preferences import Preferences
from acw_desk.gui.recovering import offer_recovery
from acw_desk.gui.status import StatusLine
from acw_desk.gui.unfinished_typing import finish_typing
from acw_desk.gui.widgets import column, scrolling
from acw_desk.gui.workspace import MapWorkspace, Workspace
from acw_desk.model.base import Side
from acw_desk.render.style import COLOUR, INK
from acw_desk.storage.files import Opened

if TYPE_CHECKING:
    from acw_desk.engine.game import Game

FIRST_SIZE = QSize(1366, 768)
_FRAME = 60


class Window(QMainWindow):
    def __init__(self, opened: Opened | None = None, banners: Banners | None = None) -> None:
        super().__init__()
        self.preferences = Preferences()
        display.use(self.preferences.measure())
        display.changed.connect(self._measure_changed)
        self.banners = banners or Banners()
        self.filing = Filing(self, self.banners, self.preferences)
        self.workspace_name = ""
        self._pages: dict[str, QWidget] = {}
        self._first_layouts: dict[str, QByteArray] = {}
        self._map_painted = False
        self._stack = QStackedWidget()
        centre = QWidget()
        layout = column(centre, spacing=0)
        layout.addWidget(self.banners)
        layout.addWidget(self._stack, 1)
        self.setCentralWidget(centre)
        self._status = StatusLine()
        self.setStatusBar(self._status)
        self._menus = Menus(self)
        self._put_away = QShortcut(QKeySequence("Esc"), self, self._escape)
        self.filing.document_replaced.connect(self._document_replaced)
        self.filing.done.connect(self._status.announce)
        if not self.restoreGeometry(self.preferences.layout("window")):
            room = self.screen().availableSize()
            self.resize(FIRST_SIZE.boundedTo(room))
            if room.height() < FIRST_SIZE.height() + _FRAME or room.width() < FIRST_SIZE.width():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        if opened:
            self.filing.show_opened(opened)
        else:
            self._document_replaced()
        offer_recovery(self.filing)

    @property
    def game(self) -> Game | None:
        return self.filing.document.game if self.filing.document else None

    @property
    def game_shown(self) -> Game | None:
        """Without what belongs to the computer."""
        page = self._pages.get("Play")
        return page.game_shown if isinstance(page, Workspace) else None

    @property
    def workspace(self) -> Workspace | None:
        page = self._pages.get(self.workspace_name)
        return page if isinstance(page, Workspace) else None

    @property
    def view(self) -> MapView | None:
        return self.workspace.view if isinstance(self.workspace, MapWorkspace) else None

    @property
    def tool_name(self) -> str:
        tools = self.workspace.tools if isinstance(self.workspace, MapWorkspace) else {}
        return next((name for name, tool in tools.items() if self.view and tool is self.view.tool), "")

    def _drop(self, name: str) -> None:
        if page := self._pages.pop(name, None):
            if isinstance(page, Workspace):
                self.preferences.keep_layout(name, page.saveState())
            self._stack.removeWidget(page)
            page.hide()
            page.deleteLater()

    def _document_replaced(self) -> None:
        for name in list(self._pages):
            self._drop(name)
        self._map_painted = False
        if document := self.filing.document:
            document.changed.connect(self.refresh)
            document.editor.stack.indexChanged.connect(self.refresh)
            document.game_replaced.connect(self._game_replaced)
        self.show_workspace("Start" if document is None else "Play" if document.game else "Design")

    def _game_replaced(self) -> None:
        self._drop("Play")
        self.show_workspace("Play")

    def _build(self, name: str, document: Document | None) -> QWidget:
        """Each page is imported here, so that the window starts with only the one that it shows."""
        if name == "New":
            from acw_desk.gui.design.scenario.new import NewScenarioPage

            new = NewScenarioPage()
            new.created.connect(self.filing.create)
            new.cancelled.connect(lambda: self.show_workspace("Design" if self.filing.document else "Start"))
            return scrolling(new)
        if document is None:
            from acw_desk.gui.start import StartPage

            start = StartPage(self.preferences.recent())
            start.file_chosen.connect(self.filing.open)
            start.browse_asked.connect(self.filing.choose_and_open)
            start.new_asked.connect(partial(self.show_workspace, "New"))
            return scrolling(start)
        if name == "Design":
            from acw_desk.gui.design.workspace import DesignWorkspace

            design = DesignWorkspace(document.editor)
            design.play_asked.connect(partial(self.show_workspace, "Play"))
            return design
        if name == "Print":
            from acw_desk.gui.printing.workspace import PrintWorkspace

            return PrintWorkspace(document, self.filing)
        if document.game:
            from acw_desk.gui.play.workspace import PlayWorkspace

            return PlayWorkspace(document.game)
        from acw_desk.gui.play.new_game import NewGamePage

        new_game = NewGamePage(document)
        new_game.started.connect(lambda game: document.set_game(game, unsaved=True))
        return scrolling(new_game)

    def show_workspace(self, name: str) -> None:
        """Each is built when it is first wanted."""
        finish_typing()
        if name == "Play" and not self.game and self.workspace_name != name:
            # The new-game page must be of the design as it now is.
            self._drop(name)
        if is_new := name not in self._pages:
            page = self._pages[name] = self._build(name, self.filing.document)
            self._stack.addWidget(page)
            if isinstance(page, Workspace):
                page.resize(self.size())
                page.arrange()
                self._first_layouts[name] = page.saveState()
            if isinstance(page, MapWorkspace):
                page.view.pointed.connect(partial(self._status.point_at, page.view))
                page.view.tool_changed.connect(self.refresh)
                page.view.painted.connect(self._painted)
                page.view.once_painted(self.filing.report_problems)
        self.workspace_name = name
        self._stack.setCurrentWidget(self._pages[name])
        self._menus.follow_workspace()
        self._say_if_redesigned()
        self.refresh()
        if is_new:
            self._restore_docks()
        if self.workspace:
            self.workspace.enter()
        else:
            self._pages[name].setFocus()

    def _restore_docks(self) -> None:
        """At the size that it will have. Docks that are stretched and squeezed again come out a little different."""
        if self.workspace and (saved := self.preferences.layout(self.workspace_name)):
            for holder in (self, self.centralWidget(), self._stack):
                if holder and (layout := holder.layout()):
                    layout.activate()
            self.workspace.resize(self._stack.size())
            self.workspace.restoreState(saved)

    def _say_if_redesigned(self) -> None:
        document, game = self.filing.document, self.game
        differs = document and game and self.workspace_name != "Design" and not document.is_design_of(game)
        words = "The design has changed since this game began. The game keeps the design that it began with."
        self.banners.post("redesigned", words if differs else "", {"New game…": self.new_game})

    def _painted(self) -> None:
        if not self._map_painted:
            self._map_painted = True
            self._show_title()

    def _show_title(self) -> None:
        document = self.filing.document
        if document and self._map_painted:
            # Qt takes one [*] for the place of the unsaved mark, and two for a real one.
            self.setWindowTitle(document.scenario.title.replace("[*]", "[*][*]") + "[*]")
            self.setWindowModified(document.unsaved)
        else:
            self.setWindowModified(False)
            self.setWindowTitle("ACW Desk")

    def refresh(self) -> None:
        view, look = self.view, INK if self._menus.ink.isChecked() else COLOUR
        if view and view.map.look is not look:
            view.set_look(look)
        if isinstance(self.workspace, MapWorkspace):
            self.workspace.shade_for_units(self._menus.dead_ground.isChecked())
        self._menus.refresh()
        self._put_away.setEnabled(
            self.view is not None and (self.tool_name != "pick" or self.workspace_name == "Design")
        )
        self._status.show_hint(view.tool.hint if view else "")
        self._show_title()

    def reset_layout(self) -> None:
        if workspace := self.workspace:
            workspace.restoreState(self._first_layouts[self.workspace_name])
            workspace.arrange()

    def use_tool(self, name: str) -> None:
        if isinstance(workspace := self.workspace, MapWorkspace):
            workspace.use_tool(name)
        self.refresh()

    def _escape(self) -> None:
        if isinstance(workspace := self.workspace, MapWorkspace):
            workspace.escape()

    def _measure_changed(self) -> None:
        self.preferences.keep_measure(display.measure)
        self.refresh()

    @property
    def work(self) -> Work | None:
        """What Save would save: the scenario in Design, and elsewhere the game if there is one."""
        document = self.filing.document
        if document is None:
            return None
        return document.design if self.workspace_name == "Design" else document.works[0]

    def save(self, ask_where: bool = False) -> None:
        if work := self.work:
            (self.filing.save_as if ask_where else self.filing.save)(work)

    def zoom(self, factor: float | None) -> None:
        """With no factor, show the whole table."""
        if self.view and factor:
            self.view.zoom_by(factor)
        elif self.view:
            self.view.fit()

    def export(self, suffix: str, reader: Side | None) -> None:
        self.filing.export(
            suffix,
            self.workspace_name == "Design",
            self._menus.ink.isChecked(),
            self.view.map.eyes if self.view else (),
            reader,
        )

    def read(self, title: str, page: Callable[[Situation], str]) -> None:
        if document := self.filing.document:
            show_page(self, title, page(document.now))

    def begin(self, action: str, unit: str | None = None) -> None:
        from acw_desk.engine.history.journal import ActionCall  # not needed to design

        self.show_workspace("Play")
        self._with_game(lambda game: game.begin(ActionCall(name=action, unit=unit)))

    def _with_game(self, do: Callable[[Game], object]) -> None:
        if self.game and (fault := fault_in(partial(do, self.game))):
            self.filing.refuse(fault)

    @property
    def stack(self) -> QUndoStack | None:
        """Design's, while it is in front."""
        return self.filing.document.editor.stack if self.filing.document and self.workspace_name == "Design" else None

    def undo(self) -> None:
        if self.stack is not None and self.view:
            self.view.tool.cancel()
            self.stack.undo()
        else:
            self._with_game(lambda game: (self.game_shown or game).undo())

    def redo(self) -> None:
        if self.stack is not None:
            self.stack.redo()
        else:
            self._with_game(lambda game: (self.game_shown or game).redo())

    def _replace_game(self, game: Game | None) -> None:
        if document := self.filing.document:
            self.filing.once_safe(
                partial(document.set_game, game, unsaved=True), [document.played] if document.played else []
            )

    def new_game(self) -> None:
        self._replace_game(None)

    def restart(self) -> None:
        self._with_game(lambda game: self._replace_game(game.restarted()))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        document = self.filing.document
        if document and document.unsaved:
            event.ignore()
            self.filing.once_safe(self.close)
            return
        self.preferences.keep_layout("window", self.saveGeometry())
        for name, page in self._pages.items():
            if isinstance(page, Workspace):
                self.preferences.keep_layout(name, page.saveState())
