"""What a brigade or a battery fires at, and whether a brigade charges."""

from collections.abc import Iterator

from acw_desk.opponent.doctrines.richmond.assaults import assault, best_blows, blow, charge_gap
from acw_desk.opponent.doctrines.richmond.estimates import MARKER, RichmondField, chance, is_dense
from acw_desk.opponent.doctrines.richmond.moving import change
from acw_desk.opponent.orders import Order, picking
from acw_desk.opponent.planner.shapes import UnitShape, way_to
from acw_desk.opponent.planner.targets import WeighedAttack, attack_orders, likely_shots
from acw_desk.opponent.planner.tasks import standing, task_of
from acw_desk.rules.richmond.charges import against_charging, approach, charge_reach
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, LINE
from acw_desk.rules.richmond.fire import RichmondAiming, against_firing
from acw_desk.rules.richmond.forces import formation_of
from acw_desk.rules.richmond.operations import is_pinned
from acw_desk.rules.richmond.records import charges_in, record_of
from acw_desk.tactics.placing import Crowd

_WORTH_IT = 0.25
"""By how much a charge must beat standing and firing, and one in column must beat one in line."""
_LAST_TURNS = 3
"""With so few left, a side that is not winning takes its chances."""
_PINNING = 0.3
_BACKED_UP = 0.5
"""The share of what a second charger would add that the first may count on."""
_MOST_LUCK = 5
"""The most that it will trust a special move's die for."""


def _shots(field: RichmondField, body: UnitShape) -> Iterator[WeighedAttack]:
    """A marker counts for more on a unit that is about to be in a melee."""
    charges = charges_in(field.now)
    for target, *_, worth in likely_shots(field, body, RichmondAiming(field.now, body.unit)):
        key, name = target.unit.id, target.unit.name
        exposed = any(e is not body and not e.guns and field.gap(e.at, target) <= e.profile.pace for e in field.friends)
        softens = not target.profile.shaken and any(key in (e.attacker, e.target) for e in charges) + exposed / 2
        reason = f"{name} is {'packed close, and an easy mark' if is_dense(target.unit) else 'its best target'}"
        if any(each.attacker == key for each in charges):
            reason = f"to break up the charge of {name}"
        elif target.is_flanked_from(body.at):
            reason = f"to rake {name} from the flank"
        yield WeighedAttack(target.unit, worth * (1 + softens), reason)


def fire(field: RichmondField, body: UnitShape) -> Iterator[Order]:
    if not against_firing(field.now, body.unit):
        yield from attack_orders(field, "fire", body.unit, _shots(field, body))


def _charge_worth(field: RichmondField, body: UnitShape, target: UnitShape, reaches: float) -> float:
    """What a charge adds to those by its friends, declared or still to come, when it has this chance of reaching."""
    now, card, declared = field.now, field.now.card_of(target.unit), charges_in(field.now)
    joined = [field.body(now.unit(each.attacker)) for each in declared if each.target == target.unit.id]
    blows = [blow(field, each, target, 1) for each in joined]
    through = field.gets_through(body, field.moved(body, target.nearest(body.at), way_to(body.at, target.at)))
    own = blow(field, body, target, reaches * through)
    gain = assault(field, [*blows, own], target) - assault(field, blows, target)
    if not joined and (second := best_blows(field, _still_to_act(field, body), target)[:1]):
        gain += _BACKED_UP * max(0, assault(field, [own, *second], target) - gain)
    pins = _PINNING * bool(not joined and card and card.id in now.state.deck.pile)
    return gain + reaches * pins - (1 - reaches * through) * MARKER


def _still_to_act(field: RichmondField, body: UnitShape) -> Iterator[UnitShape]:
    """The friends in good order who could yet charge in this turn."""
    now, deck = field.now, field.now.state.deck
    for each in field.friends:
        card = now.card_of(each.unit)
        waits = card and (card.id in deck.pile or (card.id == deck.up and not record_of(each.unit).steps))
        if waits and each.unit.id != body.unit.id and not (each.profile.shaken or is_pinned(now, each.unit)):
            yield each


def _charge_reason(field: RichmondField, body: UnitShape, target: UnitShape) -> str:
    name = target.unit.name
    if target.is_flanked_from(body.at):
        return f"to take {name} in the flank"
    if not target.profile.melee:
        return f"to catch {name} on the march"
    if target.profile.shaken:
        return f"to strike {name} while it is disordered"
    helped = any(each.target == target.unit.id for each in charges_in(field.now))
    return f"to add its weight to the attack on {name}" if helped else f"the odds against {name} are worth taking"


def charge(field: RichmondField, body: UnitShape) -> Iterator[Order]:
    """A line first forms attack column where that would hit harder, and half a move is enough."""
    now, unit, record = field.now, body.unit, record_of(body.unit)
    if against_charging(now, unit):
        return
    reach, scale = charge_reach(now, unit).value, now.scenario.basing.distance_multiplier
    luck, hopes = 0 if record.steps else _MOST_LUCK * scale, list[tuple[float, UnitShape, bool]]()
    may_form = formation_of(unit) == LINE and not (record.steps or record.bonus_move or unit.mounted)
    for target in field.enemies:
        if (gap := charge_gap(body, target)) <= reach + luck and record.must_attack in (None, target.unit.id):
            hopes.append((_charge_worth(field, body, target, 1 - chance((gap - reach) / scale - 0.01)), target, False))
            if may_form and gap < reach / 2:
                column = field.reformed(body, formation=ATTACK_COLUMN)
                hopes.append((_charge_worth(field, column, target, 1) - _WORTH_IT, target, True))
    if not any(worth > 0 for worth, *_ in hopes):
        return
    gambling, aim = field.staff.turns_left <= _LAST_TURNS and standing(field) < 1, task_of(field, body).aim
    volley = 0 if record.bonus_move else max(field.shot(body, each, field.friends) for each in field.enemies)
    least, crowd = max(0, volley + (-_WORTH_IT if gambling else _WORTH_IT)), Crowd(now, [unit.id])
    for worth, target, forms in sorted(hopes, key=lambda hope: -hope[0]):
        astray = aim and aim.scores and aim not in field.aims_under(target)
        if worth <= least + (aim.worth * field.weights.point / field.staff.turns_left**1.5 if aim and astray else 0):
            continue
        course, reason = approach(now, unit, target.unit, reach, luck), _charge_reason(field, body, target)
        most = reach / 2 if forms else reach if course.obstacles else reach + luck
        if course.cost > most or course.barred_by(crowd, target.unit.id):
            continue
        passed = (each.other for each in course.units_passed(crowd) if each.other.side == unit.side)
        if not any(forms or course.mobility.marked_by_passing(unit, each) for each in passed):
            if forms:
                yield change(unit, ATTACK_COLUMN, f"to give weight to its charge on {target.unit.name}")
            yield Order("charge", reason, unit.id, picking(target.unit.id))
            return
