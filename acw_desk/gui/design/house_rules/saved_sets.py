"""The editor's top line: the set's name, and opening, saving and sharing sets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from acw_desk.engine.rule_data.house_rules import faults_of
from acw_desk.gui.common import preferences
from acw_desk.gui.common.dialogs import Buttons, Role, ask, attempt, choose_file, choose_save_file, file_name
from acw_desk.gui.common.unfinished_typing import finish_typing
from acw_desk.gui.common.widgets import action, button, hbox, label, literal, named
from acw_desk.gui.design.house_rules.draft import HouseRulesDraft
from acw_desk.model.base import BadInput
from acw_desk.model.house_rules import LONGEST_NAME, HouseRules
from acw_desk.storage.house_rules import RULES_SUFFIX, forget, keep, my_sets, open_rules, save_rules

BUNDLED = "The bundled charts"
_PATTERN = f"House rules (*{RULES_SUFFIX})"


class SavedSetsBar(QWidget):
    """The set's name, with the buttons that save it, share it and open another."""

    def __init__(self, draft: HouseRulesDraft) -> None:
        super().__init__()
        self._draft = draft
        self._name = named(QLineEdit(draft.name, maxLength=LONGEST_NAME), "Name of this set")
        self._name.textEdited.connect(partial(setattr, draft, "name"))
        self._news = label(role="muted", wrap=False)
        sets, self._menu = QPushButton("My sets"), QMenu(self)
        sets.setMenu(self._menu)
        self._menu.aboutToShow.connect(self._list_sets)
        title, save = label("Name of this set", wrap=False), button("Save to my sets", self.save)
        files = button("Open a file…", self._choose), button("Save a file to share…", self._share)
        self.setLayout(hbox(title, (self._name, 3), save, (self._news, 1), sets, *files))
        draft.changed.connect(self._news.clear)

    def once_safe(self, then: Callable[[], object]) -> None:
        """Call `then` once the draft is saved or unwanted."""
        if not finish_typing():
            return
        if not self._draft.unsaved:
            then()
            return
        choices: Buttons = {
            "&Save": (Role.AcceptRole, partial(self.save, then)),
            "&Don't save": (Role.DestructiveRole, then),
        }
        ask(self.window(), "Save your changes to your sets first?", self._draft.house.name, choices)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save to the user's sets, faults and all, so that half an evening's typing can be finished later."""
        house = self._draft.house

        def write() -> None:
            if attempt(self, partial(keep, house)):
                self._draft.saved()
                self._news.setText("Saved.")
                then()

        if any(each.name == house.name and each not in (house, self._draft.origin) for each in my_sets(house.rules)):
            detail = "To keep both, cancel and give this one another name."
            clash = f"You have another set called “{house.name}”."
            ask(self.window(), clash, detail, {"&Replace it": (Role.AcceptRole, write)})
        else:
            write()

    def _load(self, house: HouseRules | None) -> None:
        def load() -> None:
            self._draft.load(house)
            self._name.setText(self._draft.name)

        self.once_safe(load)

    def _list_sets(self) -> None:
        menu, mine = self._menu, my_sets(self._draft.rules)
        menu.clear()
        for house in (None, *mine):
            menu.addAction(action(menu, literal(house.name) if house else BUNDLED, partial(self._load, house)))
        if mine:
            menu.addSeparator()
            removing = menu.addMenu("Delete")
            removing.addActions([action(removing, literal(each.name), partial(self._delete, each)) for each in mine])

    def _delete(self, house: HouseRules) -> None:
        delete = Role.DestructiveRole, partial(attempt, self, partial(forget, house))
        detail = "Scenarios and games that use it keep their own copies."
        ask(self.window(), f"Delete “{house.name}” from your sets?", detail, {"&Delete": delete})

    def _choose(self) -> None:
        def read(path: Path) -> None:
            house = open_rules(path)
            try:
                faults_of(house, self._draft.declared)
            except BadInput as fault:
                raise BadInput(f"{path.name} cannot be used here: {fault}.") from fault
            self._load(house)

        choose_file(self.window(), "Open house rules", _PATTERN, lambda path: attempt(self, partial(read, path)))

    def _share(self) -> None:
        def write(path: Path) -> None:
            if attempt(self, partial(save_rules, house, path)):
                preferences.note_folder(path.parent)
                self._news.setText("File saved.")

        house = self._draft.house
        start = preferences.folder() / (file_name(house.name) + RULES_SUFFIX)
        choose_save_file(self.window(), "Save house rules", start, _PATTERN, write)
