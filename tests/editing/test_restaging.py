"""The short cuts after an edit come to the same as working everything out again."""

import pytest

from acw_desk.editing import validity
from acw_desk.editing.force_links import with_forces
from acw_desk.editing.opening_state import updated_opening_state
from acw_desk.editing.transforms import Transform, transformed
from acw_desk.editing.validity import checked
from acw_desk.engine.state.roster import as_designed
from acw_desk.model.base import BadInput
from acw_desk.model.geometry import count_vertices
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario
from acw_desk.storage.files import locate, open_file


@pytest.fixture(scope="module")
def opened():
    return open_file(locate("gettysburg-day2"))


def with_unit(scenario, place, **changes):
    units = list(scenario.forces.units)
    units[place] = units[place].but(**changes)
    return with_forces(scenario, units=tuple(units))


@pytest.mark.parametrize(
    "edit",
    [
        lambda it: transformed(it, [Ref("unit", "law"), Ref("feature", "seminary-ridge")], Transform((1, 2))),
        lambda it: transformed(it, [Ref("command", "hood")], Transform((1, 2))),
        lambda it: with_unit(it, 1, strength=0),
        lambda it: with_unit(it, -1, name="Late"),
        lambda it: with_unit(it, 1, command="mclaws"),
        lambda it: it.but(features=(*it.features, it.features[0].but(name="A twin"))),
        lambda it: it.but(features=it.features[1:]),
        lambda it: it.but(schedule=it.schedule.but(turns=12, arrivals=())),
    ],
)
def test_an_edit_is_checked_and_staged_as_its_file_would_be(opened, edit):
    before, rules = opened.scenario, opened.rules
    after = checked(edit(before), before)
    assert after == Scenario.model_validate(edit(before).model_dump())
    assert (
        updated_opening_state(after, as_designed(rules.declared, before)).state
        == as_designed(rules.declared, after).state
    )


@pytest.mark.parametrize("changes", [{"side": "union"}, {"strength": -1}, {"grade": "superb"}, {"id": "robertson"}])
def test_a_fault_in_one_unit_is_refused(opened, changes):
    with pytest.raises(BadInput):
        checked(with_unit(opened.scenario, 1, **changes), opened.scenario)


def test_a_new_feature_counts_towards_the_whole_maps_limit(opened, monkeypatch):
    before = opened.scenario
    most = sum(count_vertices(each.geometry) for each in before.features)
    monkeypatch.setattr(validity, "MAX_VERTICES", most)
    monkeypatch.setattr("acw_desk.model.scenario.MAX_VERTICES", most)
    with pytest.raises(BadInput, match="vertices"):
        checked(before.but(features=(*before.features, before.features[0].but(id="twin"))), before)
