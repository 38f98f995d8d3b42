"""How to fight under each rule set: a package of the same name, with a `DOCTRINE`."""

import importlib
import importlib.util

from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.model.base import BadInput
from acw_desk.opponent.orders import Doctrine


def doctrine_for(declared: Declaration) -> Doctrine:
    module = f"{__name__}.{declared.name.replace('-', '_')}"
    if importlib.util.find_spec(module) is None:
        raise BadInput(f"The computer does not know how to play {declared.title}.")
    doctrine: Doctrine = importlib.import_module(module).DOCTRINE
    return doctrine
