import json
import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from starledger.rpc.listening import Listening
from tests.support.browser import CLUB, DESKTOP, SHORT_LIVED, Profiles, chromium, find_chromium
from tests.support.browser_hex import Player

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def profiles():
    """Playwright keeps an event loop running in this thread, so it may not outlast these tests."""
    if find_chromium() is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip
        give_up("Chromium is not installed. If it is elsewhere, set CHROMIUM.")
    with chromium(*SHORT_LIVED) as browser:
        yield Profiles(browser)


@pytest.fixture
def server(serve, sqlite_url, monkeypatch):
    monkeypatch.setattr(Listening, "names", {CLUB})
    return serve(sqlite_url)


@pytest.fixture
def false_alarms():
    """These servers are honest. A test may well share its token with a page, though."""

    def raised_by(page):
        kept = page.evaluate("() => location.origin === 'null' ? {} : {...localStorage}")
        alarms = [json.loads(kept[key]) for key in kept if key.startswith("starledger.alarm.")]
        return [x for x in alarms if x["kind"] != "new-device" and "is unsigned" not in x["detail"]]

    return raised_by


@pytest.fixture
def visit(profiles, server, false_alarms):
    """Opens a page such as "#/game/ID" as a new visitor, perhaps with a client's token."""
    pages = []
    with ExitStack() as visits:

        def open_at(where="", device=DESKTOP, token="", **options):
            url = where if "://" in where else f"http://{CLUB}:{server.http_port}/{where}"
            pages.append(visits.enter_context(profiles.visit(url, device, token, **options)))
            return pages[-1]

        yield open_at
        raised = [alarm for page in pages for alarm in false_alarms(page)]
    assert not raised


@pytest.fixture
def battle(server, host):
    """Starts a fleet battle of those ships. Gives the game, Red and Blue."""

    def start(reds, blues, **options):
        game = host.create_game("Duel", scenario="fleet-battle", **options)
        red, blue = Player(server, game, "Red"), Player(server, game, "Blue")
        red.seat.muster(*reds)
        blue.seat.muster(*blues)
        game.start()
        return game, red, blue

    return start
