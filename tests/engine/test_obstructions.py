"""The quick test of lines of sight never calls an open line blocked."""

import random

import numpy as np
import pytest

from acw_desk.engine.fog import sighting
from acw_desk.engine.fog.obstructions import Obstructions
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import ground_of, with_own_shapes
from acw_desk.storage.files import locate, open_file
from tests.support.small_battles import begun


@pytest.mark.parametrize("name", ["gettysburg-day2", "shiloh", "gettysburg-day1"])
def test_it_finds_most_blocked_lines_and_no_open_one(name):
    ground, chance = ground_of(open_file(locate(name)).scenario), random.Random(name)
    width, depth = ground.table.width, ground.table.depth
    points = [(chance.uniform(0, width), chance.uniform(0, depth)) for _ in range(40)]
    near = [(min(width, x + chance.uniform(0, 6)), min(depth, y + chance.uniform(0, 6))) for x, y in points * 5]
    lines = [*zip(points * 5, near, strict=True), *(chance.sample(points, 2) for _ in range(200))]
    obstructions = Obstructions(ground)
    eyes = np.array([[obstructions.eye(ground, end) for end in line] for line in lines])
    surely = obstructions.surely_blocked(eyes[:, 0], eyes[:, 1])
    blocked = np.array([look(ground, *line).verdict == "blocked" for line in lines])
    assert not (surely & ~blocked).any()
    assert surely.sum() > blocked.sum() / 2


def test_it_spares_most_of_the_looking_and_the_same_units_are_seen(monkeypatch):
    scenario, looks = open_file(locate("gettysburg-day2")).scenario, []
    monkeypatch.setattr(sighting, "look", lambda *line: looks.append(line) or look(*line))
    quick, few = sighting.seen_in(begun(with_own_shapes(scenario)).now), len(looks)
    monkeypatch.setattr(Obstructions, "surely_blocked", lambda _, starts, ends: np.zeros(len(starts), bool))
    assert sighting.seen_in(begun(with_own_shapes(scenario)).now) == quick
    assert len(looks) - few > 4 * few
