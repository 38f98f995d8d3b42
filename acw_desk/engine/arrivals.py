"""Reinforcements: a unit waits, falls due at the start of a turn, and enters when it next acts."""

from collections.abc import Sequence

from acw_desk.engine.placing import room_for
from acw_desk.engine.play import Play
from acw_desk.engine.questions import Option
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.ground.shapes import offset
from acw_desk.model.base import listed
from acw_desk.model.forces import Placement
from acw_desk.model.schedule import Arrival


def arrival_of(now: Situation, command_id: str) -> Arrival | None:
    arrivals = now.scenario.schedule.arrivals
    return next((each for link in now.forces.chain(command_id) for each in arrivals if each.command == link.id), None)


def waiting_for(now: Situation, arrival: Arrival) -> list[Piece]:
    waiting = (unit for unit in now.state.units.values() if unit.status == "waiting")
    return [unit for unit in waiting if arrival_of(now, unit.command) == arrival]


async def call_arrivals(play: Play) -> None:
    """Release those whose turn has come, rolling for those that are diced."""
    for arrival in play.scenario.schedule.arrivals:
        waiting = waiting_for(play, arrival)
        if waiting and play.state.turn >= arrival.turn and (not arrival.on_roll or await _roll_for(play, arrival)):
            await release(play, arrival)


async def _roll_for(play: Play, arrival: Arrival) -> bool:
    result = await play.roll_one(
        f"arrival/{arrival.id}",
        f"Roll for {arrival.name}",
        waiting_for(play, arrival)[0],
        f"Released on {listed(map(str, arrival.on_roll), 'or')}",
        lambda face: "released" if face in arrival.on_roll else "not yet",
    )
    return result == "released"


async def release(play: Play, arrival: Arrival) -> list[Piece]:
    units = waiting_for(play, arrival)
    if arrival.one_at_a_time:
        options = [Option(unit.id, unit.name) for unit in units]
        units = [play.unit(await play.choose_if_needed(f"release/{arrival.id}", "Which one comes?", options, units[0]))]
    names = listed(unit.name for unit in units)
    cards = [Option(card.id, card.name) for card in play.forces.cards if card.side == units[0].side]
    card = None
    if cards and any(play.card_of(unit) is None for unit in units):
        card = await play.choose_if_needed(f"card-for/{arrival.id}", f"Whose card takes {names}?", cards, units[0])
    units = [play.change(unit, status="due", card=unit.card if play.card_of(unit) else card) for unit in units]
    on_card = f" on the {found.name} card" if (found := play.card_of(units[0])) else ""
    play.report("note", f"{names} will enter{on_card}: {play.scenario.schedule.entry(arrival.entry).name}.", *units)
    return units


def enter(play: Play, units: Sequence[Piece]) -> None:
    """Put units that are due on the table at their entry, in marching order, with their commanders."""
    for unit in units:
        formations = play.declared.formations_for(unit.arm)
        unit = unit.but(formation=next((each.name for each in formations if each.marching), unit.formation))
        placement = unit.placement
        if arrival := arrival_of(play, unit.command):
            entry = play.scenario.schedule.entry(arrival.entry)
            placement = room_for(play, unit, Placement(at=entry.at, facing=entry.facing))
        play.change(unit, status="present", formation=unit.formation, placement=placement)
        for command in play.forces.chain(unit.command):
            if (leader := play.state.leaders.get(command.id)) and leader.status == "waiting":
                ahead = offset(placement.at, placement.facing, 1) if placement else None
                play.change_leader(leader, status="present", at=ahead)
    if units:
        play.report(
            "move",
            f"{listed(unit.name for unit in units)} {'enters' if len(units) == 1 else 'enter'} the table.",
            *units,
        )
