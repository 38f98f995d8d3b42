"""The application icon, in the forms that each system needs."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_WINDOWS = (16, 24, 32, 48, 64, 128, 256)
_MACOS = (32, 64, 128, 256, 512, 1024)


def draw_icons(svg: Path, folder: Path) -> None:
    """Writes acw-desk.ico, acw-desk.icns and a PNG of each size, each drawn afresh so that the small ones are sharp."""
    folder.mkdir(parents=True, exist_ok=True)
    drawn = {size: _drawn(svg, size, folder / f"{size}.png") for size in {*_WINDOWS, *_MACOS}}
    for suffix, sizes in (("ico", _WINDOWS), ("icns", _MACOS)):
        *smaller, largest = (Image.open(drawn[size]) for size in sizes)
        largest.save(folder / f"acw-desk.{suffix}", append_images=smaller, sizes=[(size, size) for size in sizes])


def _drawn(svg: Path, size: int, file: Path) -> Path:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    image.save(str(file))
    return file
