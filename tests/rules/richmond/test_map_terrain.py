"""The rolls that the ground asks for, and the water that bars the way."""

import pytest

from acw_desk.engine.outcomes import types as o
from tests.support.maps import box, line
from tests.support.positions import blue, grey, mapped, to

pytestmark = pytest.mark.clause("R11")

COLUMN = {"formation": "march-column"}
ROAD = line("road", (30, 0), (30, 40))


def across(kind, y=14, **more):
    return line(kind, (0, y), (60, y), **more)


def belt(kind, south=14, north=16, **more):
    return box(kind, 0, south, 60, north, **more)


def hill(south, north, level=1, **more):
    return belt("contour", south, north, level=level, steep=True, **more)


def point(kind, x, y):
    return {"kind": kind, "geometry": {"type": "Point", "coordinates": [x, y]}}


def moving(*features, unit=None, **more):
    units = grey("law", 4, at=(30, 10), **(unit or {})), blue("ward", at=(50, 38), facing=180)
    return mapped(*units, features=features, **more).start("law", "move")


def rolls(game, *via):
    return [words for _, words in game.plan(*(via or [(30, 18)]), straight=True).stops]


@pytest.mark.parametrize(
    ("feature", "beat"),
    [
        (belt("woods"), 2),
        (belt("marsh"), 2),
        (across("abatis"), 2),
        (belt("rocks"), 2),
        (belt("rough"), 2),
        (hill(14, 16), 2),
        (across("stream"), 3),
    ],
)
def test_the_die_must_beat_the_terrain(feature, beat):
    passed = moving(feature).give(to((30, 18)), [beat + 1])
    assert (passed.place("law"), passed.markers("law")) == ((30, 18, 0), 0)
    stopped = moving(feature).give(to((30, 18)), [beat])
    assert stopped.now.stands(stopped["law"])[0].centre[1] == pytest.approx(14, abs=0.1)
    assert stopped.markers("law") == 1


@pytest.mark.parametrize(
    "feature",
    [
        *map(belt, ["orchard", "town", "farm", "field"]),
        *map(across, ["fence", "wall", "works", "railway"]),
        belt("contour", level=1),
    ],
)
def test_other_ground_asks_for_nothing(feature):
    assert moving(feature).give(to((30, 18))).question is None


@pytest.mark.parametrize(
    ("unit", "least"), [(COLUMN, 1), ({"formation": "attack-column"}, 2), ({"mounted": True}, 4), ({"rifled": 1}, 5)]
)
def test_the_modifiers(unit, least):
    ends = [
        moving(belt("woods", 11, 12), unit=unit).give(to((30, 14)), [face]).place("law") for face in (least - 1, least)
    ]
    assert [y == 14 for _, y, _ in ends] == [False, True]


def test_one_roll_against_the_worst_terrain_stops_a_unit_at_the_first():
    game = moving(
        belt("rocks", 16, 17, name="Den"), across("stream", 14, name="Run"), belt("woods", 11, 12, name="Grove")
    )
    assert rolls(game) == ["Grove and Run, ford roll"]
    assert game.give(to((30, 18)), [3]).question is None
    assert game.place("law")[1] == pytest.approx(11.5, abs=0.1)


@pytest.mark.parametrize(("end", "rolled"), [((30, 14), False), ((30, 10.5), True), ((30, 3), True), ((37, 12), True)])
def test_leaving_terrain_by_its_nearest_edge_takes_no_roll(end, rolled):
    assert bool(rolls(moving(belt("woods", 4, 11)), end)) == rolled


@pytest.mark.clause("O12")
def test_a_failed_roll_may_only_halve_the_move():
    game = moving(belt("woods", 11, 12), options=["O12"]).give(to((30, 18)), [0])
    assert (game.place("law"), game.markers("law")) == ((30, 14, 0), 0)


def test_a_feature_met_twice_is_rolled_for_once():
    assert rolls(moving(across("stream", 11)), (30, 13), (31, 9)) == ["the stream, ford roll"]


def test_moving_within_woods_takes_a_roll_and_failure_goes_nowhere():
    game = moving(belt("woods", 0, 30)).give(to((30, 18)), [0])
    assert (game.place("law"), game.markers("law")) == ((30, 10, 0), 1)


@pytest.mark.parametrize(("west", "count"), [(32.5, 1), (33.5, 0)])
def test_woods_are_met_by_the_centre_of_any_stand(west, count):
    assert len(rolls(moving(box("woods", west, 12, 40, 14)))) == count


def test_a_column_on_a_road_tests_only_at_fords():
    features = ROAD, belt("woods", 11, 12), hill(12, 13), across("stream")
    assert rolls(moving(*features, unit=COLUMN)) == ["the stream, ford roll"]
    assert rolls(moving(*features)) == ["the woods and the stream, ford roll"]


@pytest.mark.clause("R9")
def test_only_a_march_column_uses_a_bridge():
    river, stream, bridge = across("river"), across("stream"), point("bridge", 30, 14)
    assert moving(river, bridge, unit=COLUMN).give(to((30, 18))).place("law") == (30, 18, 0)
    assert "bridge in march column" in moving(river, bridge).plan((30, 18)).objection
    assert rolls(moving(stream, bridge, unit=COLUMN)) == []
    assert rolls(moving(stream, bridge)) == ["the stream, ford roll"]


@pytest.mark.parametrize("water", [across("river"), belt("lake")])
@pytest.mark.parametrize("unit", [{}, COLUMN])
def test_rivers_and_lakes_are_impassable(water, unit):
    plan = moving(water, unit=unit).plan((30, 18))
    assert "can cross" in plan.objection if plan.objection else plan.end.at[1] < 14.1


@pytest.mark.clause("M3")
@pytest.mark.parametrize("unit", [{}, COLUMN])
def test_the_suggested_route_finds_the_ford(unit):
    plan = moving(across("river", 13), point("ford", 32, 13), unit=unit).plan((30, 16))
    assert (plan.end.at, plan.objection) == ((30, 16), None)
    assert [words for _, words in plan.stops] == ["the river, ford roll"]


@pytest.mark.parametrize("crossing", ["bridge", "ford"])
def test_a_crossing_does_not_serve_for_another_reach_of_the_river(crossing):
    game = moving(line("river", (0, 12), (40, 12), (40, 16), (0, 16)), point(crossing, 30, 12), unit=COLUMN)
    assert game.plan((30, 15), straight=True).objection is None
    assert "cross the river" in game.plan((30, 21.5), straight=True).objection


def test_a_stream_bridged_once_is_still_forded_further_on():
    game = moving(line("stream", (0, 12), (40, 12), (40, 16), (0, 16)), point("bridge", 30, 12), unit=COLUMN)
    assert game.plan((30, 18), straight=True).stops == ((pytest.approx((30, 16)), "the stream, ford roll"),)


def test_a_scenario_overrides_a_kind_for_one_arm_or_a_single_feature():
    walls = {"wall": {"going": {"artillery": "ford"}}}
    assert rolls(moving(across("wall", 12), terrain=walls, unit={"rifled": 1})) == ["the stone wall, ford roll"]
    assert rolls(moving(across("wall", 12), terrain=walls)) == []
    assert rolls(moving(belt("woods", effects={"going": {"infantry": "clear"}}))) == []


@pytest.mark.clause("O2")
@pytest.mark.parametrize(
    ("hills", "usual", "easy"),
    [
        ([hill(8, 15)], 1, 0),
        ([hill(13, 30)], 1, 1),
        ([hill(13, 15)], 1, 1),
        ([hill(0, 30), hill(0, 13, 2)], 1, 0),
        ([hill(0, 11), hill(13, 15)], 1, 1),
    ],
)
def test_only_descents_are_spared_their_roll(hills, usual, easy):
    assert (len(rolls(moving(*hills))), len(rolls(moving(*hills, options=["O2"])))) == (usual, easy)


def test_a_unit_on_an_upper_level_does_not_roll_for_the_one_beneath():
    assert rolls(moving(hill(0, 40), belt("contour", 5, 30, level=2))) == []


def test_a_line_cannot_reach_or_swing_over_a_river():
    assert 13 <= moving(across("river")).plan((30, 14.4)).end.at[1] <= 13.21
    game = moving(across("river", 11.5))
    assert "cross the river" in game.plan(facing=90).objection
    assert game.plan(facing=5).objection is None


def test_a_ford_under_the_end_of_a_line_does_not_take_it_over_a_river():
    assert "cross the river" in moving(across("river"), point("ford", 33, 14)).plan((30, 18), straight=True).objection


def test_a_unit_stopped_where_a_friend_stands_stays_on_its_own_side_of_the_stream():
    units = grey("law", at=(30, 10)), grey("pender", at=(30, 14.3)), blue("ward", at=(50, 38))
    game = mapped(*units, features=[across("stream")]).do("law", "move", to((30, 18)), [0])
    assert game.place("law") == pytest.approx((30, 13.2, 0), abs=0.15)


@pytest.mark.clause("R10")
@pytest.mark.parametrize(
    ("features", "barred"),
    [
        ([belt("lake", 2, 6)], True),
        ([across("river", 7)], True),
        ([across("river", 7), point("bridge", 30, 7)], False),
        ([across("river", 3)], False),
        ([across("stream", 7)], False),
    ],
)
def test_a_new_column_may_not_trail_into_water(features, barred):
    game = mapped(grey("law", at=(30, 10)), blue("ward", at=(50, 38)), features=features).start("law", "formation")
    assert ("stand in or across" in (game.choices["march-column"] or "")) == barred
    assert game.choices["attack-column"] is None


@pytest.mark.clause("R12", "R13")
@pytest.mark.parametrize(
    ("unit", "features", "options", "legal"),
    [
        ({}, [box("woods", 34, 5, 40, 15)], [], set()),
        ({}, [belt("woods", 10, 15)], [], {"special"}),
        ({}, [hill(5, 15)], [], set()),
        ({}, [hill(5, 15)], ["O2"], {"special"}),
        (COLUMN, [belt("woods", 5, 15)], [], set()),
        (COLUMN, [belt("woods", 5, 15), ROAD], [], {"special", "doubletime"}),
    ],
)
def test_no_special_move_or_doubletime_begins_in_disrupting_terrain(unit, features, options, legal):
    game = mapped(grey("law", at=(30, 10), **unit), blue("ward", at=(50, 38)), features=features, options=options)
    assert game.legal("law") & {"special", "doubletime"} == legal


@pytest.mark.clause("M6")
def test_one_of_a_group_halts_behind_another_that_the_terrain_has_stopped():
    units = grey("law", 4, at=(30, 10)), grey("pender", 4, at=(30, 4)), blue("ward", at=(5, 38), facing=180)
    game = mapped(*units, features=[box("woods", 0, 10.2, 60, 12)])
    game.do("law", "move", to((30, 16), group=["pender"]), [0])
    (x, y, _), (_, front, _) = game.place("pender"), game.place("law")
    assert (x, 4 < y <= front - 1 + 0.01) == (30, True)
    assert game.told(o.Moved)[0].distance.value == pytest.approx(y - 4, abs=0.1)
