import pytest

from acw_desk.engine.history.events import DiceRolled
from acw_desk.opponent.playtest import records, tables
from acw_desk.opponent.playtest.margins import differs, mean, share
from acw_desk.opponent.playtest.records import GameRecord, Job, played
from acw_desk.opponent.playtest.results import Results
from acw_desk.storage.files import open_file
from tests.support.small_battles import small_battle


@pytest.mark.parametrize(
    ("count", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)]
)
def test_wilson_intervals_are_the_published_ones(count, games, low, high):
    assert share(count, games) == pytest.approx((count / games, low, high), abs=1e-4)


def test_means_have_students_intervals():
    assert mean([1, 2, 3]) == pytest.approx((2, 2 - 2.484, 2 + 2.484), abs=1e-3)
    assert mean([0] * 15 + [1] + [2] * 15).high == pytest.approx(1 + 2.042 / 31**0.5, abs=1e-3)
    assert not differs(mean([1]), mean([100]))


def test_a_gap_can_be_beyond_its_margin_while_the_intervals_overlap():
    assert share(42, 100).high > share(58, 100).low
    assert differs(share(42, 100), share(58, 100))
    assert not differs(share(45, 100), share(55, 100))


def results_of(*winners):
    results = Results(small_battle(), "s")
    for number, winner in enumerate(winners, 1):
        results.add(GameRecord(Job(number, f"s-{number}"), verdict=winner, winner=winner))
    return results


def test_figures_leave_out_a_failed_game_and_report_it():
    results, unit = results_of(), small_battle().forces.units[0]
    won = {"verdict": "Draw", "winner": "draw", "blows": {(3, 4): 3}}
    results.add(GameRecord(Job(3, "s-3"), losses={unit.id: 1}, rolls=30, engaged={unit.command: 1}, **won))
    results.add(GameRecord(Job(2, "s-2"), "Stalled: no way on"))
    results.add(GameRecord(Job(1, "s-1"), losses={unit.id: 2}, rolls=10, **won))
    data = results.as_json()
    assert (data["games"], data["finished"], data["wins"]) == (3, 2, {"union": 0, "confederate": 0, "draw": 2})
    assert data["failures"] == [{"game": 2, "seed": "s-2", "cause": "Stalled: no way on"}]
    assert data["losses"]["confederate"] == {"strength": 12, "mean": 1.5, "share": 0.125}
    assert (data["rolls"], data["heat"]) == ({"mean": 20, "least": 10, "most": 30}, [[3, 4, 3]])
    assert [each["game"] for each in data["results"]] == [1, 3]
    figures = tables.tables_of([results])
    assert figures[tables.WINS][2].figures[0].text == "100% (34–100%), 2 games"
    assert "turn 1.0 (9:00 am), in 50% of games" in [row.figures[0].text for row in figures[tables.COMMANDS]]
    assert "1 came to no verdict" in tables.tally(results)


def test_conclusions_claim_no_more_than_the_margin_allows():
    even, lopsided = results_of(*["union", "confederate"] * 10), results_of(*["union"] * 19, "confederate")
    assert tables.conclusion([even]).startswith("Neither side")
    assert tables.conclusion([lopsided]).startswith("The Union side wins more often")
    assert "within the margin" in tables.conclusion([even, even])
    assert tables.conclusion([even, lopsided]).endswith("in: Union wins and Confederate wins.")


def test_a_record_says_what_happened_in_its_game(tmp_path):
    scenario, path = small_battle(turns=2), tmp_path / "one.acwgame"
    record = played(scenario, Job(1, "a", save_as=path))
    game = open_file(path).game
    now, events = game.now, [event for entry in game.history.journal for event in entry.events]
    assert (record.fault, record.verdict, record.turns) == ("", now.state.outcome.verdict, 2)
    assert record.rolls == sum(isinstance(each, DiceRolled) for each in events) > 0
    hits = {unit.id: 6 - now.declared.left_of(unit, unit.markers) for unit in now.present()}
    assert any(hits.values())
    assert hits.items() <= record.losses.items()
    assert {record.engaged[unit.command] for unit in now.present() if hits[unit.id]} <= {1, 2}
    shots = [each for each in events if getattr(each, "filed_under", "") == "fire" and len(each.unit_ids) > 1]
    assert sum(record.blows.values()) == len(shots)


def test_a_game_that_errs_is_recorded_with_its_cause(monkeypatch):
    monkeypatch.setattr(records, "play_out", lambda *_: 1 / 0)
    assert played(small_battle(), Job(1, "a")).fault.startswith("ZeroDivisionError: division by zero (test_figures.py")
