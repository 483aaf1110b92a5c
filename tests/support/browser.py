"""Headless Chromium, as people on a club's network would use it: over plain HTTP."""

import json
import os
import shutil
from collections import defaultdict
from contextlib import contextmanager, nullcontext

from playwright.sync_api import sync_playwright

from starledger import v1 as pb

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

CLUB = "club.test"
"""A name for loopback. Unlike localhost, it makes no secure context."""

_QUIET = (
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {CLUB} 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost",
)

SHORT_LIVED = ("--in-process-gpu", "--js-flags=--max-opt=1")
"""For pages that last a second, and so never repay what optimising their scripts costs."""

_HURRY = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms) => wait(then, ms >= 100 && ms <= 3000 ? ms / 10 : ms);
}"""


def find_chromium():
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names.insert(0, os.environ.get("CHROMIUM", ""))
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        arguments = [*_QUIET, *flags]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=arguments)
        yield browser
        browser.close()


class Profiles:
    """Browser profiles to lend, since wiping one costs half as much as making one."""

    def __init__(self, browser):
        self._browser, self._idle = browser, defaultdict(list)

    @contextmanager
    def visit(self, url, device=DESKTOP, token="", *, lifelike=False):
        """A page in a profile that has only the token. It must raise no error and break no policy.

        Unless it is `lifelike`, nothing glides, and short waits take a tenth of their time.
        """
        idle = self._idle[json.dumps(device)]
        page = idle.pop() if idle else self._browser.new_context(**device).new_page()
        page.emulate_media(reduced_motion="no-preference" if lifelike else "reduce")
        arrive = f"localStorage.clear(); localStorage['starledger.token'] = {json.dumps(token)}"
        with nullcontext() if lifelike else page.add_init_script(_HURRY), _no_faults(page):
            with page.add_init_script(arrive):
                page.goto(url)
            yield page
        for other in page.context.pages[1:]:
            other.close()
        page.unroute_all(behavior="ignoreErrors")
        page.context.set_offline(False)
        page.goto("about:blank")
        idle.append(page)


@contextmanager
def _no_faults(page):
    faults = []

    def note_error(error):
        faults.append(str(error))

    def note_breach(line):
        if "Security Policy" in line.text:
            faults.append(line.text)

    page.on("pageerror", note_error)
    page.on("console", note_breach)
    yield
    page.remove_listener("pageerror", note_error)
    page.remove_listener("console", note_breach)
    assert not faults, faults


def catch_up(page, game):
    """Waits until the page shows the game as it now is."""
    shows = "(events) => document.querySelector('main')?.dataset.events >= events"
    page.wait_for_function(shows, arg=game.state().game.events)


def is_for_real(route):
    """Whether a command that was caught on its way is no dry run."""
    return not pb.SubmitCommandRequest.FromString(route.request.post_data_buffer).validate_only


def overflows(page):
    """Whether the page can be scrolled sideways."""
    width = page.viewport_size["width"]
    return page.evaluate("document.documentElement.scrollWidth") > width


class Traffic:
    """What a page asks of the API from now on, as the browser's own network log has it."""

    def __init__(self, page):
        self.calls, self.bytes, self._ids = [], 0, set()
        self._network = network = page.context.new_cdp_session(page)
        network.on("Network.requestWillBeSent", self._note_call)
        network.on("Network.loadingFinished", self._note_answer)
        network.send("Network.enable")

    def close(self):
        self._network.detach()

    def _note_call(self, sent):
        if sent["request"]["method"] == "POST":
            self.calls.append(sent["request"]["url"].rpartition("/")[2])
            self._ids.add(sent["requestId"])

    def _note_answer(self, answer):
        if answer["requestId"] in self._ids:
            self.bytes += answer["encodedDataLength"]
