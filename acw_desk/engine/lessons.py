"""The prompts of a teaching scenario."""

from acw_desk.engine.game import Game


def lesson_for(game: Game) -> str:
    """The first whose action is open to someone now, and has not been done yet."""
    lessons = game.context.scenario.notes.lessons
    if not lessons or not game.now.on_map:
        return ""
    commands = (game.history.journal[place].command for place in game.history.done)
    done = {_kind(command.name) for command in commands if command}
    units = [None, *(unit.id for unit in game.rules.acting(game.now))]
    offered = {_kind(action.name) for unit in units for action in game.actions(unit) if not action.objection}
    return next((lesson.text for lesson in lessons if lesson.action in offered - done), "")


def _kind(action: str) -> str:
    """What follows a slash says which one of its kind."""
    return action.partition("/")[0]
