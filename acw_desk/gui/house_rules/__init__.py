"""Editing the charts, and choosing among the user's sets of house rules."""

from acw_desk.gui.house_rules.chooser import Chooser
from acw_desk.gui.house_rules.opening import edit_charts, open_editor

__all__ = ["Chooser", "edit_charts", "open_editor"]
