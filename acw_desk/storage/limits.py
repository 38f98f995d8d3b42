"""Refusing what is too large by counting it in the JSON, before the cost of building it."""

from typing import Any

from acw_desk.model.scenario import MAX_FEATURES, MAX_UNITS, MAX_VERTICES, require_at_most


def _part(holder: Any, key: str) -> Any:
    return holder.get(key) if isinstance(holder, dict) else None


def _members(holder: Any) -> list[Any]:
    return list(holder.values()) if isinstance(holder, dict) else holder if isinstance(holder, list) else []


def _vertices(coordinates: Any) -> int:
    if not isinstance(coordinates, list) or not coordinates:
        return 0
    first = coordinates[0]
    if not isinstance(first, list):
        return 1
    return sum(map(_vertices, coordinates)) if first and isinstance(first[0], list) else len(coordinates)


def _require_few(features: Any, units: Any) -> None:
    features, units = _members(features), _members(units)
    require_at_most(len(features), MAX_FEATURES, "features")
    require_at_most(len(units), MAX_UNITS, "units")
    vertices = sum(_vertices(_part(_part(each, "geometry"), "coordinates")) for each in features)
    require_at_most(vertices, MAX_VERTICES, "vertices")


def require_scenario_within_limits(scenario: Any) -> None:
    _require_few(_part(scenario, "features"), _part(_part(scenario, "forces"), "units"))


def require_state_within_limits(state: Any) -> None:
    """Refuse a game's state that has too many units or features of its own, besides its scenario's."""
    _require_few(_part(state, "terrain"), _part(state, "units"))
