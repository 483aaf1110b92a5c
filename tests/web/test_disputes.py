from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import PHONE, overflows
from tests.support.browser_rules import row
from tests.support.duel import Duel, token_of
from tests.support.forms import begin, choose, confirm, press, type_in

ANVILS_LAUNCH, STUFFING_BONUS = 3, 34


def seated(server, game, name):
    client = server.client()
    client.join(game.invite(), name)
    return client.token


def totals(game):
    return {player.name: player.total for player in game.standings().players}


def test_a_player_disputes_a_fact_and_the_host_upholds_it(visit, server, host, club_night):
    where = f"#/game/{club_night.id}/disputes"
    token = seated(server, club_night, "Red")
    red = visit(f"{where}?about={ANVILS_LAUNCH}", PHONE, token, lifelike=True)
    judge = visit(where, token=host.token)

    type_in(red, {"What is wrong?": "Anvil has the <b>refit</b>"})
    press(red, "Correct a fact")
    type_in(red, {"BPV": 160})
    expect(row(red, "Green")).to_have_text(["Green", "65", "110", "+45"])
    press(red, "Adjust by hand")
    by_hand = red.get_by_role("region", name="Adjust by hand")
    choose(by_hand, "Player", "Blue")
    type_in(by_hand, {"Points": -5, "What for": "Moved twice"})
    expect(row(red, "Blue")).to_have_text(["Blue", "101", "96", "−5"])  # noqa: RUF001
    assert not overflows(red)
    red.get_by_role("button", name="Open the dispute").dblclick()
    expect(red.get_by_text("The host or a referee will decide")).to_be_visible()
    expect(red.get_by_role("button", name="Uphold")).to_have_count(0)

    judge.get_by_role("link", name="Anvil has the <b>refit</b>").click()
    type_in(red, {"Comment": "See the sheet"})
    press(red, "Send")
    expect(judge.get_by_role("region", name="The argument")).to_contain_text("See the sheet")
    ruling = begin(judge, "Uphold with this")
    type_in(ruling, {"Why, if you care to say": "So it has."})
    confirm(ruling, "Uphold")

    outcome = red.get_by_role("region", name="The outcome")
    expect(outcome).to_contain_text("is upheld. So it has.")
    expect(row(outcome, "Red")).to_contain_text(["Red", "92", "67.25"])
    assert totals(club_night) == {"Green": "110", "Blue": "96", "Gold": "71.5", "Red": "67.25"}
    assert [each.verdict for each in club_night.disputes()] == [pb.VERDICT_UPHELD]


def test_the_table_votes_on_a_ruling_that_changes_the_winner(visit, server, host, sample):
    game = host.create_game("Club night", sheet=sample, arbiter=pb.ARBITER_VOTE)
    where = f"#/game/{game.id}/disputes"
    green = visit(where, PHONE, seated(server, game, "Green"))
    officer = visit(where, token=host.token)

    press(green, "Would another ruling change the winner?")
    upset = green.get_by_role("listitem").filter(has_text="Green would lead")
    upset.get_by_role("link").click()
    type_in(green, {"What is wrong?": "We play by the examples"})
    press(green, "Open the dispute")
    press(green, "Vote for this")

    officer.get_by_role("link", name="We play by the examples").click()
    expect(officer.get_by_role("button", name="Uphold")).to_have_count(0)
    expect(officer.get_by_role("button", name="Green votes")).to_have_count(0)
    press(officer, "Blue votes to reject", "Red votes for this")
    expect(green.get_by_role("region", name="The vote")).to_contain_text("Yet to vote:Gold")
    expect(green.get_by_role("region", name="Proposal")).to_contain_text("Red's vote does not")
    press(officer, "Gold votes for this")
    press(green, "Vouch for Red's vote")
    assert not overflows(green)
    press(green, "Vouch for Gold's vote")
    expect(green.get_by_role("main")).to_contain_text("is upheld. By 3 votes of 4.")
    assert totals(game) == {"Green": "79", "Red": "39", "Blue": "36", "Gold": "2"}


def test_points_by_hand_go_to_a_vote_in_which_a_revoked_seat_keeps_its_say(visit, server, host):
    game = host.create_game("Friday", arbiter=pb.ARBITER_VOTE)
    red, blue = (seated(server, game, name) for name in ("Red", "Blue"))
    for player, ship in (("Red", "Anvil"), ("Blue", "Bishop")):
        game.report(facts.launch(player, ship, 140))
    game.report(facts.hit("Bishop", by="Red", shields=6))
    game.revoke(next(each.id for each in game.state().grants if each.name == "Blue"))
    officer = visit(f"#/game/{game.id}", PHONE, host.token)
    adjust = begin(officer, "Adjust points")
    choose(adjust, "Player", "Red")
    type_in(adjust, {"Points": 5})
    confirm(adjust, "Put it to the vote")
    expect(officer.get_by_text("Put to the vote.")).to_be_visible()
    assert totals(game)["Red"] == "6"

    page = visit("", PHONE, blue)
    page.get_by_role("region", name="Waiting for you").get_by_role("link", name="as Blue").click()
    closes = next(iter(game.disputes())).dispute.closes.ToDatetime().isoformat()[:19]
    expect(page.locator(f"time[datetime^='{closes}']")).to_be_visible()
    type_in(page, {"Comment": "Fair enough"})
    press(page, "Send", "Vote for this")
    expect(page.get_by_role("region", name="The argument")).to_contain_text("Fair enough")

    page = visit(f"#/game/{game.id}", PHONE, red)
    page.get_by_role("link", name="Vote", exact=True).click()
    press(page, "Vote for this")
    expect(page.get_by_role("region", name="The outcome")).to_contain_text("upheld")
    assert totals(game)["Red"] == "11"

    game.end()
    officer.get_by_role("link", name="Table", exact=True).click()
    confirm(begin(officer, "Reopen the game"), "Put it to the vote")
    expect(officer.get_by_role("region", name="Proposal")).to_contain_text("reopen the game")
    assert game.state().game.stage == pb.STAGE_DISPUTED


def test_a_host_mends_names_reopens_the_game_and_forks_it_as_it_was(visit, host):
    game = host.create_game("Friday")
    for player, ship in (
        ("Rde", "Anvil"),
        ("Blue", "Bishop"),
    ):
        game.report(facts.launch(player, ship, 140))
    game.report(facts.join("Navy"))
    game.report(facts.join("Stray"))
    hit = game.report(facts.hit("Bishop", by="Rde", shields=6)).head.events
    game.end()
    page = visit(f"#/game/{game.id}/standings", PHONE, host.token)
    expect(page.locator(".standings-chart")).to_contain_text("Rde")

    def mend(player, how, fill=lambda: None):
        page.get_by_role("link", name="Table", exact=True).click()
        begin(page, f"Manage {player}'s seat").get_by_role("link", name=how).click()
        fill()
        press(page, "Open and uphold")
        expect(page.get_by_role("region", name="The outcome")).to_contain_text("upheld")

    mend("Rde", "Rename", lambda: type_in(page, {"Right name": "Red"}))
    mend("Navy", "Merge", lambda: choose(page, "Is really", "Blue"))
    mend("Stray", "Remove")
    assert totals(game) == {"Red": "6", "Blue": "0"}

    page.get_by_role("link", name="Table", exact=True).click()
    confirm(begin(page, "Reopen the game"), "Reopen")
    page.get_by_role("link", name="Standings").click()
    expect(page.locator(".standings-chart")).to_contain_text("Red")
    page.get_by_role("link", name="was reopened").click()
    expect(page.get_by_role("region", name="Log")).to_contain_text("Stray is taken off")
    page.get_by_role("button", name="Stray is taken off").click()
    page.get_by_role("link", name="Dispute", exact=True).click()
    expect(page.get_by_text("That line scores nothing by itself")).to_be_visible()

    page.goto(f"{page.url.partition('#')[0]}#/game/{game.id}/replay?at={hit}")
    fork = begin(page, "Link or fork")
    fork.get_by_label("Leave out later corrections").check()
    press(fork, "Make the fork")
    expect(page.get_by_text("so the fork lacks that")).to_have_count(3)
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Rde 6")


def test_a_remedy_needs_no_subject_and_shows_the_player_id_that_it_sets(visit, host, club_night):
    page = visit(f"#/game/{club_night.id}/disputes?about=0", PHONE, host.token)
    page.get_by_role("link", name="a missing fact").click()
    type_in(page, {"What is wrong?": "Teal came too"})
    expect(page.get_by_role("button", name="Open the dispute")).to_be_disabled()
    press(page, "Add a fact")
    page.get_by_label("What happened").select_option(label="Join")
    page.get_by_text("note and more").click()
    type_in(page, {"Player": "Teal", "Player id": "teal-7"})
    press(page, "Open the dispute")
    expect(page.get_by_text("It is about no one fact or ruling.")).to_be_visible()
    expect(page.get_by_role("region", name="Proposal")).to_contain_text("the player id teal-7")


def test_any_line_of_a_refereed_game_leads_to_a_fact(visit, server):
    duel = Duel(server).start()
    prompt = list(duel.host.history(kinds=["prompted"]))[-1].number
    page = visit(f"#/game/{duel.host.id}/disputes?about={prompt}", PHONE, token_of("Red"))

    page.get_by_role("button", name="Blue launches Bolt").click()
    expect(page.get_by_text("Recorded by the server as referee")).to_be_visible()
    type_in(page, {"What is wrong?": "A volley went missing"})
    press(page, "Add a fact")
    page.get_by_label("What happened").select_option(label="Destroyed")
    choose(page, "Ship", "Bolt")
    expect(row(page, "Red").last).to_contain_text("+")
    press(page, "Open the dispute")
    confirm(begin(page, "Withdraw my dispute"), "Withdraw")

    (view,) = duel.host.disputes()
    assert view.verdict == pb.VERDICT_WITHDRAWN
    assert duel.host.fact(view.dispute.subject.fact).fact.launch.ship == "Bolt"
    assert view.dispute.proposals[0].remedy.amendments[0].add.fact.destroyed.ship == "Bolt"
    page.get_by_role("link", name="All disputes").click()
    press(page, "Check the record")
    expect(page.get_by_text("The secrets of other seats, which this copy lacks.")).to_be_visible()


def test_a_stranger_can_see_the_evidence_and_audit_a_game(visit, club_night):
    page = visit(f"#/game/{club_night.id}/disputes?about={STUFFING_BONUS}", PHONE)
    page.get_by_text("The evidence").click()
    expect(page.get_by_text("Red's size is 140 (CA)")).to_be_visible()
    expect(page.get_by_role("button", name="Open the dispute")).to_have_count(0)

    page.get_by_role("link", name="All disputes").click()
    press(page, "Check the record")
    expect(page.get_by_text("This record holds as far as it was checked")).to_be_visible()
    assert not overflows(page)
