"""Importing an order of battle, from a file or the clipboard."""

from acw_desk.gui.importing.rosters.dialog import Dialog, PasteDialog

__all__ = ["Dialog", "PasteDialog"]
