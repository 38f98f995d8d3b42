"""Sets of house rules for tests: stated in a line, or drawn at random from all that the limits allow."""

import random

from acw_desk.editing.charts import with_band, without_band
from acw_desk.editing.conversion import converted
from acw_desk.editing.house_rules import with_house_rules
from acw_desk.engine.game import Game
from acw_desk.engine.rule_data.chart_limits import faults_in, limit_at, limits_of
from acw_desk.engine.rule_data.charts import bundled_charts
from acw_desk.engine.rule_data.house_rules import house_rules_for
from acw_desk.engine.state.game_state import Settings
from acw_desk.model.house_rules import HouseRules
from acw_desk.rules import rule_set
from tests.rules.one_hour import games as one_hour
from tests.rules.regimental import games as regimental
from tests.rules.square import games as square
from tests.support import invariants
from tests.support.random_player import RandomPlayer

NAME = "Devil's Den 7/2: <Hood> & Co, Бой"
_PLAYERS = {"one-hour": one_hour.Skirmisher, "regimental": regimental.Colonel, "square": square.Player}


def house(charts, rules="richmond", bands=None, **more):
    """`charts` is {chart: {"row/column": figure}}, and `bands` {chart: rows}."""
    own = {name: {"bands": rows, "figures": {}} for name, rows in (bands or {}).items()}
    for name, figures in charts.items():
        for place, figure in figures.items():
            row, _, column = place.partition("/")
            own.setdefault(name, {"figures": {}})["figures"].setdefault(row, {})[column or "value"] = figure
    return HouseRules.model_validate({"name": NAME, "rules": rules, "charts": own, **more})


def _nudged(rules, name, chart, chance, lean):
    """One edit, which may have faults. Figures at their limits are the likeliest to break a rule."""
    rows = list(chart.rows)
    cells = [chance.choice(chart.cells)]
    if limits_of(rules)[name].bands and chance.random() < 0.3:
        if chance.random() < 0.5:
            return without_band(chart, chance.choice(rows))
        chart = with_band(chart, chance.choice(rows)) if len(rows) < 8 else chart
        cells = [cell for cell in chart.cells if cell[0] not in rows]
    for cell in cells:
        if limit := limit_at(rules, name, cell):
            between = round(chance.uniform(limit.low, limit.high), 2 if limit.fractions else 0)
            figures = {"low": [limit.low] * 5, "high": [limit.high] * 5, "any": [limit.low, limit.high]}[lean]
            chart = chart.with_entry(cell, chance.choice([between, *figures, *["-"] * limit.dash]))
    return chart


def random_set(rules, seed):
    chance, charts = random.Random(f"charts/{seed}"), dict(bundled_charts(rules))
    lean = ("any", "low", "high", "any")[seed % 4]
    for name in charts:
        for _ in range(3 * len(charts[name].cells)):
            edited = _nudged(rules, name, charts[name], chance, lean)
            charts[name] = charts[name] if faults_in(rules, name, edited) else edited
    return house_rules_for(f"Random {seed}", rules, charts, {})


def played_under(rules, seed, turns=2):
    """A whole game on a crowded table under a random set. A crash or a stall raises."""
    chance, rule_book = random.Random(seed), rule_set(rules)
    field = (
        regimental.close_quarters(seed) if rules == "regimental" else invariants.new_game("crowded", seed).now.scenario
    )
    scenario = with_house_rules(converted(field, rules)[0], random_set(rules, seed))
    options = tuple(each.name for each in rule_book.declared.options if chance.random() < 0.5)
    settings = Settings(options=options, on_map=seed % 3 < 2, diced_forces=rule_book.declared.dices_forces)
    game = Game.new(rule_book, scenario.but(schedule=scenario.schedule.but(turns=turns)), settings, str(seed))
    player = _PLAYERS.get(rules, RandomPlayer)(seed, busy=0.9)
    return invariants.finished(game, player, lambda *_: [], f"{rules}, seed {seed}")
