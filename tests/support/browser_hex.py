"""The players of a hex game, each with a page."""

import re

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import catch_up
from tests.support.servers import eventually

ASK_EVERYTHING = """key => {
  localStorage.setItem(key, "no");
  dispatchEvent(new StorageEvent("storage", { key }));
}"""

TITLES = {
    pb.QUESTION_ENERGY: "energy",
    pb.QUESTION_MOVE: re.compile("[Mm]ove"),
    pb.QUESTION_TAC: "on the spot",
    pb.QUESTION_ACTIVITY: "announce",
    pb.QUESTION_FIRE: "fire",
    pb.QUESTION_TRACTOR: "tractor",
    pb.QUESTION_READY: "ready",
}


class Player:
    """A seat, with its page. `seat` is the same player, for what a test is not about."""

    def __init__(self, server, game, name):
        self.name, self.client = name, server.client()
        self.seat = self.client.join(game.invite(), name)

    def sit(self, visit, device, *, step_by_step=True):
        self.page = visit(f"#/game/{self.seat.id}/battle", device, self.client.token)
        if step_by_step:
            self.page.evaluate(ASK_EVERYTHING, f"starledger.when-needed.{self.seat.id}")
        self.card = self.page.get_by_role("region", name="Orders")
        catch_up(self.page, self.seat)

    @property
    def asked(self):
        mine = (each for each in self.seat.board().prompts if each.prompt.seat == self.name)
        return next((each for each in mine if not each.prompt.answered), None)

    def field(self, label):
        return self.card.get_by_label(label, exact=True)

    def unfold(self, title):
        self.card.locator("summary", has_text=title).click()

    def press(self, button):
        self.card.get_by_role("button", name=re.compile(f"^{button}")).click()

    def send(self, button):
        """Returns the order as the server recorded it."""
        before = self.seat.state().game.events
        self.press(button)

        def given():
            secrets = (x for entry in self.seat.history(after=before) for x in entry.secrets)
            return [x.event.order_given for x in secrets if x.kind == "order-given"]

        return eventually(given)[0]

    def tap(self, drawing):
        """The map takes the tap, whatever is drawn on top."""
        drawing.click(force=True)

    def choose(self, label, option):
        field = self.card.get_by_role("combobox", name=label, exact=True)
        field.select_option(label=field.locator("option", has_text=option).first.inner_text())

    def tick(self, *labels):
        for label in labels:
            self.card.get_by_role("checkbox", name=label).first.check()

    def tap_hex(self, label):
        self.tap(self.page.get_by_role("application").get_by_text(label, exact=True))


def run_to(question, player, other, offering=lambda options: True):
    """Both take their defaults until `player` is asked that, and their page shows it."""
    for _ in range(200):
        if (asked := player.asked) and asked.prompt.question == question and offering(asked.hex):
            catch_up(player.page, player.seat)
            expect(player.card.get_by_role("heading", level=2)).to_contain_text(TITLES[question])
            return
        (player if asked else other).seat.order((asked or other.asked).default_order)
    pytest.fail("It was never asked.")


def end_turn(player, other):
    for each in (player, other):
        each.seat.pass_until()
    run_to(pb.QUESTION_ENERGY, player, other)


def energy(player, **lines):
    order = player.asked.default_order
    order.energy.forms[0].MergeFrom(pb.EnergyForm(**lines))
    order.energy.forms[0].speed = lines.get("speed", 0)
    player.seat.order(order)


def piece(game, name):
    return next(each for each in game.board().board.pieces if each.name == name)


def ship(design, name, place, facing):
    return pb.Commission(catalogue=design, name=name, hex=place, facing=facing)


def commission(name, sheet, place, facing):
    return pb.Commission(name=name, design=sheet, hex=place, facing=facing)


def seat_referee(referee, game, *players):
    """`referee` is a client. In mid-game, the players must agree."""
    code = game.invite(pb.ROLE_REFEREE)
    (request,) = game.state().game.requests
    for player in players:
        if player.name in request.waiting_for:
            player.seat.submit(pb.Command(consent=pb.Consent(request=request.id)))
    return referee.join(code, "Ref")
