"""How the cost of a score sheet grows with its rows, whether it is taken or refused."""

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measuring import report, scaled
from benchmarks.workload import long_sheet
from starledger.app.offline.files import score_sheet
from starledger.common.refusal import Refusal

ROWS = 500
RUNS = 3


def mistyped_sheet(rows: int) -> bytes:
    """Only launches spell their ships right. So none leaves play, and ever more could be meant."""
    return re.sub(rb"(,(?:hit|move|chop),\w*,\w+) ", rb"\1x ", long_sheet(rows))


def _take(sheet: bytes) -> None:
    score_sheet(sheet, "Benchmark", {})


def _refuse(sheet: bytes) -> None:
    try:
        _take(sheet)
    except Refusal:
        return
    raise AssertionError("The sheet was taken.")


def _cpu_seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(folder: Path) -> None:
    rows = scaled(ROWS)
    for what, make, work in (
        ("Scoring a sheet", long_sheet, _take),
        ("Refusing a sheet of mistyped ships", mistyped_sheet, _refuse),
    ):
        pair = [partial(work, make(size)) for size in (rows, 10 * rows)]
        runs = [[_cpu_seconds(each) for each in pair] for _ in range(RUNS)]
        short, long = map(min, zip(*runs, strict=True))
        figures = f"{short * 1000:.0f} ms; {long * 1000:.0f} ms, {long / short:.1f} times as long"
        report(f"{what}: {rows:,} rows; {10 * rows:,}", figures)
