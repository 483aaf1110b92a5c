"""How the cost of a score sheet grows with its rows, taken or refused, and with a rules file."""

import re
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from benchmarks.measuring import report, scaled
from benchmarks.workload import long_sheet
from starledger.app.offline.files import score_sheet
from starledger.common.refusal import Refusal

ROWS = 500
RUNS = 3
ROWS_UNDER_RULES = (2_000, 20_000)
SAMPLES = Path(__file__).parents[1] / "examples/house-rules"


def mistyped_sheet(rows: int) -> bytes:
    """Only launches spell their ships right. So none leaves play, and ever more could be meant."""
    return re.sub(rb"(,(?:hit|move|chop),\w*,\w+) ", rb"\1x ", long_sheet(rows))


def _take(sheet: bytes, rules: str = "") -> None:
    score_sheet(sheet, "Benchmark", {}, rules=rules)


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


def _quickest(works: Iterable[Callable[[], None]]) -> list[float]:
    """The best time of each. They take turns."""
    turn = list(works)
    runs = [[_cpu_seconds(each) for each in turn] for _ in range(RUNS)]
    return [min(times) for times in zip(*runs, strict=True)]


def _under_rules(rows: int) -> None:
    """Convoy raid has no Chop Shops, so its ships are destroyed instead."""
    sheet = long_sheet(rows)
    tuesday, convoy = ((SAMPLES / f"{name}.toml").read_text() for name in ("tuesday", "convoy"))
    works = {
        "": partial(_take, sheet),
        "`tuesday.toml`": partial(_take, sheet, tuesday),
        "that with its award on every hit": partial(_take, sheet, tuesday.replace("once =", "#")),
        "`convoy.toml`": partial(_take, sheet.replace(b",chop,", b",destroyed,"), convoy),
    }
    built_in, *others = _quickest(works.values())
    report(
        f"Scoring {rows:,} rows, built in; under {'; '.join(filter(None, works))}",
        "; ".join([f"{built_in * 1000:,.0f} ms", *(f"{each / built_in:.2f}x" for each in others)]),
    )


def measure(folder: Path) -> None:
    rows = scaled(ROWS)
    for what, make, work in (
        ("Scoring a sheet", long_sheet, _take),
        ("Refusing a sheet of mistyped ships", mistyped_sheet, _refuse),
    ):
        short, long = _quickest(partial(work, make(size)) for size in (rows, 10 * rows))
        figures = f"{short * 1000:.0f} ms; {long * 1000:.0f} ms, {long / short:.1f} times as long"
        report(f"{what}: {rows:,} rows; {10 * rows:,}", figures)
    for size in ROWS_UNDER_RULES:
        _under_rules(scaled(size))
