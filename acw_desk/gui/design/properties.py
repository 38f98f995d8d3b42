"""The Properties dock: the selected features' fields, or with nothing selected, the scenario's notes."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTextBrowser,
    QWidget,
)

from acw_desk.editing.features import replaced, with_kind
from acw_desk.editing.selection import LAYER_OF, shapes_of
from acw_desk.editing.transforms import Transform, transformed
from acw_desk.gui.common.measure import display
from acw_desk.gui.common.number_box import NumberBox
from acw_desk.gui.common.reference_pages import scenario_notes
from acw_desk.gui.common.widgets import check_box, column, label, named, pass_on_wheel
from acw_desk.gui.design.desk import Desk
from acw_desk.model.base import ARMS, Arm, counted
from acw_desk.model.features import COVERS, KINDS, Effects, Feature, Lettering
from acw_desk.model.forces import Placement
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario

_USUAL = {"as its kind": None}


def _with_effects(feature: Feature, **changes: Any) -> Feature:
    effects = (feature.effects or Effects()).but(**changes)
    return feature.but(effects=None if effects.model_dump() == Effects().model_dump() else effects)


def _with_going(arm: Arm, feature: Feature, going: str | None) -> Feature:
    others = {key: each for key, each in (feature.effects or Effects()).going.items() if key != arm}
    return _with_effects(feature, going=others | ({arm: going} if going else {}))


def _with_lettering(feature: Feature, **changes: Any) -> Feature:
    lettering = (feature.lettering or Lettering()).but(**changes)
    return feature.but(lettering=None if lettering.model_dump() == Lettering().model_dump() else lettering)


class Properties(QWidget):
    play_asked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        editor = self._editor = desk.editor
        self._desk = desk
        self._editing = False
        self._notes = named(QTextBrowser(), "Scenario notes")
        self._area = QScrollArea(widgetResizable=True)
        self._name: QLineEdit | None = None
        play = QPushButton("Play this scenario")
        play.setProperty("role", "primary")
        play.clicked.connect(self.play_asked)
        layout = column(self, 8, 8)
        layout.addWidget(self._notes, 1)
        layout.addWidget(self._area, 1)
        layout.addWidget(play)
        editor.changed.connect(self._rebuild)
        editor.selection_changed.connect(self._rebuild)
        self._rebuild()

    def edit_name(self) -> None:
        if self._name:
            self._name.setFocus()
            self._name.selectAll()

    def _rebuild(self) -> None:
        """Not for its own edits, which would take the control from under the user's hands."""
        if self._editing:
            return
        selection, self._name = self._editor.selection, None
        self._notes.setVisible(not selection)
        self._area.setVisible(bool(selection))
        if not selection:
            self._notes.setHtml(scenario_notes(self._editor.now))
            return
        page = QWidget()
        self._form = QFormLayout(page)
        self._form.setContentsMargins(0, 0, 4, 0)
        if features := self._editor.selected_features:
            self._feature_rows(features)
        else:
            self._piece_rows(selection)
        for box in (*page.findChildren(QComboBox), *page.findChildren(QAbstractSpinBox)):
            pass_on_wheel(box)
        if old := self._area.takeWidget():
            old.deleteLater()
        self._area.setWidget(page)
        page.setAutoFillBackground(False)
        self._area.viewport().setAutoFillBackground(False)

    def _edit(
        self, text: str, change: Callable[[Scenario], Scenario], run: str = "", reshapes_form: bool = False
    ) -> None:
        self._editing = True
        allowed = self._desk.allows(self._desk.selected_layers().values(), "changed") and self._editor.edit(
            text, change, run
        )
        self._editing = False
        if reshapes_form or not allowed:
            self._rebuild()

    def _set(self, title: str, change: Callable[[Feature, Any], Feature], value: Any, typing: bool = False) -> None:
        if title == "Kind" and not self._desk.allows([LAYER_OF[value]], "changed"):
            self._rebuild()
            return

        def changed(scenario: Scenario) -> Scenario:
            return replaced(scenario, {each.id: change(each, value) for each in self._editor.selected_features})

        self._edit(f"Change {title.lower()}", changed, f"{title} {self._editor.selection}" * typing, title == "Kind")

    def _choice(
        self, title: str, choices: Mapping[str, Any], value: Any, change: Callable[[Feature, Any], Feature]
    ) -> None:
        box, values = named(QComboBox(), title), list(choices.values())
        box.addItems(list(choices))
        box.setCurrentIndex(values.index(value))
        box.activated.connect(lambda place: self._set(title, change, values[place]))
        self._form.addRow(title, box)

    def _switch(self, title: str, on: bool, change: Callable[[Feature, Any], Feature]) -> None:
        box = check_box(title, on)
        box.toggled.connect(partial(self._set, title, change))
        self._form.addRow("", box)

    def _feature_rows(self, features: list[Feature]) -> None:
        first, form, measure = features[0], self._form, display.measure
        shape, effects = KINDS[first.kind].shape, first.effects or Effects()
        outline = shapes_of(self._editor.now, [Ref("feature", first.id)]).get(Ref("feature", first.id))
        west, south, east, north = outline.bounds if outline else (0, 0, 0, 0)
        sizes = {
            "area": f"{measure.figure(east - west)} × {measure.words(north - south)}",
            "line": measure.words(outline.length if outline else 0),
        }
        heading = (
            counted(len(features), "feature")
            if len(features) > 1
            else ", ".join(filter(None, [KINDS[first.kind].title.capitalize(), sizes.get(shape)]))
        )
        form.addRow(label(heading, "strong"))
        self._name = named(QLineEdit(first.name or ""), "Name")
        self._name.textEdited.connect(
            partial(self._set, "Name", lambda each, name: each.but(name=name.strip() or None), typing=True)
        )
        form.addRow("Name", self._name)
        if all(KINDS[each.kind].shape == shape for each in features):
            self._choice(
                "Kind", {info.title: kind for kind, info in KINDS.items() if info.shape == shape}, first.kind, with_kind
            )
        if all(each.kind == "contour" for each in features):
            level = NumberBox("Level", 1, 100, value=first.level)
            level.valueChanged.connect(
                partial(self._set, "Level", lambda each, value: each.but(level=int(value)), typing=True)
            )
            form.addRow("Level", level)
            self._switch("Steep: a rough hill", first.steep, lambda each, on: each.but(steep=on))
        if all(each.kind in ("road", "stream") for each in features):
            self._switch("Minor: a lane or a rill", first.minor, lambda each, on: each.but(minor=on))
        self._lettering_rows(first.lettering or Lettering())
        if shape == "point":
            return
        form.addRow(label("Its effects", "strong"))
        if shape == "area":
            self._choice(
                "Screens sight",
                _USUAL | {"yes": True, "no": False},
                effects.screens,
                lambda each, value: _with_effects(each, screens=value),
            )
        self._choice(
            "Cover",
            _USUAL | {each: each for each in COVERS},
            effects.cover,
            lambda each, value: _with_effects(each, cover=value),
        )
        for arm in ARMS:
            goings = _USUAL | {each: each for each in self._editor.rules.declared.goings}
            self._choice(f"Going for {arm}", goings, effects.going.get(arm), partial(_with_going, arm))

    def _lettering_rows(self, lettering: Lettering) -> None:
        self._form.addRow(label("Its name on the map", "strong"))
        self._switch("Show the name", lettering.shown, lambda each, on: _with_lettering(each, shown=on))
        ranks = _USUAL | {each: each for each in ("major", "normal", "minor")}
        self._choice("Importance", ranks, lettering.rank, lambda each, value: _with_lettering(each, rank=value))
        if lettering.at or lettering.angle is not None:
            reset = QPushButton("Place the name automatically")
            reset.clicked.connect(
                lambda: self._set("Name's place", lambda each, _: _with_lettering(each, at=None, angle=None), None)
            )
            self._form.addRow("", reset)

    def _piece_rows(self, selection: tuple[Ref, ...]) -> None:
        scenario, ref = self._editor.scenario, selection[0]
        posts = {Ref("unit", each.id): (each.name, each.placement) for each in scenario.forces.units}
        posts |= {
            Ref("entry", each.id): (each.name, Placement(at=each.at, facing=each.facing))
            for each in scenario.schedule.entries
        }
        name, place = posts.get(ref, (ref.kind.title(), None))
        self._form.addRow(label(name if len(selection) == 1 else f"{len(selection)} selected", "strong"))
        if place and len(selection) == 1:
            facing = NumberBox("Facing", 0, 359.9, 1, suffix="°", value=place.facing % 360, wrapping=True)
            base = scenario

            def face(degrees: float) -> None:
                turn = Transform(about=place.at, degrees=degrees - place.facing)
                self._edit("Turn", lambda _: transformed(base, selection, turn), f"facing {selection}")

            facing.valueChanged.connect(face)
            self._form.addRow("Facing", facing)
        where = "Forces" if ref.kind in ("unit", "command") else "Scenario"
        self._form.addRow(label(f"The rest is in the {where} dock.", "muted"))
