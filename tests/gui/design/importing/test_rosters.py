import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

ROWS = "Side\tDivision\tUnit\tMen\nCSA\tHood\tLaw\t1,800\n\t\tBenning\t1 500\n"


@pytest.fixture
def wait(qtbot):
    def until_done(user):
        qtbot.waitUntil(lambda: not user.front.background.busy)
        user.settle()

    return until_done


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.menu("File", "Import", "Order of battle from")


def pick(user, box, start):
    user.find(box).setFocus()
    user.type(start)


def strengths(user):
    return {unit.name: unit.strength for unit in user.editor.scenario.forces.units}


def test_pasting_is_previewed_and_is_one_undo_step(launch, wait):
    user = launch()
    paste(user, ROWS)
    wait(user)
    (law,) = user.find("Order of battle").findItems("Law", Qt.MatchFlag.MatchRecursive)
    assert (law.parent().text(0), law.text(2), law.text(4)) == ("Hood", "6 stands", "new")
    user.click("Import")
    user.click("Close")
    assert strengths(user) == {"Law": 6, "Benning": 5}
    user.press("Ctrl+Z")
    assert not user.editor.scenario.forces.commands


def test_a_cell_and_a_column_are_corrected_in_place(launch, wait):
    user = launch()
    paste(user, ROWS.replace("1 500", "lots").replace("Men", "Köpfe"))
    wait(user)
    pick(user, "Column D", "Men")
    wait(user)
    assert "row 3, column D (Köpfe): 'lots' is not a whole number" in user.sees()
    assert not user.find("Import").isEnabled()
    user.find("Rows as read").setFocus()
    user.enter("900")
    wait(user)
    user.click("Import")
    assert strengths(user) == {"Law": 6, "Benning": 3}


def test_a_chosen_sheet_replaces_its_side(launch, wait, tmp_path):
    book = openpyxl.Workbook()
    for name, unit in (("Union", "Ward"), ("Confederate", "Law")):
        sheet = book.create_sheet(name)
        sheet.append(["Brigade", "Stands"])
        sheet.append([unit, 7])
    book.save(tmp_path / "a.xlsx")
    user = launch("first-battle")
    union = {unit.name: unit.strength for unit in user.editor.scenario.forces.units if unit.side == "union"}
    user.menu("File", "Import", "Order of battle…")
    user.name_file(tmp_path / "a.xlsx")
    wait(user)
    pick(user, "Sheet", "C")
    pick(user, "Forces", "R")
    wait(user)
    user.click("Import")
    assert strengths(user) == union | {"Law": 7}


def test_the_encoding_is_shown_and_can_be_changed(launch, wait, tmp_path):
    (tmp_path / "a.csv").write_bytes("Side,Unit,Stands\nUnion,Kościuszko,4\n".encode("cp1250"))
    user = launch()
    user.menu("File", "Import", "Order of battle…")
    user.name_file(tmp_path / "a.csv")
    wait(user)
    assert user.find("Encoding").currentText() == "Guess: Central European (Windows)"
    pick(user, "Encoding", "U")
    wait(user)
    assert "its letters are not in utf-8. Choose another encoding." in user.sees()
    assert not user.find("Import").isEnabled()
    user.press("Down", "Down")
    wait(user)
    user.click("Import")
    assert strengths(user) == {"Koœciuszko": 4}


def test_an_empty_clipboard_and_cancel_change_nothing(launch, wait):
    user = launch("first-battle")
    before = user.editor.scenario
    for text, words in (("", "it holds no text"), (ROWS, "2 units added")):
        paste(user, text)
        wait(user)
        assert words in user.sees()
        user.click("Cancel")
    assert user.editor.scenario is before
