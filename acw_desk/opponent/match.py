"""Whose input a game is waiting for, when some or all of its players are computers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from traceback import extract_tb

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.procedures.plots import Plot
from acw_desk.engine.procedures.questions import Objection, Roll
from acw_desk.engine.state.game_state import Party
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, BadInput
from acw_desk.opponent.computer import Computer, Input, usual_reply

_MOST_INPUTS = 200
"""For each unit, in one turn."""


class StalledError(Exception):
    """The computers can neither act nor move the game on."""


def cause_of(fault: Exception) -> str:
    """For people to read. A fault in the program says where it was, so that it can be reported."""
    if isinstance(fault, StalledError | BadInput):
        return f"{'Stalled' if isinstance(fault, StalledError) else 'Refused'}: {fault}"
    places = [f" ({Path(each.filename).name}, line {each.lineno})" for each in extract_tb(fault.__traceback__)]
    return f"{type(fault).__name__}: {fault}{''.join(places[-1:])}"


def require_map(now: Situation) -> None:
    if not now.context.map_will_do:
        raise BadInput(
            f"The computer plays on the map, and {now.declared.title} needs a grid that governs movement for that."
        )


class Match:
    def __init__(self, game: Game, computers: Sequence[Computer]) -> None:
        self.game, self.computers = game, computers
        self.unattended = {each.side for each in computers if not each.commands} == set(SIDES)
        self._moved_on: ActionCall | None = None

    def next_input(self) -> Input | None:
        """Nothing when it is for a person to act, or the game is over."""
        game = self.game
        if game.now.state.outcome or not game.now.on_map:
            return None
        if game.question:
            return self._answer()
        for computer in self.computers:
            if found := computer.next_order():
                return found
        onward = next((each for each in game.actions() if each.role == "next"), None)
        if onward is None:
            return None
        if onward.objection and (duty := next(filter(None, (each.duty() for each in self.computers)), None)):
            return duty
        if not self.unattended and (onward.objection or not self._step_is_theirs()):
            return None
        if onward.objection and game.now.state.turn:
            raise StalledError(onward.objection)
        return Input(partial(self._move_on, ActionCall(name=onward.name)), onward.label)

    def _move_on(self, command: ActionCall) -> None:
        self._moved_on = command
        self.game.begin(command)

    def _step_is_theirs(self) -> bool:
        """A person ends any step in which he may act, and those that are nobody's."""
        now = self.game.now
        up = now.state.deck.up
        on_card = [unit for unit in now.on_card(up) if unit.status in ("present", "due")] if up else []
        acting = self.game.rules.acting(now)
        if not all(map(self._holds, (*acting, *on_card))):
            return False
        if acting and not now.state.turn:
            return True
        side = now.forces.card(up).side if up else self.game.rules.guidance(now).side
        return bool(on_card) or any(each.side == side and not each.commands for each in self.computers)

    def _holds(self, party: Party) -> bool:
        return any(each.holds(party) for each in self.computers)

    def _is_the_umpires(self) -> bool:
        command = self.game.unfinished.command if self.game.unfinished else None
        if not command or command.unit or command == self._moved_on or any(each.began for each in self.computers):
            return False
        return any(each.role == "umpire" and each.name == command.name for each in self.game.actions())

    def _answer(self) -> Input | None:
        game, question = self.game, self.game.question
        assert question is not None
        if self._is_the_umpires():
            return None
        # A question that is nobody's goes to whoever has the unit that acts, even in a game just reopened.
        actor = game.now.state.units.get((game.unfinished and game.unfinished.command.unit) or "")
        party = question.by or actor
        for computer in self.computers:
            if isinstance(question, Plot) and actor and party and computer.holds(actor) and computer.holds(party):
                # After an undo or a reopening it no longer knows what the move was for, and so thinks again.
                return computer.answer(question) if computer.began else Input(game.cancel)
            if computer.holds(party) if party else computer.began:
                return computer.answer(question)
        if question.by or not (self.unattended or (game.unfinished and game.unfinished.command == self._moved_on)):
            return None
        if isinstance(question, Objection):
            if not self.unattended:
                return None
            if game.now.state.turn:
                raise StalledError(question.prompt)
            # The designer's deployment stands, even where it strays from his own zones.
            return Input(partial(game.answer, True))
        return Input(game.roll if isinstance(question, Roll) else partial(game.answer, usual_reply(question).value))


def play_out(game: Game, seed: str = "") -> Game:
    """Between two computers, to the verdict."""
    match = Match(game, [Computer(game, side, seed=seed) for side in SIDES])
    turn, inputs = -1, 0
    while given := match.next_input():
        given.give()
        state, inputs = game.now.state, inputs + 1
        if state.turn > turn:
            turn, inputs = state.turn, 0
        if inputs > _MOST_INPUTS * (len(state.units) + len(state.leaders) + 1):
            raise StalledError(f"It is going round in circles in {game.now.clock}, at: {game.doing or given.what}")
    if not game.now.state.outcome:
        raise StalledError(f"Nobody can act in {game.now.clock}.")
    return game
