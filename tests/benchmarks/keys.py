"""The keys that an umpire presses in a turn at the table, with typed dice.

python -m tests.benchmarks.keys [SCENARIO] [--turns 3 4 5] [--seed 1]

Two computers play on the map. Their game is then entered in the window as a game at the table, with its targets,
ranges to the next inch, facts and dice. A move is entered if it met an obstacle, and the rest a command at a time.
"""

import argparse
import math
import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication, QLineEdit

from acw_desk.engine.amending import questions_of
from acw_desk.engine.history.events import DiceRolled
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.fields import Number, Select, Toggle
from acw_desk.engine.procedures.questions import Choice, Form, Objection, Roll, Thrown
from acw_desk.engine.state.game_state import OVER, SETUP
from acw_desk.gui.play.action.form import keys_for
from acw_desk.model.base import SIDES
from acw_desk.opponent.match import play_out
from acw_desk.storage.formats import to_bytes
from acw_desk.storage.games import as_saved
from tests.recorded.games import new_game
from tests.support.user import User

ONLY_ON_THE_MAP = ("face", "deploy", "brigade", "attach", "stand")


class TableUmpire:
    def __init__(self, user):
        self.user, self.game = user, user.game
        self.typed, self.by_action = [], defaultdict(list)
        self.game.watchers.append(self._note_command)
        self._entries = len(self.game.history.journal)
        self.keys, self.answers, self.counting = Counter(), defaultdict(list), False

    def press(self, *keys):
        for key in keys:
            self.keys[self.game.now.state.turn] += 1
            self.typed.append(key)
            self.user.press(key) if len(key) > 1 else self.user.type(key)

    def _note_command(self):
        journal = self.game.history.journal
        if len(journal) > self._entries:
            self.by_action[journal[-1].action_kind or journal[-1].command.name].append(self.typed)
            self.typed, self._entries = [], len(journal)

    def pick(self, value, label):
        """By its digit, by Enter if it is the line marked, or else by the fewest letters that find it."""
        picker = self.user.find("Action").page._picker
        if key := picker._keys.get(value):
            return self.press(key)
        if picker._list.currentItem() and picker._list.currentItem().text() == label:
            return self.press("Enter")
        short = re.sub(r"(?<=\d)(st|nd|rd|th) ", "", label).lower()
        starts = (name[:count] for count in range(1, len(label) + 1) for name in (short, label.lower()))
        return self.press(*next(e for e in starts if [each.value for each in picker._found(e)[:1]] == [value]), "Enter")

    def begin(self, unit, action):
        page, first = self.user.find("Action").page, self.answers[f"target/{unit}"][:1]
        digit = page._keys.get(unit)
        if action.role == "due" and digit and (action.name != "pass" or digit.isdigit()):
            return self.press(f"Alt+{digit}" if action.name == "pass" else digit)
        if digit and any(each.role == "due" for each in self.game.actions(unit)):
            return None
        self.pick(unit, self.game.now.unit(unit).name)
        wanted = (first[0].value,) if first and action.name == "fire" else ("half", self.obstacle(unit), "")
        shortcut = next((each for each in action.shortcuts() if each.answers == wanted), None)
        self.answers[f"target/{unit}"][: bool(shortcut and first)] = []
        return self.press(shortcut.key if shortcut else action.key)

    def fill(self, form, facts):
        keys, changed = keys_for(form.fields), [e for e in form.fields if facts.get(e.name, e.default) != e.default]
        first, typed = form.fields[0], False
        if isinstance(first, Number):
            whole = math.ceil(facts.get(first.name, first.default or 6))
            self.press(*str(whole) * (whole != first.default))
        for each in (each for each in changed if isinstance(each, Toggle | Select)):
            choices = each.choices if isinstance(each, Select) else (False, True)
            steps = choices.index(facts[each.name]) - choices.index(each.default)
            self.press(*keys[each.name] * (steps % len(choices)))
        for each in changed:
            if isinstance(each, Number) and each is not first and each.low <= facts[each.name] <= each.high:
                while not self.user.find(each.label, QLineEdit).hasFocus():
                    self.press("Tab")
                self.press(*str(int(facts[each.name])))
                typed = True
        desk = self.user.window.files.document.played.desk
        if isinstance(first, Number) or typed or not desk.session.odds_after(desk.seat, desk.call, {}):
            return self.press("Enter")
        # The first die goes on from the form by itself, so its Enter is not needed.
        return self.user.press("Enter")

    def throw(self, roll, earlier):
        faces = earlier.meaning.faces if earlier and isinstance(earlier.meaning, Thrown) else ()
        faces = faces if len(faces) == len(roll.pool.throws) else roll.pool.roll(str(self.keys.total()))
        if roll.pool.counts:
            self.press(*"h" * (not self.counting), *str(roll.pool.tally(faces)[roll.pool.counts]), "Enter")
            self.counting = True
        else:
            self.press(*(str(face % 10) for face in faces), "Enter")

    def answer_all(self, entry):
        while question := self.game.question:
            earlier = (self.answers[question.key] or [None]).pop(0)
            if isinstance(question, Roll):
                self.throw(question, earlier)
            elif isinstance(question, Form):
                self.fill(question, earlier.meaning if earlier else {})
                assert self.game.question is not question, self.user.sees()
            elif isinstance(question, Choice):
                wanted = earlier.value if earlier else self.obstacle(entry and entry.command.unit)
                option = next((each for each in question.options if each.value == wanted), question.options[0])
                self.pick(option.value, option.label)
            else:
                self.press("y" if isinstance(question, Objection) or (earlier and earlier.value is True) else "n")

    def obstacle(self, unit):
        """What a unit's move met on the map, where nobody is asked."""
        rolls = self.answers[f"terrain/{unit}"]
        return rolls[0].question.pool.throws[0].row.partition(":")[0].lower() if rolls else None

    def go_on(self):
        self.press("Space")
        self.answer_all(None)


def _step(game, state):
    """How far a game has got, in a form that can be compared."""
    phases = ("", SETUP, *game.rules.phases, OVER)
    return state.turn, phases.index(state.phase), -len(state.deck.pile)


def enter_the_game(played, umpire, last_turn):
    game, history, moved = umpire.game, played.history, False
    for count, place in enumerate(history.done):
        entry, before, after = history.journal[place], history.state_after(count), history.state_after(count + 1)
        if before.turn > last_turn:
            return
        for asked in questions_of(entry, before, played.begun_in):
            umpire.answers[asked.question.key].append(asked)
        unit, name, offered = entry.command.unit, entry.command.name, game.actions(entry.command.unit)
        action = next((each for each in offered if each.name == name and not each.objection), None)
        rolled = any(isinstance(each, DiceRolled) for each in entry.events)
        moved |= any(isinstance(each, o.Moved | o.OrdersPlotted) for each in entry.events)
        if unit and action and before.turn and name not in ONLY_ON_THE_MAP and (rolled or name != "move"):
            umpire.begin(unit, action)
            umpire.answer_all(entry)
        elif action and action.role == "next" and action.kind:
            umpire.go_on()
        while _step(game, game.now.state) < _step(game, after) and not game.now.state.outcome:
            if moved and any(each.name == "all-moved" for each in game.actions()):
                umpire.press("0")
                umpire.answer_all(None)
                moved = False
            umpire.go_on()
        if after.turn != before.turn:
            umpire.answers.clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="gettysburg-day2")
    parser.add_argument("--turns", type=int, nargs="+", default=[3, 4, 5])
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    played = play_out(new_game(args.scenario, on_map=True, app_rolls_for=SIDES, seed=args.seed), args.seed)
    with TemporaryDirectory() as folder:
        os.environ["ACW_DESK_HOME"] = folder
        _application = QApplication([])
        file = Path(folder) / "table.acwgame"
        file.write_bytes(to_bytes(as_saved(new_game(args.scenario, on_map=False, seed=args.seed))))
        umpire = TableUmpire(User(file))
        enter_the_game(played, umpire, max(args.turns))
        history, rolls = umpire.game.history, Counter()
        for count, place in enumerate(history.done):
            events = history.journal[place].events
            rolls[history.state_after(count).turn] += sum(isinstance(each, DiceRolled) for each in events)
        for turn in args.turns:
            print(f"Turn {turn}: {umpire.keys[turn]} keys for {rolls[turn]} rolls")
        for name, typed in umpire.by_action.items():
            print(f"{name}: {sum(map(len, typed)) / len(typed):.1f} keys, {len(typed)} times")
        umpire.user.leave()


if __name__ == "__main__":
    main()
