"""No command destroys a user's work unasked."""

import pytest

from acw_desk.cli.main import main
from acw_desk.storage.files import bundled, open_file
from acw_desk.storage.generations import backups_of, numbered


@pytest.fixture(autouse=True)
def in_a_folder_with_a_roster(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("side,command,unit,arm,strength\nunion,Reserve,Quill,infantry,4\n")


@pytest.mark.parametrize(
    ("words", "output"),
    [
        ("import roster.csv -o mine.acw", "mine.acw"),
        ("import roster.csv --into first-battle -o mine.ACW", "mine.ACW"),
        ("export first-battle -o army.csv", "army.csv"),
        ("simulate crossroads-grid --games 1 --save .", "game-1.acwgame"),
    ],
)
def test_a_users_file_is_replaced_only_by_force(tmp_path, capsys, words, output):
    (path := tmp_path / output).write_text("an evening's work")
    assert main(words.split()) == 2
    assert output in (message := capsys.readouterr().err)
    assert "--force" in message
    assert path.read_text() == "an evening's work"
    assert main([*words.split(), "--force"]) == 0
    assert path.read_bytes() != b"an evening's work"


@pytest.mark.parametrize("flags", [["--into", "./mine.acw"], ["--force"]])
def test_an_import_keeps_what_it_replaces_as_a_backup(tmp_path, flags):
    (path := tmp_path / "mine.acw").write_bytes(old := bundled()["first-battle"].read_bytes())
    assert main(["import", "roster.csv", "-o", "mine.acw", *flags]) == 0
    assert "Quill" in [unit.name for unit in open_file(path).scenario.forces.units]
    assert old in [each.read_bytes() for each in numbered(backups_of(path))]


def test_a_map_is_replaced_freely(tmp_path):
    (path := tmp_path / "map.geojson").write_text("old")
    assert main(["export", "first-battle", "-o", "map.geojson"]) == 0
    assert "FeatureCollection" in path.read_text(encoding="utf-8")
