"""Autosaves of a design, and backups of saved files."""

import os
import time

import pytest

from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table
from acw_desk.model.underlay import Underlay
from acw_desk.storage import files
from acw_desk.storage.drafts import DraftKeeper, recoverable_drafts
from acw_desk.storage.files import backup_of, open_file, save_game, save_scenario
from tests.support.positions import grey, position
from tests.support.released import SCENARIOS

FIELD = Scenario(title="Devil's Den 7/2: <Hood> & Co", rules="richmond", table=Table(width=72, depth=48))
TRACED = FIELD.but(images={"a/scan": "QUJD" * 50_000}, underlay=Underlay(image="a/scan", centre=(1, 1), width=9))


def crashed_after(*scenarios):
    keeper = DraftKeeper(None)
    for scenario in scenarios:
        keeper.keep(scenario)
    keeper.leave()
    return recoverable_drafts()[0]


def test_a_draft_is_offered_only_once_its_window_has_gone(tmp_path):
    keeper = DraftKeeper(None)
    keeper.keep(FIELD.but(title="Saved since"))
    keeper.discard(tmp_path / "Бой.acw")
    keeper.keep(FIELD)
    assert recoverable_drafts() == []
    keeper.leave()
    (draft,) = recoverable_drafts()
    assert (draft.title, draft.path, draft.recover()) == (FIELD.title, tmp_path / "Бой.acw", FIELD)
    assert len(draft.generations()) == 1
    draft.discard()
    assert recoverable_drafts() == []


@pytest.mark.pitfall("autosaves")
def test_generations_are_spread_over_the_evening(user_folder):
    keeper = DraftKeeper(None)
    for minute in range(90):
        for each in user_folder.rglob("*.acw"):
            os.utime(each, (time.time(), each.stat().st_mtime - 60))
        keeper.keep(FIELD.but(title=str(minute)))
    keeper.leave()
    (draft,) = recoverable_drafts()
    ages = [89 - int(draft.recover(each).title) for each, _ in draft.generations()]
    assert (ages[:3], ages[-1], sorted(ages)) == ([0, 1, 2], 89, ages)
    assert len(ages) < 10
    assert any(5 <= age <= 60 for age in ages)


def test_a_damaged_generation_gives_way_to_the_one_before():
    draft = crashed_after(FIELD, FIELD.but(title="Later"))
    newest, _ = draft.generations()[0]
    newest.write_bytes(b"")
    assert draft.recover() == FIELD
    with pytest.raises(BadInput, match="it is empty"):
        draft.recover(newest)


def test_a_scan_is_written_once_and_its_loss_spares_the_drawing():
    draft = crashed_after(TRACED, TRACED, TRACED)
    (scan,) = (each for each in draft.folder.iterdir() if each.stat().st_size > 10_000)
    assert draft.recover() == TRACED
    scan.write_bytes(b"QUJD")
    assert draft.recover() == FIELD


def test_a_new_generation_leaves_the_scans_file_alone(user_folder):
    keeper = DraftKeeper(None)
    keeper.keep(TRACED)
    (scan,) = user_folder.rglob("*.image")
    os.utime(scan, (0, 0))
    keeper.keep(TRACED.but(title="Retitled"))
    keeper.leave()
    assert scan.stat().st_mtime == 0


def test_an_unusable_user_folder_fails_an_autosave_but_not_a_save(tmp_path, user_folder):
    user_folder.write_text("not a folder")
    with pytest.raises(BadInput, match="Cannot write"):
        DraftKeeper(None).keep(FIELD)
    save_scenario(FIELD, tmp_path / "a.acw")
    assert (open_file(tmp_path / "a.acw").scenario, backup_of(tmp_path / "a.acw")) == (FIELD, None)


def test_the_backup_is_the_newest_version_that_opens(tmp_path):
    path = tmp_path / "a.acw"
    for title in "abcdeee":
        save_scenario(FIELD.but(title=title), path)
    save_game(position(grey("law")), tmp_path / "a.acwgame")
    path.write_bytes(b"")
    titles = ""
    while backup := backup_of(path):
        titles += open_file(backup[0]).scenario.title
        backup[0].write_text("{")
    assert titles == "edc"
    assert open_file(backup_of(tmp_path / "a.acwgame")[0]).game


def test_a_file_too_large_to_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100_000)
    save_scenario(FIELD, tmp_path / "a.acw")
    with pytest.raises(BadInput, match="would not open again"):
        save_scenario(TRACED, tmp_path / "a.acw")
    assert open_file(tmp_path / "a.acw").scenario == FIELD


def test_each_edit_is_recovered_from_a_line_that_holds_only_what_it_changed(user_folder):
    first = open_file(SCENARIOS["richmond"]).scenario.but(images=TRACED.images, underlay=TRACED.underlay)
    one, two, three, four = first.features
    edits = [
        first.but(features=(one, two.but(name="Бой"), three, four)),
        first.but(features=(one, four), title="Less"),
        first.but(features=(), underlay=None),
        first.but(features=(four, three)),
    ]
    for count in range(1, len(edits) + 1):
        keeper = DraftKeeper(None)
        for scenario in (first, *edits[:count]):
            keeper.note(scenario)
        keeper.leave()
        (draft,), (journal,) = recoverable_drafts(), user_folder.rglob("*.jsonl")
        assert (draft.recover(), len(draft.generations())) == (edits[count - 1], 1)
        assert journal.stat().st_size < 600 * count
        draft.discard()
