"""Headless Chromium, as people on a club's network would use it: over plain HTTP."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

CLUB = "club.test"
"""A name for loopback. Unlike localhost, it makes no secure context."""

_QUIET = (
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {CLUB} 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost",
)


def find_chromium():
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names.insert(0, os.environ.get("CHROMIUM", ""))
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


def open_page(browser, url, device=DESKTOP, token="", faults=None):
    """In a browser profile of its own. Script errors and breaches of the policy go to `faults`."""
    origin = "/".join(url.split("/")[:3])
    stored = [{"name": "starledger.token", "value": token}] * bool(token)
    state = {"cookies": [], "origins": [{"origin": origin, "localStorage": stored}]}
    page = browser.new_context(**device, storage_state=state).new_page()
    faults = [] if faults is None else faults
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.goto(url)
    return page


def overflows(page):
    """Whether the page can be scrolled sideways."""
    width = page.viewport_size["width"]
    return page.evaluate("document.documentElement.scrollWidth") > width


class Traffic:
    """What a page asks of the API from now on, as the browser's own network log has it."""

    def __init__(self, page):
        self.calls, self.bytes, self._ids = [], 0, set()
        network = page.context.new_cdp_session(page)
        network.on("Network.requestWillBeSent", self._note_call)
        network.on("Network.loadingFinished", self._note_answer)
        network.send("Network.enable")

    def _note_call(self, sent):
        if sent["request"]["method"] == "POST":
            self.calls.append(sent["request"]["url"].rpartition("/")[2])
            self._ids.add(sent["requestId"])

    def _note_answer(self, answer):
        if answer["requestId"] in self._ids:
            self.bytes += answer["encodedDataLength"]
