"""Edits copy values without validating them, so each result is checked once, here."""

from pydantic import BaseModel, ValidationError

from acw_desk.engine.checks import require_playable
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.rules import rule_set


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(warnings=False)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return value


def checked(edited: Scenario, before: Scenario) -> Scenario:
    """The edited scenario as a file of it would open. Raises BadInput if it would not.

    Only what differs from the scenario before is looked into.
    """
    fields = {name: value if value is getattr(before, name, None) else _plain(value) for name, value in edited}
    known = set(map(id, before.features))
    fields["features"] = [each if id(each) in known else _plain(each) for each in edited.features]
    try:
        scenario = Scenario.model_validate(fields)
        require_playable(scenario, rule_set(scenario.rules).declared)
    except ValidationError as error:
        fault = error.errors()[0]
        field = next((step for step in reversed(fault["loc"]) if isinstance(step, str)), "")
        words = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise BadInput(f"That cannot be done: {f'{field}: '.replace('_', ' ') if field else ''}{words}.") from error
    except BadInput as error:
        raise BadInput(f"That cannot be done: {error}.") from error
    return scenario
