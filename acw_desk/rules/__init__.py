"""The rule sets, found by the name that a scenario gives. Each is a package here with a `RULES`."""

import importlib
import pkgutil

from acw_desk.engine.ruleset import RuleSet
from acw_desk.model.base import BadInput, listed

USUAL = "richmond"
"""What a new scenario starts with."""


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.ispkg)


def rule_set(name: str) -> RuleSet:
    if name not in names():
        raise BadInput(f"the rules '{name}' are not known; this ACW Desk plays {listed(names())}")
    rules: RuleSet = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").RULES
    return rules
