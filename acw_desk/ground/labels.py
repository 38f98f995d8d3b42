"""The names of cells (G3, G4)."""

import re
from string import ascii_uppercase

from acw_desk.ground.grid import Cell, Lattice

_LETTERED = re.compile(r"([A-Z]+)[\s\-–]*([0-9]{1,7})")


def label_of(lattice: Lattice, cell: Cell) -> str | None:
    """A cell's name. Slivers before the first row or column have none."""
    if not _named(lattice, cell):
        return None
    scheme = lattice.grid.labels
    column, row = _as_counted(lattice, cell)
    if scheme.style == "digits":
        width = _digits(lattice)
        return f"{column + 1:0{width}}{row + 1:0{width}}"
    lettered, numbered = (row, column) if scheme.letters_on == "rows" else (column, row)
    return f"{_letters(lettered, scheme.after_z == 'AA-BB')}-{numbered + 1}"


def cell_named(lattice: Lattice, label: str) -> Cell | None:
    """The cell on the table with this name, however it is typed."""
    scheme = lattice.grid.labels
    label = label.strip().upper()
    if scheme.style == "digits":
        width = _digits(lattice)
        if not re.fullmatch(f"[0-9]{{{2 * width}}}", label):
            return None
        counted = Cell(int(label[:width]) - 1, int(label[width:]) - 1)
    else:
        match = _LETTERED.fullmatch(label)
        if not match:
            return None
        lettered, numbered = _index(match[1], scheme.after_z == "AA-BB"), int(match[2]) - 1
        counted = Cell(numbered, lettered) if scheme.letters_on == "rows" else Cell(lettered, numbered)
    cell = _as_counted(lattice, counted)
    return cell if _named(lattice, cell) and lattice.on_table(cell) else None


def looks_like_label(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]{1,3}[\s\-–]*[0-9]+|[0-9]{4,}", text.strip().upper()))


def _named(lattice: Lattice, cell: Cell) -> bool:
    return 0 <= cell.column <= lattice.last.column and 0 <= cell.row <= lattice.last.row


def _as_counted(lattice: Lattice, cell: Cell) -> Cell:
    """Reverse the axes that the scheme reverses. It is its own inverse."""
    scheme, last = lattice.grid.labels, lattice.last
    return Cell(
        cell.column if scheme.columns_from == "west" else last.column - cell.column,
        cell.row if scheme.rows_from == "south" else last.row - cell.row,
    )


def _digits(lattice: Lattice) -> int:
    return max(2, len(str(max(lattice.last) + 1)))


def _letters(index: int, doubled: bool) -> str:
    laps, letter = divmod(index, 26)
    if doubled:
        return ascii_uppercase[letter] * (laps + 1)
    return (_letters(laps - 1, doubled) if laps else "") + ascii_uppercase[letter]


def _index(letters: str, doubled: bool) -> int:
    """The number that some letters stand for; -1 for letters that the scheme never writes."""
    if doubled:
        return (len(letters) - 1) * 26 + ascii_uppercase.index(letters[0]) if len(set(letters)) == 1 else -1
    number = 0
    for letter in letters:
        number = number * 26 + ascii_uppercase.index(letter) + 1
    return number - 1
