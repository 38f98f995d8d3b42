"""Files saved by released versions. They are never rewritten: every later version must open them whole."""

from pathlib import Path

from acw_desk.storage.files import open_file
from acw_desk.storage.formats import unknown_fields
from tests.support.positions import Scripted

RELEASED = Path(__file__).parent / "released"


def test_a_version_1_scenario_opens_whole():
    scenario = open_file(RELEASED / "v1.acw").scenario
    assert list(unknown_fields(scenario)) == []
    assert (len(scenario.forces.units), scenario.schedule.turns, scenario.grid.size) == (10, 4, 3.937)


def test_a_version_1_game_goes_on_from_the_middle_of_a_charge_and_undoes_to_its_start():
    opened = open_file(RELEASED / "v1-mid-charge.acwgame")
    assert list(unknown_fields(opened.saved)) == []
    game = Scripted(opened.game)
    assert (game.notice, game.question.prompt) == ("", "Melee: Rutledge against Kimber")
    assert (game["alden"].strength, game.leader("whitlock").passes_left) == (4, 2)
    game.give({}, [9, 2], {})
    assert game["kimber"].strength == 5
    while game.to_undo:
        game.undo()
    assert game.state == game.history.start
