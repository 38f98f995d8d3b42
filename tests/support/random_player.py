"""Plays whatever a game offers, at random, to shake out crashes."""

import random

from acw_desk.engine.fields import Number, Select, Toggle
from acw_desk.engine.journal import Command
from acw_desk.engine.questions import Choice, Form, Objection, Roll
from acw_desk.model.base import BadInput

_CHANGE_THE_LENGTH = {"end-now", "extend", "correct-clock"}


class RandomPlayer:
    """`unruly` is the chance of forcing, of using an umpire's power, and of going back."""

    def __init__(self, seed, unruly=0.0, busy=0.7):
        self._chance = random.Random(seed)
        self._unruly = unruly
        self._busy = busy

    def _happens(self, chance):
        return self._chance.random() < chance

    def step(self, game):
        """Give one input. A refusal is an answer like any other; anything else raised is a fault."""
        try:
            if self._happens(self._unruly / 3) and game.now.state.turn:
                self._chance.choice((game.undo, game.undo, game.cancel))()
            elif game.question is None:
                game.begin(self._command(game))
            else:
                self._answer(game, game.question)
        except BadInput:
            if self._happens(0.3):
                game.cancel()

    def _command(self, game):
        pick, own = self._chance.choice, game.actions()
        if self._happens(self._unruly):
            powers = [each for each in own if each.role != "next"]
            return Command(
                name=pick([e for e in powers if e.name not in _CHANGE_THE_LENGTH or self._happens(0.1)]).name
            )
        forcing = self._happens(self._unruly)
        onward = [each for each in own if each.role == "next"]
        units = game.now.present() if forcing else game.rules.acting(game.now)
        if units and (not onward or onward[0].objection or self._happens(self._busy)):
            unit = pick(units).id
            if actions := [each for each in game.actions(unit) if forcing or not each.objection]:
                return Command(name=pick(actions).name, unit=unit)
            return Command(name="nothing")
        return Command(name=pick(onward or own).name)

    def _answer(self, game, question):
        pick = self._chance.choice
        if isinstance(question, Roll):
            if self._happens(0.5):
                game.roll()
            else:
                game.answer({"faces": [pick(throw.die.faces) for throw in question.pool.throws]})
        elif isinstance(question, Choice):
            legal = [each for each in question.options if not each.objection or self._happens(self._unruly)]
            game.answer(pick(legal or question.options).value)
        elif isinstance(question, Form):
            changed = [each for each in question.fields if each.default is None or self._happens(0.2)]
            game.answer({field.name: self._value(field) for field in changed})
        elif isinstance(question, Objection):
            game.answer(True) if self._unruly else game.cancel()
        else:
            game.answer(self._happens(0.3))

    def _value(self, field):
        chance = self._chance
        if isinstance(field, Number):
            return chance.randint(round(field.low + 0.01), int(min(field.high, field.low + 12)))
        if isinstance(field, Toggle):
            return not field.default
        if isinstance(field, Select):
            return chance.choice(field.choices)
        return (
            f"{chance.randint(0, 40)}, {chance.randint(0, 40)}"
            if field.place
            else chance.choice(("Бой", "<A> & B", ""))
        )
