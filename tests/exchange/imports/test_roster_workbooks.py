import datetime
import io
import tracemalloc
import zipfile
from functools import partial

import pytest

from acw_desk.exchange.imports.rosters.formats import collecting
from acw_desk.model.base import BadInput
from tests.support.rosters import import_roster, ods, units, xls, xlsx

ARMY = [["Side", "Division", "Unit", "Men"], ["CSA", "Hood", "Law", 1800], [None, None, "Benning", 1500]]
BOOK = {"Notes": [["Read me"]], "Army": ARMY}
EXPECTED = [("Hood", "Law", 6), ("Hood", "Benning", 5)]
each_format = pytest.mark.parametrize("book", [xlsx, xls, ods])


@pytest.fixture
def load(tmp_path):
    return partial(import_roster, tmp_path)


def brigades(result):
    return [(command, name, strength) for _, command, name, _, strength, _ in units(result)]


def rezipped(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            changed = name.endswith(("sheet2.xml", "content.xml"))
            new.writestr(name, change(old.read(name)) if changed else old.read(name))
    return out.getvalue()


@each_format
def test_a_merged_name_holds_for_each_of_its_rows(load, book):
    rows = [[*ARMY[0], "Grade"], [*ARMY[1], "Crack"], ARMY[2]]
    result = load(book({"Army": rows}, merged=(1, 2, 4)))
    assert brigades(result) == EXPECTED
    assert [each[5] for each in units(result)] == ["elite", "elite"]


@each_format
def test_hidden_rows_are_listed_and_still_name_the_commands_of_those_below(load, book):
    rows = [*ARMY, [None, "McLaws", "Kershaw", "lots"], [None, None, "Semmes", 1200]]
    result = load(book({"Army": rows}, hidden_rows=[1, 3]))
    assert brigades(result) == [("Hood", "Benning", 5), ("McLaws", "Semmes", 4)]
    assert "Hidden rows skipped: 2, 4." in result.skipped


@each_format
def test_a_hidden_column_is_used_unless_one_that_shows_says_the_same(load, book):
    rows = [[*row, old] for row, old in zip(ARMY, ["Stands", 9, 9], strict=True)]
    result = load(book({"Army": rows}, hidden_columns=[0, 4]))
    assert brigades(result) == EXPECTED
    assert result.skipped[:2] == ("Hidden columns used: Side.", "Hidden columns not used: Stands.")


@each_format
def test_a_hidden_sheet_is_read_only_when_it_is_asked_for(load, book):
    data = book({"Old": [ARMY[0], ["USA", "Birney", "Ward", 900]], "Army": ARMY}, hidden_sheets=["Old"])
    assert brigades(load(data)) == EXPECTED
    result = load(data, sheet="old")
    assert brigades(result) == [("Birney", "Ward", 3)]
    assert "hidden" in result.skipped[0]
    with pytest.raises(BadInput, match="use Army or Old"):
        load(data, sheet="Navy")


@each_format
@pytest.mark.parametrize(
    ("spot", "value", "remark"),
    [
        ((65_000, 250), None, ""),
        ((65_000, 250), " ", ""),
        ((65_000, 250), "x", "Stray cells far from the rest were skipped: IQ65001"),
        ((15_000, 250), 7, "Columns not used: IQ"),
        ((1, 9), "ask Tom", "Columns not used: J"),
        ((900, 0), "checked", "notes and skipped, in rows: 901"),
        ((900, 2), "checked", "notes and skipped, in rows: 901"),
        ((900, 3), 7, "skipped, in rows: 901"),
    ],
)
def test_a_stray_cell_is_passed_over(load, book, spot, value, remark):
    result = load(book(BOOK, cells={spot: value}))
    assert brigades(result) == EXPECTED
    assert remark in " ".join(result.skipped)


@pytest.mark.parametrize("book", [xlsx, ods])
def test_the_farthest_cell_costs_no_memory(load, book):
    data = book(BOOK, cells={(1_048_575, 16_383): "x"})
    load(book(BOOK))
    tracemalloc.start()
    result = load(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert brigades(result) == EXPECTED
    assert peak < 5_000_000


def test_text_saved_from_a_sheet_with_a_stray_cell(load):
    rows = ["Side,Division,Unit,Men", "CSA,Hood,Law,1800", ",,Benning,1500"]
    assert brigades(load("\n".join([*(row + "," * 400 for row in rows), "\n" * 25_000, ",,x"]))) == EXPECTED


@each_format
def test_only_the_sheet_that_is_read_must_be_within_the_limits(load, book, monkeypatch):
    monkeypatch.setattr(collecting, "MAX_CELLS", 100)
    data = book({"Dice": [[1, 2, 3]] * 90, "Army": ARMY})
    assert brigades(load(data)) == EXPECTED
    with pytest.raises(BadInput, match="in the sheet 'Dice', it reaches row 34"):
        load(data, sheet="Dice")


@each_format
@pytest.mark.parametrize(
    ("value", "message"), [("#N/A", "'#N/A' is a formula"), (datetime.date(2020, 1, 8), "'2020-01-08' is a date")]
)
def test_a_cell_that_is_no_number_is_pointed_at(load, book, value, message):
    with pytest.raises(BadInput, match=f"sheet 'Army', row 3, column D.*{message}"):
        load(book(BOOK, cells={(2, 3): value}))


def test_a_total_need_not_have_been_calculated(load):
    assert brigades(load(xlsx({"Army": [*ARMY, [None, None, "Total", "=SUM(D2:D3)"]]}))) == EXPECTED


def test_a_formula_that_gives_nothing_is_a_blank(load):
    cell = b'<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell></table:table-row>'
    data = rezipped(
        ods({"Army": [[*ARMY[0], "Guns"], *ARMY[1:]]}), lambda xml: xml.replace(b"</table:table-row>", cell)
    )
    assert brigades(load(data)) == EXPECTED


def with_entities(xml):
    return b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml.rpartition(b"?>")[2]


@pytest.mark.parametrize(
    ("book", "message"),
    [
        (lambda: xlsx(BOOK, cells={(2, 3): "=1+1"}), "row 3, column D.*is a formula"),
        (lambda: ods({"Army": ARMY}, repeat=1_000_000), "the limits are 20,000 rows"),
        (lambda: rezipped(xlsx(BOOK), lambda xml: xml + b" " * 61_000_000), "would unpack to more than"),
        (lambda: rezipped(xlsx(BOOK), with_entities), "XML entities"),
        (lambda: rezipped(ods(BOOK), with_entities), "XML entities"),
        (lambda: rezipped(xlsx(BOOK), lambda xml: xml[:-99]), "damaged"),
        (lambda: rezipped(ods(BOOK), lambda xml: xml[:-99]), "damaged"),
        (lambda: xlsx(BOOK)[:900], "damaged"),
        (lambda: xls(BOOK)[:900], "damaged"),
        (lambda: bytes(range(256)) * 9, "neither a workbook nor text"),
        (lambda: xlsx({"Army": []}), "empty"),
        (lambda: b"", "empty"),
    ],
)
def test_workbooks_that_are_refused(load, book, message):
    with pytest.raises(BadInput, match=message):
        load(book())
