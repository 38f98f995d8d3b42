"""The umpire's menu."""

from functools import partial

from acw_desk.engine.play import Play
from acw_desk.engine.ruleset import Action, Procedure, RuleSet
from acw_desk.engine.situation import Situation
from acw_desk.engine.umpire import corrections, forces, table, terrain


def umpire_actions(rules: RuleSet, now: Situation) -> list[Action]:
    units, leaders = bool(now.state.units), bool(now.state.leaders)
    powers: list[tuple[str, str, str, Procedure, bool]] = [
        ("correct-unit", "Correct a unit", "U", corrections.correct_unit, units),
        ("correct-commander", "Correct a commander", "M", corrections.correct_commander, leaders),
        ("correct-clock", "Correct the clock", "K", corrections.correct_clock, now.state.turn > 0),
        ("paper-result", "Enter a result settled on paper", "P", corrections.enter_paper_result, units),
        ("add-unit", "Add a unit", "A", forces.add_unit, bool(now.forces.commands)),
        ("remove-unit", "Remove a unit", "V", forces.remove_unit, units),
        ("split-unit", "Split a unit", "S", forces.split_unit, units),
        ("merge-units", "Merge two units", "G", forces.merge_units, units),
        ("change-terrain", "Change the terrain", "T", terrain.change_terrain, True),
        ("free-dice", "Roll free dice", "D", table.roll_free_dice, True),
        ("players", "Name the players", "N", table.name_players, bool(now.forces.commands)),
        ("settings", "Change cards, dice and options", "O", table.change_settings, True),
    ]
    return [
        Action(name, label, partial(_then_tidy, rules, procedure), key, "umpire")
        for name, label, key, procedure, possible in powers
        if possible
    ]


async def _then_tidy(rules: RuleSet, procedure: Procedure, play: Play) -> None:
    await procedure(play)
    for leader in play.state.leaders.values():
        unit = play.state.units.get(leader.attached or "")
        if not (unit and unit.present and leader.present):
            play.change_leader(leader, attached=None)
    rules.tidy(play)
