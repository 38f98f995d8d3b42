"""Plays whatever a game offers, at random, to shake out crashes."""

import math
import random

from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.procedures.fields import Number, Select, Toggle
from acw_desk.engine.procedures.plots import Plot
from acw_desk.engine.procedures.questions import Choice, Form, Objection, Roll
from acw_desk.ground.shapes import bearing, offset
from acw_desk.model.base import BadInput
from acw_desk.rules.richmond.charges import charge_reach
from acw_desk.rules.richmond.fire import reach_of
from acw_desk.tactics.units import is_marching

_CHANGE_THE_LENGTH = {"end-now", "extend", "correct-clock"}
_TRIES = 4


class StuckError(AssertionError):
    """Legal play has come to something that it can neither do nor leave."""


class RandomPlayer:
    """`unruly` is the chance of forcing, of using an umpire's power, and of going back.

    With none, it is a legal player on the map: it takes the map's answers, and a refusal is a fault.
    """

    def __init__(self, seed, unruly=0.0, busy=0.7):
        self._chance = random.Random(seed)
        self._unruly = unruly
        self._busy = busy

    def appetites(self, now, unit, actions):
        """How much it likes each of a unit's actions on the map. A player of other rules has its own."""
        return _appetites(now, unit, actions)

    def _happens(self, chance):
        return self._chance.random() < chance

    def _is_legal(self, game):
        return game.now.on_map and not self._unruly

    def step(self, game):
        """Give one input. Unless it plays legally, a refusal is an answer like any other."""
        try:
            if self._happens(self._unruly / 3) and game.now.state.turn:
                self._chance.choice((game.undo, game.undo, game.cancel))()
            elif game.question is not None:
                self._answer(game, game.question)
            elif command := self._command(game):
                game.begin(command)
        except BadInput:
            if self._is_legal(game):
                raise
            if self._happens(0.3):
                game.cancel()

    def _command(self, game):
        """Nothing when the unit that it picked has nothing to do."""
        pick, own, now = self._chance.choice, game.actions(), game.now
        if self._happens(self._unruly):
            powers = [each for each in own if each.role != "next" and (not each.leader or self._happens(0.2))]
            return ActionCall(
                name=pick([e for e in powers if e.name not in _CHANGE_THE_LENGTH or self._happens(0.1)]).name
            )
        forcing = self._happens(self._unruly)
        onward = [each for each in own if each.role == "next"]
        others = [each for each in own if each.role == "optional" and not each.objection and each.name != "begin"]
        if now.on_map and others and self._happens(0.12):
            return ActionCall(name=pick(others).name)
        units = now.present() if forcing else game.rules.acting(now)
        if units and (not onward or onward[0].objection or self._happens(self._busy)):
            unit = pick(units)
            actions = [each for each in game.actions(unit.id) if forcing or not each.objection]
            if not actions:
                return None
            weights = self.appetites(now, unit, actions) if now.on_map else None
            return ActionCall(name=self._chance.choices(actions, weights)[0].name, unit=unit.id)
        action = pick(onward or own)
        if action.objection and self._is_legal(game):
            raise StuckError(f"No unit can act, and yet: {action.objection}")
        return ActionCall(name=action.name)

    def _answer(self, game, question):
        pick, legal = self._chance.choice, self._is_legal(game)
        if isinstance(question, Roll):
            if self._happens(0.5):
                game.roll()
            else:
                game.answer({"faces": [pick(throw.die.faces) for throw in question.pool.throws]})
        elif isinstance(question, Choice):
            allowed = [each for each in question.options if not each.objection or self._happens(self._unruly)]
            self._give_up(game) if legal and not allowed else game.answer(pick(allowed or question.options).value)
        elif isinstance(question, Form):
            changed = [each for each in question.fields if not legal and (each.default is None or self._happens(0.2))]
            game.answer({field.name: self._value(field) for field in changed})
        elif isinstance(question, Plot):
            self._plot(game, question)
        elif isinstance(question, Objection):
            if legal:
                raise StuckError(f"{game.doing} was offered as legal, and yet: {question.prompt}")
            game.answer(True) if self._unruly else game.cancel()
        else:
            game.answer(self._happens(0.3))

    def _give_up(self, game):
        """Only what need not be done may be without a legal answer."""
        command = game.unfinished[-1].command
        role = next(each.role for each in game.actions(command.unit) if each.name == command.name)
        if role != "optional" and self._is_legal(game):
            raise StuckError(f"{game.doing} must be done, and has no legal answer to: {game.question.prompt}")
        game.cancel()

    def _plot(self, game, plot):
        for sketch in self._sketches(game.now, plot):
            if self._happens(self._unruly) or not plot.read(sketch).objection:
                game.answer(sketch)
                return
        self._give_up(game)

    def _sketches(self, now, plot):
        """A few tries, and then the suggestion or staying put."""
        if not plot.suggestion or self._happens(0.2):
            for _ in range(_TRIES):
                yield self._sketch(now, plot)
        yield {}

    def _sketch(self, now, plot):
        chance, start = self._chance, plot.start.at
        way, far = chance.uniform(0, 360), chance.uniform(0, 6)
        if plot.unit is None:
            # A commander makes for one of his side's units.
            goals = [now.centre(unit) for unit in now.present(plot.by.side)]
            goals = sorted(goals, key=lambda at: math.dist(at, start))[:6]
            return {
                "via": [list(chance.choice(goals) if goals and self._happens(0.7) else offset(start, way, 4 * far))]
            }
        if not plot.travels and plot.overlay and (zone := plot.overlay()) and self._happens(0.5):
            # A change of formation can leave a unit outside its zone, and no step towards the enemy would mend that.
            goal, middle = zone[0].shape.representative_point().coords[0], now.centre(now.unit(plot.unit))
            return {"via": [list(offset(offset(start, bearing(middle, goal), math.dist(middle, goal)), way, far / 2))]}
        enemies = now.enemies_by_distance(now.unit(plot.unit))
        if enemies and self._happens(0.85):
            way = bearing(start, now.centre(chance.choice(enemies[:2])[1])) + chance.gauss(0, 15)
        if plot.travels:
            far = plot.reach * chance.choice((0.3, 0.5, 0.5, 1, 1, 2))
        via = [offset(start, way + chance.uniform(-60, 60), far / 2)] if self._happens(0.15) else []
        sketch = {"via": [list(at) for at in (*via, offset(start, way, far))] if far else []}
        if not far or self._happens(0.6):
            sketch["facing"] = way % 360
        if plot.partners and self._happens(0.2):
            near = sorted(plot.partners, key=lambda each: math.dist(now.centre(now.unit(each)), start))
            sketch["group"] = near[: chance.randint(1, 3)]
        return sketch | {"straight": self._happens(0.2), "beyond": self._happens(0.03 + self._unruly)}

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


def _appetites(now, unit, actions):
    """It closes with the enemy, and fights when it is near enough."""
    gap = min((gap for gap, _ in now.enemies_by_distance(unit)), default=math.inf)
    in_range = gap <= reach_of(now, unit)
    weights = {
        "fire": 8 if in_range else 0.1,
        "charge": 6 if gap <= charge_reach(now, unit).value else 0.3,
        "move": 2 if in_range else 8,
        "formation": 8 if in_range and is_marching(now, unit) else 1,
        "face": 0.5,
        "test": 3,
    }
    return [weights.get(action.name, 1) for action in actions]
