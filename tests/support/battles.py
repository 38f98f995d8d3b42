"""A short game whose every event is known, for the replay and the report."""

import struct

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QImageWriter

from acw_desk.engine.game import Game
from acw_desk.engine.history.events import ClockMoved, DeckChanged, UnitChanged
from acw_desk.engine.history.journal import ActionCall, JournalEntry
from acw_desk.engine.history.undo import History
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.state.game_state import Settings
from acw_desk.storage.files import locate, open_file

AWKWARD = "Devil's Den 7/2: <Hood> & Co, Бой"


def act(game, *events):
    game.history.add(JournalEntry(label="An action", events=events))


def unit(game, name):
    return next(each for each in game.now.state.units.values() if each.name == name)


def draw(game, side, turn):
    """Turn up a side's card."""
    card = next(each for each in game.now.forces.cards if each.side == side)
    state = game.now.state
    act(
        game,
        ClockMoved(turn=turn, last_turn=state.last_turn, phase=state.phase),
        DeckChanged(deck=state.deck.but(up=card.id)),
        o.StepBegan(title=card.name, side=side, is_card=True),
    )


def march(game, name, north):
    mover = unit(game, name)
    moved = mover.but(placement=mover.placement.shifted((0, north)))
    act(game, UnitChanged(unit=moved), o.Moved(unit=mover))


def volley(game, name, at, kills):
    firer, target = unit(game, name), unit(game, at)
    report = o.Fired(attacker=firer, target=target, hits=kills, stands_lost=kills)
    act(game, UnitChanged(unit=target.but(strength=target.strength - kills)), report)


def opening(**settings):
    """First battle, on its first card, with nothing in its journal."""
    opened = open_file(locate("first-battle"))
    game = Game.new(opened.rules, opened.scenario.but(title=AWKWARD), Settings(**settings), "1")
    while not game.now.state.deck.up:
        game.begin(ActionCall(name=next(each.name for each in game.actions() if each.role == "next")))
    state = game.history.state
    return Game(game.rules, game.context, History(state.but(turn=0, deck=state.deck.but(up=None))))


def battle(on_map=True, **settings):
    """Turn 1: Calloway marches 4 inches north, and Alden kills 2 of its stands. Turn 2: Gaines kills 1 of Alden's."""
    game = opening(on_map=on_map, **settings)
    draw(game, "confederate", 1)
    if on_map:
        march(game, "Calloway", 4)
    draw(game, "union", 1)
    volley(game, "Alden", "Calloway", 2)
    draw(game, "confederate", 2)
    volley(game, "Gaines", "Alden", 1)
    return game


def write_photo(path, width=2400, height=1200):
    """A JPEG as a camera held on its side writes it: EXIF says to turn it right, which puts its red left at the top."""
    image = QImage(2, 1, QImage.Format.Format_RGB32)
    image.setPixelColor(0, 0, QColor("red"))
    image.setPixelColor(1, 0, QColor("blue"))
    buffer = QBuffer()
    QImageWriter(buffer, b"jpeg").write(image.scaled(width, height))
    jpeg = bytes(buffer.data().data())
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    path.write_bytes(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    return path
