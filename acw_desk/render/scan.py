"""Reading a user's picture into a form that a scenario file can carry, and that any computer can show."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter, QPainter

from acw_desk.model.base import BadInput

LONGEST_SIDE = 4500
"""Pixels."""
_MOST_BYTES = 5_000_000
_MOST_MEGABYTES_DECODED = 1600
"""Enough for 20,000 pixels square. Qt's own limit stops at about 8,000."""


class Scan(NamedTuple):
    data: bytes
    aspect: float
    """Its width over its height."""


def picture_patterns() -> str:
    return " ".join(f"*.{each.toStdString()}" for each in QImageReader.supportedImageFormats())


def read_scan(path: Path) -> Scan:
    """An upright PNG or JPEG of modest size is kept as it is. Any other picture becomes such a JPEG."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    too_large = max(size.width(), size.height()) > LONGEST_SIDE
    if too_large:
        smaller = size.scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    upright = reader.transformation() == QImageIOHandler.Transformation.TransformationNone
    plain = upright and not too_large and reader.format().toStdString() in ("png", "jpeg")
    image = _read(reader)
    if image.isNull():
        if size.width() * size.height() * 4 > _MOST_MEGABYTES_DECODED * 2**20:
            raise BadInput(
                f"{path.name} is too large, at {size.width():,} × {size.height():,} pixels. Shrink it first."
            )
        raise BadInput(
            f"{path.name} cannot be read as a picture. It may be damaged, or of another kind, such as a PDF. "
            "Save it as a PNG or JPEG, and choose that."
        )
    try:
        data = path.read_bytes() if plain and path.stat().st_size <= _MOST_BYTES else _as_jpeg(image)
    except OSError as error:
        raise BadInput(f"{path.name} cannot be read: {error.strerror}.") from error
    return Scan(data, image.width() / image.height())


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
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(85)
    writer.write(paper)
    return bytes(buffer.data().data())
