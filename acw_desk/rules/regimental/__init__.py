"""The regimental rules of MWAN 113: one stand to a regiment, and both sides moving at once."""

from acw_desk.engine.charts import Figure
from acw_desk.engine.clock import SETUP, score
from acw_desk.engine.play import Play
from acw_desk.engine.questions import Shade
from acw_desk.engine.ruleset import Action, Drill, Guidance, Problem, RuleSet
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Leader, Piece
from acw_desk.model.features import Feature
from acw_desk.model.scenario import Scenario
from acw_desk.rules.regimental.declaration import DECLARATION


async def _muster(play: Play) -> None:
    play.move_clock(SETUP)


class Regimental:
    declared = DECLARATION

    @property
    def drills(self) -> dict[str, Drill]:
        return {}

    def warnings(self, scenario: Scenario) -> list[Problem]:
        return []

    def check_state(self, now: Situation) -> None:
        pass

    def game_actions(self, now: Situation) -> list[Action]:
        if now.state.phase:
            return [Action("score", "Count the victory points", score, role="next")]
        return [Action("muster", "Muster the armies", _muster, role="next")]

    def acting(self, now: Situation) -> list[Piece]:
        return []

    def unit_actions(self, now: Situation, unit: Piece) -> list[Action]:
        return []

    def guidance(self, now: Situation) -> Guidance:
        return Guidance("Setting up", "Lay out the table from the setup sheet.")

    def arrows(self, now: Situation) -> list[Shade]:
        return []

    def going_words(self, now: Situation, feature: Feature) -> str:
        return ""

    def unit_status(self, now: Situation, unit: Piece) -> str:
        return ""

    def leader_status(self, now: Situation, leader: Leader) -> str:
        return ""

    def passes_for(self, now: Situation, leader: Leader) -> Figure:
        return Figure(0)

    def tidy(self, play: Play) -> None:
        pass


RULES: RuleSet = Regimental()
