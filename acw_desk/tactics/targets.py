"""Choosing an enemy: on the map the nearest first, and at the table the likeliest."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial

from pydantic import JsonValue

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Choice, Option, Overlay
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.unit_form import unit_option
from acw_desk.model.base import BadInput
from acw_desk.tactics.measures import gap_between
from acw_desk.tactics.units import enemies_of


class _MeasuredChoice(Choice):
    """Its options are measured when they are looked at. An answer measures only the one that it names."""

    def __init__(
        self,
        key: str,
        prompt: str,
        by: Piece,
        overlay: Overlay | None,
        ids: list[str],
        measure: Callable[[str], Option],
    ) -> None:
        super().__init__(key, prompt, (), by=by, overlay=overlay)
        del vars(self)["options"]
        self._ids, self._measure = ids, cache(measure)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(sorted(map(self._measure, self._ids), key=lambda option: option.objection is not None))

    def read(self, given: JsonValue) -> Option:
        return self._measure(given) if isinstance(given, str) and given in self._ids else super().read(given)


def shot_key(firer: Piece, target: Piece) -> str:
    """The key of a shot's form, under which the table's facts are remembered."""
    return f"fire/{firer.id}/{target.id}"


def likely_targets(now: Situation, unit: Piece) -> list[Piece]:
    """The enemy from the nearest to the furthest; or at the table, those that it has fired at before, then the rest."""
    if not now.on_map:
        return sorted(enemies_of(now, unit), key=lambda each: shot_key(unit, each) not in now.state.remembered)
    if now.by_cells:
        return sorted(enemies_of(now, unit), key=partial(gap_between, now, unit))
    return [enemy for _, enemy in now.enemies_by_distance(unit)]


def target_option(now: Situation, target: Piece, objection: str | None = None, *words: str) -> Option:
    """An enemy to choose, with what the map says of it and then its condition."""
    option = unit_option(now, target, objection)
    return replace(option, note=", ".join([*words, option.note]))


async def choose_target(
    play: Play,
    key: str,
    prompt: str,
    unit: Piece,
    measure: Callable[[Situation, Piece], Option],
    overlay: Overlay | None = None,
) -> Piece:
    """As `Play.choose`, among the enemy. Measuring to every one of them is dear, and often needless."""
    now = Situation(play.context, play.state)
    if not (ids := [each.id for each in likely_targets(now, unit)]):
        raise BadInput(f"{prompt} There is nothing to choose from.")
    chosen = await _MeasuredChoice(key, prompt, unit, overlay, ids, lambda each: measure(now, now.unit(each)))
    if chosen.objection:
        await play.object(chosen.objection)
    return play.unit(chosen.value)
