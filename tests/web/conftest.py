import os

import pytest
from playwright.sync_api import expect

from starledger.rpc.listening import Listening
from tests.support.browser import CLUB, DESKTOP, chromium, find_chromium, open_page

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running in this thread, so it may not outlast these tests."""
    if find_chromium() is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip
        give_up("Chromium is not installed. If it is elsewhere, set CHROMIUM.")
    with chromium() as running:
        yield running


@pytest.fixture
def server(serve, sqlite_url, monkeypatch):
    monkeypatch.setattr(Listening, "names", {CLUB})
    return serve(sqlite_url)


@pytest.fixture
def visit(browser, server):
    """Opens a page such as "#/game/ID" in a new browser profile, perhaps with a client's token."""
    pages, faults = [], []

    def open_at(where="", device=DESKTOP, token=""):
        url = where if "://" in where else f"http://{CLUB}:{server.http_port}/{where}"
        pages.append(open_page(browser, url, device, token, faults))
        return pages[-1]

    yield open_at
    for page in pages:
        page.context.close()
    assert not faults
