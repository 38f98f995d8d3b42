import pytest

from acw_desk.editing.table import ANCHORS, resized, with_grid
from acw_desk.editing.validity import checked
from acw_desk.engine.state.counters import deployment
from acw_desk.ground.grid import Lattice
from acw_desk.ground.labels import cell_named, label_of
from acw_desk.ground.shapes import to_shape
from acw_desk.model.base import BadInput
from acw_desk.model.features import Lettering
from acw_desk.model.table import Grid, LabelScheme
from acw_desk.model.underlay import Underlay
from acw_desk.rules import rule_set
from acw_desk.storage.files import locate, open_file


@pytest.fixture(scope="module")
def battle():
    return open_file(locate("gettysburg-day2")).scenario


def centres(scenario, command, less=(0, 0)):
    lattice = Lattice(scenario.grid, scenario.table)
    points = (lattice.centre(cell_named(lattice, each)) for each in scenario.forces.command(command).setup)
    return {(round(x - less[0], 3), round(y - less[1], 3)) for x, y in points}


def places(scenario):
    return [
        *(to_shape(each.geometry).bounds[:2] for each in scenario.features),
        *(each.lettering.at for each in scenario.features if each.lettering and each.lettering.at),
        *(at for each in scenario.forces.units if each.placement for at in (each.placement.at, *each.placement.line)),
        *(each.commander.at for each in scenario.forces.commands if each.commander and each.commander.at),
        *(
            to_shape(each.zone).bounds[:2]
            for each in scenario.forces.commands + scenario.victory.objectives
            if each.zone
        ),
        *(each.at for each in scenario.schedule.entries),
        scenario.underlay.centre,
    ]


@pytest.mark.parametrize(
    ("anchor", "by"), [("south-west corner", (0, 0)), ("north-east corner", (20, 10)), ("centre", (10, 5))]
)
def test_everything_on_a_resized_table_moves_together(battle, anchor, by):
    first, *others = battle.features
    before = with_grid(battle, None).but(
        features=(first.but(lettering=Lettering(at=(3, 4))), *others),
        underlay=Underlay(image="map", centre=(30, 40), width=50),
    )
    after = resized(before, 92, 106, ANCHORS[anchor])
    assert places(after) == [pytest.approx((x + by[0], y + by[1])) for x, y in places(before)]


def test_shrinking_and_growing_again_loses_nothing(battle):
    assert resized(resized(battle, 20, 20, ANCHORS["centre"]), 72, 96, ANCHORS["centre"]).features == battle.features


@pytest.mark.parametrize(
    "grid",
    [Grid(kind="hex", size=12), Grid(kind="hex", size=12, top="flat", shifted="odd"), Grid(kind="square", size=12)],
)
@pytest.mark.parametrize("more", [(0, 11), (13, 0), (25, 31)])
def test_cells_stay_over_their_ground_and_new_ground_gets_names(battle, grid, more):
    before = with_grid(battle, grid)
    after = resized(before, 72 + more[0], 96 + more[1], ANCHORS["north-east corner"])
    assert centres(after, "birney", less=more) == centres(before, "birney")
    lattice = Lattice(after.grid, after.table)
    assert label_of(lattice, lattice.cell_at((12, 12)))


def test_another_label_scheme_renames_the_set_up_cells(battle):
    after = with_grid(battle, battle.grid.but(labels=LabelScheme(style="digits")))
    assert after.forces.command("hood").setup == ("0202", "0203", "0303", "0204")


@pytest.mark.parametrize("grid", [Grid(kind="square", size=5), Grid(kind="hex", size=20, top="flat")])
def test_units_are_still_within_their_cells_on_another_grid(battle, grid):
    after = checked(with_grid(battle, grid), battle)
    assert all(after.forces.command(each.id).setup for each in battle.forces.commands if each.setup)
    lattice, units = Lattice(grid, after.table), {each.id: each for each in after.forces.units}
    for counter in deployment(after, rule_set(after.rules).declared)[0]:
        cells = after.forces.setup_cells(units[counter.id])
        assert not cells or label_of(lattice, lattice.cell_at(counter.centre)) in cells


def test_cells_become_a_zone_when_the_grid_goes(battle):
    hood = checked(with_grid(battle, None), battle).forces.command("hood")
    assert not hood.setup
    assert to_shape(hood.zone).area == pytest.approx(4 * battle.grid.cell_area, abs=0.1)


def test_a_command_whose_cells_are_cut_off_gets_the_nearest(battle):
    assert resized(battle, 72, 48).forces.command("anderson").setup in (("E-2",), ("E-3",))


def test_too_fine_a_grid_is_refused(battle):
    with pytest.raises(BadInput, match="too fine"):
        with_grid(battle, Grid(kind="square", size=0.01))
