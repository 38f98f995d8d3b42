"""The only things that change a game. Each carries its result, so applying it needs no rule code."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field

from acw_desk.engine.charts import Chart
from acw_desk.engine.state import Deck, Fact, GameState, Leader, Notes, Outcome, Piece, Settings, Sighting
from acw_desk.model.base import Side, Tagged
from acw_desk.model.features import Feature

T = TypeVar("T")


def _with(values: dict[str, T], key: str, value: T) -> dict[str, T]:
    return {**values, key: value}


class UnitChanged(Tagged):
    type: Literal["unit-changed"] = "unit-changed"
    unit: Piece

    def applied(self, state: GameState) -> GameState:
        return state.but(units=_with(state.units, self.unit.id, self.unit))


class UnitStruckOff(Tagged):
    """Taken out of the game, without counting as a loss."""

    type: Literal["unit-struck-off"] = "unit-struck-off"
    id: str

    def applied(self, state: GameState) -> GameState:
        return state.but(units={key: unit for key, unit in state.units.items() if key != self.id})


class LeaderChanged(Tagged):
    type: Literal["leader-changed"] = "leader-changed"
    leader: Leader

    def applied(self, state: GameState) -> GameState:
        return state.but(leaders=_with(state.leaders, self.leader.command, self.leader))


class DeckChanged(Tagged):
    type: Literal["deck-changed"] = "deck-changed"
    deck: Deck

    def applied(self, state: GameState) -> GameState:
        return state.but(deck=self.deck)


class ClockMoved(Tagged):
    type: Literal["clock-moved"] = "clock-moved"
    turn: int = Field(ge=0, le=10_000)
    last_turn: int = Field(ge=1, le=10_000)
    phase: str

    def applied(self, state: GameState) -> GameState:
        rolls = state.rolls if self.turn == state.turn else {}
        return state.but(turn=self.turn, last_turn=self.last_turn, phase=self.phase, rolls=rolls)


class SettingsChanged(Tagged):
    type: Literal["settings-changed"] = "settings-changed"
    settings: Settings

    def applied(self, state: GameState) -> GameState:
        return state.but(settings=self.settings)


class TerrainChanged(Tagged):
    type: Literal["terrain-changed"] = "terrain-changed"
    id: str
    feature: Feature | None = None

    def applied(self, state: GameState) -> GameState:
        return state.but(terrain=_with(state.terrain, self.id, self.feature))


class TablesChanged(Tagged):
    type: Literal["tables-changed"] = "tables-changed"
    tables: dict[str, Chart] = Field(default_factory=dict, description="All that differ from the game's first.")

    def applied(self, state: GameState) -> GameState:
        return state.but(tables=self.tables)


class NotesChanged(Tagged):
    type: Literal["notes-changed"] = "notes-changed"
    notes: Notes

    def applied(self, state: GameState) -> GameState:
        return state.but(notes=self.notes)


class FactsRemembered(Tagged):
    type: Literal["facts-remembered"] = "facts-remembered"
    key: str
    facts: dict[str, Fact]

    def applied(self, state: GameState) -> GameState:
        return state.but(remembered=_with(state.remembered, self.key, self.facts))


class OutcomeChanged(Tagged):
    type: Literal["outcome-changed"] = "outcome-changed"
    outcome: Outcome | None = None

    def applied(self, state: GameState) -> GameState:
        return state.but(outcome=self.outcome)


class SightingChanged(Tagged):
    type: Literal["sighting-changed"] = "sighting-changed"
    id: str
    sighting: Sighting | None = None

    def applied(self, state: GameState) -> GameState:
        others = {key: each for key, each in state.sightings.items() if key != self.id}
        return state.but(sightings=_with(others, self.id, self.sighting) if self.sighting else others)


class DiceRolled(Tagged):
    type: Literal["dice-rolled"] = "dice-rolled"
    key: str
    times: int
    title: str
    faces: tuple[int, ...] = ()
    by_app: bool = False
    working: tuple[str, ...] = ()
    secret_to: Side | None = None
    hidden_from: tuple[Side, ...] = ()
    working_hidden_from: tuple[Side, ...] = ()

    def applied(self, state: GameState) -> GameState:
        return state.but(rolls=_with(state.rolls, self.key, self.times))


Topic = Literal["turn", "card", "move", "fire", "charge", "melee", "morale", "loss", "umpire", "note"]


class Reported(Tagged):
    """A line of the log."""

    type: Literal["reported"] = "reported"
    topic: Topic = "note"
    text: str
    working: tuple[str, ...] = ()
    units: tuple[str, ...] = Field(default=(), description="Who acted, then on whom.")
    secret_to: Side | None = None
    hidden_from: tuple[Side, ...] = ()
    working_hidden_from: tuple[Side, ...] = ()

    def applied(self, state: GameState) -> GameState:
        return state


Event = Annotated[
    UnitChanged
    | UnitStruckOff
    | LeaderChanged
    | DeckChanged
    | ClockMoved
    | SettingsChanged
    | TerrainChanged
    | TablesChanged
    | NotesChanged
    | FactsRemembered
    | OutcomeChanged
    | SightingChanged
    | DiceRolled
    | Reported,
    Field(discriminator="type"),
]
