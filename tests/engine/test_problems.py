import pytest

from acw_desk.engine.checks.problems import problems_in
from acw_desk.model.scenario import Scenario
from acw_desk.storage.files import bundled, open_file
from acw_desk.storage.formats import to_json
from tests.support.maps import area, box, line
from tests.support.positions import RULES, blue, grey, skirmish

PIKE = line("road", (0, 20), (60, 20), name="The Pike")
RIVER = line("river", (30, 0), (30, 40), name="Cold River")
SQUARES = {"kind": "square", "size": 10}
EAST = box("field", 40, 0, 60, 40)["geometry"]


def found(*features, law=None, hood=None, command=None, **more):
    """Law and Hood are deployed in A-2 and B-2, in the command `grey`. The other side is not deployed."""
    law = grey("law", **{"at": (15, 5), **(law or {})})
    hood = grey("hood", **{"at": (15, 15), **(hood or {})})
    data = to_json(skirmish(law, hood, blue("ward"), blue("day"), features=features, **more))
    data["forces"]["commands"][1] |= command or {}
    return problems_in(Scenario.model_validate(data), RULES)


def arriving(at=(60, 20), facing=270, side="union", command="blue", turn=12):
    return {
        "entries": [{"id": "east", "name": "East Road", "side": side, "at": at, "facing": facing}],
        "arrivals": [{"id": "late", "name": "Sykes", "command": command, "entry": "east", "turn": turn}],
    }


def objective(**more):
    return {"objectives": [{"id": "mill", "text": "The mill is held.", "side": "union", "points": 1, **more}]}


def verdicts(*scores):
    return {"verdicts": [{"name": f"V{n}", "winner": "draw", "at_least": each} for n, each in enumerate(scores)]}


@pytest.mark.parametrize("name", bundled())
def test_the_bundled_scenarios_have_none(name):
    assert open_file(bundled()[name]).problems() == []


@pytest.mark.parametrize(
    ("features", "words", "at"),
    [
        ([PIKE, line("road", (9, 0), (9, 19.5))], "The road nearly joins The Pike", (9, 19.5)),
        ([RIVER, PIKE], "The Pike crosses Cold River with no bridge", (30, 20)),
        ([box("contour", 0, 0, 9, 9, level=1), box("contour", 5, 2, 13.1, 4, level=2)], "of level 1", (11.1, 3)),
        ([box("contour", 0, 0, 9, 9, level=1), box("contour", 2, 2, 4, 4, level=3)], "of level 2", (3, 3)),
        ([box("woods", 70, 0, 80, 10)], "lies off the table", (75, 5)),
        ([area("woods", (1, 1), (2, 2), (3, 3))], "has no size", (1, 1)),
    ],
)
def test_slips_of_drawing_are_found_and_placed(features, words, at):
    (problem,) = found(*features)
    assert words in problem.message
    assert (problem.ref, problem.at) == (("feature", f"f{len(features)}"), pytest.approx(at))


@pytest.mark.parametrize(
    "features",
    [
        [PIKE, line("road", (9, 0), (9, 19.75))],
        [PIKE, line("road", (9, 0), (9, 18.5))],
        [PIKE, line("road", (0, 20.5), (9, 40))],
        [PIKE, line("road", (9, 0), (9, 20)), line("road", (9.5, 20), (9.5, 40))],
        [PIKE, RIVER, {"kind": "ford", "geometry": {"type": "Point", "coordinates": [30, 20]}}],
        [PIKE, RIVER | {"kind": "stream"}],
        [
            box("contour", 0, 0, 5, 9, level=1),
            box("contour", 5, 0, 9, 9, level=1),
            box("contour", 2, -3, 9, 4, level=2),
        ],
    ],
)
def test_sound_drawing_passes(features):
    assert found(*features) == []


@pytest.mark.parametrize(
    ("changes", "words", "ref"),
    [
        ({"law": {"at": (2, 5)}}, "Law is not wholly on the table", ("unit", "law")),
        ({"hood": {"at": (16, 5)}}, "Law overlaps Hood", ("unit", "law")),
        ({"law": {"at": None}}, "Law is not on the map", ("unit", "law")),
        ({"law": {"setup": ["C-1"]}, "grid": SQUARES}, "Law is set up outside C-1", ("unit", "law")),
        ({"command": {"zone": EAST, "setup": ["A-2"]}, "grid": SQUARES}, "A-2 and the zone of Grey", ("unit", "hood")),
        ({"command": {"zone": EAST}, "law": {"at": (50, 5)}}, "outside the zone of Grey", ("unit", "hood")),
        ({"command": {"setup": ["Z-9"]}, "grid": SQUARES}, "Z-9, which this map does not have", ("command", "grey")),
        ({"law": {"setup": ["A-2"]}}, "A-2, which this map does not have", ("unit", "law")),
        ({"command": {"commander": {"name": "Lee", "at": (-1, 5)}}}, "Lee is off the table", ("command", "grey")),
        ({"schedule": arriving(at=(61, 20))}, "East Road is off the table", ("entry", "east")),
        ({"schedule": arriving(at=(30, 20))}, "far from any edge", ("entry", "east")),
        ({"schedule": arriving(facing=90)}, "faces off the table", ("entry", "east")),
        ({"schedule": arriving(side="confederate")}, "the other side's", ("arrival", "late")),
        ({"schedule": arriving(turn=13)}, "the game lasts 12 turns", ("arrival", "late")),
        ({"victory": objective()}, "“The mill is held” has no zone", ("objective", "mill")),
        ({"victory": verdicts(1, 1, None)}, "“V1” can never be given", None),
        ({"victory": verdicts(1, None, 0)}, "“V2” can never be given", None),
        ({"options": {"O99": True}}, "no optional rule 'O99'", None),
        ({"law": {"stands": 2}}, "Law has 2 stands", ("unit", "law")),
    ],
)
def test_each_fault_is_told_once_and_points_to_its_owner(changes, words, ref):
    (problem,) = found(**changes)
    assert words in problem.message
    assert problem.ref == ref


def test_an_empty_arrival_and_a_command_without_a_card():
    scenario = skirmish(grey("law"), grey("hood"), schedule=arriving())
    told = {each.message: each.ref for each in problems_in(scenario.but(forces=scenario.forces.but(cards=())), RULES)}
    assert told["Sykes arrives with no units."] == ("arrival", "late")
    assert told["Grey is on no card, so it will never act."] == ("command", "grey")
