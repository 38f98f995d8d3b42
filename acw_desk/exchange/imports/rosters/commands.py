"""The command tree that the rows describe, joined to the scenario's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from acw_desk.editing.conversion import translated_command
from acw_desk.editing.force_fields import led_by, rated
from acw_desk.editing.force_names import card_name, claim_id
from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.exchange.imports.rosters.columns import LEVELS
from acw_desk.exchange.imports.rosters.row import RosterRow
from acw_desk.exchange.imports.rosters.words import LEVEL_WORDS, key
from acw_desk.exchange.imports.rosters.worksheet import Remarks
from acw_desk.model.base import BadInput, Side
from acw_desk.model.forces import Command, Commander, Forces
from acw_desk.model.scenario import MAX_CHAIN, too_many

MAX_COMMANDS = 1000


class ChainLink(NamedTuple):
    """One command in a row's chain."""

    name: str
    level: str
    prefix: str
    """Of the meanings of its commander's and his rating's columns."""


def _same(name: str) -> str:
    return key(name) or name


def _level_shown(name: str, usual: str) -> str:
    words = re.findall(r"[^\W_]+", name.lower())
    if {"reserve", "artillery", "unattached"} & set(words):
        return "reserve" if usual != "corps" or "corps" not in words else usual
    return usual or next((LEVEL_WORDS[each] for each in reversed(words) if each in LEVEL_WORDS), "division")


def chain_in(line: RosterRow) -> list[ChainLink]:
    """The commands that a row names, from the top down."""
    chain = [
        ChainLink(line[level], level if line.exported else _level_shown(line[level], level), f"{level} ")
        for level in LEVELS
        if line[level]
    ]
    if not line["command"]:
        return chain
    steps = [(f"superior {step}", f"superior {step} ") for step in range(MAX_CHAIN - len(LEVELS), 0, -1)]
    own = [
        ChainLink(
            line[name], line.word(f"{prefix}level", LEVEL_WORDS, "a level") or _level_shown(line[name], ""), prefix
        )
        for name, prefix in (*steps, ("command", ""))
        if line[name]
    ]
    names = {_same(each.name) for each in own}
    if line["corps"] and _same(line["corps"]) not in names and any(each.level == "corps" for each in own[:-1]):
        raise line.fault("corps", "is not the corps that the row gives as a superior. Make the two agree")
    if len(own) == 1 and not line["level"] and chain and _same(chain[-1].name) in names:
        return chain
    return [each for each in chain if _same(each.name) not in names] + own


class CommandTree:
    """The scenario's commands, as rows add to them."""

    def __init__(self, forces: Forces, made_for: Declaration, declared: Declaration, remarks: Remarks) -> None:
        self._made_for, self._declared, self._remarks = made_for, declared, remarks
        self.by_id = {each.id: each for each in forces.commands}
        self.raised: list[str] = []
        self._old, self._taken = forces, set(self.by_id)
        self._paths: dict[tuple[Side, str | None, str], str] = {}
        self._said: dict[tuple[str, str], list[RosterRow]] = defaultdict(list)

    def _existing(self, side: Side, parent: str | None, link: ChainLink, line: RosterRow) -> Command | None:
        """The scenario's command that a link names. 'Hood' is also Hood's Division, and the corps that he leads."""
        ours = [each for each in self._old.commands if each.side == side]
        named = [each for each in ours if _same(each.name) == _same(link.name)] or [
            each
            for each in ours
            if each.level == link.level
            and _same(link.name) in (_same(card_name(each)), _same(each.commander.name) if each.commander else "")
        ]
        if placed := [each for each in named if each.parent == parent]:
            return placed[0]
        loose = [each for each in named if not parent or not (each.parent or each.id in self._paths.values())]
        if len(loose) > 1:
            meaning = link.prefix.strip() or "command"
            raise line.fault(
                meaning, f"is the name of {len(loose)} commands in the scenario. Add a column for its superior"
            )
        if loose and parent:
            if any(each.id == loose[0].id for each in Forces(commands=tuple(self.by_id.values())).chain(parent)):
                return None
            self.by_id[loose[0].id] = self.by_id[loose[0].id].but(parent=parent)
            self._remarks.add("These commands were put under the superior that the file gives", loose[0].name)
        return loose[0] if loose else None

    def _raise(self, side: Side, parent: str | None, link: ChainLink) -> Command:
        if len(self.raised) == MAX_COMMANDS:
            raise BadInput(too_many(MAX_COMMANDS + 1, MAX_COMMANDS, "or more commands"))
        name = link.name if " " in link.name else link.name.replace("_", " ").strip() or link.name
        command = Command(id=claim_id(name, self._taken), name=name, side=side, parent=parent).but(level=link.level)
        self.by_id[command.id] = command
        self.raised.append(command.id)
        return command

    def of(self, line: RosterRow, side: Side, chain: Sequence[ChainLink]) -> str:
        """The id of the lowest in a chain. Those that the scenario lacks are raised."""
        parent = None
        for link in chain:
            path = side, parent, _same(link.name)
            if path not in self._paths:
                self._paths[path] = (self._existing(side, parent, link, line) or self._raise(side, parent, link)).id
            parent = self._paths[path]
            if link.prefix and (line[f"{link.prefix}commander"] or line[f"{link.prefix}rating"]):
                self._said[parent, link.prefix].append(line)
        assert parent is not None
        if line["commander"] or line["rating"]:
            self._said[parent, ""].append(line)
        return parent

    def _rated(self, command: Command, line: RosterRow, meaning: str) -> Command:
        if not self._made_for.ratings:
            self._remarks.add("Ratings were left out, as commanders have none in these rules")
            return command
        rating = line.word(meaning, {key(each): each for each in self._made_for.ratings}, "a commander's rating")
        led = command if command.commander else led_by(command, card_name(command))
        return translated_command(rated(led, rating), self._made_for, self._declared)

    def appoint(self, exported: bool) -> None:
        """Give commands their commanders. A plain commander column is theirs, unless it differs from unit to unit."""
        personal = not exported and any(
            len({key(line["commander"]) for line in lines if line["unit"] and line["commander"]}) > 1
            for (_, prefix), lines in self._said.items()
            if not prefix
        )
        if personal:
            self._remarks.add("The units' own commanders were left out, as only commands have one")
        for (command_id, prefix), every in self._said.items():
            lines = [line for line in every if prefix or not (personal and line["unit"])]
            for meaning in (f"{prefix}commander", f"{prefix}rating"):
                if not (saying := [line for line in lines if line[meaning]]):
                    continue
                first, command = saying[0], self.by_id[command_id]
                if other := next((each for each in saying if key(each[meaning]) != key(first[meaning])), None):
                    raise other.fault(
                        meaning, f"is not what row {first.row + 1} gives for {command.name}. Make them agree"
                    )
                self.by_id[command_id] = (
                    self._rated(command, first, meaning)
                    if meaning.endswith("rating")
                    else led_by(command, first[meaning])
                )
        for command in (self.by_id[each] for each in self.raised):
            if not (exported or command.commander) and command.level in ("corps", "division"):
                self.by_id[command.id] = command.but(commander=Commander(name=card_name(command)))
                self._remarks.add("With no commander given, these have one named after them", command.name)
