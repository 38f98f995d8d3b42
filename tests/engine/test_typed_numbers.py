import pytest

from acw_desk.engine.procedures.fields import Number
from acw_desk.model.base import BadInput

RANGE = Number("range", "Range", whole=False)
HEIGHT = Number("height", "Height", low=-40_000, high=100_000, whole=False)
MEN = Number("men", "Men")


@pytest.mark.parametrize(
    ("field", "typed", "number"),
    [
        *((RANGE, typed, 47.5) for typed in ("47,5", "47.5", ' 47,50" ', "+47,5", 47.5)),
        *((RANGE, typed, 6.125) for typed in ("6.125", "6,125")),
        (RANGE, ",5", 0.5),
        (RANGE, 1.125, 1.125),
        *((HEIGHT, typed, 1200.5) for typed in ("1.200,5", "1,200.5", "1 200,5", "1'200.5")),
        (HEIGHT, "−0,125", -0.125),
        (HEIGHT, "1,1250", 1.125),
        *((MEN, typed, 1200) for typed in ("1,200", "1.200", "1 200", "1200,0")),
    ],
)
def test_a_number_is_read_with_either_mark(field, typed, number):
    assert field.read(typed) == number


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        (RANGE, "1,200", "Type 1200 or 1.2"),
        (HEIGHT, "1.125", "Type 1125 or 1.1250"),
        (MEN, "4,5", "whole number"),
        (Number("stands", "Stands", high=99), "2.000", "from 0 to 99, not 2000"),
        *((RANGE, typed, "a number") for typed in ("4,5,6", "1.20,5", "4 5", "1_0", ",", "nan", True)),
        (RANGE, float("nan"), "from 0"),
    ],
)
def test_a_number_that_could_be_misread_is_refused(field, typed, words):
    with pytest.raises(BadInput, match=words):
        field.read(typed)
