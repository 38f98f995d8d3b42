"""A teaching scenario: the game that a newcomer is given, and what its coach says at each moment."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from acw_desk.engine.game import Game
from acw_desk.engine.history.events import DiceRolled
from acw_desk.engine.history.journal import ActionCall, JournalEntry
from acw_desk.engine.outcomes.types import ChargeFailed, MeleeTied, MeleeWon, Rode
from acw_desk.engine.procedures.plots import Plot
from acw_desk.engine.procedures.questions import Choice, Form, Objection, Question, Roll
from acw_desk.engine.procedures.ruleset import Action, RuleSet
from acw_desk.engine.state.game_state import Piece, Settings
from acw_desk.engine.state.situation import Situation
from acw_desk.model.scenario import Scenario

ROLL = "roll"
"""In place of an action's name, for the lesson on dice."""
_ROLL = "Press R and the app rolls, or type what your own dice show and press Enter."
_GO_ON = "What happens next is shown below."


@dataclass(frozen=True)
class Coaching:
    """What the coach says now."""

    text: str
    units: tuple[str, ...]
    """The names of those that could do it."""
    to_try: tuple[str, ...]


def teaching_game(rules: RuleSet, scenario: Scenario) -> Game:
    """A game on the map at the start of its first turn, deployed as designed, with the computer as the Union."""
    options = rules.declared.options_on(scenario.options)
    game = Game.new(rules, scenario, Settings(options=options, on_map=True, computer={"union": ()}))
    while not (game.question or game.now.state.turn):
        game.begin(ActionCall(name=next(action.name for action in game.actions() if action.role == "next")))
    return game


def coaching_for(
    game: Game, as_known: Game, acting: Iterable[Piece], actions: Callable[[str | None], list[Action]]
) -> Coaching | None:
    """What to tell a player; nothing once he has tried every named lesson, or every lesson if none is named."""
    lessons, now = game.context.scenario.notes.lessons, game.now
    if not lessons or not now.on_map or now.state.outcome:
        return None
    done = set(_kinds_done(game))
    left = [each for each in [each for each in lessons if each.name] or lessons if each.action not in done]
    if not left:
        return None
    to_try = tuple(dict.fromkeys(each.name for each in left if each.name))
    if action := next(iter(game.under_way.values()), None):
        on_dice = next((each.text for each in lessons if each.action == ROLL), _ROLL)
        return Coaching(on_dice if isinstance(action.question, Roll) else _how_to_answer(action.question), (), to_try)
    offers = [
        (unit, each) for unit in (None, *acting) for each in actions(unit.id if unit else None) if not each.objection
    ]
    for lesson in lessons:
        able = [
            unit
            for unit, each in offers
            if (each.kind or each.name) == lesson.action
            # What must be done is told each time, and the rest only until it has been tried.
            and (lesson.action not in done or each.role in ("next", "due"))
            and (unit is None or _has_a_legal_choice(as_known, ActionCall(name=each.name, unit=unit.id)))
        ]
        if able:
            return Coaching(lesson.text, tuple(unit.name for unit in able if unit), to_try)
    return Coaching(_GO_ON, (), to_try)


def _has_a_legal_choice(game: Game, call: ActionCall) -> bool:
    """Whether an action can be carried on once begun. A unit may fire, and yet have no target in range."""
    question = game.replayed(call).question
    return not isinstance(question, Choice) or any(not each.objection for each in question.options)


def _how_to_answer(question: Question[Any] | None) -> str:
    match question:
        case Plot():
            return "Drag the unit or click where it should go. Press Enter to move it there, or Esc to leave it."
        case Choice():
            return "Choose from the list below, or click a unit that is lit on the map."
        case Form():
            return "The map has filled in this form, so press Enter to accept it. You can overrule any line."
        case Objection():
            return "The rules do not allow that, for the reason below. Press Enter to go back."
    return "There is a question for you below. Press Y for yes, or N for no."


def _kinds_done(game: Game) -> Iterator[str]:
    """The kinds of the actions that stand, less the computer's, and less any charge that came to no melee."""
    now = game.settled
    for entry in (game.history.journal[place] for place in game.history.done):
        kinds = set(map(type, entry.events))
        came_to_nothing = ChargeFailed in kinds and not kinds & {MeleeWon, MeleeTied}
        if entry.command and not (came_to_nothing or _is_the_computers(now, entry)):
            yield entry.action_kind or entry.command.name
            if DiceRolled in kinds:
                yield ROLL


def _is_the_computers(now: Situation, entry: JournalEntry) -> bool:
    unit = now.state.units.get((entry.command and entry.command.unit) or "")
    leader = next((each.commander for each in entry.events if isinstance(each, Rode)), None)
    side, command = (unit.side, unit.command) if unit else (leader.side, leader.id) if leader else (None, "")
    held = now.state.settings.computer.get(side) if side else None
    return held is not None and (not held or now.forces.is_under(command, held))
