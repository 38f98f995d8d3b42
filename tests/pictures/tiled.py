"""The picture of import-tiled.md, from a made-up map."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtTest import QTest

from tests.pictures import IMAGES
from tests.support.tiled import TILES, layer, size_of, tmx
from tests.support.user import User

GROUND = """
    fffgggggggg111 ffggggggg11221 fggg??ggg1221g gggg??gggg11gg ggggggggvvgggg gggggggvvggfff
    g11gggggggggff 1221gggggggggf g11gggggwwgggg ggggffggwwg??g gggfffggggg??g
"""
WAYS = """
    ......s....... ......s....... .......s...... ......s....... rrrrrrbrrrr... ......s...rrrr
    .......s..r... .......s..r... ........s..r.. ..........r... ..........r...
"""
NAMES = '<object name="Tanner’s Mill" x="480" y="165"><point/></object>'
INKS = {1: "#2f6b34", 2: "#a8483a", 3: "#4f93cf", 4: "#b49a5e", 5: "#8a6a38", 12: "#d8563f"}
STROKES = {8: "#8a6a48", 9: "#4f93cf", 10: "#555555"}


def write_map(folder):
    sheet = QImage(56 * 13, 64, QImage.Format.Format_ARGB32)
    sheet.fill(0)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number in range(13):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor("#a9c97c"))
            painter.drawPolygon([QPoint(*at) for at in ((28, 0), (56, 16), (56, 48), (28, 64), (0, 48), (0, 16))])
            painter.setBrush(QColor(INKS.get(number, "#a9c97c")))
            for at in ((18, 25), (38, 25), (28, 43)) if number in (1, 2, 12) else ():
                painter.drawEllipse(QPoint(*at), 9, 9)
            if number in (3, 4, 5):
                painter.drawEllipse(QPoint(28, 32), 22, 20)
            if number in STROKES:
                painter.setPen(QPen(QColor(STROKES[number]), 12, c=Qt.PenCapStyle.FlatCap))
                painter.drawLine(0, 32, 56, 32)
            painter.translate(56, 0)
    sheet.save(str(folder / "land.png"))
    tileset = f'<tileset firstgid="1" name="land" tilewidth="56" tileheight="64"><image source="land.png"/>{TILES}'
    body = f'{layer(GROUND)}{layer(WAYS, "Ways")}<objectgroup name="Names">{NAMES}</objectgroup>'
    hexes = {"orientation": "hexagonal", "tilewidth": 56, "tileheight": 64, "hexsidelength": 32}
    return tmx(folder, body, f"{tileset}</tileset>", **hexes, **size_of(GROUND))


def take(folder):
    user = User()
    user.menu("File", "Import", "Tiled map")
    user.name_file(write_map(folder))
    dialog = user.front
    dialog.resize(1100, 660)
    while dialog.background.busy:
        QTest.qWait(50)
    rows = user.find("Tiles, objects and layers")
    rows.setCurrentItem(*rows.findItems("land:12", Qt.MatchFlag.MatchRecursive))
    QTest.qWait(300)
    dialog.grab().save(str(IMAGES / "import-tiled.png"))
    user.leave()
