"""The chapters, gathered into what the engine asks of a rule set."""

from acw_desk.engine.procedures.ruleset import Problem, RuleSet
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.rules.one_hour import disorder, forces, game_actions, going, guidance, unit_actions
from acw_desk.rules.one_hour.declaration import DECLARATION
from acw_desk.rules.one_hour.drills import DRILLS
from acw_desk.rules.one_hour.records import PHASES, Record, TurnNotes, hits_on
from acw_desk.tactics.placing import keep_clear


class OneHour:
    declared = DECLARATION
    drills = DRILLS
    make_room = staticmethod(keep_clear)
    tidy = staticmethod(disorder.tidy)
    going_words = staticmethod(going.going_words)
    game_actions = staticmethod(game_actions.game_actions)
    acting = staticmethod(unit_actions.acting)
    unit_actions = staticmethod(unit_actions.unit_actions)
    leader_status = staticmethod(guidance.leader_status)
    unit_status = staticmethod(guidance.unit_status)
    arrows = staticmethod(guidance.arrows)
    guidance = staticmethod(guidance.guidance)

    def warnings(self, scenario: Scenario) -> list[Problem]:
        return list(forces.warnings(scenario))

    def check_state(self, now: Situation) -> None:
        if now.state.phase not in PHASES:
            raise BadInput(f"the one-hour rules have no phase '{now.state.phase}'")
        TurnNotes.of(now.state)
        for unit in now.state.units.values():
            if set(Record.of(unit).attackers) - now.state.units.keys():
                raise BadInput(f"{unit.name} was shot at by a unit that is not in the game")
            if hits_on(unit) < 0:
                raise BadInput(f"{unit.name} has fewer than no hits")


RULES: RuleSet = OneHour()
