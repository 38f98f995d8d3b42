"""Choosing an enemy on the map, where measuring to every one of them is dear and often needless."""

from collections.abc import Callable
from functools import cache, cached_property

from pydantic import JsonValue

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Choice, Option, Overlay
from acw_desk.engine.state.game_state import Piece


class _Targets(Choice):
    """Its options are measured when they are looked at. An answer measures only the one that it names."""

    def __init__(
        self, key: str, prompt: str, by: Piece, overlay: Overlay, ids: list[str], measure: Callable[[str], Option]
    ) -> None:
        super().__init__(key, prompt, (), by=by, overlay=overlay)
        del vars(self)["options"]
        self._ids, self._measure = ids, cache(measure)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(sorted(map(self._measure, self._ids), key=lambda option: option.objection is not None))

    def read(self, given: JsonValue) -> Option:
        return self._measure(given) if isinstance(given, str) and given in self._ids else super().read(given)


async def choose_target(
    play: Play, key: str, prompt: str, unit: Piece, measure: Callable[[str], Option], overlay: Overlay
) -> Piece:
    """As `Play.choose`, among the enemy from the nearest to the furthest."""
    ids = [enemy.id for _, enemy in play.enemies_by_distance(unit)]
    chosen = await _Targets(key, prompt, unit, overlay, ids, measure)
    if chosen.objection:
        await play.object(chosen.objection)
    return play.unit(chosen.value)
