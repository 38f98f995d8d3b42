"""The Playtest window: many games between computers, and what they say about a scenario."""

from typing import TYPE_CHECKING

from acw_desk.gui.playtest.window import PlaytestWindow

if TYPE_CHECKING:
    from acw_desk.gui.window import Window


def open_playtest(window: "Window") -> None:
    """A document keeps its one window, so that the run before an edit is there to compare with."""
    if document := window.filing.document:
        kept = (each for each in window.findChildren(PlaytestWindow) if each.document is document)
        playtest = next(kept, None) or PlaytestWindow(window, document)
        playtest.show()
        playtest.raise_()
        playtest.activateWindow()
