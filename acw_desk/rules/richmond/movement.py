"""Moving, at the table or on the map: terrain, friends in the way, doubletime and special moves (R9 to R14, O2, O7)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.outcomes.base import Distance
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.procedures.questions import Option, YesNo
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.rule_data.charts import Figure
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.tracks import Track, length_of, tidied
from acw_desk.model.base import counted, listed
from acw_desk.model.features import Feature
from acw_desk.model.forces import Placement
from acw_desk.rules.richmond.commanders import GeneralsRide
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, GOING, LIMBERED, MARCH_COLUMN, OBSTACLES
from acw_desk.rules.richmond.forces import formation_of, in_column
from acw_desk.rules.richmond.losses import give_marker, lose_stands
from acw_desk.rules.richmond.operations import against, against_facing, could_follow, steps_after, take_step
from acw_desk.rules.richmond.records import note, record_of
from acw_desk.tactics.charging import toward_the_enemy
from acw_desk.tactics.courses import Course, Mobility, UnitPassed
from acw_desk.tactics.going import IMPASSABLE, Barrier, barriers_to
from acw_desk.tactics.obstacles import Obstacle, ObstacleFinder
from acw_desk.tactics.placing import Crowd
from acw_desk.tactics.plotting import SLACK, Allowance, Plotter, accepted, tell_of_move
from acw_desk.tactics.retreats import Flight, adjusted_retreat, way_to_the_enemy
from acw_desk.tactics.units import is_artillery

_COLUMNS = {ATTACK_COLUMN: "attack column", MARCH_COLUMN: "march column", LIMBERED: "march column"}
_SHORT_OF = 0.05
_LEEWAY = 3.0
"""How far a player may shift the end of a retreat."""


class RichmondMobility(Mobility):
    """A doubletime or a special move `avoids_disruption`."""

    table, clause = GOING, "R14"

    def __init__(self, now: Situation, avoids_disruption: bool = False) -> None:
        super().__init__(now)
        self._avoids_disruption = avoids_disruption

    def is_solid(self, friend: Piece) -> bool:
        return formation_of(friend) == ATTACK_COLUMN

    def closed_ground(self, unit: Piece) -> tuple[Barrier, ...]:
        marching, ground = in_column(unit), self.now.ground
        if self._avoids_disruption:
            return barriers_to(GOING, ground, unit.arm, (IMPASSABLE, *OBSTACLES), ("bridge", "road") * marching)
        return barriers_to(GOING, ground, unit.arm, (IMPASSABLE,), ("bridge", "ford") if marching else ("ford",))

    def road_gain(self, unit: Piece) -> float:
        return max(1, self.now.charts["road"].at("march column multiplier").value) if in_column(unit) else 1

    def obstacles_to(self, unit: Piece) -> ObstacleFinder:
        return ObstacleFinder(self.now, unit, GOING, "R11", descends_freely=self.now.has_option("O2"))

    def tests_for(self, obstacles: list[Obstacle]) -> list[Obstacle]:
        """One roll for the whole move, at the first obstacle and against the worst (R11)."""
        chart = self.now.charts["terrain"]
        worst = max(obstacles, key=lambda each: chart.at(each.going).value, default=None)
        return [
            replace(e, going=worst.going, name=listed(dict.fromkeys((e.name, worst.name))))
            for e in obstacles[:1]
            if worst
        ]

    def marked_by_passing(self, unit: Piece, friend: Piece) -> list[Piece]:
        if formation_of(unit) != ATTACK_COLUMN and self.now.has_option("O7"):
            return [] if is_artillery(unit) or is_artillery(friend) else [unit, friend]
        return [friend] if formation_of(unit) in _COLUMNS else []


def going_words(now: Situation, feature: Feature) -> str:
    def effect(going: str, _: object = None) -> str:
        return f"beat {now.charts['terrain'].at(going)} to cross" if going in OBSTACLES else going

    if feature.kind == "road":
        return f"a march column goes {now.charts['road'].at('march column multiplier')} times as far"
    crossings = {"bridge": "march columns only", "ford": effect("ford")}
    return crossings.get(feature.kind) or GOING.words(now.ground, feature, effect)


def rate(now: Situation, unit: Piece, formation: str) -> Figure:
    row = "artillery" if is_artillery(unit) else "mounted" if unit.mounted else "foot"
    column = _COLUMNS.get(formation, "line")
    return now.distance("movement", row, column if now.charts["movement"].find(row, column) else "line")


def full_move(now: Situation, unit: Piece) -> Figure:
    """The formation at the start sets the distance (R9)."""
    return rate(now, unit, record_of(unit).began_in or formation_of(unit))


def less_entry(unit: Piece, distance: Figure) -> Figure:
    """What is left of a distance to a unit that has come on to the map this turn."""
    entered = record_of(unit).entered
    return Figure(max(0, round(distance.value - entered, 2)), distance.mark) if entered else distance


def _against_going_far(now: Situation, unit: Piece) -> str | None:
    """Whatever forbids even a half move is objected to once, and not again."""
    return None if against(now, unit, "half") else against(now, unit, "full")


def half_move(now: Situation, unit: Piece) -> Figure:
    return less_entry(unit, full_move(now, unit).times(0.5))


def move_left(now: Situation, unit: Piece) -> Figure:
    return half_move(now, unit) if _against_going_far(now, unit) else less_entry(unit, full_move(now, unit))


def fires_only_after_half(now: Situation, unit: Piece) -> bool:
    far_and_fire = could_follow(unit, "full", "fire") or _against_going_far(now, unit)
    return could_follow(unit, "half", "fire") and not far_and_fire


def moving_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    left, inner = move_left(now, unit), 0.0
    how = ", ".join(filter(None, [f"{left} inches", steps_after(unit, "half")]))
    if fires_only_after_half(now, unit) and formation_of(unit) != MARCH_COLUMN and not record_of(unit).bonus_move:
        how = f"{left} inches, or {left.times(0.5)} and then {'dismount and ' * unit.mounted}fire"
        inner = half_move(now, unit).value
    action = Action("move", "Move", partial(_move, unit), "M", objection=against(now, unit, "half"), note=how)
    yield replace(action, overlay=lambda: _plotter(now, unit).shades(inner), dragged=True) if now.on_map else action
    if now.on_map:
        yield Action("face", "Face", partial(_face, unit), "E", objection=against_facing(now, unit), note="free")
    how, objection = f"{now.distance('distances', 'doubletime')} inches more", _against_doubletime(now, unit)
    yield Action("doubletime", "Doubletime", partial(_doubletime, unit), "D", objection=objection, note=how)
    objection = against(now, unit, "special") or _against_setting_off(now, unit, "R13")
    yield Action("special", "Special move", partial(_special_move, unit), "S", objection=objection, note="a D10 more")


def _plotter(now: Situation, unit: Piece, allowance: Allowance | None = None) -> Plotter:
    usual = Allowance(lambda each: move_left(now, each).value, "R9", against=partial(against, now, step="half"))
    return Plotter(RichmondMobility(now, bool(allowance and allowance.avoids_obstacles)), unit, allowance or usual)


async def _move(unit: Piece, play: Play) -> None:
    if play.on_map:
        free = [each.id for each in play.present(unit.side) if each.id != unit.id and not against(play, each, "half")]
        await _march(play, _plotter(play, unit), f"Where does {unit.name} go?", free, counts_as_move=True)
        return
    full = full_move(play, unit)
    half = Option("half", "Up to half", f"{full.times(0.5)} inches")
    whole = Option("full", "More than half", f"to {full} inches", _against_going_far(play, unit))
    far = await play.choose(f"how-far/{unit.id}", f"How far does {unit.name} move?", [half, whole], unit) == "full"
    take_step(play, unit, "full" if far else "half")
    if await cross_at_the_table(play, unit):
        play.emit(o.Moved(unit=unit, share="full" if far else "half"))


async def _face(unit: Piece, play: Play) -> None:
    """Free, before and after moving (R9)."""
    await _march(play, _plotter(play, unit, Allowance(lambda _: 0, "R9")), f"Which way does {unit.name} face?")


async def _march(
    play: Play,
    plotter: Plotter,
    prompt: str,
    partners: Sequence[str] = (),
    suggestion: Sketch | None = None,
    counts_as_move: bool = False,
    compelled: bool = False,
) -> None:
    """Ask where on the map, then take each unit along its course."""
    courses = (await accepted(play, plotter.question(prompt, partners, suggestion), compelled)).courses
    crowd = plotter.crowd(tuple(course.unit.id for course in courses[1:]))
    for course in courses:
        if counts_as_move and course.cost:
            far = course.cost > half_move(play, course.unit).value + SLACK
            take_step(play, course.unit, "full" if far else "half")
        if await follow(play, course, crowd, plotter.limit(course.unit.id)):
            tell_of_move(play, course.unit, course.cost, course.end)


async def follow(play: Play, course: Course, crowd: Crowd, allowed: float) -> bool:
    """Take a unit along a course, on which it could have gone so many inches. Returns whether it got to the end."""
    unit, share = play.unit(course.unit.id), 1.0
    for met in course.meetings(crowd):
        if isinstance(met, UnitPassed) and met.share <= share:
            pass_through(play, unit, met.other)
        elif isinstance(met, Obstacle) and not await _cross(play, unit, met.going, met.name):
            halved = allowed / 2 / max(course.cost, SLACK) * play.has_option("O12")
            share = max(0, halved, met.share - _SHORT_OF / length_of(course.track))
    part = course if share >= 1 else course.cut_short(share, crowd)
    _arrive(play, unit, part.track, part.end)
    return share >= 1


def _arrive(play: Play, unit: Piece, track: Track, place: Placement) -> None:
    """An attached commander goes with it, out of his own ride (R16)."""
    play.change(unit, placement=place)
    for leader in play.attached_to(unit):
        GeneralsRide(play, leader).go_with(play, unit, track)


async def _cross(play: Play, unit: Piece, obstacle: str, name: str) -> bool:
    """One terrain roll. Failure stops the unit at the obstacle with a marker, or under O12 halves its move (R11)."""
    beat, halves = play.charts["terrain"].at(obstacle), play.has_option("O12")
    applies = {"march column": in_column(unit), "attack column": formation_of(unit) == ATTACK_COLUMN}
    result = await play.roll_one(
        f"terrain/{unit.id}",
        f"{unit.name} meets {name}",
        unit,
        f"{obstacle.title()}: must beat {beat} (R11)",
        lambda number: "crosses" if number > beat.value else "slowed" if halves else "stopped",
        play.charts["terrain-modifiers"].modifiers(
            applies | {"mounted": unit.mounted, "artillery": is_artillery(unit)}
        ),
    )
    if result != "crosses":
        marked = not halves and give_marker(play, unit, minor=True)
        play.emit(o.StoppedByTerrain(unit=unit, terrain=name, marked=marked, only_slowed=halves))
    return result == "crosses"


def pass_through(play: Play, unit: Piece, friend: Piece) -> None:
    disordered = RichmondMobility(play).marked_by_passing(unit, friend)
    marked = [each for each in disordered if give_marker(play, each, minor=True)]
    play.emit(o.PassedThrough(unit=unit, friend=friend, marked=marked))


async def cross_at_the_table(play: Play, unit: Piece, if_slowed: str = "") -> bool:
    """Ask what it meets, in order, with one roll for all its terrain. Returns whether it got through.

    `if_slowed` asks whether half its move is enough, under O12.
    """
    slope = f"steep{', going up' if play.has_option('O2') else ''}; or rocks, rough"
    notes = {"woods": "or marsh, abatis", "slope": slope, "ford": "or a stream"}
    friends = [Option(each.id, each.name, unit=each.id) for each in play.present(unit.side) if each.id != unit.id]
    terrain = [Option(each, each.title(), notes[each]) for each in OBSTACLES]
    passing = [Option("friend", "A friendly unit", "that it passes through")] if friends else []
    for met in count():
        if not (terrain or passing):
            break
        prompt = (
            f"What does {unit.name} meet{' next' if met else ' on the way'}?"
            + " Of terrain, give the worst." * bool(terrain)
        )
        options = [Option("", "Nothing more" if met else "Nothing"), *terrain, *passing]
        if not (obstacle := await play.choose(f"obstacle/{unit.id}/{met}", prompt, options, unit)):
            break
        if obstacle == "friend":
            other = play.unit(await play.choose(f"friend/{unit.id}/{met}", "Which friend?", friends, unit))
            if formation_of(other) == ATTACK_COLUMN:
                await play.object(f"Nothing passes through an attack column, as {other.name} is (R14).")
            pass_through(play, unit, other)
        elif await _cross(play, unit, obstacle, f"the {obstacle}"):
            terrain = []
        else:
            question = YesNo(f"slowed/{unit.id}", f"{unit.name} has only half its move. {if_slowed}", by=unit)
            return bool(if_slowed and play.has_option("O12") and await question)
    return True


def _against_setting_off(now: Situation, unit: Piece, clause: str) -> str | None:
    name = RichmondMobility(now).obstacles_to(unit).underfoot(OBSTACLES) if now.on_map else None
    return f"{unit.name} stands in {name}, and this move may not touch disrupting terrain ({clause})." if name else None


def _against_doubletime(now: Situation, unit: Piece) -> str | None:
    if not in_column(unit):
        return "Only a march column or limbered guns can doubletime (R12)."
    if is_artillery(unit) and record_of(unit).doubletimes:
        return "Artillery can doubletime once a game (R8)."
    return against(now, unit, "doubletime") or _against_setting_off(now, unit, "R12")


async def _doubletime(unit: Piece, play: Play) -> None:
    """R12."""
    earlier = record_of(unit).doubletimes
    distance = full_move(play, unit).plus(play.distance("distances", "doubletime"))
    if play.on_map:
        allowance = Allowance(lambda _: less_entry(unit, distance).value, "R12", avoids_obstacles=True)
        await _march(play, _plotter(play, unit, allowance), f"Where does {unit.name} doubletime to?")
    take_step(play, unit, "doubletime")
    note(play, unit, doubletimes=earlier + 1)
    lost = (
        earlier > 0
        and await play.roll_one(
            f"doubletime/{unit.id}",
            f"{unit.name} doubletimes again",
            unit,
            f"A stand is lost at {earlier} or under, after {counted(earlier, 'doubletime')} (R12)",
            lambda number: "loses a stand" if number <= earlier else "keeps up",
        )
        == "loses a stand"
    )
    play.emit(o.Doubletimed(unit=unit, distance=Distance.of(distance), lost=lost))
    await lose_stands(play, unit, lost)


async def roll_special_move(play: Play, unit: Piece, base: Figure) -> Figure:
    """A full move and a D10 in inches (R13)."""
    extra = await play.roll_number(f"special/{unit.id}", f"{unit.name} adds a D10 to its {base} inches", unit)
    return base.plus(Figure(extra * play.scenario.basing.distance_multiplier))


async def _special_move(unit: Piece, play: Play) -> None:
    distance = await roll_special_move(play, unit, less_entry(unit, full_move(play, unit)))
    play.emit(o.MoveRolled(unit=unit, distance=Distance.of(distance), all_of_it=True))
    if play.on_map:
        allowance = Allowance(lambda _: distance.value, "R13", avoids_obstacles=True, all_of_it=True)
        await _march(play, _plotter(play, unit, allowance), f"Where does {unit.name} go?")
    take_step(play, unit, "special")


async def advance(play: Play, unit: Piece, distance: Figure, may_fire: bool) -> None:
    """Toward the nearest enemy, as a morale result orders (R30)."""
    play.emit(o.Advanced(unit=unit, distance=Distance.of(distance), may_fire=may_fire))
    unit = take_step(play, unit, "advance")
    if play.on_map:
        plotter = _plotter(play, unit, Allowance(lambda _: distance.value, "R30"))
        suggestion = plotter.made_legal(toward_the_enemy(play, unit, distance.value))
        await _march(play, plotter, f"{unit.name} advances to here", suggestion=suggestion, compelled=True)
    else:
        await cross_at_the_table(play, unit)


def flight_of(now: Situation, unit: Piece, routs: bool) -> Flight:
    """Straight away from the nearest enemy, and an inch short of any other (R25, R30)."""
    away, turns_tail = way_to_the_enemy(now, unit) + 180, routs or formation_of(unit) == LIMBERED
    start = Placement(at=unit.place.at, facing=(away if turns_tail else away + 180) % 360)
    mobility = RichmondMobility(now)
    return Flight(now, unit, start, away, mobility.closed_ground(unit), stand_off=1, is_solid=mobility.is_solid)


async def retreat(play: Play, unit: Piece, distance: Figure, routs: bool = False) -> Piece | None:
    """With no terrain rolls. On the map the counter goes by itself. Returns any unit that stops it."""
    unit = note(play, unit, displaced=True, in_works=False)
    if not play.on_map:
        return None
    flight, mobility = flight_of(play, unit, routs), RichmondMobility(play)
    (length, met), leeway = flight.barred_at(distance.value), _LEEWAY * play.scenario.basing.distance_multiplier
    end = await adjusted_retreat(play, flight, distance.value, leeway, "R30")
    way = Course(mobility, flight.ghost(0), tidied([unit.place.at, end.at]), end.facing)
    for passed in way.units_passed(Crowd(play, [unit.id])):
        if passed.other.side == unit.side and mobility.marked_by_passing(unit, passed.other):
            pass_through(play, unit, passed.other)
    _arrive(play, unit, way.track, end)
    return met if isinstance(met, Piece) and length < distance.value else None
