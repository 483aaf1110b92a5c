"""Starting, joining and importing games from the home pages."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import new_token
from tests.formats.test_thrust_file import CODE
from tests.support.browser import PHONE, overflows

EXAMPLES = Path(__file__).parents[2] / "examples"
IN_A_GAME = re.compile("#/game/")


def upload(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "", "buffer": content})


@pytest.mark.parametrize("title", ["Spring Cleaning", "Fleet battle", "Star Ship Grave Yard"])
def test_a_newcomer_goes_from_a_name_to_a_prompt_in_one_tap(visit, host, title):
    page = visit(device=PHONE, token=host.token)
    page.get_by_label("Your name").fill("Pat")
    page.get_by_role("region", name=title).get_by_role("button", name="Play against bots").click()
    expect(page).to_have_title(re.compile("^Your move: Pat against the bots"))
    (summary,) = host.games()
    grants = host.game(summary.game_id).state().grants
    people = [each.name for each in grants if each.role == pb.ROLE_SEAT and not each.bot]
    assert (summary.stage, people) == (pb.STAGE_PLAYING, ["Pat"])


def test_a_start_that_is_cut_off_by_a_reload_makes_no_second_game(visit, host):
    page = visit(token=host.token)
    play = page.get_by_role("region", name="Fleet battle").get_by_role("button")
    page.route("**/SubmitCommand", lambda route: route.abort())
    with page.expect_request("**/SubmitCommand"):
        play.click()
    page.reload()
    page.unroute("**/SubmitCommand")
    play.click()
    expect(page).to_have_url(IN_A_GAME)
    assert [each.stage for each in host.games()] == [pb.STAGE_PLAYING]


def test_a_new_game_has_what_was_chosen(visit, host):
    page = visit("#/new", PHONE, host.token)
    page.get_by_label("Title").fill("Cup final")
    page.get_by_label("Your name").fill("Sam")
    for label in ("Private", "A vote of the players", "Limit the turns"):
        page.get_by_label(label).check()
    page.get_by_role("checkbox", name="Fast play").check()
    page.get_by_text("More rulings on scoring").click()
    page.get_by_label("Internals alone").check()
    assert not overflows(page)
    page.get_by_role("button", name="Create the game").click()
    expect(page.get_by_role("region", name="Sam")).to_contain_text("You")
    (summary,) = host.games()
    setup = summary.setup
    assert (setup.title, setup.private, setup.arbiter) == ("Cup final", True, pb.ARBITER_VOTE)
    assert (setup.refereed, setup.turn_limit) == (True, 12)
    assert (setup.rulings["tough-guy"], setup.rulings["impulses"]) == ("internals-only", "16")


def test_a_link_says_what_it_is_for_and_leaves_the_address_bar(visit, host):
    game = host.create_game("<b>Duel</b>", scenario="fleet-battle", private=True)
    code = game.invite()
    host.join(code, "Red")
    page = visit(f"#/join/{code}", PHONE)
    expect(page.get_by_role("heading", name="<b>Duel</b>")).to_be_visible()
    assert code not in page.url
    page.reload()
    page.get_by_label("Your name").fill("red")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("seat is taken")
    page.get_by_label("Your name").fill("__proto__")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="__proto__")).to_contain_text("You")
    added = [each.event.entropy_added.player for each in game.history(kinds=["entropy-added"])]
    assert added == ["Red", "__proto__"]


def test_imports_name_each_problem_and_then_take_the_mended_file(visit, host, sample):
    page = visit("#/import", token=host.token)
    upload(page, "Choose a sheet", "night.csv", b"turn,event,ship\n1,chop,Nemo\n1,dance,\n")
    expect(page.get_by_role("rowheader")).to_have_text(["2", "3"])
    upload(page, "Choose an export", "game.gz", b"not a game")
    expect(page.get_by_role("region", name="An exported game").get_by_role("alert")).to_be_visible()
    page.get_by_label("Choose a ship file").set_input_files(EXAMPLES / "heron.toml")
    expect(page.get_by_role("region", name="Your own ships")).to_contain_text('know "barracks"')
    page.get_by_label("Or a Full Thrust share code").fill(CODE)
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Your own ships")).to_contain_text("Épée")
    assert list(host.games()) == []
    upload(page, "Choose a sheet", "night.csv", sample)
    page.get_by_role("button", name="Make a game of it").click()
    expect(page).to_have_url(IN_A_GAME)
    (summary,) = host.games()
    assert (summary.setup.title, len(summary.players)) == ("night", 4)


def test_the_operators_key_is_asked_for_once(visit, serve, tmp_path, club_night):
    guarded = serve(f"sqlite:///{tmp_path}/guarded.sqlite", "guarded.key", operator_key="sesame")
    token = new_token()
    page = visit(f"{guarded.site}/#/import", token=token)
    page.get_by_label("Operator's key").fill("wröng☃")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not this server's key.")
    page.get_by_label("Operator's key").fill("sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="An exported game")).to_be_visible()
    page.reload()
    upload(page, "Choose an export", "game.gz", club_night.export())
    page.get_by_role("button", name="Import the game").click()
    expect(page).to_have_url(IN_A_GAME)
    assert [each.game_id for each in guarded.client(token).games(mine=True)] == [club_night.id]


def test_games_are_listed_by_the_page_and_finished_ones_make_records(visit, host, club_night):
    club_night.end()
    for number in range(12):
        host.create_game(f"Table {number}")
    page = visit()
    others = page.get_by_role("region", name="Other games")
    others.get_by_role("button", name="Show older games").click()
    expect(others.get_by_role("link")).to_have_count(13)
    expect(others.get_by_role("link", name="Club night")).to_contain_text("Replay")
    page.get_by_role("link", name="Records").click()
    expect(page.get_by_role("rowheader").first).to_have_text(club_night.standings().winners[0])
