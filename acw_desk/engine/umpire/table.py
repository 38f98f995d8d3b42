"""The people and things round the table: players, cards, dice and optional rules."""

from acw_desk.engine.history.events import SettingsChanged
from acw_desk.engine.procedures.fields import Facts, Number, Select, Text, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Roll
from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.engine.rule_data.dice import D6, Pool, Throw
from acw_desk.engine.state.game_state import Settings
from acw_desk.engine.umpire.corrections import report_changes
from acw_desk.model.base import SIDES
from acw_desk.model.forces import Forces, Seat


async def roll_free_dice(play: Play) -> None:
    dice = {die.name: die for die in (play.declared.die, *play.declared.other_dice, D6)}
    fields = (
        Number("count", "How many", 1, low=1, high=20),
        Select("die", "Die", tuple(dice), play.declared.die.name),
        Text("note", "What for"),
    )
    facts = await Form("free-dice", "Roll free dice", fields)
    pool = Pool((Throw.plain(dice[facts.word("die")]),) * facts.whole("count"))
    note = facts.word("note") or "Free dice"
    tally = await play.roll(Roll("free", note, pool))
    play.note_ruling(f"{note}: {pool} came to {tally['total']}.")


def seats_of(forces: Forces) -> tuple[Seat, ...]:
    """The scenario's seats; and for a side that has none, one for each command at the top of a chain."""
    seated = {seat.side for seat in forces.seats}
    tops = (each for each in forces.commands if each.parent is None and each.side not in seated)
    return (*forces.seats, *(Seat(name=each.name, side=each.side, commands=(each.id,)) for each in tops))


async def name_players(play: Play) -> None:
    """Ask who plays each command. One left blank goes with the command above it."""
    players = play.state.settings.players
    fields = tuple(
        Text(command.id, command.name, players.get(command.id, ""))
        for side in reversed(SIDES)
        for _, command in play.forces.tree(side)
    )
    facts = await Form("players", "Who plays each command?", fields, working=("A blank goes with the command above.",))
    named = {command: str(name) for command, name in facts.items() if name}
    play.emit(SettingsChanged(settings=play.state.settings.but(players=named)))
    report_changes(play, "the players", fields, facts)


def settings_fields(settings: Settings, cards: bool = True) -> list[Toggle]:
    return [
        *([Toggle("real-cards", "Draw real cards, and enter each", settings.real_cards)] if cards else []),
        *(Toggle(side, f"The app rolls every {side.title()} die", side in settings.app_rolls_for) for side in SIDES),
        Toggle("hidden-units", "Hidden units: a side knows only what it has seen", settings.hidden_units),
    ]


def option_fields(settings: Settings, declared: Declaration) -> list[Toggle]:
    return [Toggle(each.name, each.title, each.name in settings.options, note=each.text) for each in declared.options]


def settings_from(settings: Settings, declared: Declaration, facts: Facts) -> Settings:
    return settings.but(
        real_cards=facts.flag("real-cards"),
        hidden_units=facts.flag("hidden-units"),
        app_rolls_for=tuple(side for side in SIDES if facts.flag(side)),
        options=tuple(option.name for option in declared.options if facts.flag(option.name)),
    )


async def change_settings(play: Play) -> None:
    settings = play.state.settings
    fields = (*settings_fields(settings, play.declared.cards), *option_fields(settings, play.declared))
    facts = await Form(
        "settings", "Cards, dice and optional rules" if play.declared.cards else "Dice and optional rules", fields
    )
    play.emit(SettingsChanged(settings=settings_from(settings, play.declared, facts)))
    report_changes(play, "the settings", fields, facts)


async def switch_way(play: Play) -> None:
    settings = play.state.settings
    play.emit(SettingsChanged(settings=settings.but(on_map=not settings.on_map)))
    advice = ["Counters stand where they last did. Use the umpire's menu to put them where the figures are."]
    way = "on the map" if play.on_map else "at the table"
    play.note_ruling(f"Play continues {way}.", working=advice if play.on_map and play.state.turn else [])
