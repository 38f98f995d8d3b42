"""Looking back over a game: the replay, its notes and photographs, and the battle report."""

from functools import partial
from typing import TYPE_CHECKING

from acw_desk.engine.game import Game
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.gui.document import Document
from acw_desk.gui.replay.notes import NoteDialog
from acw_desk.gui.replay.reporting import ReportDialog
from acw_desk.gui.replay.window import ReplayWindow

if TYPE_CHECKING:
    from acw_desk.gui.window import Window


def open_replay(window: "Window") -> None:
    if window.game:
        show_replay(window, window.game)


def show_replay(window: "Window", game: Game) -> ReplayWindow:
    """Any game. Only the open one takes notes, since another has no file to keep them in."""
    document = window.filing.document
    work = document.played if document and document.game is game else None
    replay = ReplayWindow(window, game, work.record if work else None)
    replay.branched.connect(partial(_play_on, window, replay))
    replay.show()
    return replay


def _play_on(window: "Window", replay: ReplayWindow, branch: Game) -> None:
    filing, document = window.filing, window.filing.document
    scenario = branch.context.scenario
    belongs = document is not None and scenario in (document.scenario, document.now.scenario)

    def begin() -> None:
        holder = document if document and belongs else Document(scenario)
        holder.set_game(branch, unsaved=True)
        if holder is not document:
            filing.show(holder)
        filing.done.emit(f"A new game, from {branch.now.clock.lower()}")

    # The questions about saving belong to the main window, which the replay would block.
    replay.close()
    filing.once_safe(begin, ([document.played] if document.played else []) if document and belongs else None)


def add_note(window: "Window") -> None:
    document = window.filing.document
    if document and (work := document.played):
        timeline = Timeline(work.game)
        dialog = NoteDialog(window, timeline, len(timeline.moments) - 1)
        dialog.accepted.connect(work.record)
        dialog.accepted.connect(lambda: window.filing.done.emit("The note is in the replay and the battle report"))
        dialog.open()


def write_report(window: "Window") -> None:
    if window.game:
        ReportDialog(window, window.filing, window.game).open()
