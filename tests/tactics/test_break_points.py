"""Break points, under each rule set. Grey is the Confederates, who face north."""

from dataclasses import replace

import pytest

from acw_desk.engine.break_points import break_points
from acw_desk.engine.fog.views import view_of
from acw_desk.engine.game import Game
from acw_desk.engine.outcomes import types as o
from acw_desk.opponent.match import play_out
from acw_desk.session.seats import GameSeat
from acw_desk.storage.files import locate, open_file
from acw_desk.tactics.break_points import is_broken
from tests.recorded.games import new_game
from tests.rules.one_hour import support as one_hour
from tests.rules.regimental import support as regimental
from tests.rules.square import support as square
from tests.support.maps import box
from tests.support.positions import blue, grey, mapped, position, to
from tests.support.seats import Sitting, session_of

A_QUARTER = {"break_points": {"confederate": 25}}


def with_shares(played, **shares):
    """The position, with break points for some of its commands."""
    scenario = played.context.scenario
    commands = tuple(each.but(break_point=shares.get(each.id.replace("-", "_"))) for each in scenario.forces.commands)
    context = replace(played.context, scenario=scenario.but(forces=scenario.forces.but(commands=commands)))
    return type(played)(Game(played.rules, context, played.history))


def richmond(lost, **more):
    return mapped(grey("law", 8 - lost, lost=lost, at=(30, 20)), blue("ward", at=(30, 26), facing=180), **more)


def on_squares(lost, **more):
    units = square.grey("law", (5, 4), left=4 - lost, strength=4), square.blue("ward", (5, 8))
    return square.mapped(*units, **more)


def in_regiments(lost, phase="movement", **more):
    units = regimental.grey("law", 8 - lost, full=8, at=(30, 20)), regimental.blue("ward", at=(30, 24))
    return regimental.mapped(*units, phase=phase, **more)


def in_an_hour(lost, **more):
    return one_hour.mapped(one_hour.grey("law", (30, 20), hits=lost), one_hour.blue("ward", (30, 40)), **more)


RULE_SETS = pytest.mark.parametrize(
    ("battle", "enough", "dice", "forward", "back"),
    [
        (richmond, 2, (), (30, 22), (30, 17)),
        (on_squares, 1, (), square.centre((5, 5)), square.centre((5, 3))),
        (in_regiments, 2, (), (30, 22), (30, 17)),
        (in_an_hour, 2, ([2],), (30, 23), (30, 17)),
    ],
)


@RULE_SETS
def test_a_broken_unit_may_go_back_but_forward_only_by_force(battle, enough, dice, forward, back):
    assert not battle(enough - 1, victory=A_QUARTER).start("law", "move", *dice).plan(forward).objection
    game = battle(enough, victory=A_QUARTER).start("law", "move", *dice)
    assert not game.plan(back).objection
    assert not game.plan(facing=180).objection
    objection = game.plan(forward).objection
    assert [each.objection for each in game.give(to(forward), True).told(o.Forced)] == [objection]


@RULE_SETS
@pytest.mark.parametrize("broken", [False, True])
def test_a_broken_side_ends_the_game_with_the_turn(battle, enough, dice, forward, back, broken):
    game = battle(enough - 1 + broken, victory=A_QUARTER)
    while game.state.turn == 1 and not game.state.outcome:
        game.start(None, next(each.name for each in game.actions() if each.role == "next"))
    assert (game.state.turn, bool(game.state.outcome)) == (1 if broken else 2, broken)
    if broken:
        assert next(break_points(game.now)).working in game.state.outcome.working


@pytest.mark.parametrize("battle", [richmond, lambda lost, **more: in_regiments(lost, "charges", **more)])
def test_a_broken_unit_may_not_charge(battle):
    assert "charge" in battle(1, victory=A_QUARTER).legal("law")
    assert "charge" not in battle(2, victory=A_QUARTER).legal("law")


def mates_barred(game):
    game.do("one", "attach", "grey").through("movement").start("one", "combine")
    return [each.value for each in game.question.options if each.objection]


@pytest.mark.clause("N20")
@pytest.mark.parametrize(("share", "barred"), [(90, []), (25, ["ahead", "stranger"])])
def test_a_broken_regiment_combines_neither_forward_nor_out_of_its_command(share, barred):
    places = {"one": (20, 15), "ahead": (20, 18), "behind": (20, 11)}
    units = [regimental.grey(name, 4, full=12, at=at) for name, at in places.items()]
    units += [
        regimental.grey("stranger", 4, full=12, at=(20, 5), command="grey-reserve"),
        regimental.blue("ward", at=(20, 35)),
    ]
    game = regimental.mapped(*units, phase="officers", flags={"grey": (24, 14)})
    assert mates_barred(with_shares(game, grey=share)) == barred


def test_a_broken_side_concedes_what_the_scenario_says():
    victory = A_QUARTER | {"losses": {"broken_side": 3, "steps": []}}
    games = [in_regiments(lost, victory=victory).run("end-now") for lost in (1, 2)]
    assert [game.state.outcome.points for game in games] == [0, -3]


def test_a_command_counts_those_under_it_and_ends_no_game():
    units = grey("law", 3, lost=3), grey("guard", 6, command="grey-corps"), blue("ward", 3, lost=3)
    division, corps = (with_shares(position(*units), **share) for share in ({"grey": 50}, {"grey_corps": 25}))
    assert [each.id for each in division.now.present() if is_broken(division.now, each)] == ["law"]
    assert [each.id for each in corps.now.present() if is_broken(corps.now, each)] == ["law", "guard"]
    assert not is_broken((sound := with_shares(position(*units), grey_corps=26)).now, sound["law"])
    assert corps.until(turn=2).state.outcome is None


def test_a_morale_result_still_sends_a_broken_brigade_forward():
    units = grey("law", 6, lost=2, morale=1, grade="elite", at=(30, 10)), blue("ward", at=(30, 30), facing=180)
    game = mapped(*units, victory=A_QUARTER).start("law", "test", {}, [9, 5])
    assert [type(each) for each in game.events_so_far if isinstance(each, o.Advanced)] == [o.Advanced]
    assert game.give({}).question is None
    assert game.place("law")[1] > 10


def test_the_loss_that_breaks_is_told_once_and_both_sides_are_reminded():
    game = position(grey("law"), grey("hill"), blue("ward", 7, lost=1), victory={"break_points": {"union": 25}})
    session = session_of(game)
    before = session.view(GameSeat.player("confederate")).guidance.reminders
    player = Sitting(session, GameSeat.player("confederate"))
    for firer in ("law", "hill"):
        player.start(firer, "fire", "ward", {"range": 8}, [3])
    assert session.game.now.unit("ward").strength == 5
    assert [(e.side, e.command) for e in player.events if isinstance(e, o.BreakPointReached)] == [("union", "")]
    assert len(player.view.guidance.reminders) == len(before) + 1


def test_a_side_cannot_count_its_enemys_strength():
    now = with_shares(richmond(2, victory=A_QUARTER), grey=30, blue=30).now
    known = view_of(now, "union")
    assert [each.name for each in break_points(known)] == ["Blue"]
    assert known.forces.command("grey").break_point is None


def test_an_unseen_enemy_holds_no_unit_back():
    units = grey("law", 6, lost=2, at=(30, 20)), blue("ward", at=(30, 36)), blue("lurker", at=(30, 10))
    for hidden in (False, True):
        game = mapped(*units, features=[box("woods", 15, 2, 45, 13)], victory=A_QUARTER)
        game = type(game)(session_of(game, hidden_units=hidden).game).start("law", "move")
        assert bool(game.plan((30, 18)).objection) != hidden


def test_broken_computers_neither_stall_nor_force():
    old = new_game("crossroads", True)
    scenario = old.context.scenario
    commands = tuple(each.but(break_point=5) for each in scenario.forces.commands)
    victory = scenario.victory.but(break_points={"union": 30, "confederate": 30})
    scenario = scenario.but(victory=victory, forces=scenario.forces.but(commands=commands))
    game = play_out(Game.new(old.rules, scenario, old.now.state.settings, "breaks"))
    events = [event for entry in game.history.journal for event in entry.events]
    assert any(isinstance(each, o.BreakPointReached) for each in events)
    assert not any(isinstance(each, o.Forced) for each in events)


@pytest.mark.parametrize("name", ["shiloh", "gettysburg-day1"])
def test_shiloh_and_the_first_day_break_at_a_quarter_to_a_third(name):
    shares = open_file(locate(name)).scenario.victory.break_points
    assert [25 <= shares[side] <= 33 for side in ("union", "confederate")] == [True, True]
