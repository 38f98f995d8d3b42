"""What is printed: a scenario as it is set up, or a game as it stands."""

from dataclasses import dataclass

from acw_desk.engine.procedures.ruleset import RuleSet
from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side
from acw_desk.model.scenario import Scenario
from acw_desk.render.picture import Picture


@dataclass(frozen=True)
class RosterLine:
    """A line of an order of battle. A command's boxes are its passes, and a unit's are its strength."""

    side: Side
    depth: int
    is_command: bool
    name: str
    detail: str
    boxes: int
    ticked: int
    where: str
    note: str
    player: str = ""
    """Who leads it: a named player, or else a seat."""
    slash: int = 0
    """The boxes before the half-strength mark."""


@dataclass(frozen=True)
class PrintSubject:
    """A scenario or a game, as much of it as the sheets' reader may know."""

    rules: RuleSet
    now: Situation
    picture: Picture
    declared: Declaration
    options: tuple[str, ...]
    """The names of the optional rules in force."""
    rows: tuple[RosterLine, ...]
    moment: str = ""
    """For a game: 'Turn 3, 5:00 pm'."""
    state_lines: tuple[str, ...] = ()

    @property
    def scenario(self) -> Scenario:
        return self.picture.ground.scenario
