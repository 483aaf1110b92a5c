import re

from playwright.sync_api import expect

from benchmarks.workload import long_sheet
from starledger import v1 as pb
from starledger.app import paging
from starledger.client import facts
from tests.support.browser import PHONE, Traffic
from tests.support.forms import press


def settled(page):
    expect(page.locator(".replay")).to_have_attribute("aria-busy", "false")


def test_a_link_opens_an_exact_event_and_a_fork_starts_there(visit, host, monkeypatch):
    monkeypatch.setattr(paging, "MAX_BYTES", 300)  # So that every page ends early.
    game = host.create_game("Links")
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Brand", 100))
    _, first = game.report(facts.hit("Brand", by="Red", shields=5), at=(1, 3)).entries
    second, last = game.report(facts.hit("Brand", by="Red", shields=7), at=(2, 1)).entries
    page = visit(f"#/game/{game.id}/replay?at={first.number}", token=host.token)
    current = page.get_by_role("region", name="Log").locator("[aria-current]")
    expect(current).to_contain_text(first.text)
    expect(page.get_by_role("button", name="Red: 5")).to_be_visible()

    page.keyboard.press("ArrowRight")
    expect(current).to_contain_text(second.text)
    expect(page).to_have_url(re.compile(rf"at={second.number}$"))
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Red: 12")).to_be_visible()
    expect(page.get_by_label("Timeline")).to_have_value(str(last.number))

    page.get_by_role("button", name=first.text).click()
    page.get_by_role("link", name="See in the replay").click()
    expect(current).to_contain_text(first.text)
    page.get_by_role("button", name="Link or fork").click()
    expect(page.get_by_label("Link to this event")).to_have_value(page.url)
    page.get_by_label("Title").fill("Had it missed")
    press(page, "Make the fork")
    expect(page.get_by_role("heading", name="Had it missed")).to_be_visible()
    fork = host.game(page.url.split("/")[5]).state().game
    assert (fork.parent.event, fork.players[0].total) == (first.number, "5")


def test_a_table_that_recorded_hexes_has_a_map_as_recorded_or_as_corrected(visit, host):
    game = host.create_game("Hexes")
    game.report(facts.launch("Red", "Anvil", 100))
    moved = game.report("move Anvil 0203").entries[0].event.fact_recorded.fact
    moved.move.hex = "5540"  # Beyond the usual map.
    mend = pb.Amendment(correct=pb.PlacedFact(fact=moved))
    game.decide(game.dispute(None, "Misread", mend), mend)
    page = visit(f"#/game/{game.id}/replay?at={moved.id}", token=host.token)
    numbers = page.locator(".hex-numbers")
    expect(page.locator(".hex-labels")).to_have_text("Anvil")
    expect(numbers).to_contain_text("0203")
    page.get_by_label("As corrected").check()
    expect(numbers).to_contain_text("5540")
    expect(page.get_by_role("region", name="Ships")).to_contain_text("at 5540")
    page.get_by_label("Timeline").fill("1")
    expect(page.locator(".hex-map")).to_have_count(0)


def test_scrubbing_fetches_only_what_it_shows_and_one_scene_at_a_time(visit, host, server):
    game = host.create_game("Long", sheet=long_sheet(3000))
    history = sum(commit.ByteSize() for commit in server.service.store.commits(game.id))
    page = visit()
    traffic = Traffic(page)
    page.goto(f"{page.url}#/game/{game.id}/replay")
    settled(page)

    held = []
    page.route("**/ListShips", lambda route: held.append(route))
    timeline = page.get_by_label("Timeline")
    with page.expect_request("**/ListShips"):
        timeline.fill("5000")
    for event in range(4500, 0, -500):
        timeline.fill(str(event))
    page.unroute("**/ListShips")
    settled(page)

    (then,) = game.history(after=499, until=500)
    expect(page.locator(".log [aria-current]")).to_contain_text(then.text)
    traffic.close()
    assert traffic.calls.count("ListShips") == 3
    assert traffic.bytes < history / 3


def test_a_battle_plays_from_its_start_and_its_end_comes_into_view(visit, server, host):
    game = host.create_game("Duel", scenario="fleet-battle")
    host.join(game.invite(), "Red").muster("Architrave")
    server.client().join(game.invite(), "Blue" + "e" * 96).muster("Balestra")
    game.start()
    page = visit(f"#/game/{game.id}/battle", PHONE, host.token)
    expect(page.get_by_text("Also waiting for")).to_have_text("Also waiting for Blueeeeeeeeee…")
    log = page.get_by_role("region", name="Log")
    log.get_by_label("Routine lines too").check()
    expect(log).to_contain_text("Waiting for")
    expect(log).not_to_contain_text("secret records")
    game.end()
    expect(page.get_by_role("region", name="Result").get_by_role("heading")).to_be_in_viewport()

    with page.expect_response(
        lambda answer: b"started" in (answer.request.post_data_buffer or b"")
    ) as opening:
        page.get_by_role("link", name="Watch the replay").click()
    opening.value.finished()
    settled(page)
    page.get_by_label("Speed").select_option(label="Slow")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page).to_have_url(re.compile("at="))
    (started,) = game.history(kinds=["started"])
    assert int(page.url.partition("at=")[2]) >= started.number


def test_whoever_holds_every_seat_can_fork_a_battle_from_its_replay(visit, host):
    game = host.create_game("Hot seat", scenario="fleet-battle")
    for name in ("Red", "Blue"):
        game.muster("Architrave", player=name)
    for name in ("Red", "Blue"):
        host.join(game.invite(), name)
    game.start()
    page = visit(f"#/game/{game.id}/replay", token=host.token)
    press(page, "Link or fork", "Make the fork")
    expect(page.get_by_role("link", name="another game")).to_be_visible()
