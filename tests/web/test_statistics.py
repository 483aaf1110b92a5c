import re
from pathlib import Path

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import CLUB, PHONE, overflows
from tests.support.table import correct

BATTLE = (
    Path(__file__).parents[1] / "releases/0.1.0/archives/grave-yard-live-finished.starledger.gz"
)
MARKUP = "<img src=x onerror=document.title=1>" + "W" * 60


def bars(page, chart, player):
    chart = page.get_by_role("region", name=chart, exact=True)
    return chart.get_by_role("region", name=player, exact=True).get_by_role("button")


def test_figures_follow_a_correction_and_open_to_their_facts(visit, host):
    game = host.create_game("Friday")
    game.report(facts.launch("Red", "Anvil", 140))
    game.report(facts.launch(MARKUP, "Brand", 140))
    slip = game.report(facts.hit("Brand", "Red", shields=4, internals=9)).entries[0].number
    page = visit(f"#/game/{game.id}/statistics", PHONE)
    expect(bars(page, "Damage", "Red")).to_have_text([f"to {MARKUP} 9 internals, 4 shields"])

    remedy = correct(slip, facts.hit("Brand", "Red", shields=4, internals=36))
    game.decide(game.dispute(None, "It was 36.", remedy), remedy)
    expect(bars(page, "Damage", "Red")).to_contain_text(["36 internals"])
    expect(bars(page, "Points", "Red")).to_have_text(["Damage (SG.51) 76"])
    page.get_by_role("radio", name="Own ship").check()
    expect(bars(page, "Points", "Red")).to_have_text(["CA 76"])
    assert not overflows(page)

    dialog = page.get_by_role("dialog")
    bars(page, "Points", "Red").click()
    expect(dialog.get_by_role("listitem")).to_contain_text(["+76: 4 shield boxes and 36 internals"])
    dialog.get_by_role("button", name="Close").click()
    bars(page, "Damage", "Red").click()
    expect(dialog.get_by_role("listitem")).to_contain_text(["36 internals, 4 shields, from Anvil."])
    dialog.get_by_role("link", name="See in the replay").click()
    expect(page).to_have_url(re.compile(rf"replay\?at={slip}$"))

    page.goto("about:blank")
    page.set_content(game.battle_report(pb.MARKUP_HTML).text)
    assert not overflows(page)


def test_luck_opens_to_its_rolls(visit, host):
    game = host.import_game(BATTLE.read_bytes())
    luck = game.statistics().luck[0]
    page = visit(f"#/game/{game.id}/statistics", PHONE)
    expect(page.get_by_role("region", name="Luck", exact=True)).to_contain_text(luck.text)
    bars(page, "Luck", luck.player).first.click()
    expect(page.get_by_role("dialog").locator("tbody tr")).to_have_count(luck.rolls)
    assert not overflows(page)


def test_a_report_is_copied_over_plain_http_and_saved(visit, server, host, club_night):
    page = visit(f"#/game/{club_night.id}/statistics", token=host.token)
    site = f"http://{CLUB}:{server.http_port}"
    page.get_by_role("button", name="Battle report").click()
    report = page.get_by_role("textbox", name="Report")
    expect(report).to_have_value(markdown := club_night.battle_report(site=site).text)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    report.evaluate("(field) => { field.readOnly = false; field.value = ''; }")
    report.press("ControlOrMeta+v")
    expect(report).to_have_value(markdown)

    page.get_by_role("radio", name="Web page").check()
    expect(report).to_have_value(re.compile("^<!doctype html>"))
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download").click()
    assert saving.value.suggested_filename == f"{club_night.id}-report.html"
    saved = Path(saving.value.path()).read_text(encoding="utf-8")
    assert f'href="{site}/#/game/{club_night.id}/replay"' in saved
    assert host.token not in saved
