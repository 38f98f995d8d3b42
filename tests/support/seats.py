"""Playing a session from one seat, in a line."""

import json

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.history.undo import History
from acw_desk.session.seats import SeatInput
from acw_desk.session.session import Session
from acw_desk.session.view import as_json


def session_of(position, **settings):
    """A session at a position, with some of its settings changed."""
    state = position.now.state
    return Session(Game(position.rules, position.context, History(state.but(settings=state.settings.but(**settings)))))


class Sitting:
    """Someone at a seat, who answers the action that he last began unless given another."""

    def __init__(self, session, seat):
        self.session, self.seat, self.call = session, seat, None

    def start(self, unit, name, *answers):
        call = ActionCall(name=name, unit=unit)
        self.session.give(self.seat, SeatInput("begin", call))
        self.call = call
        return self.give(*answers)

    def give(self, *answers, call=None):
        for answer in answers:
            value = {"faces": answer} if isinstance(answer, list) else answer
            self.session.give(self.seat, SeatInput("answer", call or self.call, value))
        return self

    def send(self, kind, call=None):
        self.session.give(self.seat, SeatInput(kind, call or self.call))
        return self

    @property
    def view(self):
        return self.session.view(self.seat)

    @property
    def questions(self):
        return [each.question.key for each in self.view.under_way if each.question]

    @property
    def events(self):
        return [event for entry in self.view.log for event in entry.events]

    @property
    def json(self):
        return json.dumps(as_json(self.view))
