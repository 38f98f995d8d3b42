"""No clause of the rules goes without a test."""

import re
from pathlib import Path

LAST = {"R": 33, "O": 16, "G": 6, "S": 7, "C": 2, "M": 9, "N": 20, "Q": 10, "H": 13}


def test_every_clause_has_a_marked_test():
    texts = (path.read_text(encoding="utf-8") for path in Path(__file__).parents[1].rglob("test_*.py"))
    markers = (marker for text in texts for marker in re.findall(r"pytest\.mark\.clause\(([^)]*)\)", text))
    marked = {name for marker in markers for name in re.findall(r'"(\w+)"', marker)}
    clauses = [f"{letter}{number}" for letter, last in LAST.items() for number in range(1, last + 1)]
    assert [clause for clause in clauses if clause not in marked] == []
