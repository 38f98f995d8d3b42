from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from acw_desk.engine.dice import parse_faces
from acw_desk.engine.drills import Exercise
from tests.support.positions import RULES


@pytest.mark.parametrize(
    ("procedure", "facts", "dice"),
    [
        ("small-arms", "stands=9 range=4 cover=works", 2),
        ("artillery", "smoothbore=1 rifled=1 range=9 dense=true", 3),
        ("close", "grade=green commander=firebrand", 1),
        ("melee", "attacker_stands=5 attacker_grade=green defender_stands=3 defender_grade=veteran", 2),
        ("morale", "side=union grade=green stands_lost=1", 2),
    ],
)
def test_exact_odds_match_every_throw_counted(procedure, facts, dice):
    exercise = Exercise(RULES, procedure, dict(each.split("=") for each in facts.split()))
    counts = Counter(tuple(exercise.resolve(faces)[0].items()) for faces in product(range(10), repeat=dice))
    odds = {tuple(result.items()): chance for result, chance in exercise.odds()}
    assert odds == {result: Fraction(count, 10**dice) for result, count in counts.items()}


@pytest.mark.parametrize("typed", ["370", "3 7 0", "3,7,0", " 3, 7 ,0, "])
def test_dice_however_they_are_typed(typed):
    assert parse_faces(typed) == [3, 7, 0]
