"""A unit boiled down to what matters in weighing up a position."""

from typing import NamedTuple

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.footprints import ranks_of
from acw_desk.opponent.doctrines.richmond.terrain_sampler import TerrainSampler
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN
from acw_desk.rules.richmond.fire import reach_of
from acw_desk.rules.richmond.fire_dice import shots
from acw_desk.rules.richmond.forces import formation_of, grade_of, in_column, is_disordered, rifled_stands, weapon_of
from acw_desk.rules.richmond.melee_dice import MeleeUnit, value_of
from acw_desk.rules.richmond.movement import rate
from acw_desk.tactics.units import is_artillery


class UnitProfile(NamedTuple):
    """What does not depend on where it stands."""

    unit: Piece
    half: float
    """Half its frontage."""
    depth: float
    guns: bool
    rifled: int
    firing: int
    """The stands that can fire, counting each as often as it shoots."""
    reach: float
    pace: float
    dense: bool
    disordered: bool
    melee: float
    """Its value in good order, in the open."""


class BrigadeShape(NamedTuple):
    kit: UnitProfile
    at: complex
    """The middle of its front."""
    way: complex
    level: int
    cover: int
    """As a place in `COVERS`."""
    braced: bool

    def nearest(self, place: complex) -> complex:
        """The point of its front that is nearest."""
        across, half = ((place - self.at) / self.way).imag, self.kit.half
        return self.at + self.way * 1j * (half if across > half else -half if across < -half else across)

    def is_flanked_from(self, place: complex) -> bool:
        return ((place - self.at) / self.way).real < 0

    def corners(self, margin: float = 0) -> list[complex]:
        half, depth = self.kit.half + margin, self.kit.depth + margin
        steps = (complex(margin, half), complex(margin, -half), complex(-depth, -half), complex(-depth, half))
        return [self.at + self.way * each for each in steps]

    def stands(self) -> list[complex]:
        """The middles of the ends and the centre of its front rank."""
        middle, across = self.at - self.way / 2, self.way * 1j * max(0, self.kit.half - 1)
        return [middle - across, middle, middle + across]


def kit_of(now: Situation, unit: Piece) -> UnitProfile:
    formation, guns = now.declared.formation_of(unit), is_artillery(unit)
    size = now.context.basing.stands.get(unit.arm) or now.declared.stand_sizes[unit.arm]
    ranks = ranks_of(formation.layout, unit.strength)
    silent = in_column(unit) or unit.mounted
    return UnitProfile(
        unit,
        ranks[0] * size.front / 2,
        len(ranks) * (size.depth + formation.gap) - formation.gap,
        guns,
        rifled_stands(unit),
        0 if silent else unit.strength if guns else ranks[0] * shots(now, weapon_of(unit), stationary=False),
        reach_of(now, unit),
        rate(now, unit, formation.name).value,
        silent or formation.name == ATTACK_COLUMN,
        is_disordered(unit),
        value_of(now, MeleeUnit(unit.name, unit.strength, grade_of(unit), formation_of(unit)))[0],
    )


def stood(lie: TerrainSampler, kit: UnitProfile, at: complex, way: complex) -> BrigadeShape:
    """It has the cover that most of its front has."""
    across, ahead = way * 0.6j * kit.half, way * 0.4
    cover, walls = [], []
    for place in (at - across, at, at + across):
        walls.append(lie.walls[lie.square(place + ahead)])
        cover.append(max(walls[-1], lie.cover[lie.square(place - ahead)]))
    return BrigadeShape(kit, at, way, lie.levels[lie.square(at - ahead)], sorted(cover)[1], sorted(walls)[1] > 0)
