import pytest

from acw_desk.editing import victory
from acw_desk.ground.shapes import to_shape
from acw_desk.model.base import BadInput
from acw_desk.model.features import Feature
from acw_desk.model.geometry import LineString, Polygon
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table
from acw_desk.model.victory import LossStep, Victory

VERDICTS = Victory().verdicts


def wood(name, *ring):
    return Feature(id=name, kind="woods", geometry=Polygon(coordinates=(ring,)))


FIELD = Scenario(
    title="Field",
    rules="richmond",
    table=Table(width=48, depth=48),
    features=(
        wood("square", (0, 0), (4, 0), (4, 4), (0, 4)),
        wood("crossed", (10, 0), (14, 4), (14, 0), (10, 4)),
        wood("flat", (20, 0), (21, 0), (22, 0)),
        Feature(id="road", kind="road", geometry=LineString(coordinates=((0, 9), (9, 9)))),
    ),
)


def test_a_zone_is_the_repaired_areas_among_the_features():
    assert to_shape(victory.zone_of_features(FIELD, ["square", "crossed", "road"])).area == 24


@pytest.mark.parametrize(("feature", "words"), [("road", "Select a wood"), ("flat", "some ground")])
def test_features_with_no_ground_make_no_zone(feature, words):
    with pytest.raises(BadInput, match=words):
        victory.zone_of_features(FIELD, [feature])


@pytest.mark.parametrize(("place", "scores"), [(0, [2, 1, 0, None]), (1, [2, 1, 0, None]), (2, [1, 0, -1, None])])
def test_a_new_verdict_takes_a_free_score(place, scores):
    assert [each.at_least for each in victory.with_verdict(VERDICTS, place)] == scores


def test_the_lowest_verdict_takes_all_that_is_left():
    assert [each.at_least for each in victory.verdicts_in_order(VERDICTS[:2])] == [1, None]


def test_tables_that_could_not_be_read_are_refused():
    with pytest.raises(BadInput, match="at least one"):
        victory.verdicts_in_order(())
    with pytest.raises(BadInput, match="already starts"):
        victory.verdicts_in_order((VERDICTS[0].but(at_least=0), *VERDICTS[1:]))
    with pytest.raises(BadInput, match="already has"):
        victory.steps_in_order([LossStep(ratio=2, points=1), LossStep(ratio=2, points=3)])
