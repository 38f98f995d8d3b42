"""A position in a line, played through the real Game.

    game = position(grey("law", 6), blue("ward", 5, morale=1), options=["O5"])
    game.do("law", "fire", "ward", {"range": 8}, [3])
    assert game["ward"].strength == 4

An answer is a list for dice, a dict for a form, a string for a choice, and a bool for yes, no or forcing.
A place on the map is a sketch's fields, which `to` makes, or {} to take what is suggested.
Each side has a corps (`grey-corps`, `blue-corps`) over one division and its card (`grey`, `blue`).
"""

import json
from functools import cache, partial
from pathlib import Path

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.history.log import lines_of_entry
from acw_desk.engine.history.undo import History
from acw_desk.engine.state.game_state import Deck, Settings
from acw_desk.model.scenario import Scenario
from acw_desk.rules import rule_set
from acw_desk.storage.files import from_json, locate, open_file
from acw_desk.storage.formats import to_bytes
from acw_desk.storage.games import as_saved
from tests.support.maps import scenario_json

RULES = rule_set("richmond")
SIDES = {"grey": "confederate", "blue": "union"}


def grey(name, stands=6, **more):
    """A regular Confederate brigade in line, unless told otherwise."""
    return _unit("grey", name, stands, **more)


def blue(name, stands=6, **more):
    return _unit("blue", name, stands, **more)


def _unit(colour, name, stands, *, at=None, facing=0, weapon=None, rifled=None, morale=0, lost=0, notes=None, **more):
    """Giving `rifled` makes it artillery, and giving `mounted` cavalry. `stands` is what it has left."""
    arm = "artillery" if rifled is not None else "cavalry" if "mounted" in more else "infantry"
    designed = {
        "id": name,
        "name": name.title(),
        "side": SIDES[colour],
        "command": colour,
        "arm": arm,
        "strength": stands + lost,
        "grade": None if arm == "artillery" else "regular",
        "traits": {key: value for key, value in (("weapon", weapon), ("rifled", rifled)) if value is not None},
        "placement": at and {"at": at, "facing": facing},
        **more,
    }
    return designed, {"strength": stands, "markers": {"morale": morale} if morale else {}, "notes": notes or {}}


def skirmish(*units, features=(), rating="aggressive", **more):
    """The scenario of a position. `rating` is every commander's."""
    commands = [
        {"id": key, "name": key.title(), "side": side, "commander": {"name": f"General {key}", "rating": rating}, **own}
        for colour, side in SIDES.items()
        for key, own in ((f"{colour}-corps", {"level": "corps"}), (colour, {"parent": f"{colour}-corps"}))
    ]
    cards = [{"id": key, "name": key.title(), "side": side, "commands": [key]} for key, side in SIDES.items()]
    forces = {"commands": commands, "cards": cards, "units": [designed for designed, _ in units]}
    return Scenario.model_validate(scenario_json(*features, forces=forces, **more))


def position(*units, options=(), card="grey", on_map=False, flags=None, **scenario):
    """Turn 1, with one card up and the other to come. On the map, commanders not in `flags` are in the corners."""
    game = Game.new(RULES, skirmish(*units, **scenario), Settings(options=tuple(options)), seed="fixed")
    state = game.now.state
    pieces = {designed["id"]: state.units[designed["id"]].but(**in_play) for designed, in_play in units}
    if on_map:
        places = {"grey": (1, 1), "grey-corps": (59, 1), "blue": (1, 39), "blue-corps": (59, 39)} | (flags or {})
        leaders = {key: leader.but(at=places[key]) for key, leader in state.leaders.items()}
        state = state.but(settings=state.settings.but(on_map=True), leaders=leaders)
    deck = Deck(up=card, pile=tuple(each for each in SIDES if each != card))
    return Scripted(Game(RULES, game.context, History(state.but(turn=1, phase="cards", deck=deck, units=pieces))))


mapped = partial(position, on_map=True)


def to(*via, **more):
    return {"via": [list(point) for point in via], **more}


@cache
def gettysburg_scenario():
    return open_file(locate("gettysburg-day2")).scenario


def gettysburg(seed="fixed", **settings):
    """Set up, with the first turn still to begin."""
    scenario = gettysburg_scenario()
    settings = {"options": RULES.declared.options_on(scenario.options), **settings}
    return Scripted(Game.new(RULES, scenario, Settings(**settings), seed))


class Scripted:
    """A game with short ways to act and to look. Whatever it lacks is the game's own."""

    def __init__(self, game):
        self.game = game

    def __getattr__(self, name):
        return getattr(self.game, name)

    def __getitem__(self, unit):
        return self.state.units[unit]

    @property
    def state(self):
        return self.game.now.state

    def leader(self, command):
        return self.state.leaders[command]

    def place(self, unit):
        """The middle of its front and its facing, to a hundredth."""
        placement = self[unit].placement
        return round(placement.at[0], 2), round(placement.at[1], 2), round(placement.facing, 2) % 360

    def plan(self, *via, **more):
        """What a sketch would come to, without giving it."""
        return self.game.question.read(to(*via, **more))

    def markers(self, unit):
        return sum(self[unit].markers.get(kind, 0) for kind in ("morale", "minor"))

    @property
    def said(self):
        """The log of the last entry, with its working."""
        lines = lines_of_entry(self.game.history.journal[-1])
        return "\n".join(text for line in lines for text in (line.text, *line.working))

    def told(self, kind):
        """The last entry's outcomes of one type."""
        return [event for event in self.game.history.journal[-1].events if isinstance(event, kind)]

    @property
    def fields(self):
        """The form being asked, as its defaults."""
        return {field.name: field.default for field in self.game.question.fields}

    @property
    def choices(self):
        """The choice being asked, as each option's objection."""
        return {option.value: option.objection for option in self.game.question.options}

    def offered(self, unit=None):
        """The actions on offer, as each one's objection."""
        return {action.name: action.objection for action in self.game.actions(unit)}

    def legal(self, unit):
        return {name for name, objection in self.offered(unit).items() if objection is None} - {"attach", "met"}

    def give(self, *answers):
        for answer in answers:
            self.game.answer({"faces": answer} if isinstance(answer, list) else answer)
        return self

    def start(self, unit, action, *answers):
        """Begin an action, and leave it unfinished. `unit` is None for the game's own."""
        self.game.begin(ActionCall(name=action, unit=unit))
        return self.give(*answers)

    def do(self, unit, action, *answers):
        """Fails unless the answers are exactly those needed."""
        self.start(unit, action, *answers)
        assert self.game.question is None, f"still asking: {self.game.question.prompt}"
        return self

    def run(self, action, *answers):
        return self.do(None, action, *answers)

    def until(self, phase=None, turn=None, card=None, face=9):
        """Move the game on, past any markers, with every die showing one face."""
        while not (
            phase in (None, self.state.phase) and turn in (None, self.state.turn) and card in (None, self.state.deck.up)
        ):
            action = next(each for each in self.game.actions() if each.role == "next")
            self.start(None, action.name, *([True] if action.objection else []))
            while self.game.question:
                self.give([face] * len(self.game.question.pool.throws))
        return self


def reopened(game):
    """As it would be after saving it and opening the file."""
    return Scripted(from_json(Path("saved.acwgame"), json.loads(to_bytes(as_saved(game)))).game)
