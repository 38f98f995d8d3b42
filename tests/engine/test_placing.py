from acw_desk.model.forces import Placement
from acw_desk.tactics.placing import room_for
from tests.support.maps import line
from tests.support.positions import grey, position


def test_a_unit_with_no_room_is_not_nudged_into_a_river_or_over_it():
    units = grey("law", 4, at=(20, 20)), grey("benning", 4, at=(40, 30))
    wanted = Placement(at=(20, 19.8))
    dry = position(*units)
    assert room_for(dry.now, dry["benning"], wanted).at[1] < 19.1
    wet = position(*units, features=[line("river", (0, 18.6), (60, 18.6))])
    assert room_for(wet.now, wet["benning"], wanted).at[1] >= 21
