"""What a window keeps without the server, beside other windows, and when its seats change."""

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import PHONE
from tests.support.browser_hex import Player, ship
from tests.support.forms import choose, press
from tests.support.servers import eventually


def friday(host, **setup):
    game = host.create_game("Friday", **setup)
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Brand", 100))
    return game


def say(page, game, words):
    """Gives the seat that said it."""
    press(page, "Talk")
    page.get_by_label("Your words").fill(words)
    press(page, "Say")
    (said,) = eventually(lambda: list(game.history(kinds=["talked"])))
    return said.actor.seat


def test_offline_every_screen_shows_what_it_had(visit, host):
    game = friday(host)
    hit = game.report(facts.hit("Brand", by="Red", shields=5))
    game.dispute(pb.Subject(fact=hit.entries[0].number), "The dice were cocked")
    page = visit(f"#/game/{game.id}/table", PHONE, host.token)
    screens = {
        "Score": page.get_by_role("radio", name="Brand").first,
        "Standings": page.get_by_role("button", name="Red: 5"),
        "Replay": page.get_by_text("Anvil").first,
        "Disputes": page.get_by_text("The dice were cocked").first,
        "Table": page.get_by_role("region", name="People"),
    }

    def tour():
        for tab, shown in screens.items():
            link = page.get_by_role("navigation", name="Game").get_by_role("link", name=tab)
            link.click()
            expect(link).to_have_attribute("aria-current", "page")
            expect(shown).to_be_visible()
            expect(page.locator(".loading")).to_have_count(0)
        page.evaluate("location.hash = '#/'")
        expect(page.get_by_role("region", name="Your games")).to_contain_text("Friday")
        page.go_back()

    tour()
    expect(screens["Table"]).to_be_visible()
    page.context.set_offline(True)
    tour()
    page.get_by_role("link", name="Standings").click()
    expect(screens["Standings"]).to_be_visible()
    game.report(facts.hit("Brand", by="Red", shields=2))
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Red: 7")).to_be_visible()


def test_seven_windows_all_follow_the_game_and_none_blocks_a_call(visit, host):
    game = friday(host)
    first = visit(f"#/game/{game.id}/standings", token=host.token)
    windows = [first, *(first.context.new_page() for _ in range(6))]
    for window in windows:
        window.goto(first.url)
        expect(window.get_by_role("button", name="Red: 0")).to_be_visible()
    assert not any(window.evaluate("document.hidden") for window in windows)
    game.report(facts.hit("Brand", by="Red", shields=5))
    for window in windows:
        expect(window.get_by_role("button", name="Red: 5")).to_be_visible()
    say(first, game, "Still here")


def test_report_as_outlasts_a_reload_until_somebody_else_joins(visit, server, host):
    game, phone = friday(host), server.client()
    for name in ("Red", "Blue"):
        phone.join(game.invite(), name)
    page = visit(f"#/game/{game.id}/score", PHONE, phone.token)
    choose(page, "Report as", "Red")
    page.reload()
    assert say(page, game, "Mine") == "Red"
    phone.join(game.invite(), "Gold")
    page.reload()
    expect(page.get_by_role("group", name="Report as").get_by_label("Gold")).to_be_checked()


def test_play_for_outlasts_a_reload_and_talks(visit, server, host):
    game = host.create_game("Duel", scenario="fleet-battle")
    red = Player(server, game, "Red")
    red.seat.muster(ship("Architrave", "Anvil", "2112", "D"))
    for name, place in (("Blue", "2120"), ("Gold", "1020")):
        red.client.join(game.invite(), name).muster(ship("Balestra", f"{name} one", place, "A"))
    game.start()
    red.sit(visit, PHONE)
    red.page.get_by_label("Play for").select_option(label="Blue (to act)")
    red.page.reload()
    expect(red.card).to_contain_text("Blue one")
    assert say(red.page, game, "Mine") == "Blue"


def test_a_shared_phone_is_told_when_one_of_its_seats_is_taken(visit, server, host):
    game, phone = friday(host), server.client()
    for name in ("Red", "Blue"):
        phone.join(game.invite(), name)
    page = visit(f"#/game/{game.id}/score", PHONE, phone.token)
    expect(page.get_by_role("radio", name="Brand").first).to_be_visible()
    server.client().join(game.invite(seat="Red"))
    told = page.get_by_text("You no longer hold Red's seat in this game.")
    expect(told).to_be_visible()
    page.reload()
    expect(told).to_be_visible()
    press(page, "Dismiss")
    expect(told).to_have_count(0)
