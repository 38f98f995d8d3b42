"""The chapters, gathered into what the engine asks of a rule set."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Problem, RuleSet
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.rules.richmond import forces, game_actions, going, guidance, losses, records, riding, unit_actions
from acw_desk.rules.richmond.declaration import DECLARATION
from acw_desk.rules.richmond.drills import DRILLS
from acw_desk.tactics.placing import keep_clear


class Richmond:
    declared = DECLARATION
    drills = DRILLS
    make_room = staticmethod(keep_clear)
    game_actions = staticmethod(game_actions.game_actions)
    acting = staticmethod(unit_actions.acting)
    unit_actions = staticmethod(unit_actions.unit_actions)
    going_words = staticmethod(going.going_words)
    arrows = staticmethod(guidance.arrows)
    unit_status = staticmethod(guidance.unit_status)
    leader_status = staticmethod(guidance.leader_status)
    guidance = staticmethod(guidance.guidance)

    def warnings(self, scenario: Scenario) -> list[Problem]:
        return list(forces.warnings(scenario))

    def check_state(self, now: Situation) -> None:
        if now.state.phase not in records.PHASES:
            raise BadInput(f"{DECLARATION.title} has no phase '{now.state.phase}'")
        for unit in now.state.units.values():
            records.record_of(unit)
        for leader in now.state.leaders.values():
            records.service_of(leader)
        if any({each.attacker, each.target} - now.state.units.keys() for each in records.charges_in(now)):
            raise BadInput("a charge names a unit that is not in the game")

    def tidy(self, play: Play) -> None:
        losses.drop_dead_charges(play)
        for leader in play.state.leaders.values():
            noted = records.service_of(leader).fell_on
            if (fell_on := (noted or play.state.turn) if leader.status == "fallen" else None) != noted:
                records.note_leader(play, leader, fell_on=fell_on)
            if play.on_map and leader.present:
                unit = riding.touching(play, leader)
                if (attached := unit.id if unit else None) != leader.attached:
                    play.change_leader(leader, attached=attached)


RULES: RuleSet = Richmond()
