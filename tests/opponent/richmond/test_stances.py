"""The computer follows the stances that a designer gives."""

from dataclasses import replace

import pytest

from acw_desk.engine.fog.views import view_for
from acw_desk.model.forces import Stance
from tests.opponent.richmond.test_richmond_doctrine import played
from tests.support.maps import box
from tests.support.positions import blue, grey, mapped


def objective(name, west, points):
    zone = box("woods", west, 8, west + 6, 12)["geometry"]
    return {"id": name, "text": f"The {name} is held.", "side": "confederate", "points": points, "zone": zone}


def position(stance, turn=1):
    victory = {"objectives": [objective("knoll", 48, 5), objective("barn", 4, 1)]}
    game = mapped(grey("law", 4, at=(30, 10)), blue("ward", 9, at=(30, 38), facing=180), victory=victory).game
    scenario = game.context.scenario
    commands = tuple(each.but(stance=stance) if each.id == "grey-corps" else each for each in scenario.forces.commands)
    game.context = replace(game.context, scenario=scenario.but(forces=scenario.forces.but(commands=commands)))
    game.history.state = game.history.state.but(turn=turn)
    return game


@pytest.mark.parametrize(
    ("stance", "turn", "way"),
    [
        (None, 1, "east"),
        (Stance(to="hold"), 1, "nowhere"),
        (Stance(to="hold", objective="barn"), 1, "west"),
        (Stance(to="attack"), 1, "north"),
        (Stance(to="reserve", objective="barn"), 1, "nowhere"),
        (Stance(to="reserve", objective="barn"), 7, "west"),
        (Stance(to="hold", objective="deleted"), 1, "nowhere"),
    ],
)
def test_a_stance_decides_where_a_command_goes(stance, turn, way):
    game, _ = played(position(stance, turn).now)
    x, y = game.now.unit("law").placement.at
    assert ("east" if x > 34 else "west" if x < 26 else "north" if y > 14 else "nowhere") == way


def test_the_enemy_is_not_told_of_a_stance():
    now = position(Stance(to="attack")).now
    assert [bool(view_for(now, [side]).forces.command("grey-corps").stance) for side in ("confederate", "union")] == [
        True,
        False,
    ]
