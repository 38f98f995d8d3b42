"""The map and the six docks of a game."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from acw_desk.engine.game import Game
from acw_desk.engine.procedures.questions import Choice
from acw_desk.engine.state.counters import Counter
from acw_desk.engine.state.game_state import Piece
from acw_desk.gui.canvas.scene import MapOptions
from acw_desk.gui.canvas.workspace import MapWorkspace
from acw_desk.gui.common.widgets import column, named
from acw_desk.gui.common.workspace import LEFT, RIGHT
from acw_desk.gui.play.action.panel import ActionPanel
from acw_desk.gui.play.action.plot import PlotPage
from acw_desk.gui.play.docks.log import LogView
from acw_desk.gui.play.docks.rows import RowList, commander_rows, force_rows, marker_rows
from acw_desk.gui.play.docks.turn import TurnPanel
from acw_desk.gui.play.ghosts import Shading
from acw_desk.gui.play.solo.desk import SoloDesk
from acw_desk.gui.play.solo.seat import SoloSeat
from acw_desk.gui.play.tool import PlayTool


class PlayWorkspace(MapWorkspace):
    def __init__(self, game: Game) -> None:
        # Every part is shown the game from the person's seat, which keeps the computer's secrets.
        seat = SoloSeat(game)
        seat.update()
        now = seat.now
        super().__init__(now)
        self.seat, self._readers = seat, seat.readers
        self._turn = TurnPanel(now, game.rules.guidance(now))
        self._forces = RowList("This scenario has no forces.")
        self._commanders = RowList("This scenario has no commanders.")
        self._markers = RowList("No unit has a marker.")
        self.action = named(ActionPanel(seat), "Action")
        self._log = LogView(seat)
        self._tool = PlayTool(seat, self.action, self.view.map)
        self.pick_with(self._tool)
        self.solo = SoloDesk(seat, self.view, self.action)
        centre = QWidget()
        layout = column(centre, spacing=0)
        self.takeCentralWidget()
        layout.addWidget(self.view, 1)
        layout.addWidget(self.solo.strip)
        self.setCentralWidget(centre)

        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        declared = now.declared
        self.dock("Turn and cards" if declared.cards else "Turn", self._turn, LEFT, "Turn and cards")
        self._forces_dock = self.dock("Forces", self._forces, LEFT)
        self._markers_dock = self.dock(declared.markers_title, self._markers, LEFT, "Morale markers")
        commanders = "Commanders and passes"
        title = commanders if declared.passes else "Commanders"
        self.tabifyDockWidget(self._forces_dock, self.dock(title, self._commanders, LEFT, commanders))
        self._forces_dock.raise_()
        self._action_dock = self.dock("Action", self.solo.pages, RIGHT)
        self._log_dock = self.dock("Log", self._log, RIGHT)
        # The game cannot go on without it.
        self._action_dock.setFeatures(
            self._action_dock.features() & ~self._action_dock.DockWidgetFeature.DockWidgetClosable
        )

        for rows in (self._forces, self._markers):
            rows.unit_picked.connect(self._pick_unit)
        self.action.selection_changed.connect(self._show_focus)
        self.solo.turn_changed.connect(self._show)
        self.solo.marked.connect(self._show_focus)
        game.watchers.append(self.refresh)
        self.refresh()

    @property
    def game_shown(self) -> Game:
        return self.seat

    @property
    def steps(self) -> tuple[str | None, str | None]:
        return self.seat.to_undo, self.seat.to_redo

    @property
    def picked_unit(self) -> str | None:
        return self.action.selected

    def arrange(self) -> None:
        self.resizeDocks([self._forces_dock, self._action_dock], [290, 400], Qt.Orientation.Horizontal)
        self.resizeDocks([self._forces_dock, self._markers_dock], [340, 110], Qt.Orientation.Vertical)
        self.resizeDocks([self._action_dock, self._log_dock], [450, 190], Qt.Orientation.Vertical)

    def enter(self) -> None:
        self._action_dock.show()
        self.solo.take_focus()

    def hideEvent(self, event: QHideEvent) -> None:
        """The computer does not play on while another workspace is in front."""
        if self.seat.waiting and not event.spontaneous():
            self.solo.pilot.pause()

    def refresh(self) -> None:
        self.view.end_drag()
        self.solo.notice()
        if self._readers != self.seat.readers:
            self._readers = self.seat.readers
            old, self._log = self._log, named(LogView(self.seat), "Log")
            self._log_dock.setWidget(self._log)
            old.hide()
            old.deleteLater()
        self._show()

    def _show(self) -> None:
        rules, now = self.seat.rules, self.seat.now
        acting = [unit.id for unit in rules.acting(now)]
        self.view.show_situation(now, MapOptions(objectives=True))
        self._turn.show_turn(now, rules.guidance(now))
        self._forces.show_rows(list(force_rows(rules, now)), acting)
        self._commanders.show_rows(list(commander_rows(rules, now)))
        self._markers.show_rows(list(marker_rows(rules, now)), acting)
        self._log.refresh()
        self.solo.show_panel()
        self._show_focus()

    def _show_focus(self) -> None:
        """Light up who may act or be chosen, and shade what the question or the picked unit has to show."""
        game, selected = self.seat, self.action.selected
        question = game.question
        lit = [unit.id for unit in game.rules.acting(game.now)] if question is None else []
        if isinstance(question, Choice):
            lit = [option.unit for option in question.options if option.unit and not option.objection]
        overlays = (
            [question.overlay]
            if question
            else [each.overlay for each in game.actions(selected) if selected and not each.objection]
        )
        self._tool.shading = Shading(
            [*(shade for overlay in overlays if overlay for shade in overlay()), *game.rules.arrows(game.now)]
        )
        in_hand = question.by.id if question and isinstance(question.by, Piece) else selected
        in_hand = self.solo.actor if game.waiting else in_hand
        self.view.map.highlight(lit, [in_hand] if in_hand else [])
        # The map must not slide under a counter that has just been grabbed.
        if (counter := self.view.map.counters.get(in_hand or "")) and not self.view.is_held:
            self.view.reveal(counter.centre)
        if isinstance(page := self.action.page, PlotPage):
            page.draft.changed.connect(self._show_draft)
            page.draft.carried.connect(self.shade)
            self.use_tool("pick")
        self._show_draft()

    def _show_draft(self) -> None:
        self.shade()
        self.view.viewport().update()

    def picked_counter(self) -> Counter | None:
        page = self.action.page
        if isinstance(page, PlotPage) and page.draft.ghosts:
            return page.draft.ghosts[0]
        return self.view.map.counters.get(self.action.selected or "")

    def _pick_unit(self, unit: str) -> None:
        self.action.page.pick_unit(unit)
