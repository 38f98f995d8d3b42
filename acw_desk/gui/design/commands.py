"""The Edit menu's commands on the selection."""

from collections.abc import Sequence
from functools import partial

import shapely
from PySide6.QtGui import QGuiApplication

from acw_desk.editing.cells import cell_step
from acw_desk.editing.clipboard import as_text, from_text
from acw_desk.editing.features import added, new_ids
from acw_desk.editing.forces import duplicated_units
from acw_desk.editing.outlines import joined
from acw_desk.editing.selection import LAYER_OF, deleted, ids_of, shapes_of, touching
from acw_desk.editing.transforms import Transform, transformed
from acw_desk.ground.shapes import points_of, to_shape
from acw_desk.gui.design.desk import Desk
from acw_desk.model.base import BadInput, Point
from acw_desk.model.features import Feature
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario

_ASIDE = (1.0, -1.0)


class Commands:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._editor = desk, desk.editor
        self.pointer: Point | None = None
        """Where a paste goes."""

    def select_all(self) -> None:
        now = self._editor.now
        self._editor.select(touching(now, now.ground.bounds, 1000, self._desk.barred))

    def _may_change_selection(self, done: str) -> bool:
        return self._desk.allows(self._desk.selected_layers().values(), done)

    def delete(self) -> None:
        if self._may_change_selection("deleted"):
            self._editor.edit("Delete", partial(deleted, refs=self._editor.selection))

    def copy(self) -> None:
        if features := self._editor.selected_features:
            QGuiApplication.clipboard().setText(as_text(features))
        else:
            self._editor.refused.emit("Select some terrain to copy. To reuse units, see the Forces dock.")

    def cut(self) -> None:
        if not self._may_change_selection("cut"):
            return
        self.copy()
        self._editor.edit(
            "Cut", partial(deleted, refs=[Ref("feature", each.id) for each in self._editor.selected_features])
        )

    def _shift(self, start: Point, end: Point) -> Point:
        """By whole cells when snapping."""
        lattice = self._editor.now.ground.lattice
        if lattice and self._desk.snaps.to_grid:
            return cell_step(lattice, start, end)
        return end[0] - start[0], end[1] - start[1]

    def _pasted(self, features: Sequence[Feature], scenario: Scenario) -> Scenario:
        middle = shapely.GeometryCollection([to_shape(each.geometry) for each in features]).centroid
        start, table = (points_of(middle) or [(0.0, 0.0)])[0], scenario.table
        end = self.pointer or (start if table.holds(start) else (table.width / 2, table.depth / 2))
        shift = self._shift(start, end) if table.holds(start) else (end[0] - start[0], end[1] - start[1])
        return added(scenario, map(Transform(shift).feature, features))

    def paste(self) -> None:
        try:
            features = from_text(QGuiApplication.clipboard().text())
        except BadInput as fault:
            self._editor.refused.emit(str(fault))
            return
        before, allowed = self._editor.scenario, self._desk.allows((LAYER_OF[each.kind] for each in features), "pasted")
        if allowed and self._editor.edit("Paste", partial(self._pasted, features)):
            self._editor.select(Ref("feature", each) for each in new_ids(before, self._editor.scenario))

    def duplicate(self) -> None:
        editor, made = self._editor, list[Ref]()

        def duplicated(before: Scenario) -> Scenario:
            scenario, units = duplicated_units(
                added(before, self._editor.selected_features), ids_of(editor.selection, "unit")
            )
            made.extend(
                [*(Ref("feature", each) for each in new_ids(before, scenario)), *(Ref("unit", each) for each in units)]
            )
            return transformed(scenario, made, Transform(self._step(_ASIDE, 1)))

        if self._may_change_selection("duplicated") and editor.edit("Duplicate", duplicated):
            editor.select(made)

    def join(self) -> None:
        if self._may_change_selection("joined"):
            self._editor.edit("Join", partial(joined, ids=ids_of(self._editor.selection, "feature")))

    def _step(self, way: Sequence[float], inches: float) -> Point:
        """So far in a direction, or to the next cell that way when snapping."""
        lattice = self._editor.now.ground.lattice
        if not (lattice and self._desk.snaps.to_grid):
            return way[0] * inches, way[1] * inches
        x, y = lattice.centre(lattice.cell_at((lattice.table.width / 2, lattice.table.depth / 2)))
        # A hair off the straight, the other way for going back, so that opposite nudges undo each other.
        lean, size = 0.01 * (way[0] + way[1]), lattice.grid.size
        return cell_step(lattice, (x, y), (x + (way[0] + lean) * size, y + (way[1] + lean) * size))

    def nudge(self, way: Point, inches: float) -> None:
        self._desk.transform("Nudge", Transform(self._step(way, inches)), run=f"nudge {self._editor.selection}")

    def turn(self, degrees: float) -> None:
        if shapes_of(self._editor.now, self._editor.selection):
            self._desk.transform("Turn", Transform(about=self._desk.pivot(), degrees=degrees))
