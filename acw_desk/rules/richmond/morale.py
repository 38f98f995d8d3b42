"""The dice of the morale test (R29)."""

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Roll
from acw_desk.engine.rule_data.charts import Modifier, total
from acw_desk.engine.rule_data.dice import Pool, Tally, Throw
from acw_desk.engine.state.game_state import Party
from acw_desk.model.base import counted
from acw_desk.rules.richmond.declaration import D10
from acw_desk.rules.richmond.records import MoraleResult

RESULTS: tuple[MoraleResult, ...] = ("rout", "withdraw-2", "withdraw-1", "stand", "deploy", "no-effect", "advance")
"""The chart's columns. Above them all is revenge."""


async def roll_morale(play: Play, key: str, name: str, by: Party | None, row: str, facts: Facts) -> MoraleResult:
    """`row` is a side and a grade. The facts are stands_lost, cover, commander and flanked."""
    chart, lost = play.charts["morale-modifiers"], facts.whole("stands_lost")
    modifiers = (
        [Modifier(f"for {counted(lost, 'stand')} lost", chart.at("each stand lost").times(lost))] if lost else []
    )
    modifiers += chart.modifiers(
        {
            "in cover or works": facts.word("cover") != "none",
            "commander attached": facts.flag("commander"),
            "enemy on a flank or the rear": facts.flag("flanked"),
        }
    )
    tops = {result: play.charts["morale"].at(row, result) for result in RESULTS}
    working = (
        *map(str, modifiers),
        f"{row.capitalize()}: " + ", ".join(f"{each} to {top}" for each, top in tops.items()),
    )
    pool = Pool((Throw.plain(D10, "Tens", times=10), Throw.plain(D10, "Units")))

    def result_of(tally: Tally) -> MoraleResult:
        score = (tally["total"] or 100) + total(modifiers)
        return next((each for each, top in tops.items() if score <= top.value), "revenge")

    tally = await play.roll(Roll(key, f"{name} tests: tens, then units", pool, result_of, by=by, working=working))
    thrown, result = tally["total"] or 100, result_of(tally)
    score = thrown + total(modifiers)
    sum_ = f"{thrown} {'+' if score > thrown else '−'} {abs(score - thrown)} = {score}" if modifiers else str(score)
    play.report("note", f"{name} scores {sum_.replace('-', '−')}: {result}.")
    return result
