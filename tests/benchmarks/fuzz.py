"""Fuzzes our readers, and lists each distinct fault. Run `python -m tests.benchmarks.fuzz --examples 2000`."""

import argparse
import faulthandler
import json
import sys
import traceback
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, seed, settings

from acw_desk.render.headless import ensure_application
from tests.faults.fuzzing import READERS, damaged_files, opens, samples


def fuzz(reader, options, faults):
    counts = Counter()

    @seed(options.seed)
    @settings(
        max_examples=options.examples,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(damaged_files(reader))
    def attempt(files):
        # A reader that hangs shows where.
        faulthandler.dump_traceback_later(20)
        try:
            counts["opened" if opens(reader, files) else "refused"] += 1
        except Exception as fault:
            counts["faults"] += 1
            *_, last = traceback.extract_tb(fault.__traceback__)
            if (place := (type(fault), last.filename, last.lineno)) not in faults:
                faults.add(place)
                print(f"Fault {len(faults)}:", *traceback.format_exception(fault, limit=-4), sep="", flush=True)
                if options.keep:
                    (options.keep / f"{options.seed}-{len(faults)}.json").write_text(json.dumps([reader, files]))

    samples(reader)
    attempt()
    print(reader, dict(counts), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=500, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reader", action="append", choices=READERS)
    parser.add_argument("--keep", type=Path, help="a folder for the files that found a fault")
    options, faults = parser.parse_args(), set()
    ensure_application()
    for reader in options.reader or READERS:
        fuzz(reader, options, faults)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
