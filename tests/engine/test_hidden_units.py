"""Who is seen, and what a side may read of the rest."""

import pytest

from acw_desk.engine.fog import sighting
from acw_desk.engine.fog.views import view_for, view_of
from acw_desk.engine.game import Game
from acw_desk.engine.history.log import lines_of_entry
from acw_desk.engine.history.undo import History
from acw_desk.engine.scoring import losses_of
from acw_desk.model.base import SIDES
from tests.support.maps import box
from tests.support.positions import Scripted, blue, grey, mapped, position, reopened, to

WOOD = box("woods", 0, 18, 24, 24)


def fogged(game):
    state = game.state.but(settings=game.state.settings.but(hidden_units=True))
    return Scripted(Game(game.rules, game.context, History(state)))


def known(game, side="union"):
    return set(view_of(game.now, side).state.units)


def read(game, side="union"):
    lines = (line for entry in game.history.journal for line in lines_of_entry(entry, side))
    return "\n".join(text for line in lines for text in (line.text, *line.working))


@pytest.fixture
def wood():
    """Law is behind the wood from Ward, and Benning is clear of its east end."""
    units = grey("law", 2, at=(10, 12)), grey("benning", 2, at=(30, 12), facing=270), blue("ward", 2, at=(26, 30))
    return fogged(mapped(*units, features=[WOOD], flags={"grey": (8, 8), "grey-corps": (40, 5)}))


@pytest.fixture
def table():
    return fogged(position(grey("law"), grey("benning", lost=2), blue("ward"), blue("graham")))


def test_with_the_switch_off_a_view_has_all_on_the_table_and_nobody_looks(monkeypatch):
    monkeypatch.delattr(sighting, "look")
    game = mapped(grey("law", at=(10, 12)), blue("ward", at=(26, 30)), features=[WOOD]).do("law", "move", to((10, 14)))
    now = game.now
    assert view_of(now, "union").state.units == now.state.units


def test_a_side_sees_the_units_and_commanders_in_its_sight(wood):
    assert known(wood) == {"benning", "ward"}
    assert known(wood, "confederate") == {"law", "benning", "ward"}
    assert set(view_of(wood.now, "union").state.leaders) == {"blue", "blue-corps", "grey-corps"}
    assert set(view_for(wood.now, SIDES).state.units) == {"benning", "ward"}


def test_a_move_out_of_sight_is_not_told_and_gives_no_place(wood):
    wood.do("benning", "move", to((19, 12)))
    assert known(wood) == {"ward"}
    assert "Benning" in read(wood, "confederate")
    assert read(wood) == ""
    wood.undo()
    assert known(wood) == {"benning", "ward"}
    assert read(wood) == "Undone: an action"


def test_a_command_looks_again_only_for_what_it_moved(wood, monkeypatch):
    known(wood)
    lines, look = [], sighting.look
    monkeypatch.setattr(sighting, "look", lambda ground, *line: lines.append(line) or look(ground, *line))
    wood.do("law", "move", to((10, 14)))
    assert lines
    assert all(any(y == 14 for _, y in line) for line in lines)


def test_at_the_table_fire_reveals_both_units_for_good(table):
    assert known(table) == {"ward", "graham"}
    table.do("law", "fire", "ward", {"range": 8}, [3])
    assert "Law fires at Ward" in read(table)
    table = reopened(table.until(turn=2))
    assert known(table) == {"law", "ward", "graham"}
    assert known(table, "confederate") == {"law", "benning", "ward"}


def test_unseen_losses_are_not_counted(table):
    assert losses_of(view_of(table.now, "union"), "confederate").total == 0
    assert losses_of(view_of(table.now, "confederate"), "confederate").total == 2


def test_the_umpire_reveals_and_hides_and_can_take_it_back(wood):
    wood.run("reveal-unit", "law", "revealed").run("reveal-unit", "benning", "hidden")
    assert known(wood) == {"law", "ward"}
    assert wood.said == "The umpire hides Benning from the Union side."
    assert read(wood) == "The umpire reveals Law to the Union side."
    wood.undo()
    wood.run("reveal-unit", "law", "sight")
    assert known(wood) == {"benning", "ward"}


def test_a_hidden_unit_that_fires_is_seen():
    game = fogged(mapped(grey("law", at=(30, 12)), blue("ward", at=(30, 20), facing=180)))
    assert known(game.run("reveal-unit", "law", "hidden")) == {"ward"}
    assert known(game.do("law", "fire", "ward", {}, [3])) == {"law", "ward"}


def test_a_name_that_both_armies_use_is_told_apart():
    law, ward = grey("law"), blue("ward")
    law[0]["name"] = ward[0]["name"] = "1st Brigade"
    game = fogged(position(law, ward)).start("law", "move", "full")
    game.give(game.question.options[0].value)
    assert "1st Brigade" in read(game, "confederate")
    assert read(game) == ""


def test_a_view_does_not_tell_the_dice_to_come_and_the_verdict_lifts_the_fog(table):
    assert view_of(table.now, "union").context.seed != table.context.seed
    table.run("end-now").run(next(each.name for each in table.actions() if each.role == "next"))
    assert known(table) == {"law", "benning", "ward", "graham"}
