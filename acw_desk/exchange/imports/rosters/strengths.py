"""From stands, men or guns to a unit's strength under its rules."""

import re
from collections.abc import Sequence

from acw_desk.engine.declaration import Declaration, StandsTrait
from acw_desk.exchange.imports.rosters.columns import gun_sorts
from acw_desk.exchange.imports.rosters.rows import RosterRow, size_meanings
from acw_desk.exchange.imports.rosters.worksheet import Remarks
from acw_desk.model.base import counted
from acw_desk.model.forces import MAX_STRENGTH, Unit

_MOST_LIKELY = 60
"""Stands or guns, in a column that does not say which it counts."""


class StrengthReader:
    """A column headed 'strength' is judged as a whole: it holds men if its numbers are too large for anything else."""

    def __init__(self, lines: Sequence[RosterRow], declared: Declaration, remarks: Remarks) -> None:
        self._declared, self._remarks, self._word = declared, remarks, f"{declared.strength_word}s"
        counts = [
            found.number
            for line in lines
            if not line.exported
            and (found := line.count("strength"))
            and not found.measure
            # 5.000 may be five.
            and not re.fullmatch(r"\d+\.000", line["strength"])
        ]
        large = sum(each > _MOST_LIKELY for each in counts)
        self._of_men = any(each > MAX_STRENGTH for each in counts) and 3 * large > len(counts)

    def _measure(self, line: RosterRow, number: int, guns: bool) -> str:
        """Of a bare number in that column."""
        if line.exported and number <= MAX_STRENGTH:
            return "stands"
        if self._of_men and (guns or number > _MOST_LIKELY):
            self._remarks.add("The strength column was read as men, or for a small number of artillery as guns")
            return "men" if number > _MOST_LIKELY else "guns"
        if self._of_men or number > _MOST_LIKELY:
            heads = "guns" if guns and number <= _MOST_LIKELY else "men"
            other = f"'{number} {self._word}'" if number <= MAX_STRENGTH else f"the number of {self._word}"
            raise line.fault(
                "strength",
                f"could be {self._word} or {heads}. Write '{number} {heads}' or {other}, "
                "or say what the whole column holds (--map COLUMN=men)",
            )
        return "stands"

    def _given(self, line: RosterRow, guns: bool) -> dict[str, tuple[int, str]]:
        """By measure, each with the meaning of its column."""
        given: dict[str, tuple[int, str]] = {}
        for meaning in ("stands", "strength", "men", "guns"):
            found = line.count(meaning)
            if found and found.number:
                measure = found.measure or (
                    self._measure(line, found.number, guns) if meaning == "strength" else meaning
                )
                given.setdefault(measure, (found.number, meaning))
        return given

    def _sorts(self, line: RosterRow, in_guns: bool) -> dict[str, tuple[int, str]]:
        """Rifled and smoothbore, in guns or else in stands."""
        sorts = {}
        for sort in gun_sorts():
            for meaning in (sort, f"{sort} guns"):
                found = line.count(meaning)
                if found and (found.measure == "guns" or meaning != sort or in_guns):
                    sorts[sort] = found.number, meaning
        return sorts

    def applied(self, line: RosterRow, unit: Unit, known: bool) -> Unit:
        """A `known` unit keeps its strength if the row gives none."""
        declared, guns = self._declared, unit.arm == "artillery"
        given = self._given(line, guns)
        by_heads = "stands" not in given and ("guns" in given or "men" in line.columns or self._of_men)
        sorts = self._sorts(line, by_heads) if guns else {}
        if total := sum(number for number, _ in sorts.values()):
            stated, meaning = given.setdefault("guns", (total, next(iter(sorts.values()))[1]))
            if total > stated or (total < stated and len(sorts) == len(gun_sorts())):
                raise line.fault(meaning, f"is not the sum of the sorts of gun, which is {total}. Correct one of them")
        elif guns and not given and (total := sum(found.number for each in gun_sorts() if (found := line.count(each)))):
            given["stands"] = total, next(each for each in gun_sorts() if line[each])
        measure = "guns" if guns else "men"
        if "stands" in given:
            strength, meaning = given["stands"]
        elif not (given and declared.sized):
            strength, meaning = self._usual(line, unit, known, bool(given)), "unit"
        elif measure in given:
            each = declared.guns_per_stand if guns else declared.men_per_stand
            strength, meaning = max(1, (given[measure][0] + each // 2) // each), given[measure][1]
            if 2 * given[measure][0] < each:
                self._remarks.add(
                    f"These have less than half a {declared.strength_word}, and were given one", unit.name
                )
            scale = counted(each, "gun") if guns else f"{each} men"
            self._remarks.add(f"A {declared.strength_word} was counted for every {scale}, to the nearest")
        else:
            other, (_, meaning) = next(iter(given.items()))
            raise line.fault(
                meaning,
                f"counts {other}, but {unit.arm} is reckoned in {measure}. "
                f"Write '{12 if guns else 1800} {measure}' or the like",
            )
        if strength > MAX_STRENGTH:
            raise line.fault(
                meaning,
                f"makes {strength} {self._word}, and the most is {MAX_STRENGTH}. "
                "If it counts men, write 'men' after it",
            )
        return self._sorted(line, unit.but(strength=strength), sorts, given.get("guns", (0, ""))[0])

    def _usual(self, line: RosterRow, unit: Unit, known: bool, counted_heads: bool) -> int:
        columns = [each for each in size_meanings() if each in line.columns]
        zero = next((each for each in columns[:3] if line[each] and each in ("stands", "strength", "men")), None)
        if counted_heads:
            self._remarks.add(f"Men and guns do not count in these rules, so units have the usual {self._word}")
        elif zero or (columns and self._declared.sized and not known):
            meaning = zero or ("guns" if unit.arm == "artillery" and "guns" in columns else columns[0])
            raise line.fault(
                meaning, f"gives {unit.name} no strength. Write its {self._word}, men or guns, or clear the row"
            )
        elif not known:
            self._remarks.add(f"With no strength given, these have the usual {self._word}", unit.name)
        return unit.strength if known else self._declared.usual_strength(unit)

    def _sorted(self, line: RosterRow, unit: Unit, sorts: dict[str, tuple[int, str]], guns: int) -> Unit:
        """With its rifled stands, in proportion to its rifled guns."""
        traits = dict(unit.traits)
        for trait in self._declared.traits_for(unit.arm):
            if not isinstance(trait, StandsTrait):
                continue
            own, others = line.count(trait.name), line.count(trait.others_title)
            if sorts and guns:
                share = sorts[trait.name][0] if trait.name in sorts else guns - sorts[trait.others_title][0]
                traits[trait.name] = (2 * share * unit.strength + guns) // (2 * guns)
            elif found := own or others:
                if found.number > unit.strength:
                    words = f"is more than its {counted(unit.strength, self._declared.strength_word)}"
                    raise line.fault(
                        trait.name if own else trait.others_title, f"{words}. If it counts guns, write 'guns' after it"
                    )
                traits[trait.name] = found.number if own else unit.strength - found.number
            elif trait.name in traits:
                traits[trait.name] = min(int(traits[trait.name]), unit.strength)
        return unit.but(traits=traits)
