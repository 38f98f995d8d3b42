"""Hits, disorder and elimination (H7, H12)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import Piece
from acw_desk.rules.one_hour.commanders import lose_commanders
from acw_desk.rules.one_hour.declaration import DISORDERED, HITS
from acw_desk.rules.one_hour.records import Record, hits_on, is_disordered


def _mark(play: Play, unit: Piece, marker: str, count: int) -> Piece:
    markers = play.unit(unit.id).markers | {marker: count}
    return play.change(unit, markers={name: number for name, number in markers.items() if number})


def add_hits(play: Play, unit: Piece, hits: int) -> None:
    """Rallying adds fewer than none."""
    take_stock(play, _mark(play, unit, HITS, max(0, hits_on(play.unit(unit.id)) + hits)))


def take_stock(play: Play, unit: Piece) -> None:
    """Bring a unit's order into line with its hits, whether fire, a rally or the umpire has changed them."""
    record, disordered = Record.of(unit), is_disordered(unit)
    _mark(play, unit, DISORDERED, int(disordered))
    if disordered and not record.disordered:
        Record.note(play, unit, disordered=True, disorders=record.disorders + 1)
        play.report("morale", f"{unit.name} is disordered.", unit)
        lose_commanders(play, unit)
        if record.disorders and play.has_option("H12"):
            eliminate(play, unit, "it is disordered a second time (H12)")
    elif record.disordered and not disordered:
        Record.note(play, unit, disordered=False)
        if unit.present:
            play.report("morale", f"{unit.name} is in good order again.", unit)


def eliminate(play: Play, unit: Piece, why: str) -> None:
    lose_commanders(play, unit)
    play.change(unit, strength=0, status="lost", markers={}, notes={})
    play.report("loss", f"{unit.name} is eliminated: {why}.", unit)


def tidy(play: Play) -> None:
    for unit in play.state.units.values():
        if unit.present and unit.markers.get(DISORDERED) and not Record.of(unit).disordered:
            # The umpire has given it the marker, which stands for that many hits.
            _mark(play, unit, HITS, max(hits_on(unit), unit.strength))
        take_stock(play, play.unit(unit.id))
        attackers = Record.of(play.unit(unit.id)).attackers
        if set(attackers) - play.state.units.keys():
            Record.note(play, unit, attackers=tuple(each for each in attackers if each in play.state.units))
