"""Whose papers are printed, and the tints of their tables."""

from PySide6.QtGui import QColor

from acw_desk.model.base import Side
from acw_desk.render.sheets.page import PrintJob


def sides_shown(job: PrintJob) -> list[Side]:
    """The sides whose papers are printed, beginning with the one that sets up first."""
    first = job.subject.scenario.forces.sets_up_first
    return sorted(job.subject.now.own_sides, key=lambda side: side != first)


def tint(colour: QColor, strength: float) -> QColor:
    return QColor(*(round(255 - (255 - part) * strength) for part in (colour.red(), colour.green(), colour.blue())))
