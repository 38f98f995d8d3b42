"""Small positions, each showing one thing that the computer does under the regimental rules."""

import math

import pytest

from acw_desk.engine.game import Game
from acw_desk.engine.history.undo import History
from acw_desk.opponent.computer import Computer
from acw_desk.opponent.doctrines.regimental.estimates import RegimentalField
from acw_desk.opponent.doctrines.regimental.firefight import Firefight
from acw_desk.opponent.match import Match
from acw_desk.opponent.staff import Staff
from acw_desk.rules.regimental.aiming import RegimentalAiming
from acw_desk.rules.regimental.records import record_of
from acw_desk.session.session import Session
from acw_desk.tactics.wheeling import WheeledCourse
from tests.rules.regimental.support import RULES, blue, grey, mapped
from tests.support.maps import box, line


class Idle(Computer):
    def next_order(self, only=None):
        return None


def played(*units, phase, commands=(), hidden=False, **scenario):
    """The game once the Confederate computer has finished the phase, and the reasons that it gave."""
    game = mapped(*units, phase=phase, **scenario).game
    state = game.now.state
    game = Game(RULES, game.context, History(state.but(settings=state.settings.but(hidden_units=hidden))))
    computer, reasons = Computer(Session(game), "confederate", commands), []
    while given := computer.answer() if game.question else computer.next_order():
        computer.give(given)
        reasons += [given.reason] * bool(given.reason)
    return game.now, reasons


def turns(count, *units, **scenario):
    """The game after some turns against an enemy who does nothing."""
    game = mapped(*units, phase="officers", schedule={"turns": 12}, **scenario).game
    session = Session(game)
    match = Match(session, [Computer(session, "confederate"), Idle(session, "union")])
    while game.now.state.turn <= count:
        match.give(match.next_input())
    return game.now


def plotted(now, name):
    return WheeledCourse(now, now.unit(name), record_of(now.unit(name)).order.legs).end


def objective(x, y):
    zone = box("field", x - 2, y - 2, x + 2, y + 2)["geometry"]
    return {"objectives": [{"id": "farm", "text": "The farm", "side": "confederate", "points": 2, "zone": zone}]}


def test_it_fires_at_the_regiment_in_the_open_and_not_the_nearer_one_behind_a_wall():
    units = grey("texas", at=(20, 10)), blue("ohio", at=(17.5, 16)), blue("iowa", at=(22.5, 17))
    now, reasons = played(*units, phase="infantry-fire", features=[line("wall", (15, 15.9), (20, 15.9))])
    assert record_of(now.unit("texas")).targets == ("iowa",)
    assert reasons == ["at Iowa, 7 inches off: about 6 hits"]


def test_it_wastes_no_volley_on_a_remnant():
    units = grey("texas", at=(20, 10)), blue("ohio", 1, at=(17.5, 14)), blue("iowa", at=(22.5, 17))
    assert record_of(played(*units, phase="infantry-fire")[0].unit("texas")).targets == ("iowa",)


@pytest.mark.parametrize(("enemy_at", "formation"), [(17, "line"), (39, "column")])
def test_a_column_deploys_before_contact(enemy_at, formation):
    now, _ = played(grey("texas", at=(20, 5), formation="column"), blue("ohio", at=(20, enemy_at)), phase="formations")
    assert now.unit("texas").formation == formation


def test_it_forms_column_for_a_long_march_and_takes_the_road():
    road = line("road", (6, 0), (6, 40))
    now = turns(3, grey("texas", at=(5, 5)), blue("ohio", at=(55, 38)), features=[road], victory=objective(6, 34))
    x, y = now.unit("texas").placement.at
    assert x == pytest.approx(6)
    assert y > 5 + 2 * 6


def test_it_takes_an_objective_and_stays_there():
    now = turns(8, grey("texas", at=(12, 5)), blue("ohio", at=(55, 38)), victory=objective(15, 15))
    assert math.dist(now.centre(now.unit("texas")), (15, 15)) < 2


def test_a_line_finds_its_way_round_a_pond():
    pond = box("lake", 17, 10, 23, 13)
    now = turns(10, grey("texas", at=(20, 5)), blue("ohio", at=(55, 38)), features=[pond], victory=objective(20, 18))
    assert now.centre(now.unit("texas"))[1] > 15


def test_it_crosses_a_river_by_the_bridge():
    features = [line("river", (0, 14), (60, 14)), line("road", (30, 0), (30, 40))]
    now = turns(10, grey("texas", at=(20, 5)), blue("ohio", at=(58, 39)), features=features, victory=objective(20, 22))
    assert now.centre(now.unit("texas"))[1] > 16


def test_guns_go_round_a_wood_and_unlimber_where_they_can_see():
    units = grey("guns", 9, at=(20, 7), formation="limbered"), blue("ohio", at=(20, 34))
    now = turns(9, *units, features=[box("woods", 15, 10, 25, 16)])
    assert now.unit("guns").formation == "deployed"
    assert RegimentalAiming(now, now.unit("guns")).lines(now.unit("ohio"))


def test_deployed_guns_pivot_to_the_enemy():
    now, _ = played(grey("guns", 9, at=(20, 10), formation="deployed"), blue("ohio", at=(30, 20)), phase="movement")
    assert 35 < plotted(now, "guns").facing <= 45


@pytest.mark.parametrize(
    ("enemy", "charges"), [({"points": 14}, None), ({"points": 6, "formation": "deployed"}, "foe")]
)
def test_it_charges_only_at_good_odds(enemy, charges):
    now, _ = played(grey("texas", at=(20, 10)), blue("foe", at=(20, 13), **enemy), phase="charges")
    assert record_of(now.unit("texas")).charging == charges


def test_cavalry_dismounts_to_fight():
    now, _ = played(grey("horse", 9, at=(20, 10), mounted=True), blue("ohio", at=(20, 22)), phase="formations")
    assert not now.unit("horse").mounted


def test_a_fresh_regiment_passes_through_a_spent_one():
    units = grey("fresh", at=(20, 9)), grey("spent", 4, full=12, at=(20, 10)), blue("ohio", at=(20, 19))
    assert record_of(played(*units, phase="movement")[0].unit("fresh")).order.through == "spent"


def test_an_officer_rides_to_a_routing_regiment():
    units = grey("texas", at=(14, 10)), grey("runner", 5, at=(24, 8), routing=True), blue("ohio", at=(20, 30))
    now, reasons = played(*units, phase="officers", flags={"grey": (18, 8)})
    assert (now.state.leaders["grey"].attached, reasons) == ("runner", ["to help rally Runner"])


def test_remnants_are_combined():
    remnants = grey("texas", 4, full=12, at=(20, 5)), grey("georgia", 5, full=12, at=(20, 8))
    now = turns(2, *remnants, blue("ohio", at=(20, 38)), flags={"grey": (18, 2)})
    assert [unit.strength for unit in now.present("confederate")] == [9]


def test_an_unseen_enemy_makes_no_difference():
    def move(x):
        units = grey("texas", at=(20, 10)), blue("ohio", at=(x, 24))
        return plotted(
            played(*units, phase="movement", hidden=True, features=[box("woods", 2, 18, 40, 30)])[0], "texas"
        )

    assert move(10) == move(30)


def test_it_goes_by_the_charts_in_force():
    units = grey("texas", at=(20, 10)), blue("ohio", at=(20, 17))
    now = mapped(*units, phase="infantry-fire").game.now
    chart = now.charts["infantry-fire"]
    tables = {"infantry-fire": chart.but(rows=chart.rows | {"medium": (8, 1)})}
    game = Game(RULES, now.context, History(now.state.but(tables=tables)))
    assert Computer(Session(game), "confederate").next_order().reason.endswith("about 2 hits")


def test_with_one_command_it_leaves_the_rest_alone():
    units = grey("texas", at=(20, 10)), grey("other", at=(30, 10), command="grey-reserve"), blue("ohio", at=(20, 30))
    now, _ = played(*units, phase="movement", commands=["grey"])
    assert [unit.id for unit in now.present() if record_of(unit).order] == ["texas"]


def test_it_fires_at_the_regiment_that_a_volley_will_bring_below_half_strength():
    units = grey("texas", at=(20, 10)), blue("ohio", 16, at=(17.5, 16)), blue("iowa", 10, full=16, at=(22.5, 16.5))
    assert record_of(played(*units, phase="infantry-fire")[0].unit("texas")).targets == ("iowa",)


def test_a_regiment_below_half_strength_does_not_advance():
    def advances(points):
        now, _ = played(grey("texas", points, full=12, at=(20, 5)), blue("ohio", at=(20, 22)), phase="movement")
        return bool(record_of(now.unit("texas")).order)

    assert (advances(6), advances(5)) == (True, False)


def test_two_lines_advance_on_one_enemy_without_wheeling():
    places = {"texas": (16, 8), "georgia": (24, 8), "florida": (16, 5), "alabama": (24, 5)}
    now = turns(3, *(grey(name, at=at) for name, at in places.items()), blue("ohio", at=(20, 32)))
    assert [name for name, (_, y) in places.items() if now.unit(name).place.at[1] < y + 8] == []


def test_a_line_edges_round_a_wood_that_would_slow_it():
    units = grey("texas", at=(20, 8)), blue("ohio", at=(20, 30))
    now = turns(3, *units, features=[box("woods", 21, 12, 28, 20)])
    assert now.unit("texas").place.at[1] > 16


@pytest.mark.parametrize(("friend_at", "column"), [((6, 8), False), ((12, 8), True)])
def test_it_forms_no_column_behind_a_line(friend_at, column):
    units = grey("texas", at=(6, 4)), grey("georgia", at=friend_at, command="grey-reserve"), blue("ohio", at=(55, 38))
    now, _ = played(*units, phase="formations", commands=["grey"], victory=objective(6, 36))
    assert (now.unit("texas").formation == "column") == column


def test_guns_pass_up_a_long_shot_for_a_place_in_good_range():
    units = grey("guns", 9, at=(20, 10), formation="limbered"), blue("foe", 9, at=(20, 27), formation="deployed")
    now = turns(3, *units)
    assert now.unit("guns").formation == "deployed"
    assert 8 < RegimentalAiming(now, now.unit("guns")).lines(now.unit("foe"))[0].range <= 12


def test_guns_unlimber_before_advancing_infantry_can_reach_them():
    units = grey("guns", 9, at=(20, 10), formation="limbered"), blue("ohio", at=(20, 27))
    assert played(*units, phase="formations")[0].unit("guns").formation == "deployed"


def test_it_braves_fire_for_an_objective_when_a_break_point_is_about_to_end_the_game():
    def enters(**more):
        units = grey("texas", at=(20, 10)), grey("spent", 7, full=12, at=(50, 3))
        enemies = blue("ohio", 16, at=(17.5, 20)), blue("iowa", 16, at=(22.5, 20))
        scenario = {"victory": objective(20, 14) | more, "schedule": {"turns": 14}}
        now, _ = played(*units, *enemies, phase="movement", **scenario)
        return bool(record_of(now.unit("texas")).order) and plotted(now, "texas").at[1] > 12.5

    assert (enters(), enters(break_points={"confederate": 25})) == (False, True)


def test_it_leaves_no_guard_on_ground_that_the_enemy_cannot_reach_in_time():
    camp = objective(20, 4)["objectives"][0] | {"side": "union", "points": -2}
    scenario = {"victory": {"objectives": [camp]}, "schedule": {"turns": 8}}
    now, _ = played(grey("texas", at=(20, 5)), blue("ohio", at=(20, 27)), phase="movement", **scenario)
    assert plotted(now, "texas").at[1] > 7.5


def test_fire_that_a_regiment_would_mask_counts_against_its_own():
    units = grey("texas", 16, at=(20, 10)), grey("georgia", 10, at=(20, 12)), blue("ohio", at=(20, 17))
    now = mapped(*units, phase="movement").game.now
    field = RegimentalField(Staff(now, "confederate", lambda _: True, RegimentalField.scale_of(now), "1"))
    texas, georgia = field.friends
    firefight, beside = Firefight(field, [texas], field.enemies), field.moved(georgia, 24.5 + 12j, 1j)
    assert firefight.joined_by(georgia).fire < 0 < firefight.joined_by(beside).fire
