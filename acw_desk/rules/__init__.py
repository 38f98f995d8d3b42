"""The rule sets, found by the name that a scenario gives. Each is a package with a `declaration` and a `ruleset`."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType

from acw_desk.engine.procedures.ruleset import RuleSet
from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.model.base import BadInput, listed

USUAL = "richmond"
"""What a new scenario starts with."""


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(each.name.replace("_", "-") for each in pkgutil.iter_modules(__path__) if each.ispkg))


def _part(name: str, module: str) -> ModuleType:
    if name not in names():
        raise BadInput(f"the rules '{name}' are not known; this ACW Desk plays {listed(names())}")
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}.{module}")


def declaration_of(name: str) -> Declaration:
    """All that opening and drawing a scenario need, without loading the procedures."""
    declared: Declaration = _part(name, "declaration").DECLARATION
    return declared


def rule_set(name: str) -> RuleSet:
    rules: RuleSet = _part(name, "ruleset").RULES
    return rules
