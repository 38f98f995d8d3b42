"""Record the games afresh, after a rule or a scenario has rightly changed.

python -m tests.recorded [SCENARIO…] [--table]
"""

import sys

from acw_desk.model.base import SIDES
from acw_desk.opponent.match import play_out
from acw_desk.storage.files import bundled
from tests.recorded.games import new_game, write_recording
from tests.support.fog import PLAYERS

for name in [each for each in sys.argv[1:] if each != "--table"] or bundled():
    if "--table" not in sys.argv:
        write_recording(play_out(new_game(name, on_map=True, app_rolls_for=SIDES), "recorded-1"), name)
    game = new_game(name, on_map=False)
    player = PLAYERS[game.now.scenario.rules](1, 0.0, 0.9)
    while not game.now.state.outcome:
        player.step(game)
    write_recording(game, name)
