"""The quick answers about sight agree with the slow ones."""

import random

import pytest
import shapely

from acw_desk.ground.footprints import footprint, lay_out
from acw_desk.ground.shapes import offset
from acw_desk.ground.sight import look
from acw_desk.ground.skyline import Block, Skyline
from acw_desk.model.forces import Placement
from acw_desk.model.table import StandSize
from acw_desk.storage.files import locate, open_file


def lines(count, width, depth):
    chance = random.Random(1)
    for _ in range(count):
        start = chance.uniform(0, width), chance.uniform(0, depth)
        yield start, offset(start, chance.uniform(0, 360), chance.uniform(0.5, 14))


def test_the_skyline_agrees_with_a_full_look():
    ground = open_file(locate("shiloh")).now.ground
    skyline = Skyline(ground)
    on_table = [ends for ends in lines(600, 84, 60) if ground.table.holds(ends[1])]
    assert [ends for ends in on_table if skyline.is_cut(*ends) != bool(look(ground, *ends).blocker)] == []


@pytest.mark.parametrize("layout", ["rank", "file"])
def test_a_block_cuts_a_line_as_its_outline_does(layout):
    stands = lay_out(Placement(at=(4, 4), facing=35), layout, 3, StandSize(front=1, depth=2))
    for ends in lines(200, 8, 8):
        assert Block(stands).cuts(*ends) == pytest.approx(
            shapely.LineString(ends).intersection(footprint(stands)).length, abs=2e-3
        )
