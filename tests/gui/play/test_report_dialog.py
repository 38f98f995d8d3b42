"""Previewing and editing the battle report."""

from html import unescape

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from acw_desk.cli.main import main
from acw_desk.gui.common.pages_preview import PagesPreview
from acw_desk.storage.files import save_game
from tests.support.battles import battle

PARTS = "Parts of the report"
OWN = "<b>Alden</b> & co. held"


@pytest.fixture
def writer(launch, tmp_path):
    save_game(battle(), path := tmp_path / "evening.acwgame")
    user = launch(path)
    user.menu("Game", "Battle report")
    return user


def rewrite(user, part, text):
    user.click_row(PARTS, part)
    user.fill("Words", text)


def words(user, name="Words"):
    return user.find(name, QPlainTextEdit).toPlainText()


def previewed(user):
    pages = user.find("Preview", PagesPreview).pages
    return " ".join(strip.text for page in pages for _, strip in page.content.strips)


def test_edits_show_in_the_preview_and_go_into_the_page_as_text(writer, qtbot, tmp_path):
    assert "Alden opens on Calloway" in previewed(writer)
    rewrite(writer, "Title", "Club night")
    rewrite(writer, "Introduction", "We met at eight.")
    rewrite(writer, "Turn 2", OWN)
    qtbot.waitUntil(lambda: OWN in previewed(writer))
    assert previewed(writer).count("Club night") == previewed(writer).count("We met at eight.") == 1
    writer.find("Write it as").setFocus()
    writer.press("End")
    writer.click("Write the report…")
    writer.name_file(output := tmp_path / "r.html")
    page = output.read_text(encoding="utf-8")
    assert "<b>Alden" not in page
    assert all(text in unescape(page) for text in ("<h1>Club night</h1>", "We met at eight.", OWN))


def test_picking_a_part_turns_to_it(writer):
    writer.click_row(PARTS, "Turn 2")
    preview = writer.find("Preview", PagesPreview)
    shown = preview.visibleRegion().boundingRect()
    (heading,) = [
        frame.top() + corner.y() * frame.height() / page.content.layout.size.height()
        for page, frame in zip(preview.pages, preview.frames, strict=True)
        for corner, strip in page.content.strips
        if strip.text.startswith("Turn 2, 9")
    ]
    assert shown.top() <= heading < shown.top() + 50


def test_edits_outlast_closing_saving_and_a_change_in_the_game(writer, tmp_path):
    rewrite(writer, "Title", "Club night")
    rewrite(writer, "Turn 2", OWN)
    writer.press("Esc")
    writer.press("Ctrl+S")
    assert main(["report", str(tmp_path / "evening.acwgame"), "-o", str(output := tmp_path / "r.html")]) == 0
    assert OWN in unescape(output.read_text(encoding="utf-8"))
    writer.press("Ctrl+Z")
    writer.menu("Game", "Battle report")
    assert writer.rows(PARTS)[0] == "Title (edited)"
    writer.click_row(PARTS, "Turn 2")
    assert words(writer) == OWN
    assert "The game has changed here since you wrote this" in writer.sees()
    latest = words(writer, "The app's words")
    writer.click("Use the app's words")
    assert words(writer) == latest
    assert [edit.part for edit in writer.game.history.album.report_edits] == ["title"]


def test_the_umpires_edits_stay_out_of_a_sides_report(writer):
    rewrite(writer, "Turn 1", "Rutledge is hiding")
    writer.find("For").setFocus()
    writer.press("Down")
    assert "Rutledge is hiding" not in previewed(writer)
    writer.press("Up")
    assert "Rutledge is hiding" in previewed(writer)
