"""Where the selected units and commands set up: a line that says so, and the buttons that change it."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from acw_desk.editing.force_fields import changed_commands, off_the_map, with_setup
from acw_desk.gui.common.widgets import action, add_menu_button, column, label, named, tip
from acw_desk.gui.design.forces.tree import ForcesTree
from acw_desk.gui.files.editor import Editor
from acw_desk.model.base import counted, listed
from acw_desk.model.forces import Command, Unit
from acw_desk.model.geometry import Area
from acw_desk.model.refs import Ref

_HINT = "Type in a cell to change it. Drag rows to reorganise, or onto the map to place them. Italics: not on the map."


def _placed(subject: Unit | Command) -> bool:
    return bool(subject.placement if isinstance(subject, Unit) else subject.commander and subject.commander.at)


class SetupStrip(QWidget):
    """The strip under the order of battle, which describes the selected rows and sets where they may set up."""

    def __init__(self, editor: Editor, tree: ForcesTree) -> None:
        super().__init__()
        self._editor, self._tree = editor, tree
        self._words = named(label(role="small"), "Set-up")
        self._words.setContentsMargins(8, 2, 8, 0)
        self._words.setFixedHeight(36)
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._pick = action(self, "Pick set-up cells", self._pick_cells)
        self._draw = action(self, "Draw zone", self._draw_zone)
        self._no_cells = action(self, "Clear set-up cells", lambda: self._set_cells(tree.chosen(), ()))
        self._no_zone = action(self, "Clear zone", lambda: self._set_zone(tree.chosen(), None))
        self._lift = action(self, "Take off map", self._take_off)
        self._pick.setToolTip("Click the cells that it may set up in. It needs a map with a grid.")
        self._draw.setToolTip("Draw the area that a command may set up in")
        self.commands = [self._pick, self._no_cells, self._draw, self._no_zone, self._lift]
        bar = QToolBar()
        bar.addActions([self._pick, self._draw])
        self._clear = add_menu_button(bar, "Clear", [self._no_cells, self._no_zone])
        bar.addAction(self._lift)
        column(self, 0, 0, [self._words, bar])
        editor.changed.connect(self._show)
        editor.selection_changed.connect(self._show)
        self._show()

    def _subjects(self) -> list[Unit | Command]:
        return [self._tree.subjects[ref] for ref in self._tree.chosen()]

    def _show(self) -> None:
        subjects = self._subjects()
        commands = [each for each in subjects if isinstance(each, Command)]
        self._pick.setEnabled(bool(subjects and self._editor.scenario.grid))
        self._draw.setEnabled(bool(commands))
        self._no_cells.setEnabled(any(each.setup for each in subjects))
        self._no_zone.setEnabled(any(each.zone for each in commands))
        self._clear.setEnabled(self._no_cells.isEnabled() or self._no_zone.isEnabled())
        self._lift.setEnabled(any(map(_placed, subjects)))
        several = f"{len(subjects)} rows are selected. A change in one goes to all that it suits."
        words = self._describe(subjects[0]) if len(subjects) == 1 else several if subjects else _HINT
        self._words.setText(words)
        self._words.setToolTip(tip(words))

    def _describe(self, subject: Unit | Command) -> str:
        forces, declared = self._editor.scenario.forces, self._editor.rules.declared
        if isinstance(subject, Unit):
            stands = subject.strength if declared.sized else 1
            guns, men = stands * declared.guns_per_stand, stands * declared.men_per_stand
            about = f"about {guns} guns" if subject.arm == "artillery" else f"about {men:,} men"
            facts = [about, "on the map" if _placed(subject) else "not yet on the map: drag it there"]
            cells, zone = forces.setup_cells(subject), forces.command(subject.command).zone
        else:
            cards = [own] if (own := forces.own_card(subject.id)) else forces.cards_below(subject.id)
            facts = [f"acts on the card of {listed((card.name for card in cards), 'or')}" if cards else "on no card"]
            if not declared.cards:
                facts = [counted(sum(forces.is_under(each.command, (subject.id,)) for each in forces.units), "unit")]
            cells, zone = subject.setup, subject.zone
        places = [*(cells if len(cells) <= 8 else [counted(len(cells), "cell")]), *(["its zone"] if zone else [])]
        return f"{subject.name}: {', '.join(facts)}." + (f" Sets up in {listed(places, 'or')}." if places else "")

    def _pick_cells(self) -> None:
        subjects = self._subjects()
        prompt = f"Click the cells where {listed(each.name for each in subjects[:3])} may set up."
        self._editor.ask_cells(prompt, subjects[0].setup, partial(self._set_cells, self._tree.chosen()))

    def _set_cells(self, refs: list[Ref], cells: tuple[str, ...]) -> None:
        self._editor.edit("Change set-up cells", lambda scenario: with_setup(scenario, refs, cells))

    def _draw_zone(self) -> None:
        names = listed(each.name for each in self._subjects() if isinstance(each, Command))
        self._editor.ask_area(f"Draw the area where {names} may set up.", partial(self._set_zone, self._tree.chosen()))

    def _set_zone(self, refs: list[Ref], zone: Area | None) -> None:
        self._editor.edit(
            "Change set-up zone", lambda scenario: changed_commands(scenario, refs, lambda each: each.but(zone=zone))
        )

    def _take_off(self) -> None:
        self._editor.edit("Take off the map", partial(off_the_map, refs=self._tree.chosen()))
