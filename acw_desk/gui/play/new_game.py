"""The page that starts a game: players or the computer, cards, dice and optional rules."""

from itertools import pairwise

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QRadioButton, QVBoxLayout, QWidget

from acw_desk.engine.game import Game
from acw_desk.engine.procedures.fields import Facts, Toggle
from acw_desk.engine.umpire.table import option_fields, seats_of, settings_fields, settings_from
from acw_desk.gui.common.key_widgets import key_name
from acw_desk.gui.common.widgets import DesignedPage, check_box, label
from acw_desk.gui.design.house_rules.chooser import HouseRulesChooser
from acw_desk.gui.files.document import Document
from acw_desk.gui.play.players import Players
from acw_desk.gui.play.solo.opponent_chooser import OpponentChooser
from acw_desk.model.base import SIDES, listed
from acw_desk.render.picture import Picture, fitted, paint_table, picture_of
from acw_desk.render.style import COLOUR


class _Map(QWidget):
    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self._picture = picture

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = fitted(self._picture.ground.table, QRectF(self.rect()))
        frame.moveLeft(0)
        if not frame.isEmpty():
            with QPainter(self) as painter:
                paint_table(painter, self._picture, frame, COLOUR, named=False)


class NewGamePage(DesignedPage):
    started = Signal(Game)

    def __init__(self, document: Document) -> None:
        super().__init__("new_game")
        self._document = document
        scenario, declared, settings = document.scenario, document.rules.declared, document.designed.state.settings
        self.part(QLabel, "title").setText(scenario.title)
        self.part(QLabel, "summary").setText(scenario.notes.summary)
        self.part(QVBoxLayout, "picture").addWidget(_Map(picture_of(document.designed)))

        self._players = Players(seats_of(scenario.forces))
        self.part(QVBoxLayout, "players").addWidget(self._players)
        self._opponent = OpponentChooser(document.designed)
        self._opponent.changed.connect(self._follow_opponent)
        self.part(QVBoxLayout, "opponent").addWidget(self._opponent)
        self._on_map, self._at_table = self.part(QRadioButton, "onMap"), self.part(QRadioButton, "atTable")
        (self._on_map if settings.on_map else self._at_table).setChecked(True)
        if not document.designed.context.map_will_do:
            self._at_table.setChecked(True)
            self._on_map.setEnabled(False)
            self._on_map.setText("On the map: these rules need a grid that governs movement")
        self._boxes: dict[str, QCheckBox] = {}
        for field in settings_fields(settings, declared.cards):
            self._add_box("settings", field, field.label)
        if declared.dices_forces:
            self._add_box("settings", Toggle("diced", "diced"), "Dice for every grade and rating")
        for option, field in zip(declared.options, option_fields(settings, declared), strict=True):
            offered = " (suggested)" if option.name in scenario.offered_options else ""
            self._add_box("options", field, f"{option.title}{offered}")
            about = label(option.text, "small")
            about.setContentsMargins(22, 0, 0, 6)
            self.part(QVBoxLayout, "options").addWidget(about)
        self.part(QVBoxLayout, "about").insertWidget(
            3, HouseRulesChooser(document, self._boxes, self.part(QLabel, "caveat"))
        )
        if not declared.options:
            self.part(QVBoxLayout, "options").addWidget(label("These rules have none.", "small"))
        if lacking := [side.title() for side in SIDES if all(unit.side != side for unit in scenario.forces.units)]:
            warning = f"There are no {listed(lacking, 'or')} units yet. Add them in Design, under Forces."
            self.part(QVBoxLayout, "about").insertWidget(1, label(warning, "reminder"))
        self._start = self.part(QPushButton, "start")
        self._start.clicked.connect(self._begin)
        self.setFocusProxy(self._players.first_name or self._start)
        ways = [self._at_table, self._on_map]
        controls = [*self._opponent.choices, *self._players.controls, *ways, *self._boxes.values(), self._start]
        for first, second in pairwise(controls):
            self.setTabOrder(first, second)

    def _add_box(self, layout: str, field: Toggle, text: str) -> None:
        box = self._boxes[field.name] = check_box(text, field.default)
        self.part(QVBoxLayout, layout).addWidget(box)

    def _follow_opponent(self) -> None:
        """Solo play is on the map, and has no players to name."""
        solo = bool(self._opponent.held)
        self._players.setVisible(not solo)
        self.part(QLabel, "playersNote").setVisible(not solo)
        self._at_table.setEnabled(not solo)
        if solo:
            self._on_map.setChecked(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Enter":
            self._begin()
        else:
            super().keyPressEvent(event)

    def _begin(self) -> None:
        document = self._document
        facts = Facts({name: box.checkState() == Qt.CheckState.Checked for name, box in self._boxes.items()})
        settings = settings_from(document.designed.state.settings, document.rules.declared, facts)
        held = self._opponent.held
        settings = settings.but(
            players={} if held else self._players.named(),
            computer=held,
            on_map=self._on_map.isChecked(),
            diced_forces=facts.flag("diced"),
        )
        self.started.emit(Game.new(document.rules, document.to_play, settings))
