"""Small Tiled maps, drawn as rows of letters."""

from acw_desk.exchange.imports.job import ImportOptions
from acw_desk.exchange.imports.sources import import_file
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.terrain import ground_of
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table

CLASSES = {
    "g": "grass", "f": "Forest", "v": "village", "w": "water", "1": "hill", "2": "Hill 2", "3": "hill3",
    "m": "steep hill", "r": "road", "s": "creek", "b": "bridge", "R": "River", "?": "",
}  # fmt: skip
GIDS = {".": 0} | {letter: number for number, letter in enumerate(CLASSES, 1)}
TILES = "".join(f'<tile id="{number}" type="{name}"/>' for number, name in enumerate(CLASSES.values()))
TILESET = f'<tileset firstgid="1" name="land" tilewidth="32" tileheight="32">{TILES}</tileset>'
BLANK = Scenario(title="Blank", rules="richmond", table=Table(width=72, depth=48))


def attributes(given):
    return " ".join(f'{name}="{value}"' for name, value in given.items())


def csv(rows):
    return ",\n".join(",".join(str(GIDS[letter]) for letter in row) for row in rows.split())


def size_of(rows):
    return {"width": len(rows.split()[0]), "height": len(rows.split())}


def layer(rows, name="Ground", at=None, **more):
    """With `at`, it is a chunk of an infinite map."""
    size = attributes(size_of(rows))
    cells = f'<chunk x="{at[0]}" y="{at[1]}" {size}>{csv(rows)}</chunk>' if at else csv(rows)
    return f'<layer name="{name}" {size} {attributes(more)}><data encoding="csv">{cells}</data></layer>'


def tmx(folder, body, tileset=TILESET, **header):
    header = {"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 32, "tileheight": 32} | header
    path = folder / "field.tmx"
    path.write_text(f'<?xml version="1.0"?>\n<map {attributes(header)}>\n{tileset}\n{body}\n</map>', "utf-8")
    return path


def drawn(folder, *layers, **header):
    return tmx(folder, "".join(map(layer, layers)), **size_of(layers[0]), **header)


def brought(path, into=None, **wishes):
    return import_file(path, into or BLANK, ImportOptions(**{"fresh": into is None, "cell_size": 2} | wishes))


def letters(scenario, columns, rows):
    """The map as it now lies, from the north: a level, or a kind's initial."""
    ground, lattice = ground_of(scenario), Lattice(scenario.grid, scenario.table)

    def letter(cell):
        here = ground.features_at(lattice.centre(cell))
        kinds = sorted(each.kind[0] for each in here if each.kind != "contour")
        return kinds[0] if kinds else str(max((each.level for each in here), default="."))

    return " ".join("".join(letter(Cell(x, y)) for x in range(columns)) for y in reversed(range(rows)))
