"""Games with hidden units, in which no unit's name could be taken for anything else."""

from functools import cache

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.state.game_state import Settings
from acw_desk.rules import rule_set
from acw_desk.storage.files import locate, open_file
from tests.rules.one_hour.games import Skirmisher
from tests.rules.regimental.games import Colonel, close_quarters
from tests.rules.square.games import Player
from tests.support.random_player import RandomPlayer

PLAYERS = {"richmond": RandomPlayer, "regimental": Colonel, "square": Player, "one-hour": Skirmisher}
_BUNDLED = {"richmond": "first-battle", "square": "gettysburg-day1", "one-hour": "crossroads"}


@cache
def _renamed(name):
    scenario = open_file(locate(_BUNDLED.get(name, name))).scenario if name != "regimental" else close_quarters(1)
    forces = scenario.forces
    units = tuple(unit.but(name=f"Zq{number}x") for number, unit in enumerate(forces.units))
    commands = tuple(
        each.but(commander=each.commander and each.commander.but(name=f"Zq{number}y"))
        for number, each in enumerate(forces.commands)
    )
    # Bare ground is quick to draw and to cross.
    woods = [each for each in scenario.features if each.kind == "woods"][:1]
    return scenario.but(forces=forces.but(units=units, commands=commands), features=tuple(woods))


def foggy_game(name, on_map, seed=1, unruly=0.0):
    """A game and its player. The umpire has hidden every third unit, so that even open ground has some."""
    scenario = _renamed(name)
    game = Game.new(rule_set(scenario.rules), scenario, Settings(on_map=on_map, hidden_units=True), str(seed))
    player = PLAYERS[scenario.rules](seed, unruly, 0.9)
    while game.question or not game.now.state.turn:
        if game.question:
            player.step(game)
        else:
            onward = [each for each in game.actions() if each.role == "next" or each.name == "begin"]
            game.begin(ActionCall(name=min(onward, key=lambda each: each.name != "begin").name))
    for unit in game.now.present()[::3]:
        game.begin(ActionCall(name="reveal-unit"))
        game.answer(unit.id)
        game.answer("hidden")
    return game, player
