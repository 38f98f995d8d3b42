"""Attachment, passes, initiative and successors (R16, R28, R31, O6, O11)."""

from functools import partial

from acw_desk.engine.procedures.fields import Facts, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import counted, listed
from acw_desk.rules.richmond.forces import roll_rating
from acw_desk.rules.richmond.records import CARDS, note_leader, service_of
from acw_desk.rules.richmond.riding import against_reaching


def attachment_fields(now: Situation, unit: Piece, keys: str = "GK") -> list[Toggle]:
    """At the table, a form says which commanders are with a unit."""
    leaders = dict.fromkeys(each.command for each in (*now.leaders_of(unit), *now.attached_to(unit)))
    return [
        Toggle(
            f"with/{unit.id}/{command}",
            f"{now.state.leaders[command].name} is with {unit.name}",
            now.state.leaders[command].attached == unit.id,
            key=keys[place : place + 1],
            sticky=False,
        )
        for place, command in enumerate(leaders)
    ]


def note_attachments(play: Play, unit: Piece, facts: Facts) -> None:
    for leader in play.state.leaders.values():
        if (name := f"with/{unit.id}/{leader.command}") in facts:
            elsewhere = None if leader.attached == unit.id else leader.attached
            play.change_leader(leader, attached=unit.id if facts.flag(name) else elsewhere)


async def attach(unit: Piece, play: Play) -> None:
    fields = tuple(attachment_fields(play, unit))
    note_attachments(play, unit, await Form(f"attach/{unit.id}", f"Who is with {unit.name}?", fields, by=unit))
    names = listed(leader.name for leader in play.attached_to(unit))
    play.report("note", f"With {unit.name}: {names or 'no commander'}.", unit)


def pass_options(now: Situation, unit: Piece) -> list[Option]:
    """The commanders over a unit who have a pass left."""
    return [
        Option(
            each.command,
            each.name,
            counted(each.passes_left, "pass", "passes") + " left",
            _out_of_reach(now, each, unit),
        )
        for each in now.leaders_of(unit)
        if each.passes_left
    ]


def _out_of_reach(now: Situation, leader: Leader, unit: Piece) -> str | None:
    card = now.card_of_command(leader.command)
    if now.state.phase == CARDS and leader.attached != unit.id and card and card.id != now.state.deck.up:
        return f"{leader.name} moves on the {card.name} card, and is not with {unit.name} (R16)."
    return against_reaching(now, leader, unit) if now.on_map else None


def spend_pass(play: Play, leader: Leader) -> str:
    """Passes never come back. Returns how many are left, in words."""
    leader = play.change_leader(leader, passes_spent=leader.passes_spent + 1)
    return f"{leader.passes_left or 'none'} left"


async def roll_initiative(play: Play, card_id: str) -> None:
    """O6. A division whose commander has fallen has no passes to add."""
    base = play.charts["initiative"].at("base")
    commands = play.forces.card(card_id).commands
    for leader in play.state.leaders.values():
        on_card = play.forces.is_under(leader.command, commands) and leader.status != "waiting"
        if on_card and play.forces.command(leader.command).level == "division" and not service_of(leader).initiative:
            passes = leader.passes if leader.present else 0
            needs = int(base) + passes
            result = await play.roll_one(
                f"initiative/{leader.command}",
                f"Initiative for {leader.name if leader.present else play.forces.command(leader.command).name}",
                leader,
                f"Needs {needs} or under: {base} + {counted(passes, 'starting pass', 'starting passes')} (O6)",
                partial(_initiative, needs),
            )
            note_leader(play, leader, initiative=result)
            if result == "failed":
                name = play.forces.command(leader.command).name
                play.report(
                    "note", f"{name} fails its initiative: it may change formation, face and fire, but not move."
                )


def _initiative(needs: int, number: int) -> str:
    return "passed" if number <= needs else "failed"


def lacks_initiative(now: Situation, unit: Piece) -> bool:
    failed = tuple(key for key, leader in now.state.leaders.items() if leader.notes.get("initiative") == "failed")
    return bool(failed) and now.forces.is_under(unit.command, failed)


def spur_for(now: Situation, leader: Leader) -> Leader | None:
    """The corps commander who could cancel this commander's failed initiative."""
    if service_of(leader).initiative != "failed":
        return None
    above = (now.state.leaders.get(command.id) for command in now.forces.chain(leader.command)[1:])
    return next((each for each in above if each and each.present and each.passes_left), None)


async def cancel_failure(superior: Leader, leader: Leader, play: Play) -> None:
    left = spend_pass(play, superior)
    note_leader(play, leader, initiative="passed")
    name = play.forces.command(leader.command).name
    play.report("note", f"{superior.name} spends a pass ({left}), and {name} may act as usual.")


def is_replaced(now: Situation, leader: Leader) -> bool:
    return not (now.has_option("O11") and now.forces.command(leader.command).level == "corps")


def successor_turn(now: Situation, leader: Leader) -> int:
    """A command goes one whole turn without a commander (R31)."""
    return (service_of(leader).fell_on or now.state.turn) + 2


async def replace_the_fallen(play: Play) -> None:
    for leader in play.state.leaders.values():
        if leader.status == "fallen" and is_replaced(play, leader) and play.state.turn >= successor_turn(play, leader):
            first = play.forces.command(leader.command).commander
            name = f"{first.name if first else leader.name}'s successor"
            rating = await roll_rating(play, leader.but(name=name))
            leader = play.change_leader(
                leader, name=name, rating=rating, status="present", passes=int(play.passes_for(rating))
            )
            note_leader(play, leader, fell_on=None)
            passes = counted(leader.passes_left, "pass", "passes")
            play.report("note", f"{name} takes command: {rating}, with {passes} left.")
