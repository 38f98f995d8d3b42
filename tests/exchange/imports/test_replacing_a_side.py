from acw_desk.engine.umpire.table import seats_of
from acw_desk.exchange.imports.job import ImportOptions, no_progress
from acw_desk.exchange.imports.rosters.columns import layout_of
from acw_desk.exchange.imports.rosters.forces import RosterChoices, with_roster
from acw_desk.exchange.imports.rosters.worksheet import Worksheet
from acw_desk.storage.files import locate, open_file


def test_it_says_what_went_with_the_old_army_and_the_new_one_has_a_player():
    opened = open_file(locate("first-battle"))
    sheet = Worksheet("", (("side", "division", "unit", "stands"), ("Confederate", "Hood", "Law", "6")))
    result = with_roster(
        RosterChoices(sheet, layout_of(sheet, 0, {}), ImportOptions(), replace=True), opened.scenario, no_progress
    )
    said = " ".join(result.skipped)
    assert "set-up areas" in said
    assert "leave the map" in said
    assert {seat.side for seat in seats_of(result.scenario.forces)} == {"union", "confederate"}
