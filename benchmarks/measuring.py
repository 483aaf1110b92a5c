"""Timing things, and printing the figures."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def report(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)


def scaled(count: int) -> int:
    """`make bench SCALE=0.1` is for a quick look."""
    return max(1, round(count * float(os.environ.get("SCALE", "1"))))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def whole_command(*arguments: object) -> str:
    """The real command's time, start-up included, and the peak memory of its largest process."""
    command = [str(Path(sys.executable).with_name("starledger")), *map(str, arguments)]
    # A child inherits its parent's peak, so a small process in between does the measuring.
    measure = (
        "import resource, subprocess, sys; "
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    start = time.perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", measure, *command]))
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{time.perf_counter() - start:.1f} s, {megabytes:.0f} MB"
