"""File › Import › Elevation."""

from acw_desk.gui.importing.elevation.dialog import Dialog

__all__ = ["Dialog"]
