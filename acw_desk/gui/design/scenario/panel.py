"""The Scenario dock: everything but the terrain and the forces, as a few pages."""

from functools import partial
from importlib import import_module

from PySide6.QtGui import QActionGroup, QPalette
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QToolBar

from acw_desk.gui.common.widgets import action, column
from acw_desk.gui.design.on_demand import OnDemand
from acw_desk.gui.files.editor import Editor

_PAGES = ("Story", "Table", "Turns", "Arrivals", "Rules", "Victory")
"""Each is filled by the module of its name."""
_HOMES = {"entry": "Arrivals", "arrival": "Arrivals", "objective": "Victory"}


class ScenarioPanel(OnDemand):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._rules = editor, editor.scenario.rules
        self._current = _PAGES[0]
        self._built: dict[str, QScrollArea] = {}
        self._stack = QStackedWidget()
        self._tabs = {name: action(self, name, partial(self._turn_to, name)) for name in _PAGES}
        bar, group = QToolBar(), QActionGroup(self)
        for tab in self._tabs.values():
            tab.setCheckable(True)
            bar.addAction(group.addAction(tab))
        layout = column(self, spacing=0)
        layout.addWidget(bar)
        layout.addWidget(self._stack, 1)
        editor.selection_changed.connect(self._follow_selection)
        editor.changed.connect(self._follow_rules)

    def fill(self) -> None:
        self._turn_to(self._current)

    def _turn_to(self, name: str) -> QScrollArea:
        if name not in self._built:
            from acw_desk.gui.design.scenario.form import BoundForm

            page = BoundForm(self._editor)
            page.setContentsMargins(8, 8, 8, 8)
            import_module(f"{__package__}.{name.lower()}").fill(page)
            self._built[name] = QScrollArea(widgetResizable=True)
            self._built[name].setWidget(page)
            page.setBackgroundRole(QPalette.ColorRole.Base)
            self._stack.addWidget(self._built[name])
        self._current = name
        self._tabs[name].setChecked(True)
        self._stack.setCurrentWidget(self._built[name])
        return self._built[name]

    def _follow_selection(self) -> None:
        if len(self._editor.selection) == 1 and (ref := self._editor.selection[0]).kind in _HOMES:
            from acw_desk.gui.design.scenario.items import Items

            scroll = self._turn_to(_HOMES[ref.kind])
            items = next(each for each in scroll.findChildren(Items) if each.kind == ref.kind)
            items.turn_to_id(ref.id)
            items.reveal()

    def _follow_rules(self) -> None:
        """The pages are made from what the rule set declares."""
        if self._editor.scenario.rules != self._rules:
            self._rules = self._editor.scenario.rules
            while self._built:
                _, page = self._built.popitem()
                self._stack.removeWidget(page)
                page.deleteLater()
            self._turn_to(self._current)
