"""By the default scheme, three players get 10, 4 and 1, and two get 10 and 1."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from starledger.app.sample_league import load_league
from starledger.client import new_token
from tests.support.browser import PHONE, overflows
from tests.support.league_nights import sheet_of

MARKUP = "<img src=x onerror=alert(1)>"


def play(client, title, private=False, **totals):
    game = client.create_game(title, private=private, sheet=sheet_of(**totals).encode())
    game.end()
    return game


@pytest.fixture
def league(host):
    club = host.create_league("Club")
    club.admit(play(host, "First", Red=30, Blue=20, Gold=10).id)
    return club


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    dialog = page.get_by_role("dialog")
    press(dialog, name)
    expect(dialog).to_have_count(0)


def open_tab(page, name):
    page.get_by_role("navigation", name="League").get_by_role("link", name=name).click()


def expect_table(page, **points):
    table = page.get_by_role("region", name="Table")
    expect(table.locator("tbody th bdi")).to_have_text(list(points))
    expect(table.locator("[data-figure=points]")).to_have_text([str(x) for x in points.values()])


def test_an_organiser_starts_a_league_and_says_who_played_on_a_phone(visit, host):
    play(host, "First", Red=30, Blue=20, Gold=10)
    second = play(host, "Second", Bleu=9, Visitor=7, Red=5)
    page = visit("#/leagues", PHONE, host.token)
    page.get_by_label("The league's name").fill("Club")
    press(page, "Start the league")
    press(page, "Add a game")
    page.get_by_role("button", name="First").click()
    confirm(page, "Add the game")

    page.goto(f"{page.url.partition('#')[0]}#/game/{second.id}/table")
    press(page, "Club")
    expect(page.get_by_text("If that is Blue")).to_be_visible()
    page.get_by_label("Bleu, who scored 9").select_option(label="Blue")
    page.get_by_label("Visitor, who scored 7").select_option(label="A guest, with no record")
    assert not overflows(page)
    confirm(page, "Add the game")
    expect(page.get_by_role("article", name="Second")).to_contain_text("as Bleu")
    open_tab(page, "Table")
    expect_table(page, Blue=14, Red=11, Gold=1)
    assert not overflows(page)


def test_voiding_merging_renaming_and_a_new_scheme_change_the_table(visit, host, league):
    league.admit(play(host, "Second", Bleu=9, Red=5).id)
    league.admit(play(host, "Third", Gold=9, Red=5).id)
    page = visit(f"#/league/{league.id}/games", token=host.token)
    press(page.get_by_role("article", name="Third"), "Void")
    page.get_by_label("Reason").fill("The wrong map")
    confirm(page, "Void the game")
    expect(page.get_by_role("article", name="Third")).to_contain_text("Void: The wrong map")

    open_tab(page, "Organise")
    press(page.get_by_role("listitem", name="Bleu"), "Merge")
    page.get_by_label("is the same person as").select_option(label="Red")
    press(page.get_by_role("dialog"), "Merge")
    expect(page.get_by_role("alert")).to_contain_text("both played")
    page.get_by_label("is the same person as").select_option(label="Blue")
    confirm(page, "Merge")
    press(page.get_by_role("listitem", name="Gold"), "Rename")
    page.get_by_label("New name").fill("Amber")
    confirm(page, "Rename")
    press(page, "Change")
    page.get_by_label("For a win").fill("0")
    confirm(page, "Save the scheme")
    open_tab(page, "Table")
    expect_table(page, Blue=11, Red=8, Amber=1)


def test_a_player_whom_the_server_cannot_match_is_left_to_the_organiser(visit, host, league):
    for was, now in (("Red", "Ash"), ("Ash", "Rose"), ("Blue", "Ash"), ("Ash", "Navy")):
        league.rename_member(was, now)
    second = play(host, "Second", Ash=9, Gold=5)
    page = visit(f"#/game/{second.id}/table", token=host.token)
    press(page, "Club")
    expect(page.get_by_role("dialog")).to_contain_text("were each once called")
    page.get_by_label("Ash, who scored").select_option(label="Navy")
    page.get_by_label("Gold, who scored").select_option(label="Gold")
    confirm(page, "Add the game")
    open_tab(page, "Table")
    expect_table(page, Navy=14, Rose=10, Gold=2)


def test_a_link_lets_a_stranger_read_on_a_locked_server_until_it_is_revoked(visit, serve, tmp_path):
    locked = serve(f"sqlite:///{tmp_path}/locked.sqlite", "locked.key", operator_key="sesame")
    owner = locked.client(operator_key="sesame")
    league = owner.create_league(MARKUP)
    league.admit(play(owner, MARKUP, private=True, Red=9, Blue=5).id)
    league.rename_member("Blue", MARKUP)
    organiser = visit(f"{locked.site}/#/league/{league.id}/organise", token=owner.token)
    press(organiser, "Make a link")
    link = organiser.get_by_role("dialog").get_by_label("Link", exact=True).input_value()

    page = visit(link, PHONE, new_token())
    expect_table(page, **{"Red": 10, MARKUP: 1})
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_count(3)
    with page.expect_download() as saved:
        press(page, "Download as CSV")
    assert "1,Red,1,1,10," in Path(saved.value.path()).read_text()
    open_tab(page, "Games")
    expect(page.get_by_role("article")).to_contain_text("Private")
    expect(page.get_by_role("article").locator("a[href*='#/game/']")).to_have_count(0)
    open_tab(page, "History")
    press(page, "Ask the server to check it")
    expect(page.get_by_role("region", name="Audit")).to_contain_text("This record holds")
    expect(page.get_by_role("region", name="History")).to_contain_text(f"Blue to {MARKUP}")
    assert (page.locator("main img").count(), overflows(page)) == (0, False)

    league.revoke(league.details().codes[0].id)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("There is no league")


def test_an_invitation_makes_a_browser_an_organiser(visit, league):
    page = visit(f"#/leagues/join/{league.invite('Deputy')}", token=new_token())
    expect(page.get_by_role("heading", name="Club")).to_be_visible()
    press(page, "Become an organiser")
    open_tab(page, "Organise")
    expect(page.get_by_role("listitem", name="Deputy")).to_contain_text("You")


def test_a_league_whose_answer_is_lost_is_started_once(visit, host):
    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace("club.test", "127.0.0.1"))
        route.abort()

    page = visit("#/leagues", token=host.token)
    page.route("**/CreateLeague", lose_the_answer, times=1)
    page.get_by_label("The league's name").fill("Club")
    press(page, "Start the league")
    expect(page).to_have_title("Club · Starledger")
    assert len(list(host.leagues())) == 1


def test_the_sample_leads_from_the_first_page_to_a_figure_and_its_game(visit, server, host):
    load_league(server.service, host.token)
    page = visit(device=PHONE, token=new_token())
    page.get_by_role("link", name="Tuesday club").click()
    red = page.get_by_role("row", name=re.compile("Red.*provisional"))
    red.get_by_role("link", name="14", exact=True).click()
    lines = page.get_by_role("region", name="Explanation").get_by_role("listitem")
    expect(lines).to_contain_text(["opponents beaten = 1", "beaten = 3", "for the win = 10"])
    page.get_by_role("navigation", name="Figures").get_by_role("link", name="Rating").click()
    expect(page.locator(".league-chart circle")).to_have_count(3)
    assert not overflows(page)
    lines.get_by_role("link", name="Week 3").click()
    expect(page).to_have_title("Week 3, duel (sample) · Starledger")
