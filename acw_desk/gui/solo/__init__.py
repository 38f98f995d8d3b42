"""Playing against the computer, and asking it for advice."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from acw_desk.gui.solo.desk import SoloDesk
    from acw_desk.gui.window import Window


def _desk(window: "Window") -> "SoloDesk":
    from acw_desk.gui.play.workspace import PlayWorkspace  # which imports this package

    window.show_workspace("Play")
    assert isinstance(window.workspace, PlayWorkspace)
    return window.workspace.solo


def hand_over(window: "Window") -> None:
    _desk(window).hand_over()


def suggest(window: "Window") -> None:
    _desk(window).suggest()
