"""The chapters, gathered into what the engine asks of a rule set."""

from acw_desk.engine.procedures.ruleset import Problem, RuleSet
from acw_desk.engine.state.roster import as_designed
from acw_desk.model.scenario import Scenario
from acw_desk.rules.regimental import edges, game_actions, going, guidance, turn, unit_actions
from acw_desk.rules.regimental.declaration import DECLARATION
from acw_desk.rules.regimental.drills import DRILLS
from acw_desk.tactics.placing import keep_clear


class Regimental:
    declared = DECLARATION
    drills = DRILLS
    make_room = staticmethod(keep_clear)
    check_state = staticmethod(turn.check_state)
    acting = staticmethod(turn.acting)
    tidy = staticmethod(turn.tidy)
    game_actions = staticmethod(game_actions.game_actions)
    unit_actions = staticmethod(unit_actions.unit_actions)
    going_words = staticmethod(going.going_words)
    arrows = staticmethod(guidance.arrows)
    unit_status = staticmethod(guidance.unit_status)
    leader_status = staticmethod(guidance.leader_status)
    guidance = staticmethod(guidance.guidance)

    def warnings(self, scenario: Scenario) -> list[Problem]:
        return list(edges.warnings(as_designed(DECLARATION, scenario.but(rules=DECLARATION.name))))


RULES: RuleSet = Regimental()
