"""Whose pieces are printed, and in what order."""

from collections.abc import Iterator

from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.roster import order_of_battle
from acw_desk.render.sheets.page import PrintJob


def printed_members(press: PrintJob) -> Iterator[Leader | Piece]:
    """The commanders and units in their order of battle, without the units that are lost."""
    now = press.subject.now
    for side in now.own_sides:
        for _, command, units in order_of_battle(now, side):
            if leader := now.state.leaders.get(command.id):
                yield leader
            yield from (unit for unit in units if unit.strength and unit.status != "lost")


def rating_of(press: PrintJob, leader: Leader) -> str:
    """A commander's rating, with the mark of the figure that it stands for."""
    return (leader.rating or "") + press.subject.now.passes_for(leader.rating).mark


def is_marked(press: PrintJob, member: Leader | Piece) -> bool:
    return isinstance(member, Leader) and bool(press.subject.now.passes_for(member.rating).mark)


def is_senior(press: PrintJob, leader: Leader) -> bool:
    return press.subject.now.forces.command(leader.command).level == "corps"
