import pytest

from tests.support.positions import blue, grey, position


@pytest.mark.clause("R32")
@pytest.mark.parametrize(
    ("grade", "lost", "face", "back"),
    [
        ("regular", 3, 6, 0),
        ("regular", 3, 7, 1),
        ("veteran", 3, 9, 1),
        ("green", 3, 7, 0),
        ("green", 3, 8, 1),
        ("elite", 3, 6, 1),
        ("elite", 3, 9, 2),
        ("elite", 1, 9, 1),
    ],
)
def test_rebuilding(grade, lost, face, back):
    game = position(grey("law", 3, grade=grade, lost=lost), options=["O1"]).until("turn-end")
    assert game.do("law", "rebuild", [face])["law"].strength == 3 + back
    assert game.legal("law") == set()


@pytest.mark.clause("R32", "R33", "O1")
@pytest.mark.parametrize(
    ("options", "action", "left"),
    [
        (["O1"], ("attach", {}), {"rebuild", "dig"}),
        ([], ("attach", {}), {"rebuild"}),
        (["O1"], ("move", "half", ""), set()),
        (["O1"], ("fire", "ward", {"range": 3}, [9]), {"rebuild"}),
    ],
)
def test_who_may_rebuild_or_dig(options, action, left):
    game = position(grey("law", lost=1), blue("ward"), options=options)
    assert game.do("law", *action).until("turn-end").legal("law") == left


@pytest.mark.clause("R33")
@pytest.mark.parametrize(
    ("grade", "faces", "finished"),
    [
        ("green", [9], True),
        ("regular", [8], False),
        ("veteran", [8], True),
        ("veteran", [7], False),
        ("elite", [7], True),
        ("elite", [6], False),
        ("regular", [0, 0, 7], True),
        ("regular", [0, 0, 6], False),
        ("regular", [0, None, 8], False),
    ],
)
def test_digging(grade, faces, finished):
    game = position(grey("law", grade=grade), blue("ward"), options=["O1"])
    for turn, face in enumerate(faces, 1):
        game.until("turn-end", turn)
        if face is not None:
            game.do("law", "dig", [face])
    game.until(card="blue").start("ward", "fire", "law")
    assert game.fields["cover"] == ("works" if finished else "none")


@pytest.mark.clause("R32")
def test_guns_do_not_rebuild_nor_does_the_winner_of_a_melee():
    game = position(grey("law", 2), blue("ward", lost=1), blue("guns", 2, rifled=1, lost=1), blue("carr", lost=1))
    game.do("law", "charge", "ward", {}).until("melee").run("fight/law", {}, [0], {"hold": True}, {}, [0, 0])
    game.until("turn-end")
    assert ["rebuild" in game.legal(each) for each in ("ward", "guns", "carr")] == [False, False, True]
