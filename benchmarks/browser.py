"""The web client, in Chromium: its size, opening and scrubbing a long game, and witnessing."""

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
from starledger.client import Client, facts
from tests.support.browser import DESKTOP, PHONE, Traffic, chromium, find_chromium
from tests.support.servers import ServerProcess

OPENINGS = 5
DRAG_STEPS = 120
JUMPS = 20
TAPS = 15
PHONE_SLOWDOWN = 4
MISSED = (100, 1_000)

# By the page's own clock, which starts when it is asked for.
_NOTE_FIRST_SIGHT = """
window.seen = {};
new MutationObserver(() => {
  for (const part of [".ranks button", ".score-line"])
    if (document.querySelector(part)) window.seen[part] ??= performance.now();
}).observe(document, {childList: true, subtree: true});
"""
# The witness begins at a timer, and ends by storing the head.
_NOTE_WITNESSING = """
window.costs = {sending: [], checking: []};
let tapped, woken;
addEventListener("click", () => { tapped = performance.now(); }, true);
const [send, wait, store] = [fetch, setTimeout, Storage.prototype.setItem];
window.fetch = (url, options) => {
  if (url.endsWith("SubmitCommand")) costs.sending.push(performance.now() - tapped);
  return send(url, options);
};
window.setTimeout = (then, ms) => wait(() => { woken = performance.now(); then(); }, ms);
Storage.prototype.setItem = function (key, value) {
  store.call(this, key, value);
  if (!key.includes(".witness.")) return;
  costs.checking.push(performance.now() - woken);
  window.checked = {commits: JSON.parse(value).marks.at(-1)?.[0], at: performance.now()};
};
"""
_HAS_CHECKED = "(commits) => window.checked?.commits === commits"
_SETTLED = "document.querySelector('.replay')?.ariaBusy === 'false'"


@contextmanager
def _server(folder: Path) -> Iterator[ServerProcess]:
    store = ("--store", f"sqlite:///{folder / 'games.sqlite'}", "--key", folder / "key")
    server = ServerProcess(folder / "server.log", *store, "--http-port", 0)
    try:
        yield server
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


def _witness(browser: Browser, server: ServerProcess) -> None:
    """The page shares the host's grant, so it checks every signature: the worst case."""
    host = Client(server.address, on_alarm=lambda alarm: None)
    with host, closing(browser.new_page(**PHONE)) as page:
        game = host.create_game("Witnessed")
        for player in ("Red", "Blue"):
            commits = game.report(facts.launch(player, f"{player} One", 140)).head.commits
        throttling = {"rate": PHONE_SLOWDOWN}
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", throttling)
        page.add_init_script(f"localStorage['starledger.token'] = '{host.token}';")
        page.add_init_script(_NOTE_WITNESSING)
        page.goto(url := f"{server.site}/#/game/{game.id}/score")
        page.wait_for_function(_HAS_CHECKED, arg=commits)
        for _ in range(TAPS):
            page.get_by_role("button", name="Next impulse").click()
            page.wait_for_function(_HAS_CHECKED, arg=(commits := commits + 1))
            page.wait_for_timeout(100)
        sending, (first, *checking) = page.evaluate("[costs.sending, costs.checking]")
        figures = statistics.median(sending), statistics.median(checking), first
        report(
            f"With the processor {PHONE_SLOWDOWN} times slower: from a tap to its signed request; "
            "checking a head; the first",
            "; ".join(f"{each:.0f} ms" for each in figures),
        )
        for missed in MISSED:
            page.goto("about:blank")
            for _ in range(missed):
                commits = game.report(facts.hit("Blue One", by="Red", shields=1)).head.commits
            page.goto(url)
            page.wait_for_function(_HAS_CHECKED, arg=commits)
            figure = f"{page.evaluate('checked.at') / 1000:.1f} s"
            figure += f"; {page.evaluate('costs.checking[costs.checking.length - 1]'):.0f} ms"
            report(f"Checking {missed:,} missed commands of its own: in all; the last step", figure)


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
            with _server(folder) as server:
                cold.append(_open(browser, f"{server.site}/#/game/{table.id}/standings"))
                warm.append(_open(browser, f"{server.site}/#/game/{table.id}/standings"))
        _report_openings("on a server that has just started", cold)
        _report_openings("once the server has seen it", warm)
        with _server(folder) as server:
            _scrub(browser, f"{server.site}/#/game/{table.id}/replay")
            _witness(browser, server)
