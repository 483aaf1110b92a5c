"""What a newcomer meets: the deal, the score, the news, the energy form and boarding."""

import re

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support import yard
from tests.support.arena import FAR_SHOPS, hulk
from tests.support.battle import design
from tests.support.browser import PHONE, catch_up, overflows
from tests.support.browser_hex import (
    Player,
    commission,
    end_turn,
    energy,
    run_to,
    seat_referee,
    ship,
)
from tests.web.test_thrust import Salvage


def test_the_one_tap_game_deals_everybody_a_cruiser(visit, host):
    page = visit(device=PHONE, token=host.token)
    scenario = page.get_by_role("region", name="Spring Cleaning")
    scenario.get_by_role("button", name="Play against bots").click()
    expect(page.get_by_role("list", name="Score").get_by_role("listitem")).to_have_count(4)
    (summary,) = host.games()
    history = host.game(summary.game_id).history()
    draws = [x.event.arena.ship_drawn for x in history if x.event.arena.HasField("ship_drawn")]
    assert [126 <= each.bpv <= 155 for each in draws] == [True] * 4


def test_points_are_forecast_the_score_runs_and_a_chop_shop_is_announced(server, host, visit):
    game = host.create_game("Club night", refereed=True, rulings={"impulses": "16"})
    red, blue = Player(server, game, "Red"), Player(server, game, "Blue")
    sheets = {
        "Red": design("phaser-1", "phaser-1", name="Anvil", navy="Red", bpv=420),
        "Blue": hulk(name="Brand", navy="Blue"),
    }
    for name in sheets:
        game.submit(pb.Command(balance=pb.Balance(player=name, navies=[name])))
    shops = ["2018", *FAR_SHOPS]
    game.start(
        pb.ArenaSetup(clear=True, shops=shops, designs=sheets.values(), without_catalogue=True)
    )
    for player in (red, blue):
        player.seat.order(player.asked.default_order)
    referee = seat_referee(server.client(), game, red, blue)
    for name, place in (("Anvil", "2021"), ("Brand", "2020")):
        referee.override(pb.HexOverride(unit=name, hex=place, facing="A"), "To save time")
    energy(red)
    energy(blue, speed=8)
    red.sit(visit, PHONE)

    # A phaser-1 does 5⅓ at range 1, and the size factor of an Abomination on a DD is -1.
    run_to(pb.QUESTION_FIRE, red, blue)
    expect(red.card).to_contain_text("each 5.3 damage, \N{MINUS SIGN}5.3 points")
    red.press("Everything that bears on Brand: about 10.7 damage, \N{MINUS SIGN}10.7 points")
    red.send("Fire 2 shots")
    for player in (blue, red):
        player.seat.pass_until()
    (hit,) = (x.event.fact_recorded.fact.hit for x in game.history() if x.kind == "hit")
    while not any(each.kind == "chop" for each in game.history()):
        player = red if red.asked else blue
        player.seat.order(player.asked.default_order)
    news = red.page.get_by_role("log", name="News")
    expect(news).to_contain_text(re.compile(rf"Brand.*Chop Shop.*Blue \+{hit.shields} Tough-Guy"))
    score = red.page.get_by_role("list", name="Score")
    expect(score).to_have_text(f"Blue {hit.shields}Red \N{MINUS SIGN}{hit.shields}")
    chart = red.page.get_by_role("application").bounding_box()
    assert news.bounding_box()["y"] >= chart["y"] + chart["height"]
    assert not overflows(red.page)


def test_the_energy_form_opens_legal_boarders_leave_a_guard_and_a_loss_is_news(
    battle, server, visit
):
    anvil = design("phaser-1", move_cost="2/3", boxes={"transporter": 10})
    game, red, blue = battle(
        [commission("Anvil", anvil, "2020", "A"), commission("Axe", anvil, "2120", "A")],
        [commission("Brand", hulk(), "2018", "D")],
        rulings={"impulses": "16", "fractions": "exact"},
    )
    referee = seat_referee(server.client(), game, red, blue)
    referee.override(pb.HexOverride(unit="Brand", boxes={"shield-1": 30}), "For the example")
    red.sit(visit, PHONE)
    meter = red.card.get_by_role("status", name="Energy")
    red.field("Speed").fill("29")
    expect(meter).to_contain_text("23⅓ of 36 used")
    red.field("Speed").fill("0")
    red.field("Recharge batteries").fill("2⅓")
    expect(meter).to_contain_text("6⅓ of 36 used")
    error = red.card.get_by_role("alert")
    expect(error).to_contain_text("batteries have room for 0")
    expect(red.field("Recharge batteries")).to_be_in_viewport(ratio=1)
    field = red.field("Recharge batteries").bounding_box()
    assert error.bounding_box()["y"] >= field["y"] + field["height"]
    order = red.asked.default_order
    order.energy.forms[0].CopyFrom(pb.EnergyForm(ship="Anvil", general_reinforcement=34))
    order.energy.forms[1].speed = 0
    red.seat.order(order)
    energy(blue)

    run_to(pb.QUESTION_ACTIVITY, red, blue)
    red.tick("Beam boarding parties")
    expect(red.field("Parties")).to_have_value("5")
    expect(red.card).to_contain_text("That leaves 5 of 10 aboard Anvil.")
    run_to(pb.QUESTION_FIRE, red, blue)
    red.press("Everything that bears on Brand, from Anvil and Axe")
    expect(red.card.get_by_role("button", name="Fire 2 shots")).to_be_enabled()

    referee.override(pb.HexOverride(unit="Anvil", boxes={"left-warp": 10}), "For the example")
    end_turn(red, blue)
    expect(red.field("Recharge batteries")).to_have_value("2")
    expect(meter).to_contain_text("26 of 26 used")  # Systems 4, batteries 2, reinforcement 20.
    assert red.send("Send both").energy.forms[0].general_reinforcement == 20

    referee.override(pb.HexOverride(unit="Axe", remove=pb.REMOVAL_DESTROYED), "For the example")
    expect(red.page.get_by_role("log", name="News")).to_contain_text("Axe is destroyed. Blue +")


def test_feedback_is_named_in_the_log(battle, visit):
    red_ship = ship("Architrave", "Anvil", "2020", "A")
    game, red, blue = battle([red_ship], [commission("Brand", hulk(), "2019", "D")])
    energy(red, reserve_warp="2", battery="2")
    energy(blue)
    red.sit(visit, PHONE)

    # An overloaded photon cannot miss at range 1, and with a warhead of 12 it feeds back 2.
    run_to(pb.QUESTION_FIRE, red, blue)
    red.unfold("Other ways")
    red.card.get_by_role("group", name="overload").get_by_label("photon1").check()
    red.send("Fire 1 shot")
    blue.seat.pass_until()
    catch_up(red.page, game)
    expect(red.page.get_by_role("main")).to_contain_text("Feedback hits Anvil for 2 shield boxes")


def test_in_the_grave_yard_a_guard_stays_and_a_prize_is_announced(server, visit):
    anvil = pb.Privateer(name="Anvil", design=yard.design(marines=3))
    game = Salvage(server, visit, anvil, pb.Privateer(name="Brand", design=yard.design()))
    game.default_until(pb.QUESTION_PLOT, "North")
    for name, x in (("Anvil", 0), ("Brand", 2), ("Derelict 1", -2)):
        game.put(name, x, 20, course=9, velocity=0)
    game.default_until(pb.QUESTION_BOARDING, "North")
    page = game.page("North", PHONE)
    card = game.orders(page, "Send boarders")
    card.get_by_label("Board Derelict 1 from Anvil").uncheck()
    card.get_by_label("Board Brand from Anvil").check()
    expect(card.get_by_label("Parties to Brand")).to_have_value("3")
    expect(card).to_contain_text("That leaves 3 aboard Anvil.")
    card.get_by_label("Parties to Brand").fill("6")
    expect(card).to_contain_text("With no guard, Anvil falls to any boarder.")
    card.get_by_label("Board Brand from Anvil").uncheck()
    card.get_by_label("Board Derelict 1 from Anvil").check()
    game.send(card, "Send 1 party")
    game.default_until(pb.QUESTION_PLOT, "North")
    catch_up(page, game.referee)
    expect(page.get_by_role("log", name="News")).to_contain_text("North takes Derelict 1")
