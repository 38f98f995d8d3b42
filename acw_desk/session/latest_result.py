"""Choosing what a seat's result card shows: the newest result that it has been told of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from acw_desk.engine.history.events import DiceRolled
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.history.log import line_of_undoing
from acw_desk.engine.history.undo import History
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.outcomes.base import Logged, Named, Outcome
from acw_desk.engine.outcomes.wording import sentence_for
from acw_desk.session.knowledge import SeatKnowledge
from acw_desk.session.result_card import Instruction, ResultCard, card_of, instructions_for, results_in
from acw_desk.session.view import ActionUnderWay, LogEntry

_KEPT_OVER = 4
"""How many results that came with no pause for dice an instruction outlasts."""
_BEYOND_STRENGTH = (o.FellBack, o.Routed, o.Advanced, o.Pursued, o.CommanderFell)
"""What an amendment may add or take away that its own list, of strengths and markers, does not cover."""


class LatestResult:
    """Makes one seat's card from its log and its actions under way, so it tells no more than they do."""

    def __init__(self, history: History, known: SeatKnowledge, log: dict[int, LogEntry]) -> None:
        self._history, self._known, self._log = history, known, log
        self._under_way: dict[ActionCall, tuple[list[Outcome], int]] = {}
        """The results of each action so far, and the length of the journal when the last came. The newest is last."""

    def card(self, under_way: Sequence[ActionUnderWay]) -> ResultCard | None:
        cards = self._newest_first(under_way)
        card, sudden = next(cards, (None, False))
        for before, also_sudden in islice(cards, _KEPT_OVER) if card and sudden else ():
            if card and (before.instructions or not also_sudden):
                return replace(card, earlier=before.instructions)
        return card

    def _newest_first(self, under_way: Sequence[ActionUnderWay]) -> Iterator[tuple[ResultCard, bool]]:
        """Each result, and whether it may have come before the players had read the one before."""
        open_ones = self._open_results(under_way)
        for place in reversed(self._log):
            while open_ones and open_ones[-1][0] > place:
                yield from self._of_action(open_ones.pop()[1])
            entry, amendment = self._log[place], self._history.amendment_holding(place)
            if entry.kind in ("undo", "redo", "unroll"):
                yield self._of_undoing(place), False
            elif entry.undone or (amendment is not None and amendment not in self._history.steps):
                continue
            elif amendment is not None:
                yield self._of_amendment(amendment), False
            else:
                yield from self._of_action(entry.events)
        for _, events in reversed(open_ones):
            yield from self._of_action(events)

    def _open_results(self, under_way: Sequence[ActionUnderWay]) -> list[tuple[int, tuple[Logged, ...]]]:
        actions = {each.call: each for each in under_way}
        results = {call: results_in(each.events) for call, each in actions.items()}
        same = {call: each for call, each in self._under_way.items() if results.get(call) == each[0]}
        length = len(self._history.journal)
        self._under_way = same | {call: (each, length) for call, each in results.items() if call not in same}
        return [(since, actions[call].events) for call, (_, since) in self._under_way.items()]

    def _of_action(self, events: Sequence[Logged]) -> Iterator[tuple[ResultCard, bool]]:
        if card := card_of(events, self._player_of):
            ends_a_step = any(isinstance(each, Outcome) and each.filed_under in ("turn", "card") for each in events)
            yield card, ends_a_step or not any(isinstance(each, DiceRolled) for each in events)

    def _of_undoing(self, place: int) -> ResultCard:
        entry, step = self._log[place], self._history.subjects.get(place)
        plain = ResultCard(line_of_undoing(entry.kind, entry.label).text)
        if step is None:
            return plain
        undoing = entry.kind == "undo"
        if self._history.journal[step].kind == "amend":
            card = self._of_amendment(step, undoing)
        elif told := card_of(events := self._told([step]), self._player_of):
            card = replace(told, instructions=instructions_for(results_in(events), self._player_of, undoing), notes=())
        else:
            return plain
        return replace(card, headline=line_of_undoing(entry.kind, card.headline).text, side=None)

    def _of_amendment(self, place: int, undoing: bool = False) -> ResultCard:
        old, (*new, telling) = self._history.exchanged_by(place)
        before, after = ([each.but(working=()) for each in results_in(self._told(e))] for e in (old, new))
        gone = [each for each in before if each not in after and not isinstance(each, o.Ruling | o.PlainNote)]
        fresh, listed = [each for each in after if each not in before], results_in(self._told([telling]))
        instructions: list[Instruction] = [
            *instructions_for(listed, self._player_of, undoing),
            *instructions_for(map(_move_alone, _beyond_strength(gone)), self._player_of, not undoing),
            *instructions_for(map(_move_alone, _beyond_strength(fresh)), self._player_of, undoing),
        ]
        doers = [each.doer for each in instructions]
        instructions.sort(key=lambda each: doers.index(each.doer))
        words = [sentence_for(each) for each in listed if isinstance(each, o.PlainNote)]
        headline, *notes = words or [line_of_undoing("amend", "").text]
        notes = [*(f"Now: {sentence_for(each)}" for each in fresh[:1]), *notes]
        return ResultCard(headline.removesuffix("."), None, tuple(instructions), () if undoing else tuple(notes))

    def _told(self, places: Sequence[int]) -> list[Logged]:
        return [event for place in places if place in self._log for event in self._log[place].events]

    def _player_of(self, who: Named) -> str:
        now = self._known.now
        party = now.state.leaders.get(who.id) if who.is_commander else now.state.units.get(who.id)
        return now.player_of(party) if party else ""


def _beyond_strength(outcomes: Sequence[Outcome]) -> Iterator[Outcome]:
    return (each for each in outcomes if isinstance(each, _BEYOND_STRENGTH))


def _move_alone(outcome: Outcome) -> Outcome:
    """A retreat without the stands and markers that go with it."""
    if isinstance(outcome, o.Routed):
        return outcome.but(stands_lost=0, marked=False)
    return outcome.but(marked=False) if isinstance(outcome, o.FellBack) else outcome
