"""However a file is damaged, it is refused or it works."""

import copy
import json
import random
from pathlib import Path

import pytest

from acw_desk.ground.sight import look
from acw_desk.model.base import BadInput
from acw_desk.storage.files import from_json
from acw_desk.storage.formats import to_bytes, to_json
from acw_desk.storage.games import as_saved
from tests.support.maps import box, line
from tests.support.positions import Scripted, blue, grey, position
from tests.support.released import GAMES, show

ODD_VALUES = [None, True, -1, 0, 1, 7, 1e-9, 1e300, 10**30, "", "x", "law", "blue", [], [[]], {}, {"x": 1}]


def sample():
    units = grey("law", at=(9, 9)), grey("guns", 2, rifled=1), blue("ward", at=(9, 20))
    features = [box("contour", 1, 1, 9, 9, level=1), box("woods", 5, 5, 20, 20), line("road", (0, 0), (30, 30))]
    game = position(*units, features=features, grid={"kind": "hex", "size": 6, "origin": [3, 3]})
    game.do("law", "attach", {"with/law/grey": True}).do("law", "charge", "ward", {}).until("melee")
    return to_json(as_saved(game.start(None, "fight/law", {}, [3], {}, [8])))


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def damaged(data, part, chance):
    data = copy.deepcopy(data)
    holder, key = chance.choice(list(slots(data[part])))
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return data["scenario"] if part == "scenario" and chance.random() < 0.5 else data


def works(data):
    try:
        opened = from_json(Path("damaged"), data)
        opened.problems()
        look(opened.now.ground, (0, 0), (30, 30))
        opened.now.ground.roads.route((0, 0), (30, 30))
        show(opened.now, opened.rules)
        while opened.game and opened.game.to_undo:
            opened.game.undo()
            show(opened.now, opened.rules)
        to_bytes(as_saved(opened.game) if opened.game else opened.scenario)
    except BadInput:
        return False
    return True


@pytest.mark.parametrize("part", ["scenario", "tables", "start", "state", "journal", "unfinished"])
def test_no_damage_gives_a_traceback(part):
    data, chance = sample(), random.Random(part)
    assert works(data)
    assert {works(damaged(data, part, chance)) for _ in range(30)} == {True, False}


def test_undoing_into_a_damaged_record_is_refused_and_changes_nothing():
    data = sample()
    del data["unfinished"]
    data["journal"][0]["events"][0]["leader"]["attached"] = "nobody"
    game = from_json(Path("damaged"), data).game
    before = game.now.state
    with pytest.raises(BadInput, match=r"damaged.*nobody"):
        game.undo()
    assert game.now.state == before


def test_a_unit_on_the_table_with_no_stands_is_refused():
    data = sample()
    data["state"]["units"]["ward"]["strength"] = 0
    with pytest.raises(BadInput, match="Ward has no strength"):
        from_json(Path("damaged"), data)


def test_an_absurd_figure_in_a_table_is_refused():
    data = sample()
    data["tables"]["weapons"]["rows"]["rifle"][-1] = 1e30
    with pytest.raises(BadInput, match="'rifle' has a figure beyond"):
        from_json(Path("damaged"), data)


def test_a_margin_below_the_first_row_of_a_table_reads_that_row():
    data = sample()
    table = data["tables"]["melee"]
    for row in table["rows"].values():
        row[table["columns"].index("margin from")] += 1
    game = Scripted(from_json(Path("damaged"), data).game).give({}, [0, 0], [9])
    assert (game["law"].losses, game["ward"].losses) == (1, 1)


def test_a_unit_in_a_battle_on_the_map_must_be_somewhere():
    data = json.loads(GAMES["richmond"].read_bytes())
    del data["state"]["units"]["ward"]["placement"]
    with pytest.raises(BadInput, match="Ward is on the table, but has no place"):
        from_json(Path("damaged"), data)
