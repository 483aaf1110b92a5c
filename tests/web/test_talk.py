import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.forms import press

NUMBER = "Ring me on 555 0199"
EVERYTHING_KEPT = "document.body.innerHTML + JSON.stringify([localStorage, sessionStorage])"


def open_talk(visit, game, token="", **options):
    page = visit(f"#/game/{game.id}/standings", token=token, **options)
    page.get_by_role("button", name="Talk").click()
    return page


def test_an_author_erases_a_message_from_every_open_page(visit, server, host):
    game, red = host.create_game("Table"), server.client()
    red.join(game.invite(), "Red")
    game.talk("Hello")
    author, hearer = (open_talk(visit, game, each.token) for each in (red, host))
    replay = visit(f"#/game/{game.id}/replay", token=host.token)
    author.get_by_label("Your words").fill(NUMBER)
    author.get_by_role("button", name="Say").click()
    expect(hearer.get_by_role("log").locator("p")).to_have_text(["Hello", NUMBER])
    replay.reload()
    expect(replay.get_by_text(NUMBER).first).to_be_visible()

    author.get_by_role("button", name="Erase a message").click()
    author.get_by_role("button", name="Erase for good").click()
    for page in (author, hearer):
        expect(page.get_by_role("log").locator("p")).to_have_text(["Hello", "Erased by Red."])
    expect(replay.get_by_text(NUMBER)).to_have_count(0)
    for page in (author, hearer, replay):
        assert NUMBER not in page.evaluate(EVERYTHING_KEPT)


@pytest.mark.parametrize(("private", "eraser"), [(False, "Red"), (True, "you")])
def test_an_author_who_was_revoked_can_still_erase(visit, server, host, private, eraser):
    game, red = host.create_game("Table", private=private), server.client()
    seat = red.join(game.invite(), "Red")
    game.talk("Hello")
    seat.talk(NUMBER)
    game.revoke(seat.state().my_grants[0].id)
    page = open_talk(visit, game, red.token)
    press(page, "Erase a message", "Erase for good")
    expect(page.get_by_role("log").locator("p")).to_have_text(["Hello", f"Erased by {eraser}."])
    assert NUMBER not in page.evaluate(EVERYTHING_KEPT) + str([*game.history()])


def test_a_stranger_reads_nothing_and_the_operator_erases_unread(visit, server, host):
    game = host.create_game("Table")
    sam = server.client().join(game.invite(pb.ROLE_SPECTATOR), "Sam")
    event = game.talk(NUMBER).head.events
    page = open_talk(visit, game)
    expect(page.get_by_role("log")).to_contain_text("only for those who were there")
    assert NUMBER not in page.evaluate(EVERYTHING_KEPT)

    page.get_by_role("button", name="Erase a message").click()
    page.get_by_label("As the server's operator").check()
    expect(page.get_by_role("log")).to_contain_text(f"Event {event}, which you did not hear.")
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_role("log")).to_contain_text("Erased by the server's operator.")
    assert NUMBER not in str([*sam.history()])
