import csv
import datetime
import io
import struct
import zipfile
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from acw_desk import paths, rules
from acw_desk.cli.main import main
from acw_desk.editing.force_links import with_forces
from acw_desk.engine.roster import as_designed
from acw_desk.exchange.imports.job import CancelledError, Wishes
from acw_desk.exchange.imports.sources import import_file
from acw_desk.exchange.rosters import csv_bytes
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table
from acw_desk.storage.files import locate, open_file

STRENGTHS = Path(__file__).parents[4] / "shared/data/gettysburg/strengths-2-july.csv"
BUNDLED = sorted(each.stem for each in paths.SCENARIOS.glob("*.acw"))
HEAD = "side,command,unit,arm,strength,grade\n"
PLAIN = HEAD + "union,Birney,Régis,infantry,6,veteran\nconfederate,Hood,Henry,artillery,2,\n"
EXPECTED = [
    ("union", "Birney", "Régis", "infantry", 6, "veteran"),
    ("confederate", "Hood", "Henry", "artillery", 2, None),
]


def blank(name="richmond"):
    return Scenario(title="Blank", rules=name, table=Table(width=72, depth=48))


def bundled(name):
    return open_file(locate(name)).scenario


def exported(scenario):
    return csv_bytes(as_designed(rules.declaration_of(scenario.rules), scenario))


def units(result):
    forces = result.scenario.forces
    return [
        (u.side, " < ".join(each.name for each in forces.chain(u.command)), u.name, u.arm, u.strength, u.grade)
        for u in forces.units
    ]


@pytest.fixture
def load(tmp_path):
    def loaded(data, into=None, under="richmond", **wishes):
        path = tmp_path / "roster.csv"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return import_file(
            path, into or blank(under), Wishes(fresh=not into, any_rules=not into and under == "richmond", **wishes)
        )

    return loaded


@pytest.mark.parametrize("name", BUNDLED)
def test_an_export_comes_back_the_same(load, name):
    scenario = bundled(name)
    data = exported(scenario)
    assert exported(load(data).scenario) == data
    assert exported(load(data, under=scenario.rules).scenario) == data
    assert load(data, into=scenario).scenario == scenario


@pytest.mark.parametrize("name", BUNDLED)
def test_the_words_alone_show_the_rules(load, name):
    rows = list(csv.reader(io.StringIO(exported(bundled(name)).decode())))
    out = io.StringIO()
    csv.writer(out).writerows(row[: rows[0].index("level")] for row in rows)
    assert load(out.getvalue()).scenario.rules == bundled(name).rules


def test_an_export_of_other_rules_is_translated(load):
    result = load(exported(bundled("shiloh")), under="square")
    assert {unit.strength for unit in result.scenario.forces.units} == {4}
    assert any("translated" in line for line in result.skipped)


@pytest.mark.parametrize("name", ["=1+1", "'=1+1", "-Law", "@x", "'Rooney' Lee", "Bubo 👨‍🎨 ✅"])
def test_the_guarding_apostrophe_comes_off(load, name):
    scenario = bundled("first-battle")
    data = exported(with_forces(scenario, units=(scenario.forces.units[0].but(name=name),)))
    assert next(csv.DictReader(io.StringIO(data.decode())))["unit"][0] not in "=+-@"
    assert units(load(data))[0][2] == name


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.replace(",", ";").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        ("sep=|\r\n" + PLAIN.replace(",", "|")).encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        "The second day, at Gettysburg\n\n"
        + PLAIN.replace("\nconf", f"\n,,,\n{HEAD}conf")
        + "Total,,,,8,\nFrom Busey\n",
        " SIDE ,Division,Unit Name,Branch,Strength (men),Quality\n"
        'Federal,Birney\xa0, Régis,INF.,"1,800",Vet\nC.S.A.,Hood,Henry,Arty,16 guns,\n',
        HEAD.replace(",", ";") + "USA;Birney;Régis;i;1.800;seasoned\nCSA;Hood;Henry;guns;16;-\n",
        PLAIN.replace(",6,", ",6.0E+00,"),
    ],
)
def test_files_as_people_keep_them(load, data):
    assert units(load(data)) == EXPECTED


def test_commands_are_filled_down_and_given_cards(load):
    result = load(
        "side,corps,division,brigade,men,guns\nCSA,First,Hood,Law,1500\n,,,Henry,,17\n,,,,1500,17\n,,McLaws,Semmes,900\n"
        "USA,,Buford,1st Cavalry,1200\n"
    )
    assert [each[:5] for each in units(result)] == [
        ("confederate", "Hood < First", "Law", "infantry", 5),
        ("confederate", "Hood < First", "Henry", "artillery", 2),
        ("confederate", "McLaws < First", "Semmes", "infantry", 3),
        ("union", "Buford", "1st Cavalry", "cavalry", 4),
    ]
    assert [card.name for card in result.scenario.forces.cards] == ["Hood", "McLaws", "Buford"]


def test_a_blank_among_repeated_names_is_no_command(load):
    rows = "side,corps,division,unit,stands\nCSA,First,Hood,Law,5\nCSA,First,Hood,Benning,5\nCSA,First,,Alexander,2\n"
    assert units(load(rows))[2][1] == "First"


def test_headings_across_the_table(load):
    result = load("unit,stands\nUNION\nBirney's Division\nWard,5\nConfederate\nHood's Division\nLaw,6\n")
    assert [each[:3] for each in units(result)] == [
        ("union", "Birney's Division", "Ward"),
        ("confederate", "Hood's Division", "Law"),
    ]


@pytest.mark.parametrize(
    ("name", "strengths"), [("richmond", [2, 1]), ("regimental", [13, 6]), ("square", [5, 4]), ("one-hour", [6, 6])]
)
def test_men_and_guns_by_each_rule_set(load, name, strengths):
    result = load("side,unit,men,guns,grade\nUSA,A,520,,crack\nUSA,B,100,6,\n", under=name)
    assert [each[4] for each in units(result)] == strengths
    assert bool(result.scenario.forces.cards) == (name == "richmond")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            'USA,B,A,inf,5,\nUSA,B,C,inf,6,\nUSA,B,D,inf,"1,800",',
            r"row 4, column E \(strength\): '1,800' could be .*'1800 men'",
        ),
        ("USA,B,A,inf,1800,\nUSA,B,C,inf,6,", "row 3, column E.*'6' could be stands or men"),
        ("USA,B,A,inf,5.000,", "row 2, column E.*'5.000' could be"),
        ("USA,B,A,inf,1,800,", "row 2, column E.*split from '800'"),
        ("USA,B,A,inf,1.8,", "'1.8' is not a whole number"),
        ("USA,B,A,inf,-3,", "'-3' is not a whole number"),
        ("USA,B,A,inf,nan,", "'nan' is not a whole number"),
        ("USA,B,A,inf,5,\nUSA,B,C,inf,,", "row 3, column E.*gives C no strength"),
        ("USA,B,A,art,300 men,", "counts men, but artillery is reckoned in guns"),
        ("France,B,A,inf,5,", "row 2, column A.*'France' is not a side"),
        ("USA,B,A,navy,5,", "column D.*Write infantry, cavalry or artillery"),
        ("USA,B,A,inf,5,so-so", "column F.*'so-so' is not a grade"),
        ("USA,B,,inf,5,", "row 2, column C.*unit's name"),
        ('USA,B,"A,inf,5,\nUSA,B,C,inf,5,', "row 2 is cut off, or has a quotation mark"),
        ("", "no units"),
        ("USA,B,A,inf,5,\n" * 5001, "the limit is 5,000"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_stops_it(load, rows, message):
    with pytest.raises(BadInput, match=message):
        load(HEAD + rows)


def test_columns_and_the_side_can_be_given(load):
    rows = "Wer,Wie viele\nWard,1500\n"
    assert units(load(rows, side="union", mapping={"wer": "unit", "B": "men"}))[0][2:5] == ("Ward", "infantry", 5)
    for wishes, message in (({}, "COLUMN=unit"), ({"Wer": "unit"}, "--side"), ({"Was": "unit"}, "no column 'Was'")):
        with pytest.raises(BadInput, match=message):
            load(rows, mapping=wishes)


def test_the_command_updates_matches_and_adds_the_rest(tmp_path, capsys):
    source, out = tmp_path / "a.csv", tmp_path / "a.acw"
    source.write_text(HEAD + "CSA,pembroke,CALLOWAY,,7,\nCSA,Pembroke's Division,Newman,inf,4,raw\n")
    assert main(["import", str(source), "--into", "first-battle", "-o", str(out)]) == 0
    assert "1 unit added; 1 matched by side, command and name, and 1 of those updated" in capsys.readouterr().out
    before, after = bundled("first-battle").forces, open_file(out).scenario.forces
    assert after.units[0] == before.units[0].but(strength=7)
    assert (after.commands, after.units[-1].command, after.units[-1].grade) == (before.commands, "pembroke", "green")


def test_it_can_be_cancelled(tmp_path):
    def give_up(share):
        raise CancelledError

    (tmp_path / "a.csv").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(CancelledError):
        import_file(tmp_path / "a.csv", blank(), Wishes(), give_up)


@pytest.mark.skipif(not STRENGTHS.exists(), reason="needs the shared data")
def test_gettysburg(load):
    result = load(STRENGTHS.read_bytes())
    by_name = {unit.name: unit for unit in result.scenario.forces.units}
    assert units(result)[0] == ("confederate", "Hood < Longstreet", "Law", "infantry", 6, None)
    assert (len(by_name), by_name["Alexander"].strength, by_name["Alexander"].traits) == (48, 3, {"rifled": 1})


def xlsx(**cells):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Army")
    for row in (["Side", "Division", "Unit", "Men"], ["CSA", "Hood", "Law", 1800], [None, None, "Benning", 1500]):
        sheet.append(row)
    sheet.merge_cells("B2:B3")
    for name, value in cells.items():
        sheet[name] = value
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods(repeat=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Army")
    for values in (["Side", "Division", "Unit", "Men"], ["CSA", "Hood", "Law", 1800], ["", "", "Benning", 1500]):
        sheet.addElement(row := table.TableRow(numberrowsrepeated=repeat))
        for value in values:
            kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            row.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(sheet)
    book.save(out := io.BytesIO())
    return out.getvalue()


def xls(last=(0x203, struct.pack("<HHHd", 2, 3, 0, 1500))):  # noqa: B008
    """A compound file of a table of sectors, a directory, and eight sectors of records."""

    def records(*pairs):
        return b"".join(struct.pack("<HH", kind, len(data)) + data for kind, data in pairs)

    def entry(name, kind, start, size):
        tail = struct.pack("<HBB3i36xiQ", 2 * len(name) + 2, kind, 1, -1, -1, 1 if kind == 5 else -1, start, size)
        return name.encode("utf-16-le").ljust(64, b"\0") + tail

    rows = (["Side", "Division", "Unit", "Men"], ["CSA", "Hood", "Law", "1800"], ["", "", "Benning"])
    cells = [
        (0x204, struct.pack("<HHHHB", r, c, 0, len(word), 0) + word.encode())
        for r, row in enumerate(rows)
        for c, word in enumerate(row)
        if word
    ]
    begin = [(0x809, struct.pack("<HH12x", 0x600, kind)) for kind in (5, 16)]
    stream = records(
        begin[0], (0x85, struct.pack("<IHBB", 40, 0, 4, 0) + b"Army"), (10, b""), begin[1], *cells, last, (10, b"")
    )
    head = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10i", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    sectors = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    listing = entry("Root Entry", 5, -2, 0) + entry("Workbook", 2, 2, 4096)
    return (
        head.ljust(512, b"\xff") + sectors.ljust(512, b"\xff") + listing.ljust(512, b"\0") + stream.ljust(4096, b"\0")
    )


def rezipped(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet2.xml") else old.read(name))
    return out.getvalue()


@pytest.mark.parametrize("book", [xlsx, ods, xls])
def test_workbooks(load, book):
    assert [each[:5] for each in units(load(book()))] == [
        ("confederate", "Hood", "Law", "infantry", 6),
        ("confederate", "Hood", "Benning", "infantry", 5),
    ]


@pytest.mark.parametrize(
    ("book", "message"),
    [
        (lambda: xlsx(D3="#DIV/0!"), "sheet 'Army', row 3, column D.*'#DIV/0!' is a formula"),
        (lambda: xlsx(D3="=1+1"), "row 3, column D.*is a formula"),
        (lambda: xlsx(D3=datetime.date(2020, 1, 8)), "row 3, column D.*'2020-01-08' is a date"),
        (lambda: xls((0x205, struct.pack("<HHHBB", 2, 3, 0, 42, 1))), "row 3, column D.*'#N/A'"),
        (lambda: xls((0x203, struct.pack("<HHHd", 65535, 65535, 0, 1))), "reaches row 65,536"),
        (lambda: xlsx(XFD1048576=1), "declares a range of 1,048,576 rows"),
        (lambda: rezipped(xlsx(), lambda xml: xml.replace(b'r="D3"', b'r="XFD1048576"')), "reaches row 1,048,576"),
        (lambda: ods(repeat=1_000_000), "reaches row 1,000,000"),
        (lambda: rezipped(xlsx(), lambda xml: xml + b" " * 41_000_000), "would unpack to more than"),
        (lambda: rezipped(xlsx(), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "XML entities"),
        (lambda: xlsx()[:900], "damaged"),
        (lambda: xls()[:900], "damaged"),
        (lambda: bytes(range(256)) * 9, "neither a workbook nor text"),
        (lambda: b"", "empty"),
    ],
)
def test_workbooks_that_are_refused(load, book, message):
    with pytest.raises(BadInput, match=message):
        load(book())


def test_a_sheet_by_its_name(load):
    assert len(units(load(xlsx(), sheet="army"))) == 2
    with pytest.raises(BadInput, match="use Sheet or Army"):
        load(xlsx(), sheet="Navy")


def test_only_real_totals_are_skipped(load):
    result = load(HEAD + "USA,A,Total War Brigade,inf,5,\nUSA,A,Total infantry,inf,5,\nUSA,B")
    assert [each[2] for each in units(result)] == ["Total War Brigade"]
    assert result.skipped[:2] == ("Totals skipped, in rows: 3.", "The last rows name no unit, so they were skipped: 4.")
