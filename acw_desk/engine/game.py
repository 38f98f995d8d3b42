"""A game being played: it takes commands and answers, and keeps the history."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import JsonValue

from acw_desk.engine.checks.soundness import require_sound
from acw_desk.engine.fog.redaction import redacted
from acw_desk.engine.fog.sighting import note_sightings
from acw_desk.engine.history.journal import ActionCall, Answer, JournalEntry, Unfinished
from acw_desk.engine.history.undo import History
from acw_desk.engine.outcomes.base import Event
from acw_desk.engine.procedures.driver import ProcedureRun
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Question, Roll
from acw_desk.engine.procedures.ruleset import Action, RuleSet
from acw_desk.engine.rule_data.charts import charts_of
from acw_desk.engine.state.game_state import GameState, Settings
from acw_desk.engine.state.roster import opening
from acw_desk.engine.state.situation import GameContext, Situation
from acw_desk.engine.umpire.actions import umpire_actions
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario


@dataclass
class _Underway:
    unfinished: Unfinished
    label: str
    play: Play
    run: ProcedureRun[None]

    def give(self, answer: Answer) -> None:
        self.run.answer(answer.value)
        self.unfinished = self.unfinished.but(answers=(*self.unfinished.answers, answer))


class Game:
    def __init__(self, rules: RuleSet, context: GameContext, history: History) -> None:
        self.rules = rules
        self.context = context
        self.history = history
        self.watchers: list[Callable[[], None]] = []
        """Called after every accepted input."""
        self.notice = ""
        """What the umpire should be told on opening it."""
        self._underway: _Underway | None = None
        self._taken_back: list[Unfinished] = []

    @classmethod
    def new(cls, rules: RuleSet, scenario: Scenario, settings: Settings | None = None, seed: str = "") -> Self:
        context = GameContext(scenario, rules.declared, charts_of(scenario), seed or uuid.uuid4().hex)
        game = cls(rules, context, History(opening(context, settings)))
        game.begin(ActionCall(name=next(action.name for action in game.actions() if action.role == "next")))
        return game

    def restarted(self) -> "Game":
        """A new game from the same set-up and players, with new cards and dice."""
        states = (self.history.state_after(count) for count in range(len(self.history.done), -1, -1))
        start = next((state for state in states if not state.turn), self.history.start)
        self._require_sound(start)
        history = History(start.but(settings=self.history.state.settings, tables=self.history.state.tables))
        return Game(self.rules, replace(self.context, seed=uuid.uuid4().hex), history)

    @property
    def now(self) -> Situation:
        """Includes what an unfinished command has done so far."""
        return Situation(self.context, self._underway.play.state if self._underway else self.history.state)

    @property
    def question(self) -> Question[Any] | None:
        return self._underway.run.question if self._underway else None

    @property
    def unfinished(self) -> Unfinished | None:
        return self._underway.unfinished if self._underway else None

    @property
    def doing(self) -> str:
        return self._underway.label if self._underway else ""

    @property
    def events_so_far(self) -> list[Event]:
        if not self._underway:
            return []
        play = self._underway.play
        if not play.state.settings.hidden_units:
            return play.events
        return redacted(play.events, Situation(self.context, self.history.state), play)

    def actions(self, unit: str | None = None) -> list[Action]:
        """A unit's actions, or the game's own and the umpire's."""
        now = Situation(self.context, self.history.state)
        if unit is None:
            return [*self.rules.game_actions(now), *umpire_actions(now)]
        return self.rules.unit_actions(now, now.unit(unit)) if unit in now.state.units else []

    def begin(self, command: ActionCall) -> None:
        if self._underway:
            raise BadInput(f"Finish or cancel '{self.doing}' first.")
        self._accept(self._start(command))

    def answer(self, value: JsonValue) -> None:
        if not self._underway or not self.question:
            raise BadInput("Nothing is being asked.")
        with self._restoring():
            self._underway.give(Answer(key=self.question.key, value=value))
            self._accept(self._underway)

    def roll(self) -> None:
        """Leave the dice that are asked for to the app."""
        if not self._underway or not isinstance(self.question, Roll):
            raise BadInput("No dice are being asked for.")
        self.answer(self._dice_for(self.question, self._underway.play))

    def cancel(self) -> None:
        if self._underway:
            self._taken_back.append(self._underway.unfinished)
            self._underway = None
            self._changed()

    @property
    def to_undo(self) -> str | None:
        """What undoing would take back."""
        if self._underway:
            return f"the last step of {self.doing}"
        return self.history.journal[self.history.done[-1]].label if self.history.done else None

    @property
    def to_redo(self) -> str | None:
        if self._taken_back:
            return "the step taken back"
        undone = self.history.undone
        return self.history.journal[undone[-1]].label if undone and not self._underway else None

    def undo(self) -> None:
        """Take back the last answer of an unfinished command, or else the last command."""
        if self._underway:
            unfinished = self._underway.unfinished
            given = [place for place, answer in enumerate(unfinished.answers) if not answer.automatic]
            self._taken_back.append(unfinished)
            self._underway = self._replay(unfinished.but(answers=unfinished.answers[: given[-1]])) if given else None
        elif label := self.to_undo:
            self._require_sound(self.history.state_after(len(self.history.done) - 1))
            self._taken_back.clear()
            self.history.add(JournalEntry(kind="undo", label=label))
        self._changed()

    def redo(self) -> None:
        if self._taken_back:
            self._underway = self._replay(self._taken_back.pop())
        elif label := self.to_redo:
            self._require_sound(self.history.state_redone())
            self.history.add(JournalEntry(kind="redo", label=label))
        self._changed()

    def resume(self, unfinished: Unfinished) -> None:
        """Take up a saved command. If today's rules ask it differently, start it again and say so."""
        try:
            underway = self._replay(unfinished)
            if underway.run.question:
                self._underway = underway
                return
        except BadInput:
            pass
        self.notice = _restart_notice(unfinished)
        try:
            underway = self._start(unfinished.command)
        except BadInput:
            return
        self._underway = underway if underway.run.question else None

    def _require_sound(self, state: GameState) -> None:
        """Opening a game checks only its first and last states, so the others are checked when they are wanted."""
        try:
            require_sound(self.rules, Situation(self.context, state))
        except BadInput as fault:
            raise BadInput(f"The record of that part of the game is damaged: {fault}.") from fault

    def _start(self, command: ActionCall) -> _Underway:
        action = next((each for each in self.actions(command.unit) if each.name == command.name), None)
        if action is None:
            raise BadInput(f"'{command.name}' cannot be done now.")
        play = Play(self.context, self.history.state)
        label = f"{play.unit(command.unit).name}: {action.label}" if command.unit else action.label
        return _Underway(Unfinished(command=command), label, play, ProcedureRun(_perform(self.rules, action, play)))

    def _replay(self, unfinished: Unfinished) -> _Underway:
        underway = self._start(unfinished.command)
        for answer in unfinished.answers:
            if underway.run.question is None or underway.run.question.key != answer.key:
                raise BadInput("The questions have changed.")
            underway.give(answer)
        return underway

    @contextmanager
    def _restoring(self) -> Iterator[None]:
        """A procedure that raises is dead, so it is run again up to the last good answer."""
        before = self.unfinished
        try:
            yield
        except Exception:
            if before and self._underway:
                self._underway = self._replay(before)
            raise

    def _accept(self, underway: _Underway) -> None:
        play = underway.play
        while isinstance(roll := underway.run.question, Roll) and _left_to_the_app(roll, play.state.settings):
            underway.give(Answer(key=roll.key, value=self._dice_for(roll, play), automatic=True))
        self._taken_back.clear()
        self._underway = underway if underway.run.question else None
        if not self._underway:
            done = underway.unfinished
            self.history.add(
                JournalEntry(
                    label=underway.label, command=done.command, answers=done.answers, events=tuple(play.events)
                )
            )
        self._changed()

    @property
    def _dice_seed(self) -> str:
        return self.context.seed

    def _dice_for(self, roll: Roll, play: Play) -> JsonValue:
        """They follow from the seed and the question, so undoing gives no free reroll."""
        state = play.state
        faces = roll.pool.roll(f"{self._dice_seed}/{state.turn}/{roll.key}/{state.rolls.get(roll.key, 0)}")
        return {"faces": list(faces), "app": True}

    def _changed(self) -> None:
        self.notice = ""
        for watcher in self.watchers:
            watcher()


async def _perform(rules: RuleSet, action: Action, play: Play) -> None:
    before = play.state
    if action.objection:
        await play.object(action.objection)
    await action.procedure(play)
    for leader in play.state.leaders.values():
        unit = play.state.units.get(leader.attached or "")
        if not (unit and unit.present and leader.present):
            play.change_leader(leader, attached=None)
    rules.make_room(play, before)
    rules.tidy(play)
    if play.state.settings.hidden_units:
        note_sightings(play, before)
        play.events[:] = redacted(play.events, Situation(play.context, before), play)


def _left_to_the_app(roll: Roll, settings: Settings) -> bool:
    """A roll that is nobody's, or both sides', is the app's only when it rolls for both."""
    return roll.by.side in settings.app_rolls_for if roll.by else len(set(settings.app_rolls_for)) == 2


def _restart_notice(unfinished: Unfinished) -> str:
    values = [answer.value for answer in unfinished.answers]
    rolls = [value["faces"] for value in values if isinstance(value, dict) and isinstance(value.get("faces"), list)]
    dice = (
        f" The dice already entered were {', then '.join(str(faces).strip('[]') for faces in rolls)}." if rolls else ""
    )
    return f"The action under way when this game was saved now asks different questions, so it starts again.{dice}"
