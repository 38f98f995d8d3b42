"""The Forces dock of Design: the order of battle, the cards and the players' seats."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QTabWidget, QToolBar, QWidget

from acw_desk.editing.cards import with_card_per
from acw_desk.editing.force_links import with_forces
from acw_desk.gui.design.editor import Editor
from acw_desk.gui.design.forces.order import OrderPage
from acw_desk.gui.design.forces.shares import SharesPage
from acw_desk.gui.widgets import action, column, label, named
from acw_desk.model.base import SIDES, Side


class ForcesPanel(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        cards, seats = SharesPage(editor, "cards"), SharesPage(editor, "seats")
        for side in SIDES:
            cards.rows.addWidget(self._dealer(side))

        self._first = named(QComboBox(), "Sets up first")
        self._first.addItems([side.capitalize() for side in SIDES])
        self._first.activated.connect(self._set_first)
        form = QFormLayout()
        form.setContentsMargins(8, 2, 8, 8)
        form.addRow("Sets up first ", self._first)
        seats.rows.addLayout(form)

        tabs = named(QTabWidget(documentMode=True), "Forces pages")
        tabs.addTab(OrderPage(editor), "Order of battle")
        tabs.addTab(cards, "Cards")
        tabs.addTab(seats, "Players")
        column(self).addWidget(tabs)
        editor.changed.connect(self._show)
        self._show()

    def _dealer(self, side: Side) -> QToolBar:
        bar, title = QToolBar(), label(f"{side.capitalize()}:", "strong", wrap=False)
        title.setMinimumWidth(96)
        bar.addWidget(title)
        for level in ("division", "corps"):
            deal = partial(
                self._editor.edit, f"Deal a card per {level}", partial(with_card_per, side=side, level=level)
            )
            bar.addAction(item := action(bar, f"A card per {level}", deal))
            if button := bar.widgetForAction(item):
                button.setAccessibleName(f"A card per {side.capitalize()} {level}")
        return bar

    def _show(self) -> None:
        self._first.setCurrentIndex(SIDES.index(self._editor.scenario.forces.sets_up_first))

    def _set_first(self, place: int) -> None:
        self._editor.edit("Change who sets up first", partial(with_forces, sets_up_first=SIDES[place]))
