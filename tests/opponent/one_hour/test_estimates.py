"""The computer's eye for a one-hour shot agrees with the rules."""

import pytest

from acw_desk.opponent.doctrines.one_hour.estimates import OneHourField
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.shooting import OneHourAiming
from tests.rules.one_hour.support import blue, grey, mapped, squared
from tests.support.maps import box, line


def seen(played):
    """The field, Law and Ward, and the facts of Law's shot as the rules have them."""
    now = played.game.now
    field = OneHourField(Staff(now, "confederate", lambda _: True, OneHourField.scale_of(now), ""))
    law, ward = now.unit("law"), now.unit("ward")
    aiming = OneHourAiming(now, law)
    assert aiming.solve(ward).lines
    return field, field.body(law), field.body(ward), aiming.facts(ward)


def test_a_corner_that_shows_past_a_wood_is_a_target_and_is_in_danger():
    units = grey("law", (33, 15), "artillery"), blue("ward", (33, 27))
    field, law, ward, _ = seen(mapped(*units, features=[box("woods", 28, 23, 34, 25)]))
    assert field.threat(law, ward) == field.shot(law, ward) > 0


@pytest.mark.parametrize(("at", "facing", "covered"), [((33, 20), 0, True), ((33, 34), 180, False)])
def test_a_fence_shelters_only_from_fire_that_crosses_it(at, facing, covered):
    units = grey("law", at, "artillery", facing=facing), blue("ward", (33, 27))
    field, law, ward, facts = seen(mapped(*units, features=[line("fence", (24, 26.4), (42, 26.4))]))
    assert bool(field.cover(law, ward)) == facts.flag("cover") == covered


def test_on_a_grid_two_faces_of_the_die_move_infantry_a_square():
    field, *_ = seen(squared(grey("law", (33, 21)), blue("ward", (33, 27))))
    assert field.moves("infantry", False) == (0, 6, 6)
