"""What a seat may do. Nothing else decides it."""

from acw_desk.engine.amending import AMEND
from acw_desk.engine.game import Game
from acw_desk.engine.open_action import owner_of
from acw_desk.engine.procedures.questions import Objection
from acw_desk.session.seats import GameSeat, SeatInput

_NOT_YOURS = "That is for another player, or the umpire."
DICE_ARE_BINDING = "The dice have been seen, so this must be finished. Only the umpire's Undo takes them back."


def refusal(game: Game, seat: GameSeat, given: SeatInput) -> str:
    """Why a seat may not give an input; empty if it may. The rules may still object to it."""
    now, call, umpires = game.settled, given.call, seat.role == "umpire"
    if seat.role == "onlooker":
        return "An onlooker can only watch."
    if given.kind in ("undo", "redo"):
        return "" if umpires else "Only the umpire can take something back."
    if given.kind == "drag":
        return "On the map, counters move by the rules." if now.on_map else "" if umpires else _NOT_YOURS
    if not umpires and isinstance(given.value, dict) and "plus" in given.value:
        return "Only the umpire can add to a roll."
    if given.kind == "begin":
        if call is None:
            return "No action is named."
        if call == AMEND and umpires and (seat.readers or seat.beside_computer):
            return "Amending would show the other side's secrets. Undo can take an action back."
        # The same words for a unit that is hidden as for one that does not exist.
        unit = now.state.units.get(call.unit or "")
        if call.unit and not (unit and seat.holds(now, unit)):
            return _NOT_YOURS
        action = next((each for each in game.actions(call.unit) if each.name == call.name), None)
        if action is None:
            return f"'{call.name}' cannot be done now." if umpires else _NOT_YOURS
        party, role = owner_of(now, action, call.unit), action.role
    elif under_way := game.open_action(call):
        withdraws = given.kind in ("cancel", "back")
        if withdraws and (under_way.dice_seen if given.kind == "cancel" else under_way.going_back_unrolls):
            return DICE_ARE_BINDING if umpires or (under_way.owner and seat.holds(now, under_way.owner)) else _NOT_YOURS
        if withdraws and umpires:
            return ""
        if isinstance(under_way.question, Objection) and not (withdraws or umpires):
            return "Only the umpire can force what the rules forbid."
        # A player cannot call off an action by which he is only asked something.
        by_its_owner = withdraws and seat.role != "computer"
        party, role = under_way.owner if by_its_owner else under_way.asked, under_way.role
    else:
        return "Nothing is being asked."
    if role == "umpire":
        allowed = umpires
    elif party:
        allowed = seat.holds(now, party)
    else:
        allowed = seat.role != "player" or _has_the_step(game, seat)
    return "" if allowed else _NOT_YOURS


def _has_the_step(game: Game, seat: GameSeat) -> bool:
    """Whether this card or phase is wholly one player's, so that the game's own actions are his too."""
    now, up = game.settled, game.history.state.deck.up
    side = now.forces.card(up).side if up else game.rules.guidance(now).side
    units = list(now.on_card(up)) if up else game.rules.acting(now)
    if game.rules.side_in_secret(now):
        # Whether the enemy has given all its orders is its own secret.
        units = [unit for unit in units if unit.side == side]
    return seat.readers == (side,) and all(seat.holds(now, unit) for unit in units)
