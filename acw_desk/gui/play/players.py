"""Sharing a scenario's seats among two, four or six players, and naming them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QGridLayout, QHBoxLayout, QLineEdit, QRadioButton, QWidget

from acw_desk.gui.common.widgets import column, label, named
from acw_desk.model.base import SIDES, listed
from acw_desk.model.forces import Seat


def shared(seats: Sequence[Seat], players: int) -> list[list[Seat]]:
    """One side's seats in runs, as evenly as they go; the first players take any extra."""
    players = min(players, len(seats))
    return [
        [seat for place, seat in enumerate(seats) if place * players // len(seats) == each] for each in range(players)
    ]


class Players(QWidget):
    def __init__(self, seats: Sequence[Seat]) -> None:
        super().__init__()
        self._sides = [[seat for seat in seats if seat.side == side] for side in reversed(SIDES)]
        self._shares: dict[QLineEdit, list[Seat]] = {}
        layout, presets, grid = column(self), QHBoxLayout(), QGridLayout()
        layout.addLayout(presets)
        layout.addLayout(grid)
        grid.setSpacing(4)
        self._rows = [
            [(label(wrap=False), QLineEdit(placeholderText=seat.side.title())) for seat in side] for side in self._sides
        ]
        for row, (title, name) in enumerate(row for side in self._rows for row in side):
            grid.addWidget(title, row, 0)
            grid.addWidget(name, row, 1)
        most = max(map(len, self._sides))
        choices = {
            each: sum(min(each, len(side)) for side in self._sides) for each in (1, 2, 3, most) if 0 < each <= most
        }
        buttons = [QRadioButton(f"{total} players") for total in choices.values()]
        group = QButtonGroup(self)
        for button, each in zip(buttons, choices, strict=True):
            button.toggled.connect(partial(self._share, each))
            group.addButton(button)
            presets.addWidget(button)
            button.setVisible(len(buttons) > 1)
        presets.addStretch()
        if buttons:
            buttons[-1].setChecked(True)
        names = [name for side in self._rows for _, name in side]
        self.first_name = names[0] if names else None
        self.controls: list[QWidget] = [*buttons, *names]

    def _share(self, a_side: int, chosen: bool) -> None:
        if not chosen:
            return
        self._shares = {}
        for seats, rows in zip(self._sides, self._rows, strict=True):
            shares = shared(seats, a_side)
            for place, (title, name) in enumerate(rows):
                for part in (title, name):
                    part.setVisible(place < len(shares))
                if place < len(shares):
                    self._shares[name] = shares[place]
                    title.setText(listed(seat.name for seat in shares[place]))
                    named(name, title.text())

    def named(self) -> dict[str, str]:
        """The players' names, by command."""
        given = ((name.text().strip(), seats) for name, seats in self._shares.items())
        return {command: name for name, seats in given if name for seat in seats for command in seat.commands}
