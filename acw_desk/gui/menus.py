"""The menu bar and the tool bar, and keeping them in step with the window."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from acw_desk.exchange.export import FORMATS
from acw_desk.gui import pages
from acw_desk.gui.display import display
from acw_desk.gui.keys import CLOSE
from acw_desk.gui.widgets import action, literal
from acw_desk.model.base import SIDES, Side
from acw_desk.model.measures import CENTIMETRES, INCHES

if TYPE_CHECKING:
    from acw_desk.gui.window import Window

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        filing, act = window.filing, partial(action, window)
        self._new = act("&New scenario…", partial(window.show_workspace, "New"), Key.New, "file-plus")
        self._open = act("&Open…", filing.choose_and_open, Key.Open, "folder-open")
        self._save = act("&Save", window.save, Key.Save, "save")
        self._save_as = act("Save &as…", partial(window.save, ask_where=True), "Ctrl+Shift+S")
        self._print = act("&Print…", partial(window.show_workspace, "Print"), Key.Print, "printer")
        self._home = act("&Close", filing.close, CLOSE, "house")
        self._home.setToolTip("Close, and go to the start page")
        self._undo = act("&Undo", window.undo, Key.Undo, "undo-2")
        self._redo = act("&Redo", window.redo, "Ctrl+Shift+Z; Ctrl+Y", "redo-2")
        self._new_game = act("&New game…", window.new_game, "Ctrl+Shift+N", "play")
        self._restart = act("&Restart with the same setup", window.restart, picture="rotate-ccw")
        self._workspaces = _exclusive(
            {
                name: act(
                    f"&{name}" if name != "Print" else "P&rint",
                    partial(window.show_workspace, name),
                    f"Ctrl+{number}",
                    picture,
                )
                for number, (name, picture) in enumerate(
                    (("Design", "map"), ("Play", "dices"), ("Print", "printer")), 1
                )
            }
        )
        self._tools = _exclusive(
            {
                "pick": act("&Pick", partial(window.use_tool, "pick"), "Ctrl+E", "mouse-pointer-2"),
                "ruler": act("&Ruler", partial(window.use_tool, "ruler"), "Ctrl+R", "ruler"),
                "road": act("By roa&d", partial(window.use_tool, "road"), "Ctrl+T", "route"),
                "sight": act("&Sight", partial(window.use_tool, "sight"), "Ctrl+L", "eye"),
            }
        )
        self._zooms = [
            act("Zoom &in", partial(window.zoom, 1.4), "Ctrl++; Ctrl+=", "zoom-in"),
            act("Zoom &out", partial(window.zoom, 1 / 1.4), "Ctrl+-", "zoom-out"),
            act("&Whole table", partial(window.zoom, None), "Ctrl+0", "maximize"),
        ]
        self.ink = act("&Black and white map", window.refresh, picture="contrast")
        self.ink.setCheckable(True)
        self.dead_ground = act("&Unit's dead ground", window.refresh, "Ctrl+G", "eye-off")
        self.dead_ground.setCheckable(True)
        self._centimetres = act(
            "&Centimetres", lambda: display.use(CENTIMETRES if display.measure == INCHES else INCHES)
        )
        self._centimetres.setCheckable(True)
        self._switch = act("", partial(window.begin, "switch-way"), "Ctrl+Shift+M")
        self._reading = [
            act("&Scenario notes", partial(window.read, "Scenario notes", pages.scenario_notes), picture="map"),
            act("Rule &charts", partial(window.read, "Rule charts", pages.charts), "F2", "book-open"),
        ]
        self._screen = self._later("Players' &screen", "players_screen:open_screen", "Ctrl+Shift+P")
        self._charts = self._later("Edit the &charts, and house rules…", "house_rules:edit_charts", "Shift+F2")
        self._playtest = self._later("Play&test the balance…", "playtest:open_playtest", "Ctrl+Shift+T")
        self._solo = [
            self._later("Hand over to the co&mputer…", "solo:hand_over", "Ctrl+Shift+C"),
            self._later("Su&ggest a move", "solo:suggest", "F4"),
        ]
        self._afterwards = [
            self._later("Replay and time&line…", "replay:open_replay", "Ctrl+Shift+H"),
            self._later("Add a n&ote or a photograph…", "replay:add_note", "Ctrl+J"),
            self._later("&Battle report…", "replay:write_report"),
        ]
        self._build_menus()
        self._build_tool_bar()

    def _later(self, text: str, function: str, shortcut: str = "") -> QAction:
        """An action whose module is loaded when it is first used, which keeps the start quick."""
        module, name = f"acw_desk.gui.{function}".split(":")
        return action(self._window, text, lambda: getattr(import_module(module), name)(self._window), shortcut)

    def _build_menus(self) -> None:
        window, bar = self._window, self._window.menuBar()
        file = bar.addMenu("&File")
        file.addActions([self._new, self._open])
        self._recent = _filled_as_it_opens(file.addMenu("Open &recent"), self._list_recent)
        file.addActions([self._save, self._save_as])
        file.addSeparator()
        self._import = _filled_as_it_opens(file.addMenu("&Import"), self._list_imports)
        self._export = file.addMenu("&Export")
        self._list_exports(self._export, None)
        self._export.addSeparator()
        for side in SIDES:
            self._list_exports(self._export.addMenu(f"For the &{side.title()} side"), side)
        file.addAction(self._print)
        file.addSeparator()
        leave = action(window, "&Quit", window.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        file.addActions([self._home, leave])
        self._edit = bar.addMenu("&Edit")
        self._edit.addActions([self._undo, self._redo])
        view = bar.addMenu("&View")
        for group in (list(self._workspaces.values()), self._zooms, [self.dead_ground, self.ink, self._centimetres]):
            view.addActions(group)
            view.addSeparator()
        self._panels = _filled_as_it_opens(view.addMenu("Pa&nels"), self._list_panels)
        self._tool_menu = bar.addMenu("&Tools")
        self._tool_menu.addActions(list(self._tools.values()))
        game = bar.addMenu("&Game")
        self._open_now = _filled_as_it_opens(game.addMenu("&Do now"), self._list_open_actions)
        for group in (
            [self._new_game, self._restart, self._switch],
            [*self._solo, self._playtest],
            [self._screen, self._charts],
            self._afterwards,
        ):
            game.addActions(group)
            game.addSeparator()
        self._umpire = _filled_as_it_opens(bar.addMenu("&Umpire"), self._list_powers)
        help_ = bar.addMenu("&Help")
        help_.addAction(self._later("&Manual", "manual:open_manual", "F1"))
        help_.addAction(self._later("&Find a command…", "search:find_command", "Ctrl+K"))
        help_.addAction(
            action(window, "&Keys", lambda: pages.show_page(window, "Keys", pages.keys()), "Shift+F1", "keyboard")
        )
        help_.addActions(self._reading)
        about = action(window, "&About", lambda: pages.show_page(window, "About", pages.about()), picture="info")
        about.setMenuRole(QAction.MenuRole.AboutRole)
        help_.addAction(about)

    def _build_tool_bar(self) -> None:
        bar = self._bar = self._window.addToolBar("Tools")
        bar.setMovable(False)
        bar.setIconSize(QSize(18, 18))
        bar.toggleViewAction().setVisible(False)
        named = [*self._workspaces.values(), *self._tools.values()]
        groups = [
            [self._home, self._open, self._save],
            named[:3],
            [self._undo, self._redo],
            named[3:],
            [self.dead_ground],
            self._zooms,
        ]
        for group in groups:
            bar.addActions(group)
            bar.addSeparator()
        for button in bar.findChildren(QToolButton):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            if button.defaultAction() in (*named, self.dead_ground):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._window.preferences.recent():
            self._recent.addAction(action(self._recent, literal(path.name), partial(self._window.filing.open, path)))
        _say_if_empty(self._recent, "No recent files")

    def _list_exports(self, menu: QMenu, reader: Side | None) -> None:
        for suffix, title in FORMATS.items():
            export = partial(self._window.export, suffix, reader)
            menu.addAction(action(self._window, f"{title} (&{suffix[1:].upper()})…", export))

    def _list_imports(self) -> None:
        from acw_desk.gui.importing.menu import fill_import_menu  # not needed to start

        if not any(each.isEnabled() for each in self._import.actions()):
            self._import.clear()
            fill_import_menu(self._import, self._window)

    def _list_panels(self) -> None:
        self._panels.clear()
        if workspace := self._window.workspace:
            self._panels.addActions([dock.toggleViewAction() for dock in workspace.docks])
            self._panels.addSeparator()
            self._panels.addAction(action(self._panels, "&Reset the layout", self._window.reset_layout))
        _say_if_empty(self._panels, "No panels here")

    def _list_open_actions(self) -> None:
        """What the Action dock offers: the picked unit's actions, then the game's own."""
        menu, game, workspace = self._open_now, self._window.game_shown, self._window.workspace
        menu.clear()
        picked = workspace.picked_unit if workspace else None
        for unit in dict.fromkeys((picked, None)) if game and not game.unfinished else ():
            assert game is not None
            for each in game.actions(unit):
                if each.role != "umpire" and not (each.leader and each.objection):
                    words = f"{game.now.unit(unit).name}: {each.label}" if unit else each.label
                    begin = partial(self._window.begin, each.name, unit)
                    menu.addAction(action(menu, literal(words), begin))
        busy = "Finish or cancel the current action first" if game and game.unfinished else "Nothing to do just now"
        _say_if_empty(menu, busy if game else "Start a game first")

    def _list_powers(self) -> None:
        self._umpire.clear()
        game = self._window.game
        for power in game.actions() if game and not game.unfinished else ():
            if power.role == "umpire":
                begin = partial(self._window.begin, power.name)
                self._umpire.addAction(action(self._umpire, _with_mnemonic(power.label, power.key), begin))
        _say_if_empty(self._umpire, "Finish or cancel the current action first" if game else "Start a game first")

    def follow_workspace(self) -> None:
        """Hold the commands of the workspace in front, and no other's: on a Mac, every key in a menu is live."""
        workspace = self._window.workspace
        _follow_with(self._edit, 2, workspace.edit_actions if workspace else [])
        _follow_with(self._tool_menu, len(self._tools), workspace.tool_actions[1:] if workspace else [])

    def refresh(self) -> None:
        window = self._window
        game, view, is_open = window.game, window.view, window.filing.document is not None
        self._bar.setVisible(is_open)
        for each in (
            self._home,
            self._print,
            self._screen,
            self._charts,
            self._playtest,
            self._new_game,
            self._export.menuAction(),
            *self._reading,
            *self._workspaces.values(),
        ):
            each.setEnabled(is_open)
        for each in (self._restart, *self._solo, *self._afterwards):
            each.setEnabled(game is not None)
        self._centimetres.setChecked(display.measure == CENTIMETRES)
        noun = f" {window.work.noun}" if window.work else ""
        for each, text in ((self._save, f"&Save{noun}"), (self._save_as, f"Save{noun} &as…")):
            each.setEnabled(is_open)
            each.setText(text)
        for each in (*self._tools.values(), *self._zooms, self.dead_ground, self.ink):
            each.setEnabled(view is not None)
        steps = window.workspace.steps if window.workspace else (None, None)
        for each, word, what in zip((self._undo, self._redo), ("&Undo", "&Redo"), steps, strict=True):
            each.setEnabled(bool(what))
            each.setText(f"{word} {literal(what)}" if what else word)
        self._switch.setEnabled(game is not None and not game.unfinished)
        self._switch.setText("&Play at the table" if game and game.now.on_map else "&Play on the map")
        for name, each in self._workspaces.items():
            each.setChecked(name == window.workspace_name)
        for name, each in self._tools.items():
            each.setChecked(name == window.tool_name)


def _exclusive(actions: dict[str, QAction]) -> dict[str, QAction]:
    group = QActionGroup(next(iter(actions.values())))
    group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
    for each in actions.values():
        each.setCheckable(True)
        group.addAction(each)
    return actions


def _with_mnemonic(text: str, key: str) -> str:
    text = literal(text)
    starts = [place for place, letter in enumerate(text.upper()) if letter == key]
    place = next((each for each in starts if each == 0 or text[each - 1] == " "), starts[0] if starts else None)
    return text if place is None else f"{text[:place]}&{text[place:]}"


def _follow_with(menu: QMenu, kept: int, actions: list[QAction]) -> None:
    """Replace all but a menu's first items with the workspace's own."""
    for each in menu.actions()[kept:]:
        menu.removeAction(each)
    menu.addSeparator()
    menu.addActions(actions)


def _filled_as_it_opens(menu: QMenu, fill: Callable[[], None]) -> QMenu:
    """It holds a line until then, since macOS hides a menu that is empty."""
    _say_if_empty(menu, "…")
    menu.aboutToShow.connect(fill)
    return menu


def _say_if_empty(menu: QMenu, words: str) -> None:
    if menu.isEmpty():
        menu.addAction(words).setEnabled(False)
