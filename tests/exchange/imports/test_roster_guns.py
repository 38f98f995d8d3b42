from functools import partial

import pytest

from acw_desk.model.base import BadInput
from tests.support.rosters import import_roster

UNSTATED = "Guns of no stated sort were taken for smoothbores: Kemp."


@pytest.fixture
def load(tmp_path):
    return partial(import_roster, tmp_path, side="union")


def only_unit(result):
    (unit,) = result.scenario.forces.units
    return unit.arm, unit.strength, unit.traits.get("rifled", 0)


@pytest.mark.parametrize("column", ["Guns", "Strength", "Armament"])
@pytest.mark.parametrize(
    ("words", "guns", "rifled"),
    [
        ("8 x 12-pdr Napoleon", 8, 0),
        ("8x12pdr", 8, 0),
        ("8 × 10-pounder Parrotts", 8, 1),
        ("8 12-pdr howitzers", 8, 0),
        ("8-12 lb. Naps", 8, 0),
        ("Six 3-inch Ordnance Rifles", 6, 1),
        ('8 x 3"" rifles', 8, 1),
        ("8 Dahlgren boat howitzers", 8, 0),
        ("8 x 3in. R", 8, 1),
        ("8 twelve-pounders", 8, 0),
        ("Napoleon x 8", 8, 0),
        ("12-pdr Whitworth (8)", 8, 1),
        ("8 M1857 light 12-pdrs", 8, 0),
        ("8 Napoleons, 16 Parrotts", 24, 2),
        ("8x 6pdr + 8x 4.5in siege rifle", 16, 1),
        ("8 x 20-pdr; 8 x 24-pdr how. and 8 James", 24, 2),
        ("8 Napoleons 8 3-in rifles", 16, 1),
        ("16 rifled / 8 smoothbore", 24, 2),
        ("24 guns (16 rifled)", 24, 2),
        ("16 (8 Parrotts, 8 Napoleons)", 16, 1),
    ],
)
def test_guns_are_counted_and_sorted_from_words(load, column, words, guns, rifled):
    rows = f'Unit,{column}\nKemp,"{words}"'
    result = load(rows)
    assert only_unit(result) == ("artillery", round(guns / 8), rifled)
    assert UNSTATED not in result.skipped
    assert only_unit(load(rows, under="regimental"))[1] == guns


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Men,10-pdr Parrotts,3in Ordnance,Napoleons,12 lb. howitzers", "400,10,6,,8"),
        ("Men,20pdr_parrott,6_pdr_guns,24-pdr How", "400,16,4,4"),
        ("Strength,Rifles,Napoleons", "400,16,8"),
        ('Rifled,"Light 12-pounders",Howitzers', "16,8,-"),
        ("Total guns,No. of Parrotts", "24,16"),
        ("Guns,Gun type", '24,"16 Parrotts, 8 Napoleons"'),
    ],
)
def test_a_column_for_each_type_of_gun(load, headings, cells):
    assert only_unit(load(f"Regt/Battery,{headings}\nKemp,{cells}")) == ("artillery", 3, 2)


@pytest.mark.parametrize("size", ["Guns,Ordnance\nKemp,Art,16", "Stands,Weapon\nKemp,Art,2"])
def test_the_type_may_have_a_column_of_its_own(load, size):
    assert only_unit(load(f"Unit,Arm,{size},10-pdr Parrott")) == ("artillery", 2, 2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Unit,Guns\nKemp,12-pdr Napoleon", "column B.*is not a number of guns"),
        ("Unit,Guns\nKemp,2 sections of Parrotts", "column B.*is not a number of guns"),
        ("Unit,Guns\nKemp,4 guns (6 rifled)", "column B.*is not a number of guns"),
        ("Unit,Arm,Napoleons,Howitzers,Mortars\nKemp,Art,2,some,1", r"column D \(Howitzers\): 'some'"),
    ],
)
def test_guns_that_cannot_be_counted_are_pointed_at(load, rows, message):
    with pytest.raises(BadInput, match=message):
        load(rows)


@pytest.mark.parametrize("cells", ["16,", ",2", '"8 Parrotts, 8 guns",'])
def test_guns_of_no_stated_sort_get_a_remark_where_the_sort_matters(load, cells):
    rows = f"Unit,Arm,Guns,Stands\nKemp,Art,{cells}"
    assert UNSTATED in load(rows).skipped
    assert UNSTATED not in load(rows, under="regimental").skipped


@pytest.mark.parametrize(
    ("rules", "men", "strength"), [("richmond", 110, 1), ("richmond", 420, 2), ("regimental", 110, 6)]
)
def test_artillery_with_only_its_men_has_the_usual_guns(load, rules, men, strength):
    result = load(f"Unit,Arm,Men,Napoleons\nKemp,Art,{men},0", under=rules)
    assert only_unit(result)[:2] == ("artillery", strength)
    assert "These give their men but not their guns, so they have the usual guns: Kemp." in result.skipped


@pytest.mark.parametrize(
    ("row", "arm", "strength"),
    [
        ("2nd Vermont,Heavy Artillery,1500,", "infantry", 5),
        ("2nd Vermont,Hvy. Arty,1500,0", "infantry", 5),
        ("2nd Vermont Heavy Artillery,,1500,", "infantry", 5),
        ("2nd Vermont Heavy Artillery,Artillery,1500,", "infantry", 5),
        ("2nd Vermont H.A.,,1500,", "infantry", 5),
        ("2nd Vermont,Heavy artillery,1500,16", "artillery", 2),
        ("Battery M of the 2nd Heavy Artillery,,110,", "artillery", 1),
    ],
)
def test_heavy_artillery_without_guns_is_infantry(load, row, arm, strength):
    result = load(f"Unit,Arm,Men,Guns\n{row}")
    assert only_unit(result)[:2] == (arm, strength)
    assert any(line.startswith("Heavy artillery") for line in result.skipped) == (arm == "infantry")


def test_a_regiments_number_is_joined_to_its_state(load):
    result = load("regiment_or_battery,state,men\n7th,Iowa,300\n7th,Ohio,300\nLoyal Guards,Ohio,300")
    assert [each.name for each in result.scenario.forces.units] == ["7th Iowa", "7th Ohio", "Loyal Guards"]
