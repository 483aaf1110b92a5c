from dataclasses import replace

import pytest
from playwright.sync_api import Error, expect

from starledger import v1 as pb
from starledger.client import facts
from starledger.scenarios import SCENARIOS, forms
from tests.support.browser import PHONE, catch_up, is_for_real, overflows
from tests.support.forms import begin, choose, confirm, press, type_in

SUBMIT = "**/SubmitCommand"


@pytest.fixture
def game(host):
    """Three heavy cruisers, so every size factor is 1."""
    game = host.create_game("Club night")
    for player, ship in (("Red", "Anvil"), ("Blue", "Bishop"), ("Green", "Cinder")):
        game.report(facts.launch(player, ship, 140))
    return game


def totals(game):
    return {player.name: player.total for player in game.standings().players}


def volley(page, target, fired=(), **boxes):
    form = page.get_by_role("region", name="Volley")
    choose(form, "Target", target)
    choose(form, "Who fired", *fired)
    type_in(form, {label.title(): number for label, number in boxes.items()})
    return form


def test_a_host_scores_a_table_game_from_a_phone(visit, host, game):
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    launch = begin(page, "Launch a ship")
    type_in(launch, {"Player": "__proto__", "Ship's name": "<b>" + "W" * 97, "BPV": 140})
    confirm(launch)
    clock = begin(page, "Turn 1, impulse 1. Set the clock")
    choose(clock, "Impulse", "20")
    confirm(clock, "Set")

    form = volley(page, "Cinder", ["Red", "Blue"], shields=8, internals=18)
    type_in(form, {"Red's damage": 15, "Blue's damage": 11})
    expect(form).to_contain_text("Red +25 (SG.515): 15/26 of 8 shield boxes and 18 internals")
    assert totals(game)["Red"] == "0"
    assert not overflows(page)
    press(form, "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Blue 19")
    expect(form.get_by_label("Shields")).to_have_value("0")

    volley(page, "Bishop", ["Green"], internals=1, weapons=2)
    expect(form.get_by_role("alert")).to_contain_text("2 weapons cannot be in 1 internal")
    expect(form.get_by_role("button", name="Record")).to_be_disabled()
    form.get_by_text("Earlier time").click()
    type_in(form, {"Internals": 2, "Impulse": 16})
    press(form, "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Green 4")
    assert [each.award.at.impulse for each in game.awards(player="Green")] == [16]

    undo = begin(page, "Undo my last")
    expect(undo).to_contain_text('struck out: "1.16 Green hits Bishop')
    confirm(undo, "Strike it out")
    assert totals(game) == {"Red": "25", "Blue": "19", "Green": "0", "__proto__": "0"}


def test_a_player_is_warned_of_a_duplicate_and_offered_only_their_own_part(visit, server, game):
    red = server.client()
    red.join(game.invite(), "Red")
    game.report(facts.hit("Cinder", by="Red", shields=6))
    page = visit(f"#/game/{game.id}", PHONE, red.token)

    form = volley(page, "Cinder", shields=6)
    expect(form).to_contain_text("which Host has reported")
    expect(page.get_by_role("button", name="Adjust points")).to_have_count(0)
    chop = begin(page, "Chop Shop")
    expect(chop.get_by_role("group", name="Ship")).to_have_text("ShipAnvil")


def test_a_double_tap_or_a_dropped_connection_records_once(visit, server, host, game):
    # By its number, since Playwright's own calls do not know the club's name for loopback.
    page = visit(f"{server.site}/#/game/{game.id}", PHONE, host.token, lifelike=True)
    form = volley(page, "Cinder", ["Red"], shields=1)
    record = form.get_by_role("button", name="Record")
    expect(form).to_contain_text("Red +1")
    record.dblclick(delay=40)
    expect(form.get_by_label("Shields")).to_have_value("0")
    assert totals(game)["Red"] == "1"

    lost = []

    def store_it_and_lose_the_reply(route):
        if is_for_real(route):
            lost.append(route.fetch().status)
        route.abort()

    page.route(SUBMIT, store_it_and_lose_the_reply)
    press(volley(page, "Cinder", ["Red"], shields=10), "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Red 11")
    expect(page.get_by_text("1 entry is on the way")).to_be_visible()
    page.unroute_all(behavior="wait")
    expect(form.get_by_label("Shields")).to_have_value("0")
    assert set(lost) == {200}
    assert totals(game)["Red"] == "11"

    page.context.set_offline(True)
    press(volley(page, "Cinder", ["Red"], shields=100), "Record")
    expect(page.get_by_text("1 entry is on the way")).to_be_visible()
    assert totals(game)["Red"] == "11"
    address = page.url
    with pytest.raises(Error, match="DISCONNECTED"):
        page.reload()
    game.set_clock(1, 9)
    page.context.set_offline(False)
    page = page.context.new_page()
    page.goto(address)
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Red 111")
    assert [each.award.at.impulse for each in game.awards()] == [1, 1, 1]


def test_a_scorekeeper_keeps_a_grave_yard_by_its_prizes(visit, server, host):
    game = host.create_game("Salvage", scenario="grave-yard")
    game.report(facts.join("Ann", side="North"))
    game.report(facts.launch("Ann", "Anvil", 150))
    keeper = server.client()
    keeper.join(game.invite(pb.ROLE_SCOREKEEPER), "Sam")
    page = visit(f"#/game/{game.id}", PHONE, keeper.token)
    join = begin(page, "Take a side")
    type_in(join, {"Player": "Bea", "Side": "South"})
    confirm(join)
    launch = begin(page, "Launch a ship")
    choose(launch, "At the table", "Bea")
    type_in(launch, {"Ship's name": "Mule", "Points": 40})
    launch.get_by_label("It can tow").check()
    confirm(launch)

    deal = begin(page, "Turn up a card")
    deal.get_by_label("Card").select_option(label="Clubs Q: Moya")
    type_in(deal, {"Points": 300})
    confirm(deal)
    moya = page.get_by_role("article", name="Moya")
    board = begin(moya, "Board")
    choose(board, "Who holds it", "Ann")
    confirm(board)
    game.set_clock(3)
    catch_up(page, game)
    expect(moya.get_by_role("definition")).to_contain_text(["Nothing", "Half thrust"])
    press(page, "Next turn")
    expect(moya.get_by_role("definition")).to_contain_text(["Half thrust", "Full thrust"])
    assert not overflows(page)
    retrieve = begin(moya, "Retrieve")
    expect(retrieve).to_contain_text("Ann +300")
    confirm(retrieve)

    draws = begin(page, "Dice and draws")
    choose(draws, "What to draw", "Card")
    press(draws, "Draw a card")
    deal = begin(draws, "Turn it up")
    type_in(deal, {"Points": 200})
    confirm(deal)
    drawn = next(game.history(kinds=["lots-drawn"])).event.lots_drawn
    (derelict,) = (ship for ship in game.ships() if ship.salvage.derelict)
    assert [derelict.salvage.card] == drawn.drawn
    assert "QC" not in drawn.choices

    prize = page.get_by_role("article", name=derelict.name)
    confirm(begin(prize, "Tow"))
    confirm(begin(prize, "Retrieve"))
    assert totals(game) == {"Ann": "300", "Bea": "200"}


def test_a_new_scenario_is_scored_by_the_forms_that_it_describes(visit, host, monkeypatch):
    wreck = forms.form("chop", "Scrap a hull", "It goes to the breakers.", forms.ship("Hull"))
    gates = pb.DrawForm(title="Gate", type=pb.DRAW_TYPE_NUMBERED, purpose="a gate", noun="gate")
    scrapyard = replace(
        SCENARIOS["spring-cleaning"], name="scrapyard", forms=(forms.LAUNCH, wreck), draws=[gates]
    )
    monkeypatch.setitem(SCENARIOS, "scrapyard", scrapyard)
    game = host.create_game("Breakers", scenario="scrapyard")
    game.report(facts.launch("Red", "Anvil", 140))
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    offered = page.get_by_role("region", name="Something else").get_by_role("button")
    expect(offered).to_have_text(["Launch a ship", "Scrap a hull", "Dice and draws"])
    expect(page.get_by_role("region", name="Volley")).to_have_count(0)

    scrap = begin(page, "Scrap a hull")
    expect(scrap).to_contain_text("Choose the hull.")
    choose(scrap, "Hull", "Anvil")
    confirm(scrap)
    assert not list(game.ships())

    draws = begin(page, "Dice and draws")
    choose(draws, "What to draw", "Gate")
    press(draws, "Pick a gate")
    expect(draws.get_by_label("Drawn")).to_contain_text("gate ")


def test_players_who_share_a_phone_choose_which_of_them_reports(visit, server, game):
    shared = server.client()
    for name in ("Red", "Blue"):
        shared.join(game.invite(), name)
    page = visit(f"#/game/{game.id}", PHONE, shared.token)
    choose(page, "Report as", "Red")
    press(volley(page, "Cinder", shields=6), "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Red 6")
    assert [each.actor.seat for each in game.history() if "hits" in each.text] == ["Red"]
    expect(page.get_by_label("Shields")).to_have_value("0")

    choose(page, "Report as", "Blue")
    press(volley(page, "Cinder", shields=2), "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Blue 2")
    undo = begin(page, "Undo my last")
    choose(undo, "Whose", "Red")
    confirm(undo, "Strike it out")
    assert totals(game) == {"Red": "0", "Blue": "2", "Green": "0"}


def test_a_name_that_is_nearly_another_is_queried(visit, host, game):
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    launch = begin(page, "Launch a ship")
    type_in(launch, {"Player": "Bleu", "Ship's name": "Dart", "BPV": 140})
    expect(launch).to_contain_text('Did you mean "Blue"')
    expect(launch.get_by_role("button", name="Record")).to_be_disabled()
    launch.get_by_label("Bleu is a new player").check()
    confirm(launch)
    assert "Bleu" in totals(game)

    code = game.invite()
    for typed, meant in (("Gren", "Green"), ("Redd", "Redd")):
        page = visit(f"#/join/{code}", PHONE)
        type_in(page, {"Your name": typed})
        press(page, "Join the game")
        expect(page.get_by_text("Did you mean")).to_be_visible()
        if typed == meant:
            press(page, "I am a new player")
        else:
            page.get_by_role("radio", name=meant).check()
            press(page, "Join the game")
        expect(page.get_by_role("region", name="Volley")).to_be_visible()
        assert game.state().grants[-1].name == meant
