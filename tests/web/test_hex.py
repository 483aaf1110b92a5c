"""Hex games, played through in the browser."""

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.formats.catalogue import find_design
from tests.support.browser import DESKTOP, PHONE, catch_up, overflows
from tests.support.browser_hex import Player, piece, run_to, seat_referee, ship


def test_a_fleet_battle_is_played_from_a_phone_and_a_desktop(battle, visit):
    game, red, blue = battle(
        [ship("Architrave", "Anvil", "2112", "D")],
        [ship("Balestra", "Bolt", "2117", "A")],
        rulings={"impulses": "16", "turns": "easy"},
    )
    red.sit(visit, PHONE)
    blue.sit(visit, DESKTOP)

    meter = red.card.get_by_role("status", name="Energy")
    red.field("Speed").fill("12")
    expect(meter).to_contain_text("20 of")  # Life support 1, shields 2, fire control 1, photons 4.
    red.unfold("Shield reinforcement")
    red.field("Reinforce #1").fill("60")
    expect(meter).to_contain_text("80 of")
    expect(meter).to_contain_text("too much")
    expect(red.card.get_by_role("button", name="Send")).to_be_disabled()
    red.field("Reinforce #1").fill("3")
    assert not overflows(red.page)
    red.send("Send, at speed 12")
    blue.field("Speed").fill("0")
    blue.send("Send, at speed 0")

    run_to(pb.QUESTION_MOVE, red, blue, lambda x: any(each.manoeuvre.steer for each in x.moves))
    red.tap(red.page.locator("[data-way='ahead, then left']"))
    red.send("Ahead, then left")
    run_to(pb.QUESTION_ACTIVITY, blue, red)
    assert (piece(game, "Anvil").helm.hex, piece(game, "Anvil").helm.facing) == ("2113", "C")

    blue.card.get_by_label("from rack1").first.check()
    blue.send("Launch")
    catch_up(red.page, game)
    red.send("Do nothing")

    catch_up(red.page, game)
    expect(red.card).to_contain_text("choose fire")
    red.card.get_by_role("radio", name="drone-1").check()
    red.tap(red.page.locator("circle.hex-mark:not(.picked)"))
    expect(red.card.get_by_role("radio", name="Bolt")).to_be_checked()
    red.press("Everything that bears")
    shots = red.send("Fire").fire.shots
    assert {each.target for each in shots} == {"Bolt"}
    assert {"photon1", "ph1"} <= {each.weapons[0] for each in shots}
    blue.send("Hold fire")
    marked = piece(game, "Bolt").damage.shields[0]
    assert marked > 0

    blue.page.get_by_role("region", name="Ships").get_by_role("button", name="Bolt").click()
    boxes = piece(game, "Bolt").ship.design.shields[0]
    expect(blue.page.get_by_role("dialog")).to_contain_text(f"#1 {boxes - marked} of {boxes}")
    expect(blue.page.get_by_role("dialog")).to_contain_text("Secret stores")
    blue.page.keyboard.press("Escape")
    blue.page.get_by_role("region", name="Ships").get_by_role("button", name="Anvil").click()
    expect(blue.page.get_by_role("dialog")).to_contain_text("Architrave class")
    expect(blue.page.get_by_role("dialog")).not_to_contain_text("Secret stores")

    run_to(pb.QUESTION_ACTIVITY, red, blue)
    red.unfold("Emergencies")
    red.tick("Emergency deceleration", "#1")
    assert red.send("Emergency deceleration").activity.decelerations[0].shields == [1]
    red.seat.pass_until()
    blue.seat.pass_until()
    catch_up(red.page, game)
    expect(red.field("Reinforce #1")).to_have_value("3")
    expect(red.field("Speed")).to_have_value("10")  # The most after a dead stop.


def test_spring_cleaning_is_played_from_the_draw_to_a_score(server, host, visit):
    rulings = {"impulses": "16", "turns": "easy", "energy-form": "cadet", "redraws": "yes"}
    game = host.create_game("Club night", refereed=True, rulings=rulings)
    red, blue = Player(server, game, "Red"), Player(server, game, "Blue")
    designs = [find_design("Architrave")]
    shops = [f"{column:02}02" for column in range(4, 40, 6)]
    game.start(pb.ArenaSetup(clear=True, shops=shops, designs=designs, without_catalogue=True))
    red.sit(visit, PHONE)
    blue.sit(visit, DESKTOP)

    red.tick("Blue's Architrave")
    assert len(red.send("Vote for 1 redraw").redraw.berths) == 1
    blue.send("Let the draws stand")
    run_to(pb.QUESTION_READY, red, blue)
    red.field("Name").fill("<b>Anvil</b>")
    red.tick("Point defence")
    red.tap(red.page.locator("[data-way='D']"))
    [readied] = red.send("Bring it in").ready.ships
    assert (readied.refits, readied.facing) == (["Point defence"], "D")
    run_to(pb.QUESTION_READY, blue, red)
    blue.field("Name").fill("__proto__")
    blue.send("Bring it in")

    referee = seat_referee(server.client(), game, red, blue)
    for name, place, facing in (("<b>Anvil</b>", "2112", "D"), ("__proto__", "2114", "A")):
        referee.override(pb.HexOverride(unit=name, hex=place, facing=facing), "To save time")

    for player in (red, blue):
        catch_up(player.page, game)
        expect(player.page.get_by_role("region", name="Ships")).to_contain_text("2114 facing A")
        expect(player.card).not_to_contain_text("reinforcement")
        player.field("Speed").fill("0")
        player.send("Send, at speed 0")
    run_to(pb.QUESTION_FIRE, red, blue)
    red.press("Everything that bears")
    red.send("Fire")
    blue.send("Hold fire")
    assert float(next(x.total for x in game.standings().players if x.name == "Red")) > 0
    assert not overflows(red.page)
