"""All that the players' screen says at one moment. Nothing reaches the screen but through this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from acw_desk.engine.fog.redaction import Veil
from acw_desk.engine.fog.sighting import seen_in
from acw_desk.engine.fog.views import hides, view_for, without_plans
from acw_desk.engine.game import Game
from acw_desk.engine.history.log import LogLine, lines_for
from acw_desk.engine.outcomes.base import Event, Logged
from acw_desk.engine.procedures.questions import Objection, Shade
from acw_desk.engine.scoring import signed
from acw_desk.engine.state.game_state import Leader, Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.gui.play.docks.marks import DockRow
from acw_desk.gui.play.docks.rows import marker_rows
from acw_desk.model.base import SIDES, Side, listed

_MOST_NAMED, _MOST_ROLLS, _MOST_RESULTS, _FURTHEST_BACK = 6, 2, 3, 60


@dataclass(frozen=True)
class Call:
    """Who must act, and what is wanted."""

    who: str
    what: str = ""
    side: Side | None = None
    units: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bulletin:
    now: Situation
    heading: str
    side: Side | None
    reminders: tuple[str, ...]
    call: Call
    rolls: tuple[LogLine, ...]
    results: tuple[str, ...]
    markers: tuple[DockRow, ...]
    passes: tuple[DockRow, ...]
    arrows: tuple[Shade, ...]

    @property
    def words(self) -> str:
        """For screen readers."""
        rolls = (f"{roll.text}: {' '.join(map(str, roll.faces))}" for roll in self.rolls)
        rows = (row.about for row in (*self.markers, *self.passes))
        said = [self.now.clock, self.heading, *self.reminders, self.call.who, self.call.what, *rolls, *self.results]
        return "\n".join(filter(None, [*said, *rows]))


def bulletin_of(game: Game, readers: tuple[Side, ...]) -> Bulletin:
    """With no readers it is the umpire's view. Anyone can see that, so it too keeps the sides' orders and schedules."""
    rules, truth = game.rules, game.now
    now = view_for(truth, readers) if readers else without_plans(truth, SIDES)
    veil = Veil(truth, seen_in(truth)) if readers and hides(truth) else None

    def tells(text: str, *ids: str) -> bool:
        return bool(veil and (veil.over(ids, text) or set()).intersection(readers))

    guidance, card = rules.guidance(truth), now.forces.card(up) if (up := now.state.deck.up) else None
    side = card.side if card else guidance.side
    public = (card and guidance.heading == card.name) or not tells(guidance.heading)
    known = rules.guidance(now if readers else view_for(truth, SIDES))
    call = _asked(game, now) if game.question else _to_act(game, now, readers, side, guidance.everyone)
    doer = game.unfinished.command.unit if game.unfinished else None
    if game.question and tells(call.what, *call.units, doer or ""):
        call = Call(call.side.title(), "is acting out of sight.", call.side) if call.side else Call("The umpire")
    lines = next((found for events in _latest(game) if (found := _news(events, readers))), [])
    return Bulletin(
        now,
        guidance.heading if public else known.heading,
        side,
        _reminders(now, [text for text in known.reminders if not tells(text)]),
        call,
        tuple(line for line in lines if line.topic is None)[-_MOST_ROLLS:],
        tuple(line.text for line in lines if line.topic)[-_MOST_RESULTS:],
        tuple(replace(row, note="") for row in marker_rows(rules, now)),
        tuple(_passes(now)),
        tuple(rules.arrows(now)),
    )


def _reminders(now: Situation, texts: Sequence[str]) -> tuple[str, ...]:
    """The card has room for only the start of a verdict's working, which would mislead."""
    return (f"Final score {signed(now.state.outcome.points)}",) if now.state.outcome else tuple(texts)


def _who(now: Situation, side: Side, parties: Sequence[Party]) -> str:
    return " · ".join([side.title(), *dict.fromkeys(filter(None, map(now.player_of, parties)))])


def _asked(game: Game, now: Situation) -> Call:
    question = game.question
    assert question is not None
    assert game.unfinished is not None
    if isinstance(question, Objection):
        return Call("The umpire", "is checking a rule.")
    party = question.by or game.now.state.units.get(game.unfinished.command.unit or "")
    if party is None:
        return Call("The umpire", "" if question.secret else question.prompt)
    if question.secret:
        return Call(party.side.title(), "is deciding in secret.", party.side)
    name = party.name if isinstance(party, Piece | Leader) else ""
    what = question.prompt if name in question.prompt else f"{name}: {question.prompt}"
    return Call(_who(now, party.side, [party]), what, party.side, (party.id,) if isinstance(party, Piece) else ())


def _to_act(game: Game, now: Situation, readers: tuple[Side, ...], side: Side | None, both: bool) -> Call:
    if outcome := now.state.outcome:
        return Call("The game is over", "" if outcome.winner == "draw" else f"The {outcome.winner.title()} side wins.")
    # A unit that left the list would be known to have its orders.
    everyone = game.rules.acting(without_plans(game.now, readers or SIDES))
    acting = [unit for unit in everyone if unit.id in now.state.units]
    sides = set(SIDES) if both else {unit.side for unit in everyone}
    names = [unit.name for unit in acting]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    side = next(iter(sides)) if len(sides) == 1 else None if sides else side
    on_card = list(now.on_card(now.state.deck.up)) if now.state.deck.up else []
    who = _who(now, side, acting or on_card) if side else "Both sides" if sides else "The umpire"
    return Call(who, listed(names), side, tuple(unit.id for unit in acting))


def _latest(game: Game) -> Iterator[Sequence[Event]]:
    yield game.events_so_far
    for place in reversed(game.history.done[-_FURTHEST_BACK:]):
        yield game.history.journal[place].events


def _news(events: Sequence[Event], readers: tuple[Side, ...]) -> list[LogLine]:
    """Nothing of a command that holds somebody else's secret."""
    secrets = {event.secret_to for event in events if isinstance(event, Logged) and event.secret_to}
    if secrets and secrets != set(readers):
        return []
    return [line for line in lines_for(events, readers) if line.topic not in ("turn", "card")]


def _passes(now: Situation) -> Iterator[DockRow]:
    for side in reversed(SIDES) if now.declared.passes else ():
        for leader in now.state.leaders.values():
            if leader.side == side and leader.present and leader.passes:
                mark, left = now.passes_for(leader.rating).mark, leader.passes_left
                about = f"{leader.name}: {left} of {leader.passes}{mark} passes left"
                yield DockRow(
                    leader.name + mark, side, heading=True, left=left, gone=leader.passes - left, pips=True, about=about
                )
