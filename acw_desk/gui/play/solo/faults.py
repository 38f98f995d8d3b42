"""What the person is told when the computer player fails."""

from acw_desk.gui.common.faults import write_log
from acw_desk.model.base import BadInput
from acw_desk.opponent.match import StalledError, cause_of


def logged(fault: Exception) -> str:
    log = None if isinstance(fault, StalledError | BadInput) else write_log(fault)
    return f"{cause_of(fault)}. The details are in {log}" if log else cause_of(fault)
