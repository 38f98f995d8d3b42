"""Making each of a seat's views from what it knows, and noting what has changed since the last."""

from collections.abc import Iterator
from dataclasses import replace

from acw_desk.engine.fog.sighting import seen_in
from acw_desk.engine.fog.views import hides, without_dice_or_deck_order
from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.lessons import coaching_for
from acw_desk.engine.odds import needed_for
from acw_desk.engine.open_action import OpenAction
from acw_desk.engine.procedures.questions import Objection, Roll
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.umpire.rough_places import LaggingCounters
from acw_desk.session.knowledge import SeatKnowledge
from acw_desk.session.latest_result import LatestResult
from acw_desk.session.questions import ShownShade, shown
from acw_desk.session.seats import UNSEEN, SeatInput
from acw_desk.session.view import ActionOffer, ActionUnderWay, LogEntry, SeatView


def offers(known: SeatKnowledge, unit: str | None) -> tuple[ActionOffer, ...]:
    return tuple(
        ActionOffer(
            ActionCall(name=e.name, unit=unit),
            *(e.label, e.key, e.role, e.objection, e.note, e.dragged, e.leader),
            () if e.objection else tuple(e.shortcuts()),
        )
        for e in known.actions(unit)
    )


class ViewBuilder:
    def __init__(self, game: Game, known: SeatKnowledge) -> None:
        self._game, self._known = game, known
        self._view: SeatView | None = None
        self.stale = True
        self._log: dict[int, LogEntry] = {}
        """By place in the journal, which only grows."""
        self._read = 0
        self._latest = LatestResult(game.history, known, self._log)
        self._lagging = LaggingCounters(game.history, known.seat.readers)

    @property
    def view(self) -> SeatView:
        if self._view is None or self.stale:
            view, old = self._built(), self._view
            before = old.parts if old else {}
            if changed := [name for name, part in view.parts.items() if not old or part != before[name]]:
                revision = old.revision + 1 if old else 1
                changed_at = (old.changed_at if old else {}) | dict.fromkeys(changed, revision)
                self._view = replace(view, revision=revision, changed_at=changed_at)
            self.stale = False
        assert self._view is not None
        return self._view

    def _built(self) -> SeatView:
        game, known, seat = self._game, self._known, self._known.seat
        now, rules, umpires = known.now, game.rules, seat.role == "umpire"
        seen = seen_in(game.now).units if hides(now) and not seat.readers else now.state.units
        told = (each for each in game.interruptions if known.shares_secrets_with(each.side))
        lagging = self._lagging.units(game.events_so_far)
        under_way, log = tuple(self._under_way()), self._log_so_far()
        return SeatView(
            state=without_dice_or_deck_order(now),
            guidance=known.guidance,
            coaching=coaching_for(game, known.game_as_known, known.acting, known.actions),
            acting=tuple(unit.id for unit in known.acting),
            sides_acting=known.sides_acting,
            unit_statuses={key: rules.unit_status(now, unit) for key, unit in now.state.units.items()},
            leader_statuses={key: rules.leader_status(now, leader) for key, leader in now.state.leaders.items()},
            hidden=tuple(unit.id for unit in now.present() if unit.id not in seen),
            lagging=tuple(unit.id for unit in now.present() if unit.id in lagging and unit.placement),
            arrows=tuple(map(ShownShade.of, rules.arrows(now))),
            actions=offers(known, None),
            under_way=under_way,
            interruptions=tuple(each.text for each in told),
            log=log,
            result=self._latest.card(under_way),
            to_undo=self._step(game.to_undo, game.history.steps) if umpires else None,
            last_step=self._step(game.last_step, game.history.steps) if umpires else None,
            to_redo=self._step(game.to_redo, game.history.undone) if umpires else None,
        )

    def _step(self, words: str | None, places: list[int]) -> str | None:
        """The words for what undoing or redoing would do, unless they would name something unseen."""
        known, journal = self._known, self._game.history.journal
        if known.under_way:
            named = all(map(known.can_watch, known.under_way))
        else:
            named = not places or known.may_name(journal[places[-1]])
        return words if named or not words else "an action"

    def _under_way(self) -> Iterator[ActionUnderWay]:
        """The actions that it can watch, and at most one that it cannot. A player hears of that only if it asks him."""
        known = self._known
        for action in known.under_way:
            if known.can_watch(action):
                yield self._described(action, watched=True)
            elif action.call == known.real_call(UNSEEN):
                unseen = self._described(action, watched=False)
                if unseen.question or known.seat.role != "player":
                    yield unseen

    def _described(self, action: OpenAction, watched: bool) -> ActionUnderWay:
        known, asked = self._known, action.asked
        assert action.question is not None
        answers = known.may(SeatInput("answer", action.call))
        events = known.told(action.events)
        bare = ActionUnderWay(UNSEEN, asked.side if asked else None, action.question.secret, events=events)
        if not (watched or answers):
            return bare
        question, objected_to = known.question(action), isinstance(action.question, Objection)
        # Its own unit may have been aimed at one that its side has not seen.
        worded = answers or (known.rerun(action) and not (objected_to and known.seat.role == "onlooker"))
        named = asked if isinstance(asked, Piece | Leader) and known.knows_of(asked) else None
        return replace(
            bare,
            call=action.call if watched else UNSEEN,
            label=(known.rerun(action) or action).label if watched else "",
            unit=named.id if isinstance(named, Piece) else None,
            name=named.name if named else "",
            player=known.now.player_of(asked) if asked else "",
            prompt=question.prompt if worded else "",
            objected_to=objected_to,
            rolled=bool(action.dice_seen),
            needed=needed_for(question) if worded and isinstance(question, Roll) else "",
            question=shown(question) if answers else None,
        )

    def _log_so_far(self) -> tuple[LogEntry, ...]:
        known, history, log = self._known, self._game.history, self._log
        fresh = list(enumerate(history.journal[self._read :], self._read))
        self._read += len(fresh)
        sees_all = known.seat.role == "umpire" and not known.seat.readers
        for place, entry in fresh:
            if place in history.drags:
                continue
            if entry.kind != "command":
                step = history.journal[history.subjects.get(place, place)]
                named = sees_all or (known.seat.role == "umpire" and step.kind == "command" and known.may_name(step))
                log[place] = LogEntry(entry.kind, entry.label if named else "")
            elif (events := known.told(entry.events)) or sees_all:
                label = entry.label if known.may_name(entry) else ""
                log[place] = LogEntry("command", label, events, place=place if sees_all else None)
        if any(entry.kind != "command" for _, entry in fresh):
            done = set(history.done)
            for place, each in log.items():
                if each.kind == "command" and each.undone == (place in done):
                    log[place] = replace(each, undone=not each.undone)
        return tuple(log.values())
