"""The facts that `acw-desk resolve` takes for a procedure. Each is labelled with its own name."""

from acw_desk.engine.procedures.fields import Number, Select, Toggle
from acw_desk.model.forces import MAX_STRENGTH

RANGE = Number("range", "range", whole=False)


def count_fact(name: str, default: int | None = None, low: int = 1, high: int = MAX_STRENGTH) -> Number:
    return Number(name, name, default, low=low, high=high)


def word_fact(name: str, choices: tuple[str, ...], default: str | None = None) -> Select:
    return Select(name, name, choices, default)


def flag_facts(*names: str) -> list[Toggle]:
    return [Toggle(name, name) for name in names]
