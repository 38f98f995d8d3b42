"""The columns of the order of battle: what each cell shows and offers, and what typing in it does."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from acw_desk.editing import force_fields as fields
from acw_desk.editing.force_names import required
from acw_desk.engine.rule_data.declaration import ChoiceTrait, Declaration, StandsTrait
from acw_desk.model.base import ARMS, BadInput, counted, key_in_words, listed
from acw_desk.model.forces import Command, Forces, Unit

LEVELS: tuple[str, ...] = get_args(Command.model_fields["level"].annotation)
_YES_NO = {"no": False, "yes": True}


@dataclass(frozen=True)
class CellContent:
    """What one cell of the order of battle shows, and how an entry in it changes its unit or command."""

    text: str
    change: Callable[[Any], Any]
    """From what is typed, or the value of a choice, to the changed unit or command."""
    choices: Mapping[str, object] | None = None

    def entered(self, typed: str) -> Any:
        """The unit or command after this is typed. A choice's first letters are enough."""
        typed = typed.strip()
        if self.choices is None:
            return self.change(typed)
        fitting = sorted((each for each in self.choices if each.lower().startswith(typed.lower())), key=len)
        if not fitting:
            raise BadInput(f"'{typed}' is not one of the choices: {listed(self.choices, 'or')}.")
        return self.change(self.choices[fitting[0] if typed else next(iter(self.choices))])


@dataclass(frozen=True)
class ForcesColumn:
    """A column of the order of battle, and how to make its cell for a unit or a command."""

    title: str
    width: int
    hint: str
    of_unit: Callable[[Unit], CellContent | None] = lambda unit: None
    of_command: Callable[[Command], CellContent | None] = lambda command: None
    shared: bool = True
    """Whether an edit goes to all the selected rows."""

    def cell(self, subject: Unit | Command) -> CellContent | None:
        return self.of_unit(subject) if isinstance(subject, Unit) else self.of_command(subject)


def _choice(value: object, choices: Mapping[str, object], change: Callable[[Any], object]) -> CellContent:
    return CellContent(next((words for words, each in choices.items() if each == value), str(value)), change, choices)


def _field(subject: Unit | Command, name: str, choices: Mapping[str, object]) -> CellContent:
    return _choice(getattr(subject, name), choices, lambda value: subject.but(**{name: value}))


def _words(names: Iterable[str]) -> dict[str, object]:
    return {key_in_words(name): name for name in names}


def _or_diced(names: Iterable[str]) -> dict[str, object]:
    return {"diced": None, **_words(names)}


def _trait_column(trait: ChoiceTrait | StandsTrait, declared: Declaration) -> ForcesColumn:
    def cell(unit: Unit) -> CellContent | None:
        def change(value: object) -> Unit:
            return unit.but(traits={**unit.traits, trait.name: value})

        if unit.arm not in trait.arms:
            return None
        if isinstance(trait, ChoiceTrait):
            return _choice(unit.traits.get(trait.name, trait.choices[0]), _words(trait.choices), change)
        return _choice(unit.traits.get(trait.name, 0), {str(n): n for n in range(unit.strength + 1)}, change)

    if isinstance(trait, ChoiceTrait):
        return ForcesColumn(trait.title, 115, "", cell)
    hint = f"How many {declared.strength_word}s are {trait.title}. The rest are {trait.others_title}."
    return ForcesColumn(trait.title.capitalize(), 55, hint, cell)


def columns_for(declared: Declaration, forces: Forces) -> list[ForcesColumn]:
    """The columns that a rule set has a use for."""

    def grade(unit: Unit) -> CellContent | None:
        if not (declared.grades and unit.arm in declared.graded_arms):
            return None
        grades = (_or_diced if declared.dices_forces else _words)(declared.grades)
        return _choice(declared.grade_of(unit), grades, partial(fields.with_grade, unit, declared=declared))

    def rating(command: Command) -> CellContent | None:
        if not (command.commander and declared.ratings):
            return None
        return _choice(command.commander.rating, _or_diced(declared.ratings), partial(fields.rated, command))

    def formation(unit: Unit) -> CellContent:
        names = _words(each.name for each in declared.formations_for(unit.arm))
        return _choice(declared.formation_of(unit).name, names, partial(fields.with_formation, unit, declared=declared))

    def rider(command: Command) -> CellContent | None:
        below = [] if forces.own_card(command.id) else forces.cards_below(command.id)
        cards = [card for card in forces.cards if card in below or card.id == command.rides_with]
        choices = {"its first card": None, **{card.name: card.id for card in cards}}
        return _field(command, "rides_with", choices) if cards else None

    word = declared.strength_word
    if declared.sized:
        size = "Type a number, or '1800 men' or '16 guns'. "
        size += f"A {word} is {declared.men_per_stand} men or {counted(declared.guns_per_stand, 'gun')}."
    else:
        size = f"The number of {word}s that it can take."
    diced = " 'Diced' is rolled for each game." * declared.dices_forces
    unused = {
        "Quality": not (declared.grades or declared.ratings),
        "Formation": all(len(declared.formations_for(arm)) == 1 for arm in ARMS),
        "Rides with": not declared.cards,
    }
    columns = [
        ForcesColumn(
            "Name",
            166,
            "Drag a row to reorganise, or onto the map to place it.",
            lambda unit: CellContent(unit.name, lambda name: unit.but(name=required(name))),
            lambda command: CellContent(command.name, partial(fields.renamed, command)),
            shared=False,
        ),
        ForcesColumn(
            "Leader",
            80,
            "The commander's name. Leave it empty for none.",
            of_command=lambda each: CellContent(
                each.commander.name if each.commander else "", partial(fields.led_by, each)
            ),
            shared=False,
        ),
        ForcesColumn(
            f"{word.capitalize()}s",
            54,
            size if declared.sized else f"The {word}s that it can take.",
            lambda unit: CellContent(str(unit.strength), partial(fields.with_strength, unit, declared=declared)),
        ),
        ForcesColumn("Quality", 98, f"A unit's grade or a commander's rating.{diced}", grade, rating),
        ForcesColumn(
            "Type",
            80,
            "A unit's arm or a command's level.",
            lambda unit: _choice(unit.arm, _words(ARMS), partial(fields.with_arm, unit, declared=declared)),
            lambda command: _field(command, "level", _words(LEVELS)),
        ),
        ForcesColumn("Formation", 118, "How it starts the game.", formation),
        ForcesColumn(
            "Mounted", 68, "", lambda unit: _field(unit, "mounted", _YES_NO) if unit.arm == "cavalry" else None
        ),
        *(_trait_column(trait, declared) for trait in declared.traits),
        ForcesColumn("Rides with", 100, "The card on which a corps with none of its own first acts.", of_command=rider),
        ForcesColumn(
            "Guns with infantry",
            130,
            "Whether its own guns must set up in a cell with its infantry.",
            of_command=lambda command: _field(command, "guns_with_infantry", _YES_NO),
        ),
    ]
    return [column for column in columns if not unused.get(column.title)]
