"""The report's tables: the forces, their losses, and the passes spent."""

from collections.abc import Iterator

from acw_desk.engine.state.roster import order_of_battle
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, Side, counted, listed
from acw_desk.render.report.content import Listing, ListingRow


def players_of(now: Situation, side: Side) -> list[str]:
    return list(dict.fromkeys(filter(None, (now.player_of_command(each.id) for _, each in now.forces.tree(side)))))


def is_wholly_known(now: Situation, side: Side) -> bool:
    """Whether the reader knows of all that side's units. The verdict reveals them."""
    return side in now.own_sides or bool(now.state.outcome)


def size_of(now: Situation, side: Side) -> str:
    """A side's size in words: '12 units and 66 stands'."""
    units = [unit for unit in now.state.units.values() if unit.side == side]
    strength = counted(sum(unit.full_strength for unit in units), now.declared.strength_word)
    return listed([counted(len(units), "unit"), *([strength] if now.declared.sized else [])])


def forces_of(first: Situation, last: Situation) -> Iterator[Listing]:
    """Each side's order of battle, with the commanders who began the battle."""
    for side in SIDES:
        lines = []
        for depth, command, units in order_of_battle(last, side):
            leader = first.state.leaders.get(command.id)
            named = f"{command.name} ({leader.name})" if leader and leader.name not in command.name else command.name
            who = named
            if last.state.settings.players.get(command.id):
                who = f"{named}, played by {last.state.settings.players[command.id]}"
            roll = ", ".join(f"{u.name}\u00a0({u.full_strength})" if last.declared.sized else u.name for u in units)
            if units or any(last.forces.is_under(u.command, (command.id,)) for u in last.state.units.values()):
                lines.append(ListingRow([who, roll], strong=not depth and not units))
        if lines:
            word = f", with their {last.declared.strength_word}s" if last.declared.sized else ""
            yield Listing(side, [("Command", 4), (f"Units{word}", 6)], lines)


def losses_by_unit(now: Situation) -> Iterator[Listing]:
    """Each side's losses, the worst hit first. Units that lost nothing are left out."""
    for side in SIDES:
        army = [unit for unit in now.state.units.values() if unit.side == side]
        hurt = sorted((u for u in army if now.lost_by(u) or u.status == "lost"), key=lambda u: -now.lost_by(u))
        lines = [
            ListingRow([u.name, str(u.full_strength), str(now.lost_by(u)), "destroyed" if u.status == "lost" else ""])
            for u in hurt
        ]
        whole, lost = sum(unit.full_strength for unit in army), sum(now.lost_by(unit) for unit in army)
        if whole:
            title = "The whole army" if is_wholly_known(now, side) else "Those in sight"
            lines.append(ListingRow([title, str(whole), str(lost), f"{lost / whole:.0%}"], strong=True))
            words = f"{now.declared.strength_word.capitalize()}s"
            had, gone = (words, "Lost") if now.declared.sized else ("Can take", words)
            yield Listing(side, [("Unit", 5), (had, 1.7), (gone, 1.3), ("", 2)], lines)


def passes_spent(now: Situation) -> Iterator[Listing]:
    for side in SIDES:
        lines = [
            ListingRow(
                [
                    each.name,
                    each.rating or "",
                    f"{each.passes_spent} of {each.passes}{now.passes_for(each.rating).mark}",
                ]
            )
            for each in now.state.leaders.values()
            if each.side == side and each.passes_spent
        ]
        if lines:
            yield Listing(side, [("Commander", 4), ("Rating", 3), ("Passes spent", 3)], lines)
