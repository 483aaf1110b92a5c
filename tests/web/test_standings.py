import re

from playwright.sync_api import expect

from benchmarks.workload import long_sheet
from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import PHONE, overflows

MARKUP = "<img src=x onerror=document.title=1>"


def ranks(page):
    return page.get_by_role("table", name="Standings").locator("tbody tr")


def test_standings_follow_the_game_and_open_to_their_reasons(visit, host):
    game = host.create_game("Live")
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Brand", 100))
    game.report(facts.hit("Brand", by="Red", shields=5), at=(1, 3))
    page = visit(f"#/game/{game.id}/standings", token=host.token)
    expect(ranks(page)).to_have_text(["1Red5", "2Blue0"])
    chart = page.get_by_role("link", name="Score over time")
    expect(chart).to_be_visible()

    calls = []
    page.route("**/GetTimeline", lambda route: calls.append(route.continue_()))
    hit, award = game.report(facts.hit("Anvil", by="Blue", shields=9), at=(2, 7)).entries
    expect(ranks(page)).to_have_text(["1Blue9", "2Red5"])
    expect(page.get_by_role("region", name="Latest awards")).to_contain_text("+9 Blue")
    chart.press("ArrowLeft")
    expect(page.get_by_text("Turn 2, impulse 7 · Blue 9 · Red 5")).to_be_visible()
    expect(chart).to_have_attribute("href", re.compile(rf"replay\?at={award.number}$"))
    assert not calls

    page.get_by_role("button", name="Blue: 9").click()
    page.get_by_role("dialog").get_by_text(award.text).click()
    expect(page.get_by_role("dialog").get_by_role("link", name=hit.text)).to_be_visible()
    page.keyboard.press("Escape")

    dispute = game.dispute(pb.Subject(fact=hit.number), "It missed.")
    expect(ranks(page).first).to_contain_text("\N{MINUS SIGN}9 at stake")
    game.decide(dispute, pb.Amendment(strike=hit.number))
    game.end()
    expect(page.get_by_role("heading", name="Red wins")).to_be_visible()


def test_names_and_talk_stay_text(visit, host):
    game = host.create_game(MARKUP)
    for player, ship in [(MARKUP, "<b>" + "W" * 97), ("__proto__", MARKUP), ("M" * 100, "Mace")]:
        game.report(facts.launch(player, ship, 100))
    game.report(facts.hit(MARKUP, by=MARKUP, shields=5))
    game.report(facts.hit("Mace", by="__proto__", shields=3))
    page = visit(f"#/game/{game.id}/standings", PHONE, host.token)
    expect(ranks(page)).to_contain_text([MARKUP, "__proto__", "M" * 100])
    page.get_by_role("link", name="Score over time").press("ArrowLeft")
    expect(page.get_by_text("__proto__ 3")).to_be_attached()
    assert not overflows(page)

    page.get_by_role("link", name="Replay", exact=True).click()
    expect(page.get_by_role("region", name="Log")).to_contain_text(f"{MARKUP} launches <b>")
    page.get_by_role("button", name="Talk").click()
    page.get_by_label("Your words").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text(MARKUP)
    assert [each.event.talked.text for each in game.history(kinds=["talked"])] == [MARKUP]
    expect(page.locator("img[src=x], b")).to_have_count(0)
    assert not overflows(page)


def test_a_sides_total_opens_to_its_players_and_their_awards_by_the_page(visit, host):
    game = host.create_game("Pooled", scenario="grave-yard")
    for player, side in [("Ann", "North"), ("Bea", "North"), ("Cy", "South")]:
        game.report(facts.join(player, side=side))
    for number in range(1, 23):
        game.report(facts.adjust("Ann", 1), note=f"Bounty {number}")
    game.report(facts.adjust("Bea", 5), note="Painting")
    page = visit(f"#/game/{game.id}/standings", PHONE, host.token)
    page.get_by_role("button", name="North: 27").click()
    dialog = page.get_by_role("dialog", name="North's points")
    expect(dialog.locator("summary")).to_have_text(["Ann22", "Bea5"])
    dialog.get_by_text("Ann").click()
    dialog.get_by_role("button", name="Later").click()
    expect(dialog.get_by_text("Bounty")).to_contain_text(["Bounty 21", "Bounty 22"])
    assert not overflows(page)


def test_earlier_talk_is_fetched_when_asked_for(visit, host):
    game = host.create_game("Chatter")
    game.talk("First words")
    game.import_sheet(long_sheet(200))
    game.talk("Last words")
    page = visit(f"#/game/{game.id}/standings", token=host.token)
    page.get_by_role("button", name="Talk 1 unread").click()
    page.get_by_role("button", name="Earlier talk").click()
    expect(page.get_by_role("log").locator("p")).to_have_text(["First words", "Last words"])
