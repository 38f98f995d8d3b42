"""The chapters, gathered into what the engine asks of a rule set."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Problem, RuleSet
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.rules.square import forces, game_actions, going, guidance, losses, unit_actions
from acw_desk.rules.square.declaration import DECLARATION, INITIATIVE
from acw_desk.rules.square.drills import DRILLS
from acw_desk.rules.square.records import Record, Service, TurnNotes
from acw_desk.tactics.clock import OVER, SETUP
from acw_desk.tactics.placing import keep_clear


class Square:
    declared = DECLARATION
    drills = DRILLS
    make_room = staticmethod(keep_clear)
    acting = staticmethod(unit_actions.acting)
    unit_actions = staticmethod(unit_actions.unit_actions)
    game_actions = staticmethod(game_actions.game_actions)
    going_words = staticmethod(going.going_words)
    unit_status = staticmethod(guidance.unit_status)
    leader_status = staticmethod(guidance.leader_status)
    arrows = staticmethod(guidance.arrows)
    guidance = staticmethod(guidance.guidance)

    def warnings(self, scenario: Scenario) -> list[Problem]:
        return list(forces.warnings(scenario))

    def check_state(self, now: Situation) -> None:
        phase, first = now.state.phase, TurnNotes.of(now.state).first
        if phase not in ("", SETUP, OVER, *DECLARATION.phases):
            raise BadInput(f"these rules have no phase '{phase}'")
        if first is None and phase in DECLARATION.phases and phase != INITIATIVE:
            raise BadInput("it does not say which side moves first")
        for leader in now.state.leaders.values():
            Service.of(leader)
        for unit in now.state.units.values():
            Record.of(unit)
            if any(count < 0 for count in unit.markers.values()):
                raise BadInput(f"{unit.name} has fewer than no markers")

    def tidy(self, play: Play) -> None:
        losses.mark_the_demoralised(play)


RULES: RuleSet = Square()
