from functools import partial

import pytest

from tests.support.rosters import import_roster, units

FOUR = [("Pike", 5), ("Rudd", 4), ("Vance", 7), ("Webb", 3)]
TOTALS = [
    *("Total", "TOTAL:", "Sub-total", "subtotal", "Sum", "Aggregate", "Aggregate present", "In all", "All told"),
    *("{} total", "{} total (2 brigades)", "Total {}", "Total, {}'s Division", "Total for {}", "{} (total)"),
    *("Division strength", "Div. total", "Strength of division", "Effectives", "Present for duty", "Total infantry"),
    *("Tot.", "Summe", "{}'s Division", "{}", "{} (2 bdes)", "2 brigades", "Both brigades", "Division", "Together"),
]


@pytest.fixture
def load(tmp_path):
    return partial(import_roster, tmp_path, side="union")


def strengths(result):
    return [(each[2], each[4]) for each in units(result)]


def commands(result):
    return [each[1] for each in units(result)]


def leaders(result):
    return [each.commander and each.commander.name for each in result.scenario.forces.commands]


@pytest.mark.parametrize("words", TOTALS)
@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize(("column", "arm"), [("Arm", "Inf"), ("Notes", "")])
def test_a_total_is_skipped_whatever_it_is_called(load, words, above, column, arm):
    rows = [f"Division,Unit,{column},Men"]
    for division, members in (("Orr", {"Pike": 1500, "Rudd": 1200}), ("Tate", {"Vance": 2100, "Webb": 900})):
        lines = [f"{name},{arm},{men}" for name, men in members.items()]
        lines.insert(0 if above else 2, f'"{words.format(division)}",,{sum(members.values())}')
        rows += [f"{division},{lines[0]}", *(f",{line}" for line in lines[1:])]
    result = load("\n".join(rows))
    assert strengths(result) == FOUR
    assert commands(result) == ["Orr", "Orr", "Tate", "Tate"]
    assert any("skipped" in line for line in result.skipped)


@pytest.mark.parametrize(
    "rows",
    [
        ",,Orr total,Inf,9\n|,,Tate total,Inf,10\n,,Corps total,,19\n,,Grand total,,19",
        ",Orr total,,,9\n|,Tate total,,,10\nArmy total,,,,19",
        ",,,,9\n|,,,,10\n,,,,19",
        ",,,Total,9\n|,,,Total,10",
        ",,Orr,Total,9\n|,,Tate,Total,10",
        ",Orr,,Inf,9\n|,Total,4 brigades,,19",
        ",,Orr,,9\n|,,Tate,,10\n,,Union,,19",
        ",,Total,,99\n|,,Total engaged,,#REF!",
        "|\n,,Total infantry,Inf,19\n,,Total cavalry,Cav,0\n,,Army of the Potomac,,19",
        "|,,Infantry,,19",
    ],
)
def test_totals_at_several_levels_and_in_any_column(load, rows):
    first, last = rows.split("|")
    result = load(
        f"Side,Division,Unit,Arm,Stands\nUSA,Orr,Pike,Inf,5\n,,Rudd,Inf,4\n{first},Tate,Vance,Inf,7\n,,Webb,Inf,3\n{last}"
    )
    assert strengths(result) == FOUR
    assert [each.name for each in result.scenario.forces.commands] == ["Orr", "Tate"]
    assert any(line.startswith("Totals skipped") for line in result.skipped)


@pytest.mark.parametrize(
    "name",
    [
        *("Total War Brigade", "Sumner", "Totten", "Summers's Brigade", "Strength's Legion", "Aggregate Rifles"),
        *("Sum's Brigade", "Ohio Brigade (4 regiments)", "1st Combined Battalion", "Iron Brigade", "Corps d'Afrique"),
        *("1st Division Sharpshooters", "Pennsylvania Reserves", "Gray", "North", "Orr", "Orr's Brigade", "Wing"),
    ],
)
@pytest.mark.parametrize(("column", "arm"), [("Arm", "Inf"), ("Notes", "")])
def test_a_unit_is_kept_though_its_name_and_figure_are_like_a_totals(load, name, column, arm):
    rows = {"Pike": 5, "Rudd": 4, name: 9, "Vance": 6, "Webb": 3}
    result = load(f"Division,Unit,{column},Stands\n" + "".join(f"Orr,{unit},{arm},{n}\n" for unit, n in rows.items()))
    assert strengths(result) == list(rows.items())
    assert {*commands(result)} == {"Orr"}


def test_a_doubtful_row_is_kept_with_a_remark(load):
    for rows, name in (
        ("Unit,Men\nPike,1500\nRudd,1200\nOrr,2700", "Orr"),
        ("Unit,Arm,Men\nPike,Inf,1500\nRudd,Inf,1200\nChan Sum,Inf,900", "Chan Sum"),
        ("Unit,Arm,Men\nPike,Inf,1500\nRudd,Inf,1200\nOverall,Inf,900", "Overall"),
    ):
        assert f"These were kept as units, but check that they are not totals: {name}." in load(rows).skipped


@pytest.mark.parametrize(
    "heading",
    [
        "{name},,{men},{leader}",
        "{name},,,{leader}",
        "{name},Infantry,{men},{leader}",
        "{name},,3333,{leader}",
        "{name},-,-,{leader}",
        "{name},{leader}",
        "{name} ({leader})",
        "{name} ({leader}),,{men}",
        "{name} - {leader},,{men}",
        "{name}: {leader}",
        "{name} - {leader} ({men} men)",
        "{name} ({leader}; {men} men)",
        "{name},HQ,,{leader}",
        '"{name}, {leader} commanding",,{men}',
        "{name} under {leader}",
        "{name} total,,{men},{leader}",
        "{name} ({men} men),,,{leader}",
        "{name}\n,,,{leader}",
    ],
)
@pytest.mark.parametrize("names", [("1st Division", "2nd Division"), ("ORR'S DIV.", "Tate's Division")])
def test_a_heading_names_a_command_and_its_commander(load, heading, names):
    first = heading.format(name=names[0], men=2700, leader="Brig. Gen. Orr")
    second = heading.format(name=names[1], men=3000, leader="Col. J. Tate")
    result = load(
        f"Unit,Arm,Men,Commander\n{first}\nPike,Inf,1500\nRudd,Inf,1200\n{second}\nVance,Inf,2100\nWebb,Inf,900"
    )
    assert strengths(result) == FOUR
    assert commands(result) == [names[0]] * 2 + [names[1]] * 2
    assert leaders(result) == ["Brig. Gen. Orr", "Col. J. Tate"]


@pytest.mark.parametrize("arm", ["Inf", ""])
def test_headings_at_every_level_with_their_totals(load, arm):
    result = load(
        "Name,Arm,Men,Commander\nConfederate Army,,1800,Gen. Lee\nI Corps,,1800,Ransome\n1st Division,,1200,Orr\n"
        f"Pike's Brigade,,600,Pike\n3rd Texas,{arm},300\n4th Texas,{arm},300\n"
        f"Rudd's Brigade,,600,Rudd\n5th Texas,{arm},300\n6th Texas,{arm},300\n"
        f"2nd Division,,600,Tate\n7th Texas,{arm},600\nArtillery Reserve,,,Col. Long\nKemp's Battery,,6 guns"
    )
    assert {each[0] for each in units(result)} == {"confederate"}
    assert commands(result) == [
        *["Pike's Brigade < 1st Division < I Corps"] * 2,
        *["Rudd's Brigade < 1st Division < I Corps"] * 2,
        "2nd Division < I Corps",
        "Artillery Reserve < I Corps",
    ]
    assert leaders(result) == ["Ransome", "Orr", "Pike", "Rudd", "Tate", "Col. Long"]


@pytest.mark.parametrize(
    "rows",
    [
        "Unit,Arm,Men,Leader\nOrr,,2700,Al\nPike,Inf,1500\nRudd,Inf,1200\nTate,,3000,Bo\nVance,Inf,2100\nWebb,Inf,900",
        "Unit,Type,Men,Leader\nOrr,Division,,Al\nPike,Inf,1500\nRudd,Inf,1200\nTate,Div,,Bo\nVance,,2100\nWebb,,900",
        "Unit,Men,Leader\nOrr,,Al\nPike,1500\nRudd,1200\nTate,,Bo\nVance,2100\nWebb,900",
        "Division,Unit,Men,Leader\nOrr,,2700,Al\n,Pike,1500\n,Rudd,1200\nTate,,3000,Bo\n,Vance,2100\n,Webb,900",
        "Division,Brigade,Men,Leader\nOrr,,,Al\n,Pike,1500\n,Rudd,1200\nTate,,,Bo\n,Vance,2100\n,Webb,900",
    ],
)
def test_a_heading_need_not_say_that_it_is_a_division(load, rows):
    result = load(rows)
    assert (strengths(result), commands(result)) == (FOUR, ["Orr", "Orr", "Tate", "Tate"])
    assert leaders(result) == ["Al", "Bo"]


@pytest.mark.parametrize("heading", ["{},,{}", ",{},{}"])
def test_a_heading_takes_the_side_of_its_units(load, heading):
    first, second = heading.format("Orr's Division", 9), heading.format("Tate's Division", 10)
    result = load(f"Side,Unit,Stands\n{first}\nUSA,Pike,5\nUSA,Rudd,4\n{second}\nCSA,Vance,7\nCSA,Webb,3")
    assert [each[:2] for each in units(result)][1:3] == [
        ("union", "Orr's Division"),
        ("confederate", "Tate's Division"),
    ]


def test_a_commander_needs_no_rank(load):
    result = load(
        "Unit,Men\n1st Division (Orr)\nPike,900\n2nd Division - J. Tate\nRudd,900\nI Division (Horse)\nWebb,900"
    )
    assert leaders(result) == ["Orr", "J. Tate", "I Division (Horse)"]


def test_equal_totals_below_their_units_are_not_headings(load):
    rows = "Unit,Men\nPike,1500\nRudd,1200\n1st Division,2700\nVance,1800\nWebb,900\n2nd Division,2700"
    result = load(rows)
    assert [each[2] for each in units(result)] == ["Pike", "Rudd", "Vance", "Webb"]
    assert "Totals skipped, in rows: 4, 7." in result.skipped


@pytest.mark.parametrize(
    "rows",
    [
        {"1st Division": 8, "2nd Division": 8, "Kemp's Battery": 4, "Lane's Battery": 4, "Cavalry Division": 5},
        {"1st Brigade": 4, "Battery A": 2, "Battery B": 2, "2nd Brigade": 4, "3rd Brigade": 8},
    ],
)
def test_commands_may_be_the_units(load, rows):
    assert strengths(load("Unit,Stands\n" + "".join(f"{unit},{n}\n" for unit, n in rows.items()))) == [*rows.items()]
