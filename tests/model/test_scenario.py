import pytest
from pydantic import ValidationError

from acw_desk.model.scenario import Scenario
from acw_desk.model.schedule import Schedule
from tests.support.maps import box, line, scenario_json

HOOD = {"id": "hood", "name": "Hood", "side": "confederate"}
LAW = {"id": "law", "name": "Law", "side": "confederate", "command": "hood", "arm": "infantry", "strength": 4}


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"forces": {"commands": [HOOD, HOOD]}}, "'hood' is used 2 times"),
        ({"forces": {"units": [LAW]}}, "Law names the command 'hood'"),
        ({"forces": {"commands": [HOOD | {"parent": "hood"}]}}, "circle"),
        ({"forces": {"commands": [HOOD], "units": [LAW | {"side": "union"}]}}, "its command is not"),
        ({"features": [box("road", 0, 0, 1, 1)]}, "must be a line"),
        ({"features": [box("contour", 0, 0, 1, 1)]}, "needs a level"),
    ],
)
def test_a_scenario_that_contradicts_itself_is_refused(more, cause):
    with pytest.raises(ValidationError, match=cause):
        Scenario.model_validate(scenario_json(**more))


def test_features_get_ids_of_their_own():
    features = [box("woods", 0, 0, 1, 1, **more) for more in ({}, {"id": "f1"}, {"id": "f1"}, {"id": 7})]
    assert [each.id for each in Scenario.model_validate(scenario_json(*features)).features] == ["f2", "f1", "f3", "7"]


def test_heights_in_positions_are_dropped():
    (road,) = Scenario.model_validate(scenario_json(line("road", (0, 0, 90), (1, 2, 95)))).features
    assert road.geometry.coordinates == ((0, 0), (1, 2))


def test_values_are_frozen_and_copied_with_changes():
    schedule = Schedule()
    assert (schedule.but(turns=3).turns, schedule.turns) == (3, 12)
    with pytest.raises(ValidationError):
        schedule.turns = 3
    with pytest.raises(TypeError):
        schedule.but(turn=3)


def test_the_clock_passes_noon_and_midnight():
    schedule = Schedule(start="11:30")
    assert [schedule.clock(turn) for turn in (1, 2, 4, 26)] == ["11:30 am", "12:00 pm", "1:00 pm", "12:00 am"]
