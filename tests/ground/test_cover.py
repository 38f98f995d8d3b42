import pytest

from acw_desk.ground.cover import cover_from, cover_of_unit
from tests.support.maps import box, ground, line


@pytest.mark.clause("C1")
@pytest.mark.parametrize("kind", ["woods", "town", "farm", "rocks", "orchard", "rough", "marsh", "field"])
def test_areas(kind):
    field = ground(box(kind, 10, 0, 20, 10))
    assert cover_from(field, (0, 5), (10.5, 5)) == ("cover" if kind in ("woods", "town", "farm", "rocks") else "none")
    assert cover_from(field, (0, 5), (20.5, 5)) == "none"


@pytest.mark.clause("C1")
@pytest.mark.parametrize(
    ("kind", "cover"), [("fence", "cover"), ("wall", "cover"), ("works", "works"), ("abatis", "none")]
)
def test_a_line_shelters_the_inch_behind_it(kind, cover):
    field = ground(line(kind, (10, 0), (10, 40)))
    assert [cover_from(field, (0, 5), (x, 5)) for x in (9.5, 10.5, 11, 11.1)] == ["none", cover, cover, "none"]
    assert cover_from(field, (10.5, 30), (10.5, 5)) == "none"


@pytest.mark.clause("C1")
def test_a_feature_overrides_its_kind():
    field = ground(
        box("orchard", 0, 0, 5, 5),
        box("orchard", 10, 0, 15, 5, effects={"cover": "none"}),
        terrain={"orchard": {"cover": "cover"}},
    )
    assert [cover_from(field, (8, 9), (x, 2)) for x in (2, 12)] == ["cover", "none"]


@pytest.mark.clause("C2")
def test_cover_never_adds_up_and_works_replace_it():
    shelter = (box("woods", 10, 0, 20, 10), line("wall", (10, 0), (10, 10)))
    assert cover_from(ground(*shelter), (0, 5), (10.5, 5)) == "cover"
    assert cover_from(ground(line("works", (10, 0), (10, 10)), *shelter), (0, 5), (10.5, 5)) == "works"


@pytest.mark.clause("C2")
@pytest.mark.parametrize(
    ("stands", "cover"),
    [("none cover", "cover"), ("none none cover", "none"), ("works none cover", "cover"), ("works none", "works")],
)
def test_a_unit_has_what_half_its_stands_have(stands, cover):
    assert cover_of_unit(stands.split()) == cover
