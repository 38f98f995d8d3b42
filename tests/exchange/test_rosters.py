import csv
import io

from acw_desk.exchange.rosters import csv_bytes, unguarded
from tests.support.positions import blue, grey, position


def rows(game):
    return {row["unit"]: row for row in csv.DictReader(io.StringIO(csv_bytes(game.now).decode("utf-8-sig")))}


def test_a_row_for_each_unit_as_it_now_stands():
    game = position(grey("law", at=(10, 10)), blue("ward"), blue("guns", 2, rifled=1))
    table = rows(game.do("law", "fire", "ward", {"range": 5}, [0]))
    assert list(table["Ward"].values())[:7] == ["union", "Blue", "Ward", "infantry", "5", "regular", "6"]
    assert table["Ward"]["markers"] == "1 morale marker"
    assert (table["Guns"]["grade"], table["Guns"]["rifled"]) == ("", "1")
    assert (table["Law"]["x"], table["Law"]["y"]) == ("10.0", "9.5")


def test_it_starts_with_the_mark_that_tells_excel_its_encoding():
    assert csv_bytes(position(grey("a")).now).startswith(b"\xef\xbb\xbfside,command,")


def test_names_stay_plain_text():
    game = position(grey("a"), grey("b"))
    game.run("correct-unit", "a", {"name": '<Müller>, "Бой" & Co'}).run("correct-unit", "b", {"name": "=1+1"})
    assert list(rows(game)) == ['<Müller>, "Бой" & Co', "'=1+1"]


def test_a_name_that_looks_guarded_is_guarded_again():
    game = position(grey("a")).run("correct-unit", "a", {"name": "'=1+1"})
    assert [unguarded(name) for name in rows(game)] == ["'=1+1"]
