"""Real files with their structure damaged, and all that is asked of one that opens."""

import contextlib
import copy
import json
import os
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from unittest import mock

from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from acw_desk.editing.house_rules import with_house_rules
from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import AlbumNote
from acw_desk.engine.history.log import lines_of_entry
from acw_desk.engine.rule_data.house_rules import faults_of
from acw_desk.engine.state.game_state import Settings
from acw_desk.exchange.subjects import subject_of
from acw_desk.model.base import BadInput
from acw_desk.render.picture import paint_picture, picture_of
from acw_desk.render.style import COLOUR
from acw_desk.rules import rule_set
from acw_desk.storage.drafts import DraftKeeper, recoverable_drafts
from acw_desk.storage.files import from_json, open_file
from acw_desk.storage.formats import to_bytes, to_json
from acw_desk.storage.games import as_saved
from acw_desk.storage.house_rules import open_rules
from acw_desk.storage.recovery import Recorder, recoverable
from tests.support.house_rules import random_set
from tests.support.released import GAMES, HOUSE_RULES, RELEASED, SCENARIOS, player_of, show

NUMBERS = [-1, 0, 1, 2, 7, 99, 200, 1200, 0.5, 1e-9, 5e-324, 1e6, -1e6, 1e300, 10**30, 10**400]
WORDS = ["", "x", "-", "nan", "a/b", "\0", "<b>Бой", "union", "lost", "x" * 3000]
ODD = [None, True, False, [], [[]], [0, 0], {}, {"x": 1}, *NUMBERS, *WORDS]
STEPS = 8


def _slots(value, path=()):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*path, key), value[key]
        yield from _slots(value[key], (*path, key))


def _sorts(data):
    """Places that hold the same sort of thing. Choosing a sort first keeps long tables from taking every turn."""
    sorts = defaultdict(list)
    for path, value in _slots(data):
        names = [key for key in path if isinstance(key, str)]
        in_a_table = {"tables", "charts"} & set(names[:-1])
        sort = (names[0], len(path)) if in_a_table else (names[0], names[-1], isinstance(path[-1], int))
        sorts[sort].append((path, value))
    return list(sorts.values())


@st.composite
def damaged(draw, data):
    data = copy.deepcopy(data)
    for _ in range(draw(st.sampled_from([1, 1, 2, 3]))):
        if not (sorts := _sorts(data)):
            break
        alike = sorts[draw(st.integers(0, 10**6)) * 7919 % len(sorts)]
        (*way, key), value = draw(st.sampled_from(alike))
        holder = data
        for step in way:
            holder = holder[step]
        how = draw(st.sampled_from(["same type", "same type", "borrow", "odd", "remove", "repeat"]))
        if how == "remove":
            del holder[key]
        elif how == "repeat" and isinstance(holder, list):
            holder.append(copy.deepcopy(value))
        elif how == "repeat":
            holder[draw(st.sampled_from(WORDS))] = holder.pop(key)
        else:
            same = {int: NUMBERS, float: NUMBERS, str: WORDS, bool: [not value], list: [[]], dict: [{}]}
            choices = {"odd": ODD, "borrow": [each for _, each in alike], "same type": same.get(type(value), ODD)}
            holder[key] = copy.deepcopy(draw(st.sampled_from(choices[how])))
    return data


def _try_out(now, rules):
    subject_of(rules, now)
    show(now, rules)
    image = QImage(600, 520, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_picture(painter, picture_of(now, ()), QRectF(image.rect()), COLOUR)


def _play(game):
    player = player_of(game, 1, unruly=0.02)
    for _ in range(STEPS):
        player.step(game)
    for entry in game.history.journal:
        lines_of_entry(entry)
    for _ in range(2 * STEPS):
        game.undo()
        game.actions()


def use(value, on_map=True):
    """Save a scenario or a game, open that, and check, draw and play it. Only play may be refused."""
    saved = as_saved(value) if isinstance(value, Game) else value
    opened = from_json(Path("saved"), json.loads(to_bytes(saved)))
    opened.problems()
    _try_out(opened.now, opened.rules)
    with contextlib.suppress(BadInput):
        settings = Settings(on_map=on_map and opened.now.context.map_will_do)
        _play(opened.game or Game.new(opened.rules, opened.scenario, settings, "1"))


@contextlib.contextmanager
def _home():
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, ACW_DESK_HOME=folder):
        yield Path(folder)


def _read_file(folder):
    opened = open_file(folder / "file")
    return opened.game or opened.scenario


def _read_rules(folder):
    house = open_rules(folder / "file")
    scenario = open_file(SCENARIOS[house.rules]).scenario
    return scenario if faults_of(house, rule_set(house.rules).declared) else with_house_rules(scenario, house)


def _read_record(_folder):
    for found in (*recoverable(), *recoverable_drafts()):
        found.generations()
        return found.recover()
    raise BadInput("Nothing is offered.")


def _both_ways(value):
    """As we write it, and with every default spelt out, so that the optional fields are damaged too."""
    return [{"file": to_json(value)}, {"file": value.model_dump(mode="json")}]


def _files_in(folder):
    files = {str(each.relative_to(folder)): each for each in sorted(folder.rglob("*.[aj][cs]*"))}
    values = {name: [json.loads(line) for line in path.read_bytes().splitlines()] for name, path in files.items()}
    return {
        str(Path(Path(name).parts[0], "left", Path(name).name)): lines if name.endswith("l") else lines[0]
        for name, lines in values.items()
    }


def _record_of(path):
    game = open_file(path).game
    with _home() as folder:
        recorder, player = Recorder(game, Path("kept.acwgame")), player_of(game, 1, unruly=0.05)
        game.watchers.append(recorder.record)
        for _ in range(STEPS):
            player.step(game)
        game.history.album.add(AlbumNote(text="A note"))
        recorder.record()
        recorder.leave()
        return _files_in(folder)


def _draft_of(path):
    scenario = open_file(path).scenario
    with _home() as folder:
        keeper, shorter = DraftKeeper(Path("kept.acw")), scenario.but(features=scenario.features[1:], title="Less")
        for each in (scenario, shorter, scenario.but(forces=scenario.forces.but(seats=()))):
            keeper.note(each)
        keeper.leave()
        return _files_in(folder)


@cache
def samples(reader):
    """Each is the files of a folder, by name."""
    if reader == "scenario":
        paths = (*SCENARIOS.values(), RELEASED / "v1.acw")
        return [each for path in paths for each in _both_ways(open_file(path).scenario)]
    if reader == "game":
        return [each for path in GAMES.values() for each in _both_ways(open_file(path).saved)]
    if reader == "house rules":
        sets = (open_rules(HOUSE_RULES), *(random_set(rules, 0) for rules in SCENARIOS))
        return [{"file": to_json(each)} for each in sets]
    return [*map(_record_of, GAMES.values())] if reader == "record" else [*map(_draft_of, SCENARIOS.values())]


READERS = {
    "scenario": _read_file,
    "game": _read_file,
    "house rules": _read_rules,
    "record": _read_record,
    "draft": _read_record,
}


@st.composite
def damaged_files(draw, reader):
    files = samples(reader)[draw(st.integers(0, len(samples(reader)) - 1))]
    name = draw(st.sampled_from([name for name in files for _ in range(4 if name.endswith(".jsonl") else 1)]))
    if name.endswith(".jsonl"):
        lines = draw(damaged({"lines": files[name]})).get("lines")
        return files | {name: lines if isinstance(lines, list) else [lines]}
    return files | {name: draw(damaged(files[name]))}


def opens(reader, files):
    """Whether they open. What does is then used, and any fault but a refusal is raised."""
    with _home() as folder:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            lines = data if name.endswith(".jsonl") else [data]
            (folder / name).write_text("".join(json.dumps(line) + "\n" for line in lines))
        try:
            value = READERS[reader](folder)
        except BadInput:
            return False
        use(value)
    return True
