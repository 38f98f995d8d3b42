import pytest

from acw_desk.ground.grid import Cell
from tests.support.maps import box, ground, line

SQUARES = {"kind": "square", "size": 4, "governs_movement": True}


def cells(*features, **grid):
    return ground(*features, grid=SQUARES | grid).cells


@pytest.mark.parametrize(
    ("grid", "count"), [({}, 8), ({"kind": "hex"}, 6), ({"kind": "hex", "top": "flat", "shifted": "odd"}, 6)]
)
def test_every_neighbour_is_one_cell_away_and_has_its_own_facing(grid, count):
    lattice = cells(**grid).lattice
    for cell in (Cell(3, 3), Cell(4, 4)):
        around = lattice.around(cell)
        assert len(set(around)) == count
        assert {lattice.distance(cell, each) for each in around} == {1}
        assert sum(lattice.share_a_side(cell, each) for each in around) == (4 if count == 8 else 6)


def test_a_corner_cell_has_only_the_neighbours_on_the_table():
    assert set(cells().neighbours(Cell(0, 0))) == {Cell(0, 1), Cell(1, 1), Cell(1, 0)}


def test_a_cell_has_the_terrain_at_its_centre():
    wooded = cells(box("woods", 1, 1, 5, 3))
    assert [each.kind for each in wooded.areas(Cell(0, 0))] == ["woods"]
    assert wooded.areas(Cell(1, 0)) == []


def test_a_stream_through_the_centres_is_crossed_once_in_passing_over_it():
    wet = cells(line("stream", (6, 0), (6, 40)))
    assert len(wet.crossed(Cell(0, 0), Cell(1, 0)) + wet.crossed(Cell(1, 0), Cell(2, 0))) == 1


def test_a_loop_of_stream_between_two_cells_on_one_bank_is_not_crossed():
    assert cells(line("stream", (3, 0), (3.5, 3), (5, 0))).crossed(Cell(0, 0), Cell(1, 0)) == []


def test_a_road_that_just_misses_a_corner_leads_across_it():
    assert cells(line("road", (0, 0.5), (20, 20.5))).by_road(Cell(1, 1), Cell(2, 2))


def test_roads_side_by_side_do_not_lead_from_one_to_the_other():
    roads = cells(line("road", (0, 2), (20, 2)), line("road", (0, 6), (20, 6)))
    assert roads.by_road(Cell(0, 0), Cell(1, 0))
    assert not roads.by_road(Cell(0, 0), Cell(0, 1))
    assert not roads.by_road(Cell(0, 0), Cell(1, 1))


def test_the_cheapest_way_goes_round_what_is_barred_and_stops_at_the_limit():
    ways = cells().ways(Cell(0, 0), 2, lambda _, to: None if to == Cell(1, 0) else 1)
    assert ways[Cell(2, 0)] == (2, (Cell(0, 0), Cell(1, 1), Cell(2, 0)))
    assert Cell(1, 0) not in ways
    assert Cell(3, 0) not in ways
