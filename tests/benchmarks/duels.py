"""The computer against the random legal player. Run `python -m tests.benchmarks.duels SCENARIO`."""

import argparse
import time
from collections import Counter
from types import SimpleNamespace

from acw_desk.editing.conversion import converted
from acw_desk.engine.game import Game
from acw_desk.engine.state.game_state import Settings
from acw_desk.model.base import SIDES, enemy_of
from acw_desk.opponent.computer import Computer
from acw_desk.rules import rule_set
from acw_desk.session.session import Session
from acw_desk.storage.files import locate, open_file
from tests.support.random_player import RandomPlayer

_MOST_INPUTS = 100_000


def random_player_for(rules):
    """The one that tests those rules, which closes with the enemy and fights."""
    from tests.rules.one_hour.games import Skirmisher
    from tests.rules.regimental.games import Colonel
    from tests.rules.square.games import Player

    return {"richmond": RandomPlayer, "one-hour": Skirmisher, "regimental": Colonel, "square": Player}[rules]


class OneSided:
    """A game as the random player is shown it: with only its own units and commanders to move."""

    def __init__(self, game, side):
        self._game, self._side = game, side
        self.rules = SimpleNamespace(acting=lambda now: [each for each in game.rules.acting(now) if each.side == side])

    def __getattr__(self, name):
        return getattr(self._game, name)

    def actions(self, unit=None):
        every, leaders = self._game.actions(unit), self._game.now.state.leaders
        own = (
            each
            for each in every
            if each.role != "optional" or (each.leader and leaders[each.leader].side == self._side)
        )
        return every if unit else list(own)


def duel(scenario, side, seed):
    """The finished game, with the computer on this side."""
    rules = rule_set(scenario.rules)
    game = Game.new(rules, scenario, Settings(options=rules.declared.options_on(scenario.options), on_map=True), seed)
    computer, shown = Computer(Session(game), side, seed=seed), OneSided(game, enemy_of(side))
    player = random_player_for(scenario.rules)(seed, busy=0.93)
    for _ in range(_MOST_INPUTS):
        if game.now.state.outcome:
            return game
        question = game.question
        if question and (computer.holds(question.by) if question.by else computer.began(game.open_action())):
            computer.give(computer.answer())
        elif not question and (given := computer.next_order() or computer.duty()):
            computer.give(given)
        else:
            player.step(shown)
    raise AssertionError(f"Seed {seed} is stuck in {game.now.clock}.")


def scenario_named(name):
    """`crossroads-grid:square` is that scenario under those rules."""
    name, _, rules = name.partition(":")
    scenario = open_file(locate(name)).scenario
    return converted(scenario, rules)[0] if rules else scenario


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", help="NAME, or NAME:RULES to convert it")
    parser.add_argument("--games", type=int, default=10, help="on each side")
    options = parser.parse_args()
    scenario = scenario_named(options.scenario)
    for side in SIDES:
        began = time.process_time()
        wins = Counter(duel(scenario, side, str(seed)).now.state.outcome.winner for seed in range(options.games))
        print(
            f"Computer as {side}: {dict(wins)}, at {(time.process_time() - began) / options.games:.1f} seconds a game"
        )


if __name__ == "__main__":
    main()
