"""What was entered without a connection is recorded at its own time, or else kept."""

import json

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import PHONE, is_for_real, overflows
from tests.support.forms import begin, choose, press, type_in
from tests.support.servers import eventually

SUBMIT = "**/SubmitCommand"
OUTBOX_IS_EMPTY = "() => !Object.keys(localStorage).some((key) => key.includes('outbox'))"


@pytest.fixture
def game(host):
    game = host.create_game("Club night")
    for player, ship in (("Red", "Anvil"), ("Blue", "Bishop")):
        game.report(facts.launch(player, ship, 140))
    game.set_clock(1, 32)
    return game


def fire_unheard(page):
    """Red marks 6 shields and 3 internals, worth 12, on a phone whose commands go nowhere."""
    form = page.get_by_role("region", name="Volley")
    choose(form, "Target", "Bishop")
    page.route(SUBMIT, lambda route: route.abort())
    type_in(form, {"Shields": 6, "Internals": 3, "Weapons": 1})
    press(form, "Record")
    expect(page.get_by_text("1 entry is on the way")).to_be_visible()


def come_back_to_the_home_page(page):
    home = page.url.partition("#")[0]
    page.goto("about:blank")
    page.unroute_all()
    page.goto(home)
    page.wait_for_function(OUTBOX_IS_EMPTY)


@pytest.fixture
def red(visit, server, game):
    player = server.client()
    player.join(game.invite(), "Red")
    return visit(f"#/game/{game.id}", PHONE, player.token)


def test_the_home_page_delivers_a_volley_at_its_own_time_and_drops_a_stale_clock(red, game):
    fire_unheard(red)
    press(red, "Next turn")
    expect(red.get_by_text("2 entries are on the way")).to_be_visible()
    game.report(facts.hit("Anvil", by="Blue", shields=1), at=(2, 1))
    game.set_clock(2, 4)

    come_back_to_the_home_page(red)
    (volley,) = (each.award for each in game.awards(player="Red"))
    assert (volley.at, volley.points) == (pb.GameTime(turn=1, impulse=32), "12")
    assert game.state().game.clock == pb.GameTime(turn=2, impulse=4)
    expect(red.get_by_text("not recorded")).to_have_count(0)


def test_a_volley_that_comes_after_the_end_is_kept_in_full_and_becomes_a_dispute(red, game):
    fire_unheard(red)
    game.end()
    expect(red.get_by_text("The game has ended")).to_be_visible()
    red.unroute_all()
    expect(red.get_by_text("1 entry was not recorded.")).to_be_visible()

    come_back_to_the_home_page(red)
    kept = begin(red, "Review")
    expect(kept.get_by_role("definition")).to_have_text(
        ["Turn 1, impulse 32", "Bishop", "Red", "6", "3", "1"]
    )
    expect(kept).to_contain_text("In Club night")
    expect(kept).to_contain_text("The game has ended.")
    assert not overflows(red)
    press(kept, "Make it a dispute")
    expect(red.get_by_role("row", name="Red")).to_contain_text("+12")
    expect(red.get_by_text("entry was not recorded")).to_have_count(0)
    (view,) = game.disputes()
    game.decide(view.dispute.id, *view.dispute.proposals[0].remedy.amendments)
    assert game.standings().players[0].total == "12"


def test_what_a_revoked_seat_sent_stays_even_if_its_dispute_is_refused(red, game):
    fire_unheard(red)
    press(red, "Talk")
    type_in(red, {"Your words": "Did that <b>count</b>?"})
    press(red, "Say")
    game.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
    game.revoke(game.state().grants[-1].id)
    red.unroute_all()
    expect(red.get_by_text("2 entries were not recorded.")).to_be_visible()
    red.reload()

    kept = begin(red, "Review")
    press(kept, "Make it a dispute")
    expect(kept.get_by_role("alert")).to_contain_text("You no longer hold Red's seat")
    talk = kept.get_by_role("region", name="Talk")
    expect(talk).to_contain_text("Did that <b>count</b>?")
    press(talk, "Discard")
    red.reload()
    expect(red.get_by_text("1 entry was not recorded.")).to_be_visible()


def test_a_prompt_refusal_is_kept_only_if_its_form_cannot_show_it(red, game):
    press(red, "Talk")
    type_in(red, {"Your words": "x" * 100_000})
    press(red, "Say")
    expect(red.get_by_role("alert")).to_be_visible()
    red.reload()

    def end_the_game_first(route):
        if is_for_real(route):
            game.end()
            expect(red.get_by_text("The game has ended")).to_be_visible()
        route.continue_()

    form = red.get_by_role("region", name="Volley")
    choose(form, "Target", "Bishop")
    type_in(form, {"Shields": 6})
    red.route(SUBMIT, end_the_game_first)
    press(form, "Record")
    expect(red.get_by_text("1 entry was not recorded.")).to_be_visible()
    expect(begin(red, "Review").get_by_role("heading", level=3)).to_have_text(["Volley"])


def test_the_outbox_of_0_1_0_is_delivered_and_sets_no_clock_back(visit, host, game):
    game.set_clock(2, 4)
    at = {"turn": 2, "impulse": 1}
    hit = {"ship": "Bishop", "attackers": [{"player": "Red"}], "shields": 5}
    commands = [
        {"report": {"at": at, "hit": hit}},
        {"setClock": {"turn": 2, "impulse": 2}},
        {"report": {"at": at, "launch": {"player": "Bleu", "ship": "Dart", "bpv": 140}}},
    ]
    page = visit("", PHONE, host.token)
    for number, command in enumerate(commands):
        request = json.dumps({"gameId": game.id, "requestId": f"r{number}", "command": command})
        key = f"starledger.outbox.{game.id}.179000000000{number}.r{number}"
        page.evaluate("([key, request]) => localStorage.setItem(key, request)", [key, request])
    page.reload()

    kept = begin(page, "Review")
    choose(kept, "Who was meant?", "Blue")
    press(kept, "Send it again")
    eventually(lambda: ("Dart", "Blue") in [(x.name, x.controller) for x in game.ships()])
    assert [each.award.points for each in game.awards()] == ["5"]
    assert game.state().game.clock == pb.GameTime(turn=2, impulse=4)
