"""Whole games kept as their commands, their dice and the state after each turn."""

import json
from pathlib import Path

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.state.game_state import Settings
from acw_desk.storage.files import locate, open_file

FOLDER = Path(__file__).parent


def new_game(name, on_map, seed="recorded-1", **settings):
    opened = open_file(locate(name))
    options = opened.rules.declared.options_on(opened.scenario.options)
    return Game.new(opened.rules, opened.scenario, Settings(options=options, on_map=on_map, **settings), seed)


def _place(*numbers):
    return " ".join(f"{round(each, 2) + 0.0:g}" for each in numbers)


def summary(state):
    """What the players could see of each unit and commander."""
    lines = {}
    for key, unit in state.units.items():
        place = _place(*unit.placement.at, round(unit.placement.facing, 2) % 360) if unit.placement else ""
        markers = " ".join(f"{name}×{count}" for name, count in sorted(unit.markers.items()))
        facts = [str(unit.strength), unit.status, unit.formation, "mounted" * unit.mounted, markers, place]
        lines[key] = ", ".join(filter(None, facts))
    for key, leader in state.leaders.items():
        facts = [leader.status, f"{leader.passes_left} passes", leader.attached, _place(*leader.at or ())]
        lines[f"commander of {key}"] = ", ".join(filter(None, facts))
    return lines | ({"verdict": f"{state.outcome.verdict}, {state.outcome.points}"} if state.outcome else {})


def write_recording(game, name):
    """A line for each command, and one for the state whenever the turn or the game has ended."""
    history, lines = game.history, []
    for count, place in enumerate(history.done, 1):
        entry, before, after = history.journal[place], history.state_after(count - 1), history.state_after(count)
        lines.append([entry.command.unit, entry.command.name, *(answer.value for answer in entry.answers)])
        if after.turn != before.turn or after.outcome:
            lines.append(summary(after))
    path = FOLDER / f"{name}.{'map' if history.state.settings.on_map else 'table'}.jsonl"
    path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), encoding="utf-8")


def played(name):
    """The game at the end of a recording such as 'shiloh.table'."""
    *_, (_, game) = _turns(FOLDER / f"{name}.jsonl")
    return game


def replay(path):
    """Yields each recorded state with the one that today's rules come to."""
    return ((recorded, summary(game.now.state)) for recorded, game in _turns(path))


def _turns(path):
    name, way, _ = path.name.split(".")
    game = new_game(name, way == "map")
    for number, line in enumerate(map(json.loads, path.read_text(encoding="utf-8").splitlines())):
        if isinstance(line, dict):
            yield line, game
            continue
        unit, action, *answers = line
        # A new game has begun its first command.
        if number:
            game.begin(ActionCall(name=action, unit=unit))
        for answer in answers:
            game.answer(answer)
        assert game.question is None, f"line {number + 1} is now also asked: {game.question.prompt}"
