"""Stands, scouting and deployment, and the turn."""

import pytest

from acw_desk.engine.history.log import lines_of_entry
from acw_desk.engine.outcomes import types as o
from acw_desk.model.base import BadInput
from tests.rules.regimental.support import RULES, at_table, blue, field, grey, mapped
from tests.support.positions import reopened, to


def armies(make=at_table, foot=6):
    return make(
        *(grey(f"g{n}", at=(5 + 5 * n, 4)) for n in range(foot)),
        *(blue(f"b{n}", at=(5 + 5 * n, 36)) for n in range(foot)),
        grey("rangers", 8, mounted=True, at=(50, 4)),
        blue("dragoons", 8, mounted=True, at=(50, 36)),
        phase="setup",
    )


def placing_order(game):
    order = ""
    while units := RULES.acting(game.now):
        game.do(units[0].id, "deploy")
        order += units[0].side[0]
    return order


@pytest.mark.clause("N1")
def test_a_stand_has_four_sections_or_three_guns_whatever_its_strength():
    game = mapped(grey("texas", 3, at=(9, 9)), grey("bain", 16, formation="deployed", at=(20, 9)), phase="setup")
    assert [len(game.now.stands(game[name])) for name in ("texas", "bain")] == [4, 3]
    assert game.now.outline(game["texas"]).bounds == (7, 8, 11, 9)


@pytest.mark.clause("N1")
def test_only_an_unattached_unit_may_join_a_brigade():
    game = at_table(grey("texas", command="grey-reserve"), grey("florida"), phase="setup")
    assert "join" not in game.offered("florida")
    assert game.do("texas", "join", "grey")["texas"].command == "grey"


@pytest.mark.clause("N2")
def test_nobody_deploys_within_twelve_inches_of_the_centre_line():
    game = armies(mapped).on({}).on({}, [6], [1]).start("g0", "deploy")
    assert game.plan((5, 8)).objection is None
    assert "12 inches south of the centre line" in game.plan((5, 8.2)).objection
    assert "centre line" in game.plan((45, 34)).objection
    assert game.give(to((5, 8))).place("g0") == (5, 8, 0)


@pytest.mark.clause("N2")
def test_the_centre_line_runs_between_the_sides_however_they_lie():
    scenario = field(
        grey("far", at=(55, 20), facing=270), grey("near", at=(40, 20), facing=270), blue("ohio", at=(5, 20))
    )
    assert [each.message for each in RULES.warnings(scenario)] == [
        "Near must deploy at least 12 inches east of the centre line."
    ]


@pytest.mark.clause("N3")
def test_scouts_are_secret_until_both_sides_have_picked_and_then_miss_the_battle():
    game = armies().start(None, "scout")
    assert game.question.secret
    game.give({"rangers": True})
    assert lines_of_entry(game.history.journal[-1], "union") == []
    assert "rangers" in game.state.units
    game = reopened(game).run("scout", {})
    assert "rangers" not in game.state.units
    assert [each.units[0].id for each in game.told(o.ScoutsPicked) if each.gone] == ["rangers"]


@pytest.mark.clause("N3")
def test_discovered_units_are_placed_first_and_the_rest_by_turns():
    game = armies().on({"rangers": True}).on({})
    assert "Union side places the next" in game.offered("g0")["deploy"]
    assert placing_order(game) == "uuuu" + "ucucuc" + "ccc"


@pytest.mark.clause("N3")
def test_a_tie_is_diced_until_it_is_broken():
    game = armies(foot=2).on({}).on({}, [3], [3], [2], [5])
    assert placing_order(game) == "ucucuc"


@pytest.mark.clause("N3")
def test_one_action_accepts_the_scenario_as_it_is_set_out():
    game = armies(mapped).run("begin")
    assert (game.state.turn, game.state.phase, len(game.state.units)) == (1, "officers", 14)


@pytest.mark.clause("N4")
def test_the_phases_come_in_order_and_idle_ones_are_passed_over():
    def phases(distance):
        game = mapped(
            grey("bain", formation="deployed", at=(30, 5)),
            grey("texas", at=(20, 5)),
            blue("ohio", at=(22, 5 + distance)),
            phase="officers",
        )
        seen = []
        while game.state.turn == 1:
            seen.append(game.state.phase)
            game.on()
        return seen

    assert phases(30) == ["officers", "formations", "movement"]
    assert phases(10) == ["officers", "artillery-fire", "infantry-fire", "formations", "movement"]
    assert phases(3) == ["officers", "infantry-fire", "formations", "charges", "movement"]


@pytest.mark.clause("N4")
def test_an_officer_rides_nine_inches_a_turn_in_stages():
    game = mapped(grey("texas", at=(10, 8)), phase="officers", flags={"grey": (10, 1)})
    game.do("texas", "attach", "grey")
    assert game.leader("grey").attached == "texas"
    game.run("ride/grey", to((40, 6.4)))
    assert game.leader("grey").at == pytest.approx((13.6, 6.4), abs=0.01)
    assert game.leader("grey").attached is None
    assert "as far as he may" in game.offered()["ride/grey"]


@pytest.mark.clause("N4")
@pytest.mark.parametrize("change", ["formation", "mount"])
def test_a_change_takes_the_move(change):
    game = mapped(grey("rangers", mounted=True, at=(10, 8)), phase="formations").do("rangers", change)
    assert "takes its move" in game.offered("rangers")["formation"]
    assert "takes its move" in game.through("movement").offered("rangers")["move"]


def test_a_brigade_changes_formation_together_without_its_guns():
    game = at_table(grey("one"), grey("two"), grey("bain", formation="deployed"), phase="formations")
    game.do("one", "brigade-formation")
    assert [unit.formation for unit in game.state.units.values()] == ["column", "column", "deployed"]


def test_restrictions_and_arrivals_hold():
    schedule = {
        "restrictions": [{"turns": [1], "side": "union", "may_fire": False, "may_move": "no", "text": "Asleep."}],
        "entries": [{"id": "road", "name": "the road", "side": "confederate", "at": [50, 0], "facing": 0}],
        "arrivals": [{"id": "late", "name": "Late", "command": "grey-reserve", "entry": "road", "turn": 2}],
    }
    units = grey("texas", at=(20, 10)), grey("late", command="grey-reserve"), blue("ohio", at=(20, 16))
    game = mapped(*units, phase="infantry-fire", schedule=schedule)
    assert game.offered("ohio")["fire"] == "The schedule forbids it: Asleep."
    assert game.through("movement").offered("ohio")["move"] == "The schedule forbids it: Asleep."
    game.on().through("movement")
    assert (game["late"].formation, game.place("late")) == ("column", (50, 4, 0))
    assert game.offered("ohio")["move"] is None


@pytest.mark.parametrize("notes", [{"charging": "nobody"}, {"charging": "texas"}, {"order": {"legs": 3}}])
def test_damaged_notes_are_refused(notes):
    game = at_table(grey("texas"), phase="charges")
    game.history.start.units["texas"].notes.update(notes)
    with pytest.raises(BadInput):
        reopened(game)
