import json

import pytest

from acw_desk.cli.main import main
from acw_desk.storage.files import open_file, save_scenario
from tests.support.small_battles import small_battle


@pytest.fixture
def battle(tmp_path):
    save_scenario(small_battle(turns=2), path := tmp_path / "small.acw")
    return str(path)


def test_a_seed_gives_the_same_games_however_many_workers_play(battle, tmp_path, capsys):
    runs = []
    for more in (["--workers", "1"], ["--workers", "2", "--save", str(tmp_path / "games")]):
        assert main(["simulate", battle, "--games", "4", "--seed", "7", "--json", *more]) == 0
        runs.append(json.loads(capsys.readouterr().out))
    assert runs[0] == runs[1]
    assert runs[0]["games"] == sum(runs[0]["wins"].values()) == sum(runs[0]["outcomes"].values()) == 4
    games = [open_file(path).game for path in sorted((tmp_path / "games").glob("*.acwgame"))]
    assert [(game.context.seed, game.now.state.outcome.verdict) for game in games] == [
        (each["seed"], each["verdict"]) for each in runs[0]["results"]
    ]
    assert len({str(game.history.journal) for game in games}) == 4


def test_two_versions_are_set_side_by_side(battle, tmp_path, capsys):
    save_scenario(small_battle(), other := tmp_path / "short.acw")
    assert main(["simulate", battle, "--games", "2", "--workers", "1", "--compare", str(other)]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Turns 2, from 2 to 2 1, from 1 to 1 beyond the margin" in said
    assert "not a forecast" in said


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--games", "0"], "--games"), (["--workers", "many"], "--workers"), (["--compare", "nowhere"], "nowhere")],
)
def test_bad_flags_are_named(battle, capsys, flags, cause):
    assert main(["simulate", battle, *flags]) == 2
    assert cause in capsys.readouterr().err


def test_a_file_is_no_folder_and_one_army_is_no_battle(battle, tmp_path, capsys):
    assert main(["simulate", battle, "--save", battle]) == 2
    assert "it is a file" in capsys.readouterr().err
    forces = small_battle().forces
    save_scenario(small_battle().but(forces=forces.but(units=forces.units[:2])), lonely := tmp_path / "lonely.acw")
    assert main(["simulate", str(lonely)]) == 2
    assert "no Union unit" in capsys.readouterr().err
