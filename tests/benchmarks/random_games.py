"""Many random games on the map, with invariants checked. Run `python -m tests.benchmarks.random_games`."""

import argparse
import sys
import time
import traceback
from collections import Counter

from tests.support.invariants import CROWDED, happenings, played_out

SCENARIOS = ("first-battle", "gettysburg-day2", CROWDED)


def play(scenario, seed, options):
    game = played_out(scenario, seed, options.unruly, options.busy)
    if options.reopen:
        again = played_out(scenario, seed, options.unruly, options.busy, reopening=True)
        assert (again.history.state, again.history.journal) == (game.history.state, game.history.journal)
    return game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="of each scenario")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--scenario", choices=SCENARIOS, help="only this one")
    parser.add_argument("--unruly", type=float, default=0, help="the chance of forcing, umpiring and undoing")
    parser.add_argument("--busy", type=float, default=0.85, help="the chance of acting before ending a card")
    parser.add_argument("--reopen", action="store_true", help="play each again, reopening it before every input")
    options = parser.parse_args()
    failed = False
    for scenario in [options.scenario] if options.scenario else SCENARIOS:
        counts, finished, began = Counter(), 0, time.perf_counter()
        for seed in range(options.first, options.first + options.games):
            try:
                counts += happenings(play(scenario, str(seed), options))
                finished += 1
                print(".", end="", flush=True)
            except Exception:
                failed = True
                print(f"{scenario}, seed {seed}:\n{traceback.format_exc(limit=-6)}", flush=True)
        seconds = (time.perf_counter() - began) / options.games
        print(f"\n{scenario}: {finished} of {options.games} games finished, at {seconds:.1f} seconds a game")
        print("  " + ", ".join(f"{count} {name}" for name, count in counts.most_common()), flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
