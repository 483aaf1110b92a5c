"""A club's own rules on a phone: choosing and writing them, playing by them, and changing them."""

import re
import tomllib

from playwright.sync_api import expect

from starledger.client import facts
from starledger.formats.ready_rules import READY
from tests.house_rules.samples import (
    AS_WRITTEN,
    CONVOY,
    CONVOY_RESULT,
    CONVOY_SHEET,
    ON_TUESDAY,
    PAINTED,
    TUESDAY,
)
from tests.support.browser import PHONE, overflows
from tests.support.browser_hex import ship
from tests.support.browser_rules import (
    created,
    import_sheet,
    load,
    record,
    region,
    row,
    select,
    totals,
)
from tests.support.browser_verifier import PAGE, answer_to, verdict
from tests.support.forms import begin, choose, confirm, downloaded, press, type_in


def test_the_convoy_is_loaded_and_scored_through_the_score_form(visit, host):
    page = visit("#/new", PHONE, host.token)
    load(page, CONVOY, "convoy.toml")
    expect(page.get_by_text("convoy.toml is loaded")).to_be_visible()
    editor = begin(page, "Change the rules")
    expect(editor).to_contain_text("C3 Ship lost: \u22120.5 \u00d7 BPV")
    confirm(editor, "Use these rules")
    game = created(page, host)
    assert game.scenario().rules == CONVOY
    assert downloaded(page, "Save the file").read_text() == CONVOY

    page.get_by_role("link", name="Score", exact=True).click()
    for place, player, name, bpv in (
        (region(page, "To begin"), "Red", "Mule", 61),
        (page, "Blue", "Wolf", 120),
    ):
        launch = begin(place, "Launch a ship")
        type_in(launch, {"Player": player, "Ship's name": name, "BPV": bpv})
        confirm(launch)
    at_mule = {"Target": "Mule", "Who fired": "Blue"}
    record(page, "Volley", at_mule, {"Shields": 10, "Internals": 7})
    choose(page, "What happened", "Deliver")
    choose(page, "Player", "Red")
    expect(region(page, "Deliver")).to_contain_text("Give the crates.")
    type_in(page, {"Crates": 9})
    expect(region(page, "Deliver")).to_contain_text("(C1): Cargo home; 9 crates x 5 = 45")
    assert not overflows(page)
    press(page, "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Red 45")
    record(page, "Volley", at_mule, {"Internals": 12})
    destroyed = begin(page, "Destroyed")
    choose(destroyed, "Ship", "Mule")
    confirm(destroyed)
    assert totals(game) == CONVOY_RESULT

    confirm(begin(page, "Undo my last"), "Strike it out")
    assert totals(game)["Red"] == 45

    page.get_by_role("link", name="Table").click()
    page.get_by_role("link", name="New game by these rules").click()
    expect(page.get_by_text("Read the rules file")).to_be_visible()
    assert created(page, host).scenario().rules == CONVOY


def test_tuesday_is_loaded_and_scores_club_night(visit, host, sample):
    page = visit("#/import", PHONE, host.token)
    load(page, TUESDAY, "tuesday.toml")
    expect(page.get_by_text("tuesday.toml is loaded")).to_be_visible()
    import_sheet(page, sample)
    page.get_by_role("link", name="Score", exact=True).click()
    shown = page.get_by_role("list", name="Totals").get_by_role("listitem")
    expect(shown).to_have_text([f"{name} {total}" for name, total in ON_TUESDAY.items()])


def test_tuesday_is_written_in_the_form_and_scores_club_night(visit, host, sample):
    page = visit("#/import", PHONE, host.token)
    editor = begin(page, "Change the rules")
    type_in(editor, {"Name of these rules": "Tuesday rules", "Basic points for a fighter.": "fiv"})
    fighter = editor.get_by_label("Basic points for a fighter.")
    expect(fighter).to_have_accessible_description(re.compile("fiv"))
    expect(editor.get_by_role("button", name="Use these rules")).to_be_disabled()
    fighter.fill("5")
    press(editor, "Add an award")
    award = region(editor, "Award 1")
    type_in(award, {"What it is for": "First blood", "Rule": "T1", "Points": 10, "Internals": 1})
    select(award, {"How often": "Once in the game"})
    expect(row(region(editor, "The sample game"), "Blue")).to_have_text(
        ["Blue", "101", "111", "+10"]
    )
    expect(editor).to_contain_text("Gold +5 (SG.513)")
    assert editor.evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")

    page.reload()
    expect(page.get_by_text("Your changes are not in use yet.")).to_be_visible()
    editor = begin(page, "Change the rules")
    expect(editor.get_by_role("button", name="Save the file")).to_be_enabled()
    saved = downloaded(editor, "Save the file").read_text()
    assert tomllib.loads(saved) == tomllib.loads(TUESDAY)
    confirm(editor, "Use these rules")
    import_sheet(page, sample)
    (summary,) = host.games()
    assert totals(host.game(summary.game_id)) == ON_TUESDAY

    page.get_by_role("link", name="Starledger").click()
    expect(region(page, "Your games")).to_contain_text("Tuesday rules")
    page.get_by_role("link", name="New game").click()
    select(page, {"House rules": "Tuesday rules"})
    expect(page.get_by_text("Read the rules file")).to_be_visible()
    game = created(page, host)
    assert game.state().game.setup.refereed
    assert game.scenario().rules == saved


def test_a_bad_file_is_refused_by_line_and_its_text_stays_text(visit, host):
    page = visit("#/new", PHONE, host.token)
    load(page, CONVOY.replace('per = "crates"', '"<b>pre</b>" = "crates"'), "bad.toml")
    expect(page.get_by_role("alert")).to_contain_text("Line 13, awards[1].<b>pre</b> There is no")
    load(page, TUESDAY.replace("fighter =", "figther ="), "bad.toml")
    line = TUESDAY.splitlines().index("fighter = 5") + 1
    expect(page.get_by_role("alert")).to_contain_text(f"Line {line}, values.figther")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Did you mean .?fighter"))
    load(page, CONVOY.replace("points = -0.5", "points = -0,5"), "bad.toml")
    expect(page.get_by_role("alert")).to_contain_text("Line 29, points")
    expect(page.get_by_role("radio", name="Spring Cleaning")).to_be_checked()

    load(page, CONVOY.replace("Convoy raid", "<img src=x> raid"))
    page.get_by_text("Read the rules file").click()
    expect(page.locator("pre")).to_contain_text('name = "<img src=x> raid"')
    assert not overflows(page)
    created(page, host)
    expect(page.get_by_role("banner")).to_contain_text("<img src=x> raid")
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_anybody_can_ask_who_would_have_won_and_the_host_can_make_it_so(visit, host, club_night):
    watcher = visit(f"#/game/{club_night.id}/disputes", PHONE)
    watcher.get_by_role("link", name="Who would win under other rules?").click()
    load(watcher, TUESDAY.replace("fighter = 5", "fighter = 50"))
    expect(row(watcher, "Gold")).to_have_text(["Gold", "68", "116", "+48"])
    expect(watcher.get_by_text("Gold would win.")).to_be_visible()
    assert not overflows(watcher)
    watcher.get_by_role("link", name="Table").click()

    host.create_game("Last week", rules=TUESDAY)
    judge = visit(f"#/game/{club_night.id}/disputes?remedy=rules", PHONE, host.token)
    earlier = judge.get_by_role("option", name="Tuesday rules, as in Last week")
    select(judge, {"House rules": earlier.inner_text()})
    expect(row(judge, "Gold")).to_have_text(["Gold", "68", "71", "+3"])
    press(judge, "Open and uphold")
    expect(region(judge, "The outcome")).to_be_visible()
    assert totals(club_night) == ON_TUESDAY
    expect(region(watcher, "This game")).to_contain_text("Tuesday rules, played at a table")
    assert downloaded(watcher, "Save the file").read_text() == TUESDAY

    judge.get_by_role("link", name="All disputes").click()
    judge.get_by_text("The rulings and numbers in force").click()
    judge.get_by_role("link", name="Dispute: First blood").click()
    type_in(judge, {"What is wrong?": "Too much"})
    judge.get_by_label("First blood").fill("2.5")
    expect(row(judge, "Red")).to_contain_text(["Red", "102", "94.5"])
    press(judge, "Open and uphold")
    expect(region(watcher, "This game").get_by_text("2.5", exact=True)).to_be_visible()

    fork = begin(watcher, "Fork the game")
    type_in(fork, {"Title": "Again"})
    press(fork, "Make the fork")
    expect(watcher.get_by_role("banner")).to_contain_text("AgainTuesday rules")
    assert totals(host.game(watcher.url.split("/")[-2]))["Red"] == 94.5


def test_a_fork_takes_other_rules_or_none(visit, host, club_night):
    page = visit(f"#/game/{club_night.id}/table", PHONE, host.token)
    fork = begin(page, "Fork the game")
    fork.get_by_text("Play it by other rules").click()
    press(fork, "Change the rules")
    editor = page.get_by_role("dialog", name="Change the rules")
    type_in(editor, {"Basic points for a fighter.": 5})
    confirm(editor, "Use these rules")
    expect(fork).to_contain_text("Rules: Our rules")
    press(fork, "Make the fork")
    expect(page.get_by_role("banner")).to_contain_text("Our rules")
    assert totals(host.game(page.url.split("/")[-2])) == {**AS_WRITTEN, "Gold": 68 - 2 + 5}
    assert totals(club_night) == AS_WRITTEN

    fork = begin(page, "Fork the game")
    fork.get_by_text("Play it by other rules").click()
    select(fork, {"House rules": "None"})
    expect(fork).to_contain_text("Rules: Spring Cleaning")
    press(fork, "Make the fork")
    expect(page.get_by_role("banner")).to_contain_text("Spring Cleaning")
    assert totals(host.game(page.url.split("/")[-2])) == AS_WRITTEN


def test_in_a_refereed_variant_the_host_reports_the_files_own_happening(visit, host, battle):
    game, red, blue = battle(
        [ship("Architrave", "Anvil", "2112", "D")],
        [ship("Balestra", "Bolt", "2117", "A")],
        rules=f'name = "Painted"\nextends = "fleet-battle"\n{PAINTED}',
    )
    red.sit(visit, PHONE)
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    form = begin(region(page, "House rules"), "Paint")
    choose(form, "Player", "Red")
    type_in(form, {"Models": 3})
    expect(form).to_contain_text("3 models x 2 = 6")
    confirm(form)
    expect(red.page.get_by_role("list", name="Score")).to_contain_text("Red 6")
    expect(region(red.page, "House rules")).to_have_count(0)
    assert not overflows(page)
    blue.sit(visit, PHONE)
    for player in (red, blue):
        player.field("Speed").fill("0")
        player.send("Send, at speed 0")
    assert totals(game) == {"Red": 6, "Blue": 0}


def test_a_house_happening_is_corrected_struck_and_added_with_its_award(visit, host):
    game = host.create_game("Raid", rules=CONVOY, sheet=CONVOY_SHEET)
    (delivery,) = game.history(kinds=["deliver"])
    page = visit(f"#/game/{game.id}/disputes?about={delivery.number}", PHONE, host.token)
    press(page, "Correct a fact")
    expect(page.get_by_label("Crates")).to_have_value("9")
    type_in(page, {"What is wrong?": "It was Blue, with two", "Crates": 10})
    expect(row(page, "Red")).to_contain_text(["Red", "14.5", "19.5"])
    press(page, "Leave out", "Strike out a fact", "Add a fact")
    select(page, {"What happened": "Deliver"})
    choose(page, "Player", "Blue")
    type_in(page, {"Crates": 2})
    press(page, "Open and uphold")
    expect(region(page, "The outcome")).to_contain_text("Red -45 (C1), taken back")
    assert totals(game) == {"Blue": 19 + 2 * 5, "Red": -61 / 2}


def test_a_tally_has_no_ships_and_survives_a_lost_connection(visit, host):
    page = visit("#/new", PHONE, host.token)
    select(page, {"House rules": "Plain tally"})
    expect(page.get_by_text("Points for any game, with no ships.", exact=True)).to_be_visible()
    game = created(page, host)
    assert game.scenario().rules == READY["tally"]
    page.get_by_role("link", name="Score", exact=True).click()
    for name in ("Ann", "Bob"):
        joining = begin(region(page, "To begin"), "Join")
        type_in(joining, {"Player": name})
        confirm(joining)
    record(page, "Score", {"Player": "Ann"}, {"Points": 12})
    press(page, "Next turn")
    expect(page.get_by_role("banner")).to_contain_text("Plain tally · Turn 2")
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("ship|impulse|volley", re.I))

    page.context.set_offline(True)
    choose(page, "What happened", "Lose")
    choose(page, "Player", "Ann")
    type_in(page, {"Points": 5})
    press(page, "Record")
    expect(page.get_by_text("Kept, until the connection is back.")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Ann 7")


def test_a_scenario_of_ones_own_has_sides_and_the_fewest_points_win(visit, server, host):
    page = visit(device=PHONE, token=host.token)
    region(page, "Your own scenario").get_by_role("link", name="Set your own rules").click()
    editor = page.get_by_role("dialog")
    press(editor, "Add a happening")
    type_in(editor, {"Name": "fowl", "Its numbers": "yards, constructor"})
    expect(editor).to_contain_text("yards 3")
    press(editor, "Add an award")
    select(editor, {"Paid": "\u00d7 yards"})
    for name in ("hit", "foul"):
        type_in(editor, {"Name": name})
    editor.get_by_text("Sides, turns and who wins").click()
    editor.get_by_label("Players take sides").check()
    type_in(editor, {"The sides": "Hawks, Doves", "Target": 50})
    choose(editor, "How many impulses has a turn?", "0, none")
    choose(editor, "Who wins?", "The fewest points")
    confirm(editor, "Use these rules")
    game = created(page, host)
    assert game.state().game.turn_length == 0

    game.report(facts.join("Ann", side="Hawks"))
    game.report(facts.join("Amy", side="Hawks"))
    game.report(facts.custom("foul", "Ann", yards=15))
    guest = visit(f"#/join/{game.invite()}", PHONE)
    expect(guest.get_by_text("Our rules, at a table")).to_be_visible()
    type_in(guest, {"Your name": "Bob"})
    choose(guest, "Side", "Doves")
    press(guest, "Join the game")
    type_in(guest, {"Yards": 5})
    press(guest, "Record")
    expect(guest.get_by_role("list", name="Totals")).to_contain_text("Doves 5")
    game.end()
    guest.get_by_role("link", name="Standings").click()
    expect(guest.get_by_role("heading", name="Doves wins")).to_be_visible()
    expect(guest.get_by_text("The fewest points win, with at most 50.")).to_be_visible()


def test_an_award_is_switched_off_and_the_size_chart_changed(visit, host):
    page = visit("#/new?change=spring-cleaning", PHONE, host.token)
    editor = page.get_by_role("dialog")
    editor.get_by_label("Tough-Guy (SG.531)").uncheck()
    editor.get_by_text("Size chart").click()
    type_in(editor, {"PF on PF": "much"})
    expect(editor.get_by_role("group").filter(has_text="Size chart")).to_contain_text('"much"')
    type_in(editor, {"PF on PF": 4})
    expect(editor).to_contain_text("PF on PF, so 2 x 4 = 8")
    assert editor.evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
    confirm(editor, "Use these rules")
    written = tomllib.loads(downloaded(page, "Save the file").read_text())
    assert (written["off"], written["size"]["factors"][0][:2]) == (["tough-guy"], [4, 0.75])


def test_the_editor_folds_away_all_but_the_main_rulings(visit, host):
    page = visit("#/new?change=grave-yard", PHONE, host.token)
    editor = page.get_by_role("dialog")
    editor.get_by_text("Rulings and description").click()
    expect(editor).to_contain_text("How do ships move?")
    expect(editor).not_to_contain_text("How far can boarders cross?")
    editor.get_by_text("More rulings").click()
    expect(editor).to_contain_text("How far can boarders cross?")


def test_the_verifier_follows_a_change_of_rules(visit, host):
    page = visit("#/import", PHONE, host.token)
    load(page, CONVOY)
    expect(page.get_by_text("is loaded")).to_be_visible()
    import_sheet(page, CONVOY_SHEET)
    page.get_by_role("link", name="Disputes").click()
    page.get_by_role("link", name="Who would win under other rules?").click()
    editor = begin(page, "Change the rules")
    editor.get_by_text("Sides, turns and who wins").click()
    choose(editor, "Who wins?", "The fewest points")
    editor.get_by_text("C1 Cargo home").click()
    type_in(region(editor, "Award 1"), {"Points": "0.125"})
    confirm(editor, "Use these rules")
    expect(page.get_by_text("Red would win.")).to_be_visible()
    press(page, "Open and uphold")
    expect(region(page, "The outcome")).to_be_visible()

    (summary,) = host.games()
    answer = answer_to(visit(PAGE, PHONE), host.game(summary.game_id).export())
    assert verdict(answer) == "sound", answer.inner_text()
    expect(answer.get_by_role("definition")).to_have_text([str(9 / 8 - 61 / 2), "19"])
    expect(answer).to_contain_text("Its rules were changed")
