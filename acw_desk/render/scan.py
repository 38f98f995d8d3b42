"""Reading a user's picture into a form that a scenario file can carry, and that any computer can show."""

import math
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter, QPainter, QTransform

from acw_desk.model.base import BadInput, Point

LONGEST_SIDE = 4500
"""Pixels."""
_MOST_BYTES = 5_000_000
_MOST_MEGABYTES_DECODED = 1600
"""Enough for 20,000 pixels square. Qt's own limit stops at about 8,000."""


class Scan(NamedTuple):
    """A picture file that a scenario can carry."""

    data: bytes
    aspect: float
    """Its width over its height."""


class Pixels(NamedTuple):
    """A user's picture, as it has been read."""

    image: QImage
    """No larger than LONGEST_SIDE."""
    size: QSize
    """In the file."""
    data: bytes | None
    """The file itself, if a scenario can carry it as it is."""

    def scan(self) -> Scan:
        return Scan(self.data or _as_jpeg(self.image), self.image.width() / self.image.height())


class RegisteredScan(NamedTuple):
    """A scan, and where it lies on the table."""

    scan: Scan
    centre: Point
    width: float
    angle: float


def picture_patterns() -> str:
    return " ".join(f"*.{each.toStdString()}" for each in QImageReader.supportedImageFormats())


def read_scan(path: Path) -> Scan:
    """A picture for a scenario: an upright PNG or JPEG of modest size as it is, and any other as such a JPEG."""
    return read_pixels(path, path.name, turned=True).scan()


def read_pixels(path: Path, called: str, turned: bool) -> Pixels:
    """Read a picture. `turned` heeds the camera's note of which way is up, which a world file does not."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(turned)
    size = reader.size()
    if size.width() * size.height() * 4 > _MOST_MEGABYTES_DECODED * 2**20:
        raise BadInput(f"{called} is too large, at {size.width():,} × {size.height():,} pixels. Shrink it first.")
    too_large = max(size.width(), size.height()) > LONGEST_SIDE
    if too_large:
        smaller = size.scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    upright = reader.transformation() == QImageIOHandler.Transformation.TransformationNone
    plain = upright and not too_large and reader.format().toStdString() in ("png", "jpeg")
    image = _read(reader)
    if image.isNull():
        raise BadInput(
            f"{called} cannot be read as a picture. It may be damaged, or of another kind, such as a PDF. "
            "Save it as a PNG or JPEG, and choose that."
        )
    try:
        data = path.read_bytes() if plain and path.stat().st_size <= _MOST_BYTES else None
    except OSError as error:
        raise BadInput(f"{called} cannot be read: {error.strerror}.") from error
    return Pixels(image, size if size.isValid() else image.size(), data)


def placed(pixels: Pixels, corner: Point, across: Point, down: Point) -> RegisteredScan:
    """A picture laid on the table, with any stretch, slant or mirroring drawn into it: an underlay can have none.

    `corner` is where the top left corner lies on the table, and the others are the top and left edges from there.
    """
    image, width = pixels.image, math.hypot(*across)
    centre = (corner[0] + (across[0] + down[0]) / 2, corner[1] + (across[1] + down[1]) / 2)
    angle = -math.degrees(math.atan2(across[1], across[0]))
    slant = (down[0] * across[0] + down[1] * across[1]) / width
    height = (down[0] * across[1] - down[1] * across[0]) / width
    pixel = width / image.width()
    if math.hypot(slant, height - image.height() * pixel) < pixel / 2:
        return RegisteredScan(pixels.scan(), centre, width, angle)
    wide, high = width + abs(slant), abs(height)
    pixel = max(min(pixel, high / image.height()), max(wide, high) / LONGEST_SIDE)
    paper = QImage(max(1, round(wide / pixel)), max(1, round(high / pixel)), QImage.Format.Format_RGB32)
    paper.fill(Qt.GlobalColor.white)
    with QPainter(paper) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(paper.width() / 2, paper.height() / 2)
        painter.setTransform(QTransform(width / pixel, 0, slant / pixel, height / pixel, 0, 0), True)
        painter.drawImage(QRectF(-0.5, -0.5, 1, 1), image)
    return RegisteredScan(Scan(_as_jpeg(paper), paper.width() / paper.height()), centre, paper.width() * pixel, angle)


def _read(reader: QImageReader) -> QImage:
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(_MOST_MEGABYTES_DECODED)
    try:
        return reader.read()
    finally:
        QImageReader.setAllocationLimit(usual)


def _as_jpeg(image: QImage) -> bytes:
    # What is transparent would come out black.
    paper = QImage(image.size(), QImage.Format.Format_RGB32)
    paper.fill(Qt.GlobalColor.white)
    with QPainter(paper) as painter:
        painter.drawImage(paper.rect(), image)
    return encoded(paper, "jpeg", 85)


def encoded(image: QImage, kind: str, quality: int = -1) -> bytes:
    """A picture as the bytes of a 'png' or 'jpeg' file."""
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind.encode())
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())
