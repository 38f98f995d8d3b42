"""The prompts of a teaching scenario."""

from collections.abc import Callable, Iterable

from acw_desk.engine.game import Game
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Piece


def lesson_for(game: Game, acting: Iterable[Piece], actions: Callable[[str | None], list[Action]]) -> str:
    """The first lesson whose kind of action is open to a player now, and has not been done yet."""
    lessons = game.context.scenario.notes.lessons
    if not lessons or not game.now.on_map:
        return ""
    entries = (game.history.journal[place] for place in game.history.done)
    done = {entry.action_kind or entry.command.name for entry in entries if entry.command}
    units = [None, *(unit.id for unit in acting)]
    offered = {action.kind or action.name for unit in units for action in actions(unit) if not action.objection}
    return next((lesson.text for lesson in lessons if lesson.action in offered - done), "")
