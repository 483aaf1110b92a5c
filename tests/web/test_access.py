"""Keeping one's place, consenting to what would take it, and checking access after a restore."""

import re

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.app.admin.backups import back_up, restore
from starledger.app.admin.maintenance import reissue_host
from starledger.app.verifying.verification import verify_export
from tests.support.browser import PHONE, overflows
from tests.support.browser_hex import ship
from tests.support.forms import begin, confirm, press, type_in
from tests.support.servers import eventually

REMINDER = "save your recovery link"


def test_a_recovery_link_gives_back_the_roles_and_seats_taken_since(visit, host):
    game = host.create_game("Friday", private=True)
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    expect(page.get_by_text(REMINDER)).to_be_visible()
    expect(page.get_by_role("img", name="QR code")).to_have_count(0)
    recovery = begin(page, "Get it")
    expect(recovery).to_contain_text("Keep it secret")
    link = recovery.get_by_label("Link", exact=True).input_value()
    assert not overflows(page)
    confirm(recovery, "I have saved it")
    host.join(game.invite(), "Red")

    page.goto(link)
    expect(page.get_by_role("region", name="Clock")).to_be_visible()
    expect(page.get_by_text(REMINDER)).to_have_count(0)
    page.get_by_role("link", name="Table", exact=True).click()
    shown = begin(page, "Show my recovery link").get_by_label("Link", exact=True)
    expect(shown).to_have_value(link)

    other = visit(link, PHONE)
    expect(other.get_by_text("Carry on here as Host (host) and Red (player).")).to_be_visible()
    assert not list(game.history(kinds=["access-recovered"]))
    press(other, "Use this device")
    other.get_by_role("link", name="Table", exact=True).click()
    expect(other.get_by_role("region", name="People").get_by_text("You")).to_have_count(2)


def test_the_operators_code_makes_a_new_host_without_a_name(visit, host, sqlite_url, tmp_path):
    game = host.create_game("Friday", host="Ann")
    page = visit("", PHONE)
    type_in(page, {"Invitation code": reissue_host(sqlite_url, tmp_path / "server.key", game.id)})
    press(page, "Join", "Join the game")
    expect(page.get_by_text(REMINDER)).to_be_visible()
    state = game.state()
    assert [(each.name, each.role) for each in state.grants] == [("Ann", pb.ROLE_HOST)]
    assert not state.my_grants


def test_players_refuse_or_allow_what_the_host_asks(visit, server, host, battle):
    fleets = [ship("Architrave", "Anvil", "2108", "D")], [ship("Balestra", "Bolt", "2120", "A")]
    game, red, _ = battle(*fleets)
    asker = visit(f"#/game/{game.id}/table", token=host.token)
    asker.get_by_label("Referee").check()
    press(asker, "Invite a referee")
    expect(asker.get_by_text("Waiting for Red and Blue.")).to_be_visible()
    press(asker, "Take it back", "Set")

    page = visit("", PHONE, red.client.token)
    page.get_by_role("link", name="Your consent is asked").click()
    alerts = page.get_by_role("region", name="For your attention")
    expect(alerts).to_contain_text(re.compile("allow 2 days for each wait.*Silence counts"))
    expect(page.get_by_role("button", name="Send, at speed")).to_be_in_viewport()
    press(alerts, "Refuse")
    expect(asker.get_by_text(re.compile("Not granted.*Red refuses"))).to_be_visible()
    assert game.state().game.wait.seconds == 0

    press(asker, "Dismiss", "Manage Red's seat", "Reissue it, for a new device or player")
    expect(asker.get_by_text("Waiting for Red.")).to_be_visible()
    press(alerts, "Allow")
    asker.reload()
    expect(asker.get_by_text("Granted: your request to give Red's seat")).to_be_visible()
    code = begin(asker, "Show the code").locator(".hosting-code").inner_text()
    assert [each.name for each in server.client().join(code).state().my_grants] == ["Red"]


def test_a_host_checks_who_has_access_after_a_restore(visit, serve, server, host, tmp_path):
    game = host.create_game("Friday")
    server.client().join(game.invite(pb.ROLE_SCOREKEEPER), "Sam")
    back_up(server.url, tmp_path / "server.key", tmp_path / "backup")
    url = f"sqlite:///{tmp_path / 'restored.sqlite'}"
    restore(tmp_path / "backup", url, tmp_path / "restored.key")
    restored = serve(url, "restored.key")
    game = restored.client(host.token).game(game.id)

    page = visit(restored.site, PHONE, host.token)
    page.get_by_role("link", name="Restored from a backup").click()
    access = begin(page, "Check access")
    press(access, "Revoke: Sam")
    eventually(lambda: len(game.state().grants) == 1)
    confirm(access, "I have checked it")
    expect(page.get_by_text("These have access")).to_be_visible()
    press(page, "Dismiss")
    expect(page.get_by_text("restored from a backup")).to_have_count(0)


def test_a_player_who_is_shut_out_sees_the_game_as_it_was_and_saves_it(visit, server, host):
    game, phone = host.create_game("Friday", private=True), server.client()
    red = phone.join(game.invite(), "Red")
    page = visit(f"#/game/{game.id}", PHONE, phone.token)
    expect(page.get_by_text(REMINDER)).to_be_visible()
    last = game.revoke(red.state().my_grants[0].id).head
    server.client().join(game.invite(), "Latecomer")
    told = page.get_by_text(f"as it was when you were shut out, at event {last.events}.")
    expect(told).to_be_visible()
    page.reload()
    expect(told).to_be_visible()
    expect(page.get_by_text("Latecomer")).to_have_count(0)
    with page.expect_download() as export:
        press(page, "Download your copy")
    findings = verify_export(export.value.path().read_bytes(), [last], "")
    assert (findings.ok, findings.events) == (True, last.events)
    assert not overflows(page)
