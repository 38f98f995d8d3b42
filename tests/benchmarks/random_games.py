"""Many random games, with invariants checked. Run `python -m tests.benchmarks.random_games`."""

import argparse
import sys
import time
import traceback
from collections import Counter
from importlib import import_module

from acw_desk import rules
from tests.support import invariants


def games_of(name):
    """The module with a rule set's `SCENARIOS`, `played_out` and `happenings`."""
    return invariants if name == rules.USUAL else import_module(f"tests.rules.{name.replace('-', '_')}.games")


def play(games, scenario, seed, options):
    game = games.played_out(scenario, seed, options.unruly)
    if options.reopen:
        again = games.played_out(scenario, seed, options.unruly, reopening=True)
        assert (again.history.state, again.history.journal) == (game.history.state, game.history.journal)
    return game


def all_finish(games, scenario, options):
    counts, finished, began = Counter(), 0, time.perf_counter()
    for seed in range(options.first, options.first + options.games):
        try:
            counts += games.happenings(play(games, scenario, str(seed), options))
            finished += 1
        except Exception:
            print(f"{scenario}, seed {seed}:\n{traceback.format_exc(limit=-6)}", flush=True)
    seconds = (time.perf_counter() - began) / options.games
    print(f"{scenario}: {finished} of {options.games} games finished, at {seconds:.1f} seconds a game")
    print("  " + ", ".join(f"{count} {name}" for name, count in counts.most_common()), flush=True)
    return finished == options.games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="of each scenario")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--rules", choices=rules.names(), help="only this rule set")
    parser.add_argument("--scenario", help="only this one")
    parser.add_argument("--unruly", type=float, default=0, help="the chance of forcing, umpiring and undoing")
    parser.add_argument("--reopen", action="store_true", help="play each again, reopening it before every input")
    options = parser.parse_args()
    every = map(games_of, [options.rules] if options.rules else rules.names())
    wanted = [(games, each) for games in every for each in games.SCENARIOS if options.scenario in (None, each)]
    if not wanted:
        parser.error(f"there is no scenario '{options.scenario}'")
    results = [all_finish(games, scenario, options) for games, scenario in wanted]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
