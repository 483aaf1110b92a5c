"""The long run, which `make faults` starts. It fails if it finds anything."""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from tests.faults.faults import plan
from tests.faults.stores import Postgres, Sqlite
from tests.faults.trial import Trial
from tests.support.postgres import Cluster, find_programs

TARGET_KILLS = 100
STORES = ("sqlite", "postgresql")


def _announce(fault, seconds):
    print("." if fault == "kill" else f" {fault} ({seconds:.0f} s) ", end="", flush=True)


def _trial(kind, seed, kills, times):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="starledger-faults-")))
        if kind == "sqlite":
            store = Sqlite(folder)
        else:
            programs = find_programs() or sys.exit(
                "PostgreSQL is not installed: there is no initdb."
            )
            store = Postgres(stack.enter_context(Cluster(programs)), seed)
        trial = stack.enter_context(closing(Trial(store, folder, seed)))
        print(f"\n{store.name}, seed {seed}:", end=" ", flush=True)
        trial.kill_during_set_up()
        faults = plan(store.name, kills, times, random.Random(seed))
        found = trial.run(faults, _announce)
        return trial.tally, found


def _try_store(kind, asked):
    start, tally, found = time.monotonic(), Counter(), []
    for seed in range(asked.seed, asked.seed + asked.trials):
        done, wrong = _trial(kind, seed, -(-asked.kills // asked.trials), asked.times)
        tally.update(done)
        found += (f"With seed {seed}: {each}" for each in wrong)
    print(f"\n\nIn {time.monotonic() - start:.0f} s:")
    print(f"{tally.pop('kills', 0):9,}  kills under load (target: at least {TARGET_KILLS})")
    for what, number in sorted(tally.items()):
        print(f"{number:9,}  {what}")
    print(f"{len(found):9,}  things found wrong (target: 0)", *found, sep="\n")
    return found


def main():
    parser = argparse.ArgumentParser(prog="make faults ARGS=", description=__doc__)
    parser.add_argument("--store", choices=STORES, help="default: both")
    parser.add_argument("--seed", type=int, default=1, help="of the first trial")
    parser.add_argument("--trials", type=int, default=2, help="on each store, each from empty")
    parser.add_argument("--kills", type=int, default=TARGET_KILLS, help="at least, on each store")
    parser.add_argument("--times", type=int, default=2, help="of each other fault, in a trial")
    asked = parser.parse_args()
    found = [_try_store(kind, asked) for kind in ([asked.store] if asked.store else STORES)]
    sys.exit(any(found))


if __name__ == "__main__":
    main()
