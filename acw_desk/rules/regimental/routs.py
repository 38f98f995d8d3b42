"""Taking morale tests, and what follows: routs and rallies (N14 to N16)."""

from functools import partial

from shapely.geometry.base import BaseGeometry

from acw_desk.engine.procedures.fields import Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.footprints import overlap
from acw_desk.ground.shapes import bearing, offset, turn_between
from acw_desk.model.base import inches
from acw_desk.model.forces import Placement
from acw_desk.rules.regimental.courses import Course
from acw_desk.rules.regimental.declaration import MORALE, ROUT
from acw_desk.rules.regimental.edges import EDGES, homeward
from acw_desk.rules.regimental.forces import is_deployed, is_routing, lose, mark, remove
from acw_desk.rules.regimental.going import IMPASSABLE, country_of
from acw_desk.rules.regimental.morale import FLANKED, FORCED_THROUGH, alarm_friends, can_fail, owe_test, passes
from acw_desk.rules.regimental.officers import officers_of
from acw_desk.rules.regimental.pacing import rout_move
from acw_desk.rules.regimental.records import note, record_of
from acw_desk.tactics.placing import Crowd, in_contact, room_for

_STEP = 0.25
_OVERRUN = 16
"""Steps that it runs on, to get clear of a friend."""
_THROUGH = 0.25
"""Square inches of a friend that it must cover to have gone through it."""


async def take_tests(unit: Piece, play: Play) -> None:
    """Each against the strength that the last has left. It runs once, however many it fails."""
    causes = record_of(play.unit(unit.id)).causes
    note(play, unit, causes=())
    failed = False
    for number, cause in enumerate(causes, 1):
        unit = play.unit(unit.id)
        if not unit.present or (failed and is_deployed(unit)):
            break
        why = f"morale test{f' {number} of {len(causes)}' * (len(causes) > 1)}, {cause}"
        if not await passes(play, unit, f"morale/{unit.id}/{number}", why):
            failed = True
            lose(play, unit, int(play.charts["morale"].at("points lost by a failure")), f"by failing morale ({cause})")
    if not failed:
        play.report("morale", f"{unit.name} passes morale.", unit)
    elif play.unit(unit.id).present:
        await rout(play, unit)


async def name_causes(unit: Piece, play: Play) -> None:
    """Those that only the table shows."""
    near, far = (play.distance("distances", row).value for row in ("routing friend", "enemy on the flank"))
    causes = {
        FLANKED: Toggle("flank", "Enemy in sight of flank or rear", key="F", note=f"within {inches(far)}"),
        "friend routing": Toggle("friend", "Friend routing or retreating", note=f"within {inches(near)}"),
        FORCED_THROUGH: Toggle("through", "Forced through, or by, a friend", key="T"),
    }
    facts = await Form(f"causes/{unit.id}", f"Why must {unit.name} test?", tuple(causes.values()), by=unit)
    for cause, toggle in causes.items():
        owe_test(play, unit, cause, facts.flag(toggle.name))
    if record_of(play.unit(unit.id)).causes:
        await take_tests(unit, play)


async def rout(play: Play, unit: Piece) -> None:
    unit = play.unit(unit.id)
    if is_deployed(unit):
        remove(play, unit, "is deployed and must retreat, so it is destroyed")
    elif not (is_routing(unit) and record_of(unit).ran):
        mark(play, unit, ROUT, 1)
        unit = note(play, unit, ran=True, charging=None, joining=None, order=None)
        await (_run_on_the_map if play.on_map else _run_at_the_table)(play, unit)


def _rout_words(now: Situation, unit: Piece, far: float) -> str:
    return f"{unit.name} routs {inches(far)} towards the {EDGES[homeward(now.scenario, unit.side)]} edge."


async def _run_at_the_table(play: Play, unit: Piece) -> None:
    play.report("morale", _rout_words(play, unit, rout_move(play, unit)), unit)
    near = inches(play.distance("distances", "routing friend").value)
    brigade = (each for each in play.present(unit.side) if each.command == unit.command)
    shaky = [each for each in brigade if can_fail(each) and not is_routing(each)]
    fields = (
        Toggle("gone", "It leaves the table", key="L"),
        Toggle("through", "It goes through a friend", key="T"),
        *(Toggle(f"near/{each.id}", f"{each.name} sees it", note=f"within {near}, not behind") for each in shaky),
    )
    working = ("For a friend that it goes through, or one of another brigade, pick the friend and name the cause.",)
    facts = await Form(
        f"rout/{unit.id}", _rout_words(play, unit, rout_move(play, unit)), fields, by=unit, working=working
    )
    for friend in shaky:
        owe_test(play, friend, f"{unit.name} routing", facts.flag(f"near/{friend.id}"))
    if facts.flag("gone"):
        remove(play, unit, "routs off the table")
    elif facts.flag("through"):
        _owe_for_crowding(play, unit, 1)


def _owe_for_crowding(play: Play, unit: Piece, friends: int) -> None:
    """The one test that a routing unit makes besides its rally."""
    note(play, unit, causes=(*record_of(play.unit(unit.id)).causes, *[FORCED_THROUGH] * friends))


def _turned(now: Situation, unit: Piece, facing: float, ahead: float = 0) -> Placement:
    return Placement(at=offset(now.centre(unit), facing, Course(now, unit).depth / 2 + ahead), facing=facing)


async def _run_on_the_map(play: Play, unit: Piece) -> None:
    """Over any ground at the one rate, through friends, and up to an enemy or to water."""
    way, far, body = homeward(play.scenario, unit.side), rout_move(play, unit), Course(play, unit)
    crowd, place_at = Crowd(play, [unit.id]), partial(_turned, play, unit, way)
    water = country_of(play.ground).goings(unit.arm).get(IMPASSABLE)
    start = body.outline(place_at(0))

    def is_barred(shape: BaseGeometry) -> bool:
        enemies = (each for each, outline in crowd.near(shape) if each.side != unit.side and overlap(shape, outline))
        ahead = any(abs(turn_between(way, bearing(play.centre(unit), play.centre(each)))) < 90 for each in enemies)
        return ahead or bool(water and water.intersects(shape) and not water.intersects(start))

    run, gone = 0.0, False
    while not gone and run < far + _OVERRUN * _STEP and (run < far or crowd.under(body.outline(place_at(run)))):
        step = min(run + _STEP, far) if run < far else run + _STEP
        if is_barred(body.outline(place_at(step))):
            break
        run, gone = step, not play.scenario.table.holds(place_at(step).at)
    end = place_at(run)
    swept = start.union(body.outline(end)).convex_hull
    crossed = [
        each
        for each, shape in crowd.near(swept)
        if each.side == unit.side and swept.intersection(shape).area > _THROUGH
    ]
    play.report("morale", _rout_words(play, unit, run), unit)
    moved = play.change(unit, placement=end if gone else room_for(play, unit, end))
    alarm_friends(play, unit, moved, "routing")
    for friend in crossed:
        owe_test(play, friend, FORCED_THROUGH)
    if gone:
        remove(play, unit, "routs off the table")
    else:
        _owe_for_crowding(play, unit, len(crossed))


def must_rally(now: Situation, unit: Piece) -> bool:
    return now.state.phase == MORALE and is_routing(unit) and not record_of(unit).ran


async def _has_an_officer(play: Play, unit: Piece) -> bool:
    officers = officers_of(play, unit)
    touching = play.on_map and any(in_contact(play, each, unit) for each in officers)
    if not officers:
        return False
    form = Form(
        f"officer/{unit.id}",
        f"{unit.name} has not rallied",
        (Toggle("officer", "An officer is in contact", key="O"),),
        by=unit,
    )
    return (await play.remembering(form, lambda: {"officer": touching})).flag("officer")


async def rally(unit: Piece, play: Play) -> None:
    if await passes(play, unit, f"rally/{unit.id}", "roll to rally") or (
        await _has_an_officer(play, unit) and await passes(play, unit, f"rally/{unit.id}/officer", "the officer's roll")
    ):
        mark(play, unit, ROUT, 0)
        note(play, unit, spent="rallied")
        if play.on_map:
            play.change(unit, placement=_turned(play, unit, (homeward(play.scenario, unit.side) + 180) % 360))
        play.report("morale", f"{unit.name} rallies, and faces the enemy.", unit)
    elif lose(play, unit, int(play.charts["morale"].at("points lost by not rallying")), "by not rallying").present:
        await rout(play, unit)
