"""Files saved by released versions. They are never rewritten: every later version must open them whole."""

import json

import pytest
from PySide6.QtGui import QImage

from acw_desk.engine.game import Game
from acw_desk.storage.files import open_file
from acw_desk.storage.formats import unknown_fields
from acw_desk.storage.games import as_saved
from tests.support.battles import AWKWARD
from tests.support.positions import Scripted
from tests.support.released import GAMES, RELEASED, SCENARIOS, player_of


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


UNDER_WAY = {
    "richmond": ("Law against Ward", "Ward fires at the charge of Law"),
    "regimental": ("Texas against Ohio", "Ohio fights"),
    "square": ("Cutler: Fight", "Cutler fights Archer"),
    "one-hour": ("Law: Shoot", "Law shoots at Ward"),
    "everything": ("Law: Fire", "Law fires at Ward, at 4 inches"),
}


def holds(whole, part):
    """Whether nothing in a file's JSON has been dropped or changed. A later version may add to it."""
    if isinstance(part, str) and isinstance(whole, dict):
        return whole.get("text") == part  # it has been given an audience
    if isinstance(part, dict) and isinstance(whole, list):
        return holds(whole, [part])  # the one unfinished command is now the only one of a list
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], each) for key, each in part.items() if key != "version")
    return len(whole) == len(part) and all(map(holds, whole, part)) if isinstance(part, list) else whole == part


def opened_whole(path):
    opened = open_file(path)
    value = as_saved(opened.game) if opened.game else opened.scenario
    assert list(unknown_fields(value)) == []
    assert holds(value.model_dump(mode="json"), json.loads(path.read_bytes()))
    return opened


def play_to_the_end(game):
    player = player_of(game, 1)
    for _ in range(5000):
        if game.now.state.outcome:
            return
        player.step(game)
    pytest.fail("The game does not end.")


@pytest.mark.parametrize("rules", SCENARIOS)
def test_a_scenario_of_each_rule_set_opens_whole_and_is_played(rules):
    opened = opened_whole(SCENARIOS[rules])
    assert (opened.scenario.rules, len(opened.scenario.forces.units)) == (rules, 3)
    play_to_the_end(Game.new(opened.rules, opened.scenario, seed="1"))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_of_each_rule_set_goes_on_from_its_unfinished_command_to_a_verdict_and_undoes(name):
    game = opened_whole(GAMES[name]).game
    assert (game.notice, game.doing, game.question.prompt) == ("", *UNDER_WAY[name])
    play_to_the_end(game)
    while game.to_undo:
        game.undo()
    assert game.now.state == game.history.start


def test_hidden_units_notes_a_photograph_and_changed_tables_are_all_still_there():
    game = open_file(GAMES["everything"]).game
    now, album = game.now, game.history.album
    assert (now.state.settings.hidden_units, now.state.sightings["hidden"].by) == (True, "hidden")
    assert [note.text for note in album.notes] == [AWKWARD, "The table"]
    assert QImage.fromData(album.photo(album.notes[1].photo)).size().toTuple() == (8, 6)
    assert (now.charts["rifled"].set_name, now.charts["rifled"].band("to inches", 25)) == ("Tuesday club", "long")
    assert (now.scenario.own_charts.name, now.scenario.earth.latitude) == ("Monday club", 39.79)
