from acw_desk.ground.places import survey
from tests.render.samples import feature, ground


def test_a_river_is_named_anywhere_on_its_drawn_water_and_a_stream_only_beside_its_line():
    field = ground(feature("river", [(6, 0), (6, 24)]), feature("stream", [(18, 0), (18, 24)]))
    kinds = [[each.kind for each in survey(field, (x, 12)).features] for x in (6.7, 7, 18.2, 18.7)]
    assert kinds == [["river"], [], ["stream"], []]
