"""The verifier page, in Chromium: checking a game in which every command is signed."""

import statistics
import time
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.measuring import report
from benchmarks.workload import nth_hit
from starledger.client import facts
from tests.support.browser import chromium, find_chromium
from tests.support.signed_games import SignedGame, server_key

SIZES = (1_000, 10_000)
CHECKS = 5


def _check(page: Page, export: Path) -> float:
    page.goto(Path(str(files("starledger.web") / "static/verifier.html")).as_uri())
    start = time.perf_counter()
    page.get_by_label("Choose files").set_input_files(export)
    page.wait_for_function("() => document.querySelector('[data-verdict=sound]')")
    return time.perf_counter() - start


def measure(folder: Path) -> None:
    if find_chromium() is None:
        report("The verifier page", "not measured, since Chromium is not installed")
        return
    played, export, hits = SignedGame("long", title="Benchmark"), folder / "game.starledger", 0
    for player in ("Red", "Blue"):
        played.send(player, report=facts.launch(player, f"{player} One", 140))
    with chromium() as browser:
        page = browser.new_page()
        for events in SIZES:
            while played.game.events < events:
                played.send(("Red", "Blue", "Host")[hits % 3], report=nth_hit(hits))
                hits += 1
            export.write_bytes(played.export(server_key()))
            cost = statistics.median(_check(page, export) for _ in range(CHECKS))
            what = f"{events:,} events, in {played.game.commits:,} signed commands"
            report(f"The verifier page checks {what}", f"{cost:.2f} s")
