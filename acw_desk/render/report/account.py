"""A turn in prose. It is in the present tense, as the log is, so that the log's own sentences can be quoted."""

import math
from collections.abc import Iterator, Sequence

import shapely

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.outcomes.base import Outcome
from acw_desk.engine.outcomes.wording import sentence_for
from acw_desk.engine.replay.traces import Trace
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, Point, Side, counted, enemy_of, listed
from acw_desk.render.report.turn_summary import ARMY, TurnSummary, some

_MOST = 3
"""Of each sort of thing in a turn. The rest are only counted."""
_NEAR = 3
"""Inches from a feature that gives its name to a place."""
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def account_of(news: TurnSummary) -> list[str]:
    """Paragraphs; none for a turn in which nothing happened."""
    parts = ([*_arrivals(news), *_marches(news)], _fire(news), _clashes(news), _aftermath(news), _reckoning(news))
    return [text for part in parts if (text := " ".join(dict.fromkeys(part)))]


def _varied(news: TurnSummary, nth: int, *ways: str) -> str:
    return ways[(news.turn + nth) % len(ways)]


def _they(units: Sequence[Piece], one: str, many: str) -> str:
    return f"{some([unit.name for unit in units], 4)} {one if len(units) == 1 else many}"


def _near(now: Situation, at: Point) -> str:
    """' near the Peach Orchard', by the smallest named feature thereabouts."""
    spot = shapely.Point(at)
    named = [each for each in now.ground.near(spot, _NEAR) if each.feature.name]
    best = min(named, key=lambda each: each.shape.distance(spot) + each.shape.length / 25, default=None)
    name = best.feature.name if best else None
    return f" near {name[0].lower() + name[1:] if name.startswith('The ') else name}" if name else ""


def _where(news: TurnSummary, unit: Piece) -> str:
    was = news.before.state.units.get(unit.id, unit)
    return _near(news.before, was.placement.at) if news.after.on_map and was.placement else ""


def _arrivals(news: TurnSummary) -> Iterator[str]:
    for side in SIDES:
        if units := [unit for unit in news.became("present") if unit.side == side]:
            yield f"{_they(units, 'comes', 'come')} up for {ARMY[side]}."


def _length(trace: Trace) -> float:
    return math.dist(trace.points[0], trace.points[-1])


def _marches(news: TurnSummary) -> Iterator[str]:
    """The commands that went furthest, each by its leading unit."""
    now, commands = news.after, dict[str, dict[str, Trace]]()
    for trace in news.traces:
        if trace.kind == "move" and (unit := now.state.units.get(trace.unit)):
            commands.setdefault(unit.command, {})[unit.id] = trace
    ranked = sorted(commands.items(), key=lambda each: -sum(map(_length, each[1].values())))
    for nth, (command, moves) in enumerate(ranked[:_MOST]):
        lead = max(moves.values(), key=_length)
        name, way, place = now.unit(lead.unit).name, _way(news, lead, nth), _near(now, lead.points[-1])
        if len(moves) == 1:
            yards = round(_length(lead) * now.scenario.table.yards_per_inch, -1)
            far = f" some {yards:,.0f} yards" if yards else ""
            yield f"{name} {way}{far}{place and ', to halt'}{place}."
        else:
            ends = _varied(news, nth, f"with {name} ending up", f"bringing {name} to a halt")
            yield f"{now.forces.command(command).name} {way}, {ends + place if place else f'{name} going furthest'}."


def _way(news: TurnSummary, move: Trace, nth: int) -> str:
    start, end = move.points[0], move.points[-1]
    bearing = _COMPASS[round(math.atan2(end[0] - start[0], end[1] - start[1]) / (math.pi / 4)) % 8]
    enemies = [unit.placement.at for unit in news.before.present(enemy_of(move.side)) if unit.placement]
    was, now = (min((math.dist(at, enemy) for enemy in enemies), default=0) for at in (start, end))
    if was - now > _length(move) / 3:
        return f"{_varied(news, nth, 'advances', 'pushes', 'presses')} {bearing}"
    return f"{'draws off' if now - was > _length(move) / 2 else _varied(news, nth, 'shifts', 'marches')} {bearing}"


def _fire(news: TurnSummary) -> Iterator[str]:
    """Who was fired on and suffered most."""
    firers: dict[str, dict[str, Piece]] = {}
    for firer, target, _ in news.blows("fire"):
        firers.setdefault(target.id, {})[firer.id] = firer
    losses = news.causes["fire"]
    hurt = [key for key, count in losses.most_common() if count and key in news.after.state.units]
    for nth, key in enumerate(hurt[:_MOST]):
        target, by, cost = news.after.unit(key), list(firers[key].values()), news.amount(losses[key])
        names, place = some([each.name for each in by]), "" if nth else _where(news, target)
        loses = "loses" if news.after.declared.sized else "takes"
        yield _varied(
            news,
            nth,
            f"Under fire from {names}, {target.name} {loses} {cost}{place}.",
            f"{_they(by, 'opens', 'open')} on {target.name}, which {loses} {cost}.",
            f"{target.name}{place and ','}{place}{place and ','} draws the fire of {names}, and {loses} {cost}.",
        )
    if others := [news.after.unit(key) for key in hurt[_MOST:]]:
        yield f"{_they(others, 'suffers', 'suffer')} too."
    if firers and not hurt and not any(news.losses.get(key, 0) > 0 for key in firers):
        units = list({key: each for by in firers.values() for key, each in by.items()}.values())
        result = _varied(news, 0, "but to little effect", "without doing lasting harm", "with little to show for it")
        yield f"{_they(units, 'opens', 'open')} fire, {result}."


def _clashes(news: TurnSummary) -> Iterator[str]:
    fights: dict[frozenset[str], tuple[Piece, Piece, Outcome]] = {}
    for blow in news.blows("charge", "melee"):
        fights.setdefault(frozenset(unit.id for unit in blow[:2]), blow)
    ranked = sorted(fights, key=lambda pair: -sum(news.losses.get(key, 0) for key in pair))
    losses, told = news.causes["melee"], set[str]()
    failed = {each.attacker.id for each in news.outcomes(o.ChargeFailed)}
    beaten = {each.unit.id for each in news.outcomes(o.FellBack) if each.cause == "melee"}
    beaten |= {loser.id for each in news.outcomes(o.MeleeWon) for loser in each.losers}
    for nth, pair in enumerate(ranked[:_MOST]):
        attacker, defender, first = fights[pair]
        verb = _varied(
            news, nth, "charges" if first.filed_under == "charge" else "attacks", "goes in against", "falls on"
        )
        if attacker.id in failed:
            verb, end = "charges", _varied(news, nth, ", but the attack does not go home", ", but fails to close")
        elif attacker.id in beaten:
            end = "" if defender.id in beaten else _varied(news, nth, ", and is thrown back", ", and is repulsed")
        else:
            end = ", and drives it back" if defender.id in beaten else ""
        yield f"{attacker.name} {verb} {defender.name}{'' if nth else _where(news, defender)}{end}."
        hurt = [unit for unit in (attacker, defender) if losses[unit.id] and unit.id not in told]
        told |= pair
        if hurt:
            yield f"The fighting costs {listed(f'{unit.name} {news.amount(losses[unit.id])}' for unit in hurt)}."
    if more := len(ranked[_MOST:]):
        yield f"There {'is' if more == 1 else 'are'} {counted(more, 'other clash', 'other clashes')} along the line."


def _aftermath(news: TurnSummary) -> Iterator[str]:
    lost = news.became("lost")
    routed = [unit for unit in news.units_in(news.outcomes(o.Routed)) if unit not in lost]
    driven = [u for u in news.units_in(news.outcomes(o.FellBack)) if u not in (*lost, *routed)]
    for units, one, many in (
        (driven, "gives ground", "give ground"),
        (routed, "breaks and runs", "break and run"),
        (news.units_in(news.outcomes(o.Rallied)), "rallies", "rally"),
        (lost, "is out of the battle for good", "are out of the battle for good"),
    ):
        if units:
            yield f"{_they(units, one, many)}."
    yield from map(sentence_for, news.outcomes(o.Demoralised))
    steadied = []
    for key, leader in news.after.state.leaders.items():
        if was := news.before.state.leaders.get(key):
            if leader.casualties > was.casualties:
                heir = f", and {leader.name} takes over" if leader.present and leader.name != was.name else ""
                yield f"{was.name} falls{heir}."
            elif leader.passes_spent > was.passes_spent:
                steadied.append(leader.name)
    if steadied:
        yield f"{some(steadied)} must draw on {'his' if len(steadied) == 1 else 'their'} passes."


def _reckoning(news: TurnSummary) -> Iterator[str]:
    yield from map(sentence_for, news.outcomes(o.SettledOnPaper, o.GameEndedEarly, o.TurnAdded))
    toll: dict[Side, int] = news.toll
    if any(toll.values()):
        worse, better = sorted(SIDES, key=lambda side: -toll[side])
        if toll[worse] == toll[better]:
            yield f"The turn costs each side {news.amount(toll[worse])}."
        else:
            other = f", and {ARMY[better]} {toll[better]}" if toll[better] else ""
            yield f"The turn costs {ARMY[worse]} {news.amount(toll[worse])}{other}."
