"""Starting a game with hidden units, and playing its first turn, with ten times the units against the usual number.

python -m tests.benchmarks.hidden_start
"""

import time

from acw_desk.engine.fog.views import view_of
from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.procedures.questions import Objection, Roll
from acw_desk.engine.state.game_state import Settings
from acw_desk.ground.terrain import with_own_shapes
from acw_desk.opponent.computer import usual_reply
from acw_desk.rules import rule_set
from tests.benchmarks.speed.tenfold import tenfold, usual

_TRIES = 3


def _play_to(game, turn):
    """Every unit stands still, and the Union's view is taken after each input."""
    while game.now.state.turn < turn or game.question:
        if isinstance(question := game.question, Roll):
            game.roll()
        elif question:
            game.answer(isinstance(question, Objection) or usual_reply(question).value)
        else:
            game.begin(ActionCall(name=next(each.name for each in game.actions() if each.role == "next")))
        view_of(game.now, "union")


def _seconds(scenario):
    """Processor time to reach the first turn, and for each command of that turn. No try shares a ground."""
    began = time.process_time()
    game = Game.new(rule_set(scenario.rules), with_own_shapes(scenario), Settings(on_map=True, hidden_units=True), "1")
    _play_to(game, 1)
    started, commands = time.process_time(), len(game.history.done)
    _play_to(game, 2)
    return started - began, (time.process_time() - started) / (len(game.history.done) - commands)


def main():
    # The copies have no arrivals, so their reinforcements would all be piled in one place.
    placed = usual().forces.but(units=tuple(each for each in usual().forces.units if each.placement))
    scenario = usual().but(forces=placed)
    scenarios = scenario, tenfold(scenario)
    small, large = (list(map(min, zip(*(_seconds(each) for _ in range(_TRIES)), strict=True))) for each in scenarios)
    few, many = (len(each.forces.units) for each in scenarios)
    for name, one, ten in zip(("hidden_start_10x", "hidden_command_10x"), small, large, strict=True):
        print(f"{name}: {ten / one:.1f} ({ten:.3f} s for {many} units, {one:.3f} s for {few})")


if __name__ == "__main__":
    main()
