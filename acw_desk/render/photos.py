"""Photographs of the table, made small enough for a game's file to carry."""

from pathlib import Path

from PySide6.QtCore import Qt

from acw_desk.render.scan import read_pixels

LONGEST_SIDE = 1600
"""Pixels: enough for a magazine's column, or a blog."""


def read_photo(path: Path) -> bytes:
    """An upright JPEG. It is always written afresh, which drops the camera's record of where it was taken."""
    pixels = read_pixels(path, path.name, turned=True)
    image = pixels.image
    if max(image.width(), image.height()) > LONGEST_SIDE:
        smoothly = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio, smoothly)
    return pixels._replace(image=image, data=None).scan().data
