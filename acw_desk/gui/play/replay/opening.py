"""The ways into the replay and its notes, and playing on from a moment of it."""

from functools import partial

from acw_desk.engine.game import Game
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.gui.files.document import Document
from acw_desk.gui.files.file_actions import FileActions
from acw_desk.gui.play.replay.notes import NoteDialog
from acw_desk.gui.play.replay.window import ReplayWindow


def show_replay(files: FileActions, game: Game) -> ReplayWindow:
    """Open the replay of any game. Only the open one takes notes, since another has no file to keep them in."""
    document = files.document
    work = document.played if document and document.game is game else None
    replay = ReplayWindow(files.owner, game, work.record if work else None)
    replay.branched.connect(partial(_play_on, files, replay))
    replay.show()
    return replay


def _play_on(files: FileActions, replay: ReplayWindow, branch: Game) -> None:
    document = files.document
    scenario = branch.context.scenario
    belongs = document is not None and scenario in (document.scenario, document.now.scenario)

    def begin() -> None:
        holder = document if document and belongs else Document(scenario)
        holder.set_game(branch, unsaved=True)
        if holder is not document:
            files.show(holder)
        files.done.emit(f"A new game, from {branch.now.clock.lower()}")

    # The questions about saving belong to the main window, which the replay would block.
    replay.close()
    files.once_safe(begin, ([document.played] if document.played else []) if document and belongs else None)


def add_note(files: FileActions) -> None:
    document = files.document
    if document and (work := document.played):
        timeline = Timeline(work.game)
        dialog = NoteDialog(files.owner, timeline, len(timeline.moments) - 1)
        dialog.accepted.connect(work.record)
        dialog.accepted.connect(lambda: files.done.emit("The note is in the replay and the battle report"))
        dialog.open()
