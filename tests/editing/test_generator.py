import networkx
import pytest
import shapely

from acw_desk.editing.generator import generated
from acw_desk.editing.validity import checked
from acw_desk.engine.checks.problems import problems_in
from acw_desk.ground.shapes import points_of
from acw_desk.ground.terrain import Ground
from acw_desk.model.geometry import count_vertices
from acw_desk.model.scenario import Scenario
from tests.support.maps import box, scenario_json
from tests.support.positions import RULES

HEXON = {"kind": "hex", "size": 3.94}
SQUARES = {"kind": "square", "size": 6, "governs_movement": True}


def blank(width=72, depth=48, grid=None):
    table = {"width": width, "depth": depth}
    return Scenario.model_validate(scenario_json(box("lake", 1, 1, 2, 2), table=table, grid=grid))


def all_of(ground, *kinds):
    return shapely.union_all([shape for feature, shape in ground.placed if feature.kind in kinds])


def test_the_seed_decides_the_field_and_nothing_else_changes():
    field = generated(blank(), 7)
    assert field == generated(field, 7) != generated(field, 8)
    assert field.but(features=blank().features) == blank()
    assert {"contour", "woods", "farm", "field", "orchard", "fence", "road"} <= {each.kind for each in field.features}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "table",
    [
        (72, 48),
        (96, 72),
        (30, 30),
        (8, 5),
        (1200, 40),
        (72, 48, HEXON),
        (48, 36, HEXON | {"top": "flat"}),
        (72, 48, SQUARES),
    ],
    ids=str,
)
def test_a_field_is_sound_and_can_be_fought_over(table, seed):
    scenario = checked(generated(blank(*table), seed), blank(*table))
    ground = Ground(scenario)
    edge = ground.bounds.exterior
    assert problems_in(scenario, RULES) == []
    assert networkx.is_connected(ground.roads.graph)
    for feature, shape in ground.placed:
        if feature.kind in ("road", "stream", "river"):
            assert edge.dwithin(shapely.Point(points_of(shape)[-1]), 1e-3)
    water = all_of(ground, "stream", "river")
    assert not water.intersects(all_of(ground, "contour").buffer(-0.01))
    assert ((water & all_of(ground, "road")) - all_of(ground, "bridge", "ford").buffer(0.2)).is_empty
    assert all_of(ground, "woods", "town", "marsh", "rocks").area < 0.35 * ground.bounds.area
    assert max(count_vertices(each.geometry) for each in scenario.features) < 100


@pytest.mark.parametrize(("grid", "whole"), [(HEXON, True), (SQUARES, True), ({"kind": "hex", "size": 12}, False)])
def test_areas_fill_whole_cells_unless_the_cells_are_only_tiles(grid, whole):
    ground = Ground(generated(blank(grid=grid), 3))
    cells = [ground.lattice.outline(cell) & ground.bounds for cell in ground.lattice.cells()]
    covered = all_of(ground, "woods", "contour", "field")
    shares = {round((cell & covered).area / cell.area, 2) for cell in cells if cell.area > 0.5}
    assert (shares == {0, 1}) == whole
