"""A phone against an operator who has the database and the key, and against an honest one."""

import os

import pytest
from google.protobuf.json_format import Parse
from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.app.admin.backups import back_up, restore
from starledger.app.admin.rekeying import rekey
from starledger.app.signing import SigningKey
from starledger.client import facts
from starledger.common.contradictions import flaw_in
from starledger.common.ed25519 import KeyPair
from starledger.common.signed_commands import check_commit, statement_in
from starledger.common.signed_heads import is_genuine
from tests.support.browser import PHONE, Traffic, catch_up
from tests.support.browser_night import ALARM, HAS_KEPT, Night, hit
from tests.support.dishonest import Operator
from tests.support.forgery import bodies_of
from tests.support.forms import begin, confirm, downloaded, press
from tests.support.servers import eventually

FORGED = "a command in your name that this device did not send"


def evidence(dialog, message):
    return Parse(downloaded(dialog, "Download the evidence").read_text(), message)


@pytest.fixture
def false_alarms():
    return lambda page: []


@pytest.fixture
def night(visit, server, serve):
    return Night(visit, Operator(server, serve))


def test_what_a_phone_sends_is_signed_with_the_last_head_that_it_saw(night):
    seen = night.operator.commits(night.id)[-1]
    traffic = Traffic(night.page)
    night.next_impulse()
    night.report(hit(5))
    assert "ListLinks" not in traffic.calls

    joined, moved = (each for each in night.bodies if each.actor.grant.name == "Red")
    for body in joined, moved:
        check_commit(statement_in(body.signature), body, body.command)
    assert statement_in(moved.signature).seen_hash == seen.hash
    assert list(moved.actor.grant.keys) == [joined.actor.key]
    night.expect_calm()


def test_a_rewritten_hit_is_shown_with_proof_that_outlasts_a_reload(night):
    night.report(hit(7), hit(2))
    night.operator.rewrite_a_hit(night.id, shields=1)
    expect(night.page.get_by_text("has rewritten")).to_be_visible()
    night.page.reload()
    dialog = night.alarm("has rewritten this game's history")
    lost = dialog.get_by_role("region", name="No longer in the record").get_by_role("listitem")
    expect(lost).to_contain_text(["7"])
    assert flaw_in(evidence(dialog, pb.Contradiction())) == ""
    confirm(dialog, "I have read this")

    night.next_impulse()
    night.expect_calm()
    night.page.get_by_role("link", name="Table", exact=True).click()
    dialog = begin(night.page.get_by_role("region", name="What this device noticed"), ALARM)
    assert flaw_in(evidence(dialog, pb.Contradiction())) == ""


def test_the_audit_holds_the_export_to_the_head_that_the_phone_kept(night):
    night.report(hit(7), hit(2))
    night.operator.rewrite_a_hit(night.id, shields=1)
    confirm(night.alarm("has rewritten"), "I have read this")
    night.next_impulse()
    night.page.get_by_role("link", name="Disputes").click()
    press(night.page, "Check the record")
    expect(night.page.get_by_text("This record does NOT hold")).to_be_visible()
    expect(night.page.locator(".answer")).not_to_contain_text("It does lead")
    proof = downloaded(night.page, "Download the proof").read_text()
    assert flaw_in(Parse(proof, pb.Contradiction())) == ""


def test_a_command_dropped_while_the_page_was_closed_is_missed_at_its_next_opening(night):
    night.report(facts.launch("Gold", "Cutlass", 100))
    dropped = len(night.bodies)
    night.next_impulse()
    url = night.page.url
    night.page.goto("about:blank")
    night.operator.drop(night.id, dropped)
    for shields in 1, 2, 3:
        night.game.report(hit(shields))
    night.page.goto(url)
    dialog = night.alarm("has rewritten")
    expect(dialog.get_by_role("listitem")).to_contain_text(["Cutlass"])
    expect(dialog).not_to_contain_text("Anvil")
    proof = evidence(dialog, pb.Contradiction())
    assert (flaw_in(proof), len(proof.links)) == ("", 2)


def test_after_a_rollback_the_page_shows_the_game_as_it_now_is(night):
    night.report(hit(5), hit(7))
    night.page.get_by_role("link", name="Standings").click()
    expect(night.page.get_by_role("button", name="Red: 12")).to_be_visible()
    night.operator.roll_back(night.id)
    dialog = night.alarm("rolled this game back")
    expect(dialog.get_by_role("listitem")).to_contain_text(["7", "7"])
    expect(dialog).to_contain_text(f"Up to event {night.game.state().game.events} it is unchanged")
    assert flaw_in(evidence(dialog, pb.Contradiction())) == ""
    confirm(dialog, "I have read this")
    expect(night.page.get_by_role("button", name="Red: 5")).to_be_visible()


def test_what_was_sent_after_a_lost_head_is_kept_to_send_again(night):
    night.report(hit(5))
    night.page.route("**/WatchGame", lambda route: None)
    night.operator.roll_back(night.id)
    night.say("Good shot!")
    expect(night.page.get_by_text("rolled this game back")).to_be_visible()
    dialog = begin(night.page, "Review")
    expect(dialog).to_contain_text("Good shot!")
    confirm(dialog, "Send it again")
    assert len(list(night.game.history(kinds=["talked"]))) == 1


@pytest.mark.parametrize("way", ["from its form", "through a reload"])
def test_refused_talk_leaves_no_copy_once_it_is_sent(night, way):
    page = night.page
    night.report(hit(5))
    page.route("**/WatchGame", lambda route: None)
    night.operator.roll_back(night.id)
    night.say("Good shot!")
    expect(page.get_by_text("rolled this game back")).to_be_visible()
    page.unroute("**/WatchGame")
    page.reload()
    expect(page.get_by_role("button", name="Review")).to_be_visible()
    if way == "from its form":
        press(page, "Talk", "Say")
    else:
        page.route("**/SubmitCommand", lambda route: route.abort())
        press(begin(page, "Review"), "Send it again")
        page.reload()
        page.unroute("**/SubmitCommand")
    eventually(lambda: "Good shot!" not in page.evaluate("JSON.stringify(localStorage)"))
    assert len(list(night.game.history(kinds=["talked"]))) == 1


def test_a_move_that_waited_through_a_rollback_is_not_made_in_the_new_history(night):
    night.report(hit(5))
    night.page.route("**/SubmitCommand", lambda route: route.abort())
    press(night.page, "Next impulse")
    night.operator.roll_back(night.id)
    expect(night.page.get_by_text("rolled this game back")).to_be_visible()
    with night.page.expect_response("**/SubmitCommand") as answer:
        night.page.unroute("**/SubmitCommand")
    assert "rolled back" in answer.value.text()
    assert not night.bodies[-1].command.HasField("set_clock")


def test_a_second_history_is_caught_when_the_phone_is_shown_it(night):
    other = night.operator.copy()
    night.report(hit(5))
    night.page.context.set_offline(True)
    night.operator.restart(other)
    night.operator.forge(night.id, "Host", pb.Command(report=hit(9)))
    night.page.context.set_offline(False)
    assert flaw_in(evidence(night.alarm("has rewritten"), pb.Contradiction())) == ""


@pytest.mark.parametrize(
    ("trick", "cause"),
    [
        ("unsigned", "It is unsigned"),
        ("by the host", "somebody else's grant"),
        ("again", "repeats one"),
        ("altered", "Its signature is"),
    ],
)
def test_a_command_forged_while_the_page_was_closed_is_found(night, trick, cause):
    night.say("Hello")
    expect(night.page.get_by_role("log")).to_contain_text("Hello")
    night.page.keyboard.press("Escape")
    night.next_impulse()
    url, own = night.page.url, len(night.bodies)
    night.page.goto("about:blank")
    if trick == "unsigned":
        night.operator.forge(night.id, "Red", pb.Command(report=hit(9)))
    elif trick == "by the host":
        night.operator.forge(night.id, "Host", pb.Command(report=hit(9)), seat="Red")
    elif trick == "again":
        night.operator.forge(night.id, "Host", pb.Command(set_clock={"turn": 1, "impulse": 1}))
        night.operator.replay(night.id, own)
    else:
        night.operator.replay(night.id, own, pb.Command(report=hit(9)))
    night.page.goto(url)
    dialog = night.alarm(FORGED)
    expect(dialog).to_contain_text(cause)
    expect(dialog.get_by_role("region", name="What was recorded")).to_be_visible()
    assert evidence(dialog, pb.SignedHead()).head.commits == len(night.bodies)


def test_a_key_that_the_operator_adds_to_a_seat_is_noticed(night):
    night.operator.forge(night.id, "Red", pb.Command(report=hit(9)), keys=KeyPair(os.urandom(32)))
    expect(night.alarm("Another device can now act as you")).to_contain_text("Brand")


def test_a_swapped_key_is_an_alarm_until_it_is_accepted(night):
    old = night.operator.server.service.key.public_key
    night.operator.swap_the_key()
    dialog = night.alarm("the old key has not vouched")
    kept = evidence(dialog, pb.SignedHead())
    assert is_genuine(kept)
    assert kept.public_key == old
    confirm(dialog, "Accept the new key")
    night.next_impulse()
    night.expect_calm()


def come_back(server, serve, url, key):
    return serve(url, key, port=server.port, http_port=server.http_port)


def test_a_key_that_is_vouched_for_is_only_news(night, server, serve, tmp_path):
    server.stop()
    rekey(server.url, tmp_path / "new.key", SigningKey.at(tmp_path / "server.key", create=False))
    night.operator.server = come_back(server, serve, server.url, "new.key")
    confirm(night.alarm("its old key vouches for it"), "I have read this")
    night.next_impulse()
    night.expect_calm()


def test_a_restore_is_one_banner_that_says_what_was_lost(night, server, serve, tmp_path):
    back_up(server.url, tmp_path / "server.key", tmp_path / "backup")
    night.report(facts.launch("Gold", "Cutlass", 100))
    server.stop()
    url = f"sqlite:///{tmp_path / 'restored.sqlite'}"
    restore(tmp_path / "backup", url, tmp_path / "restored.key")
    night.operator.server = come_back(server, serve, url, "restored.key")
    dialog = night.alarm("restored from a backup")
    expect(dialog).to_contain_text("Cutlass")
    confirm(dialog, "I have read this")
    night.next_impulse()
    night.expect_calm()


@pytest.mark.parametrize(
    ("key", "headline"),
    [("server.key", "no longer shows this game"), ("new.key", "is a new one")],
)
def test_the_home_page_misses_a_game_that_is_gone(night, server, serve, tmp_path, key, headline):
    home, commits = night.page.url.partition("#")[0], len(night.bodies)
    night.page.goto("about:blank")
    server.stop()
    come_back(server, serve, f"sqlite:///{tmp_path / 'empty.sqlite'}", key)
    night.page.goto(home)
    expect(night.page.locator(".alert")).to_contain_text("Friday")
    assert evidence(night.alarm(headline), pb.SignedHead()).head.commits == commits


def test_restarts_lost_answers_tabs_and_time_offline_raise_no_alarm(night):
    page, tab = night.page, night.page.context.new_page()
    tab.goto(page.url)
    night.operator.restart()

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace("club.test", "127.0.0.1"))
        night.game.report(hit(1))
        route.abort()

    page.route("**/SubmitCommand", lose_the_answer, times=1)
    night.say("Once")
    expect(page.get_by_label("Your words")).to_be_empty()
    page.keyboard.press("Escape")
    page.context.set_offline(True)
    night.say("Twice")
    for _ in range(30):
        night.game.report(hit(1))
    page.context.set_offline(False)
    expect(page.get_by_label("Your words")).to_be_empty()
    press(tab, "Next impulse")
    eventually(lambda: night.bodies[-1].command.HasField("set_clock"))
    catch_up(page, night.game)
    night.expect_calm()
    assert len(list(night.game.history(kinds=["talked"]))) == 2


@pytest.mark.parametrize("last", ["transcribe", "set_clock", "resume"])
def test_the_unsigned_end_of_a_fork_raises_no_alarm(visit, host, server, last):
    if last == "resume":
        game = host.create_game("Forked", scenario="fleet-battle", refereed=True)
        for name in ("Red", "Blue"):
            game.muster("Architrave", player=name)
        for name in ("Red", "Blue"):
            host.join(game.invite(), name)
        game.start()
    else:
        rows = "".join(f"1,adjust,Red,{points}\n" for points in range(1, 1100))
        game = host.create_game(
            "Forked", sheet=f"turn,event,player,points\n1,join,Red,\n{rows}".encode()
        )
        if last == "set_clock":
            game.set_clock(3)
    page = visit(f"#/game/{game.id}/replay?at={game.head().head.events}", token=host.token)
    press(page, "Link or fork", "Make the fork")
    page.wait_for_url(lambda url: game.id not in url)
    fork = host.game(page.url.split("/")[5])
    bodies = bodies_of(Operator(server, None).commits(fork.id))
    assert bodies[-1].command.HasField(last)
    page.wait_for_function(HAS_KEPT, arg=[fork.id, len(bodies)])
    expect(page.get_by_role("button", name=ALARM)).to_have_count(0)


def test_a_browser_with_no_room_still_signs_and_witnesses(night):
    night.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('Full'); }; }")
    night.game.report(hit(5))
    catch_up(night.page, night.game)
    with night.page.expect_response("**/SubmitCommand"):
        press(night.page, "Next impulse")
    assert night.bodies[-1].HasField("signature")
    night.operator.roll_back(night.id, 2)
    assert flaw_in(evidence(night.alarm("rolled this game back"), pb.Contradiction())) == ""


def test_recovery_keeps_the_key_at_home_and_tells_the_first_device(night, visit):
    link = begin(night.page, "Get it").get_by_label("Link", exact=True).input_value()
    night.page.keyboard.press("Escape")
    other = visit(link, PHONE)
    press(other, "Use this device", "Next impulse")
    eventually(lambda: night.bodies[-1].command.HasField("set_clock"))
    assert len(set(night.bodies[-1].actor.grant.keys)) == 2
    confirm(night.alarm("Another device can now act as you"), "I have read this")
    night.next_impulse()
    night.settle(other)
    night.expect_calm()
    expect(other.get_by_role("button", name=ALARM)).to_have_count(0)


def test_a_rollback_cannot_pass_for_a_former_players_view(night):
    night.game.submit(pb.Command(set_privacy={"private": True}))
    seat = next(each for each in night.game.state().grants if each.name == "Red")
    night.report(hit(5), hit(7), hit(2))
    url, last = night.page.url, night.game.head()
    night.page.goto("about:blank")
    night.operator.roll_back(night.id, 3)
    night.operator.forge(night.id, "Host", pb.Command(revoke={"id": seat.id}))
    night.page.goto(url)
    assert evidence(night.alarm("has rewritten"), pb.SignedHead()) == last


def test_the_host_may_speak_for_a_seat_that_was_taken_back(night):
    seat = next(each for each in night.game.state().grants if each.name == "Red")
    night.game.submit(pb.Command(revoke={"id": seat.id}))
    night.operator.forge(night.id, "Host", pb.Command(report=hit(9)), seat="Red")
    night.expect_calm()


def test_a_player_who_is_shut_out_keeps_the_game_with_no_alarm(night):
    night.game.submit(pb.Command(set_privacy={"private": True}))
    seat = next(each for each in night.game.state().grants if each.name == "Red")
    night.game.submit(pb.Command(revoke={"id": seat.id}))
    night.expect_calm()
    night.game.report(hit(5))
    with night.page.expect_response("**/ListLinks"):
        night.page.get_by_role("link", name="Starledger home").click()
    night.page.go_back()
    expect(night.page.get_by_role("link", name="Standings")).to_be_visible()
    expect(night.page.get_by_role("button", name=ALARM)).to_have_count(0)
