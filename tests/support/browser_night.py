"""A table game with a player on a phone, on a server whose operator may cheat."""

from playwright.sync_api import expect

from starledger.client import facts
from tests.support.browser import PHONE, overflows
from tests.support.forgery import bodies_of
from tests.support.forms import begin, press, type_in
from tests.support.servers import eventually

ALARM = "What happened"

HAS_KEPT = """([game, commits]) =>
  JSON.parse(localStorage[`starledger.witness.${game}`] ?? "{}").marks?.at(-1)?.[0] === commits"""


class Night:
    """Red has joined from a phone, and has taken no precautions."""

    def __init__(self, visit, operator):
        self.operator, self._host = operator, operator.server.client().token
        game = operator.server.client(self._host).create_game("Friday")
        self.id, self.page = game.id, visit("", PHONE)
        type_in(self.page, {"Invitation code": game.invite()})
        press(self.page, "Join")
        type_in(self.page, {"Your name": "Red"})
        press(self.page, "Join the game")
        expect(self.page.get_by_role("region", name="Clock")).to_be_visible()
        self.report(facts.launch("Red", "Anvil", 100), facts.launch("Blue", "Brand", 100))

    @property
    def game(self):
        return self.operator.server.client(self._host).game(self.id)

    @property
    def bodies(self):
        return bodies_of(self.operator.commits(self.id))

    def report(self, *reported):
        for fact in reported:
            self.game.report(fact)
        self.settle()

    def settle(self, page=None):
        """Until the page has checked the game as it now is."""
        (page or self.page).wait_for_function(HAS_KEPT, arg=[self.id, len(self.bodies)])

    def next_impulse(self):
        before = len(self.bodies)
        press(self.page, "Next impulse")
        eventually(lambda: len(self.bodies) > before)
        self.settle()

    def say(self, words):
        self.page.get_by_role("button", name="Talk").click()
        self.page.get_by_label("Your words").fill(words)
        press(self.page, "Say")

    def alarm(self, headline):
        banner = self.page.locator(".alert", has_text=headline)
        expect(banner).to_have_count(1)
        dialog = begin(banner, ALARM)
        assert not overflows(self.page)
        return dialog

    def expect_calm(self):
        self.settle()
        expect(self.page.get_by_role("button", name=ALARM)).to_have_count(0)


def hit(shields):
    return facts.hit("Brand", by="Red", shields=shields)
