"""The web client, in Chromium: its size, and opening and scrubbing a long game."""

import gzip
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.measuring import report
from benchmarks.table_games import LONG_GAME, Table
from starledger.app.service import Service
from tests.support.browser import DESKTOP, Traffic, chromium, find_chromium
from tests.support.servers import ServerProcess

OPENINGS = 5
DRAG_STEPS = 120
JUMPS = 20

# By the page's own clock, which starts when it is asked for.
_NOTE_FIRST_SIGHT = """
window.seen = {};
new MutationObserver(() => {
  for (const part of [".ranks button", ".score-line"])
    if (document.querySelector(part)) window.seen[part] ??= performance.now();
}).observe(document, {childList: true, subtree: true});
"""
_SETTLED = "document.querySelector('.replay')?.ariaBusy === 'false'"


@contextmanager
def _server(folder: Path) -> Iterator[str]:
    store = ("--store", f"sqlite:///{folder / 'games.sqlite'}", "--key", folder / "key")
    server = ServerProcess(folder / "server.log", *store, "--http-port", 0)
    try:
        yield server.site
    finally:
        server.kill()


def _new_page(browser: Browser) -> closing[Page]:
    return closing(browser.new_page(**DESKTOP))


def _open(browser: Browser, url: str) -> tuple[float, float, int]:
    """Seconds until the standings show and until their chart does, and the bytes of the calls."""
    with _new_page(browser) as page:
        traffic = Traffic(page)
        page.add_init_script(_NOTE_FIRST_SIGHT)
        page.goto(url)
        page.wait_for_function("() => window.seen['.score-line']")
        seen = page.evaluate("window.seen")
        return seen[".ranks button"] / 1000, seen[".score-line"] / 1000, traffic.bytes


def _report_openings(what: str, openings: list[tuple[float, float, int]]) -> None:
    standings, chart, size = map(statistics.median, zip(*openings, strict=True))
    figure = f"{standings:.2f} s; {chart:.2f} s; {size / 1000:.0f} KB"
    report(f"Opening that game, {what}: its standings; their chart; data", figure)


def _scrub(browser: Browser, url: str) -> None:
    with _new_page(browser) as page:
        page.goto(url)
        page.wait_for_selector(".transport-track span")
        page.wait_for_function(f"() => {_SETTLED}")
        box = page.get_by_label("Timeline").bounding_box()
        assert box
        left, width, middle = box["x"], box["width"], box["y"] + box["height"] / 2

        traffic, start = Traffic(page), time.perf_counter()
        page.mouse.move(left + width - 8, middle)
        page.mouse.down()
        page.mouse.move(left + 20, middle, steps=DRAG_STEPS)
        page.mouse.up()
        released = time.perf_counter()
        page.wait_for_function(f"() => {_SETTLED}")
        lag = (time.perf_counter() - released) * 1000
        figure = f"{released - start:.1f} s; {traffic.bytes / 1000:.0f} KB; {lag:.0f} ms"
        report("Dragging its timeline from end to end: time; data; wait on letting go", figure)

        traffic, costs = Traffic(page), []
        for jump in range(1, JUMPS + 1):
            start = time.perf_counter()
            page.mouse.click(left + width * jump / (JUMPS + 1), middle)
            page.wait_for_function(f"() => {_SETTLED}")
            costs.append(time.perf_counter() - start)
        figure = f"{statistics.median(costs) * 1000:.0f} ms; {traffic.bytes / JUMPS / 1000:.0f} KB"
        report("A jump on that timeline: time; data", figure)


def measure(folder: Path) -> None:
    static = files("starledger.web").joinpath("static")
    for name, what in (("app.js", "script"), ("app.css", "style sheet")):
        size = len(gzip.compress(static.joinpath(name).read_bytes()))
        report(f"The web client's {what}, gzipped", f"{size / 1000:.0f} KB")
    if find_chromium() is None:
        report("The web client's speed", "not measured, since Chromium is not installed")
        return

    with closing(Service(f"sqlite:///{folder / 'games.sqlite'}", folder / "key")) as service:
        table = Table(service)
        while table.events < LONG_GAME:
            table.hit()
        stored = sum(commit.ByteSize() for commit in service.store.commits(table.id))
    report(f"The history of a game of {table.events:,} events", f"{stored / 10**6:.0f} MB")

    with chromium() as browser:
        cold, warm = [], []
        for _ in range(OPENINGS):
            with _server(folder) as site:
                cold.append(_open(browser, f"{site}/#/game/{table.id}/standings"))
                warm.append(_open(browser, f"{site}/#/game/{table.id}/standings"))
        _report_openings("on a server that has just started", cold)
        _report_openings("once the server has seen it", warm)
        with _server(folder) as site:
            _scrub(browser, f"{site}/#/game/{table.id}/replay")
