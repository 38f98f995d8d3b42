import json
import re
from html import unescape
from urllib.parse import unquote

import pytest

from acw_desk.cli.main import main
from acw_desk.engine.game import Game
from acw_desk.engine.history.events import ResultChanged, SightingChanged
from acw_desk.engine.history.journal import ActionCall, AlbumNote
from acw_desk.engine.history.undo import History
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.engine.state.game_state import GameResult, Settings, Sighting
from acw_desk.opponent.match import play_out
from acw_desk.render.photos import read_photo
from acw_desk.render.report.story import Story
from acw_desk.rules import rule_set
from acw_desk.storage.files import locate, open_file, save_game
from tests.rules.square import support as square
from tests.support.battles import AWKWARD, act, battle, draw, march, opening, unit, volley, write_photo
from tests.support.positions import blue, grey, position
from tests.support.small_battles import small_battle

pytestmark = pytest.mark.usefixtures("qapp")


def sections(game, side=None):
    return {each.title: each for each in Story(game, side).report().sections}


def report(game, output, *flags):
    save_game(game, path := output.with_suffix(".acwgame"))
    assert main(["report", str(path), "-o", str(output), *flags]) == 0


def test_the_account_tells_what_mattered_and_leaves_out_what_was_undone():
    game = battle()
    volley(game, "Dabney", "Brandt", 3)
    game.undo()
    act(
        game,
        ResultChanged(
            outcome=GameResult(verdict="Union victory", winner="union", points=-1, working=("−1 for losses",))
        ),
    )
    told = sections(game)
    move, fire, toll = told["Turn 1, 9:00 am"].paragraphs
    assert move.startswith("Calloway pushes north some 200 yards")
    assert (fire, toll) == (
        "Alden opens on Calloway, which loses 2 stands.",
        "The turn costs the Confederates 2 stands.",
    )
    assert "Brandt" not in " ".join(told["Turn 2, 9:30 am"].paragraphs)
    union, _ = told["Losses by unit"].listings
    assert [line.cells[:3] for line in union.lines] == [["Alden", "5", "1"], ["The whole army", "21", "1"]]
    assert (told["The verdict"].lead, told["The verdict"].bullets) == ("Union victory", ("−1 for losses",))
    assert game.now.declared.caveat in told["Credits"].paragraphs[1]


def paragraphs_of(game):
    return " ".join(text for section in sections(game).values() for text in section.paragraphs)


@pytest.mark.parametrize(("dice", "words"), [([0, 5], "Law breaks and runs."), ([2, 0], "Law gives ground.")])
def test_the_account_tells_of_routs_and_withdrawals(dice, words):
    game = position(grey("law", morale=1), blue("ward")).start("law", "test", {}, dice)
    game.give(*[False] * bool(game.question))
    assert words in paragraphs_of(game.game)


def test_the_attacker_on_squares_is_the_one_that_moved_whoever_rolls_first():
    game = square.position(square.grey("archer"), square.blue("cutler", notes={"moved": True}), phase="combat")
    for key in ("archer", "cutler"):
        game.start(key, "fight", {})
        game.give([1] * game.dice)
    assert re.search("Cutler (attacks|goes in against|falls on) Archer", paragraphs_of(game.game))


def test_a_game_at_the_table_has_no_run_of_maps_and_idle_turns_are_told_together():
    game = battle(on_map=False)
    draw(game, "union", 3)
    draw(game, "confederate", 4)
    told = sections(game)
    assert [title for title, each in told.items() if each.map] == ["The field", "The fighting"]
    assert {"Turns 3 to 4", "How it stands"} <= told.keys()


@pytest.mark.parametrize("scenario", ["crossroads", "gettysburg-day1", "shiloh"])
def test_a_game_barely_begun_has_a_report(scenario):
    opened = open_file(locate(scenario))
    assert list(sections(Game.new(opened.rules, opened.scenario))) == [
        "The field",
        "The forces",
        "How it stands",
        "Credits",
    ]


def test_a_pdf_on_the_paper_asked_for(tmp_path, capsys):
    report(battle(), output := tmp_path / "r.pdf", "--json", "--paper", "letter")
    pages = len(re.findall(rb"/MediaBox \[0 0 612\.0* 792\.0*\]", output.read_bytes()))
    assert json.loads(capsys.readouterr().out) == {"output": str(output), "pages": pages}


def test_a_web_page_has_its_pictures_beside_it_and_users_text_stays_text(tmp_path):
    game, output = battle(), tmp_path / "Müller" / "Бой #1.html"
    output.parent.mkdir()
    album, photo = game.history.album, read_photo(write_photo(tmp_path / "a.jpg", 40, 20))
    album.add(AlbumNote(entry=2, text="<script>alert(1)</script>", photo=album.keep(photo)))
    report(game, output)
    page = output.read_text(encoding="utf-8")
    assert "<script" not in page
    assert "<Hood>" not in page
    assert f"<h1>{AWKWARD}</h1>" in unescape(page)
    assert page.index("Turn 1, 9:00") < page.index("alert(1)") < page.index("Turn 2, 9:30")
    pictures = [output.parent / unquote(source) for source in re.findall(r'src="([^"]*)"', page)]
    assert sorted(pictures) == sorted((output.parent / "Бой #1-images").iterdir())
    assert [each.read_bytes() == photo for each in pictures] == [False, False, True, False, False]


def test_a_sides_report_leaves_out_what_it_has_not_seen():
    game = opening(on_map=True, hidden_units=True)
    hidden = SightingChanged(id=unit(game, "Rutledge").id, sighting=Sighting(by="hidden"))
    game = Game(game.rules, game.context, History(hidden.applied(game.history.state)))
    draw(game, "confederate", 1)
    march(game, "Rutledge", 3)
    game.history.album.add(AlbumNote(entry=2, text="Rutledge is hiding"))
    assert "Rutledge" not in repr(Story(game, "union").report())
    assert "Rutledge" in sections(game, "confederate")["Turn 1, 9:00 am"].paragraphs[0]


@pytest.mark.parametrize(
    ("source", "output", "cause"),
    [
        ("first-battle", "r.pdf", "is a scenario, not a game"),
        (None, "r.doc", "must end in .pdf or .html"),
        (None, "absent/r.html", "Cannot make the folder"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, capsys, source, output, cause):
    save_game(opening(), path := tmp_path / "g.acwgame")
    assert main(["report", source or str(path), "-o", str(tmp_path / output)]) == 2
    assert cause in capsys.readouterr().err


def umpire(game, name, *answers):
    game.begin(ActionCall(name=name))
    for answer in answers:
        game.answer(answer)
    assert not game.question


def add_note(game, place, text):
    timeline = Timeline(game)
    game.history.album.add(timeline.blank_note(place % len(timeline.moments)).but(text=text))


def notes_in(game):
    return [aside.text for section in Story(game).report().sections for aside in section.asides]


def charted(game, monkeypatch, side=None):
    charts = []
    monkeypatch.setattr("acw_desk.render.report.story.loss_chart", lambda tolls, _: charts.append(tolls))
    Story(game, side).report()
    return {turn: (toll["union"], toll["confederate"]) for turn, toll in charts[0].items()}


def test_a_note_made_after_the_verdict_outlasts_it():
    game = play_out(Game.new(rule_set("one-hour"), small_battle(), Settings(on_map=True), "1"))
    add_note(game, -1, "The players")
    assert notes_in(game) == ["The players"]
    umpire(game, "extend")
    assert not game.now.state.outcome
    assert notes_in(game) == ["The players"]


def test_a_turn_played_twice_adds_up_and_tells_its_note_once(monkeypatch):
    game = battle()
    add_note(game, 2, "Once")
    draw(game, "union", 1)
    volley(game, "Alden", "Calloway", 1)
    assert charted(game, monkeypatch) == {1: (0, 3), 2: (1, 0)}
    assert notes_in(game) == ["Once"]


def test_merging_units_costs_nothing(monkeypatch):
    game = battle()
    draw(game, "union", 3)
    umpire(game, "merge-units", unit(game, "Brandt").id, unit(game, "Alden").id)
    assert charted(game, monkeypatch) == {1: (0, 2), 2: (1, 0), 3: (0, 0)}


def test_a_side_counts_what_an_enemy_lost_in_the_turn_that_it_was_first_seen(monkeypatch):
    game = opening(on_map=False, hidden_units=True)
    draw(game, "union", 1)
    volley(game, "Alden", "Dabney", 1)
    umpire(game, "reveal-unit", unit(game, "Calloway").id, "revealed")
    volley(game, "Alden", "Calloway", 2)
    assert charted(game, monkeypatch, "union") == {1: (0, 2)}
