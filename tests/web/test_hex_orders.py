"""The rarer orders of a hex game, each given on its form."""

import re

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import DESKTOP, PHONE
from tests.support.browser_hex import end_turn, energy, run_to, seat_referee, ship


def test_tractors_boarders_and_the_full_form(battle, server, visit):
    game, red, blue = battle(
        [ship("Architrave", "Anvil", "2112", "D")], [ship("Balestra", "Bolt", "2113", "A")]
    )
    referee = seat_referee(server.client(), game, red, blue)
    referee.override(pb.HexOverride(unit="Bolt", boxes={"shield-1": 30}), "For boarders")
    referee.override(pb.HexOverride(unit="Anvil", boxes={"shield-2": 3, "battery": 2}), "To mend")
    red.sit(visit, DESKTOP)

    for fold in ("Manoeuvres", "Tractors", "Special shuttles", "Guards", "Repairs", "Reserve warp"):
        red.unfold(fold)
    red.choose("photon1", "Overload")
    red.choose("photon2", "Proximity")
    red.choose("shuttle1", "Suicide")
    red.tick("Impulse tactical", "Bridge")
    red.press("Add a speed change")
    lines = {"Speed": "0", "New speed": "2", "Overload photon1 by": "1.5", "Tractors": "6"}
    lines |= {"Transporters": "0.6", "Repair #2": "1"}
    lines |= {"Repair Battery": "3", "Warp to store": "1", "Charge to draw": "1"}
    for label, value in {**lines, "Probes to arm": "1", "High energy turns": "1"}.items():
        red.field(label).fill(value)
    [form] = red.send("Send").energy.forms
    assert form.arming[0] == pb.Arming(weapon="photon1", load=pb.LOAD_OVERLOAD, overload="1.5")
    assert [(each.box, each.points) for each in form.repairs] == [("battery", 2), ("battery", 1)]
    assert (form.speed_changes[0].speed, form.hets, form.probes) == (2, 1, 1)
    assert form.shuttles[0].mission == pb.MISSION_SUICIDE
    assert (form.guards, form.shield_repairs[1], form.reserve_warp) == (["bridge"], 1, "1")
    energy(blue)

    run_to(pb.QUESTION_ACTIVITY, red, blue)
    for fold in ("raids", "Shuttle bay", "Shields and systems"):
        red.unfold(fold)
    red.tick("Attach a tractor", "Beam boarding parties", "Raid Lab", "Launch shuttle2")
    red.tick("Drop shield #4")
    red.field("Parties").fill("2")
    red.choose("Speed", "0")
    done = red.send("Send 5 orders").activity
    assert [(each.parties, each.raid) for each in done.transports] == [(2, ""), (0, "lab")]
    run_to(pb.QUESTION_TRACTOR, red, blue)
    red.field("Most energy").fill("5")
    red.send("Bid up to 5")
    run_to(pb.QUESTION_TAC, red, blue)
    expect(red.page.get_by_role("region", name="Ships")).to_contain_text("holds Bolt")
    red.card.get_by_role("radio", name="Turn left").check()
    assert red.send("Turn left").move.manoeuvres[0].steer == pb.STEER_LEFT

    run_to(pb.QUESTION_MOVE, red, blue, lambda x: any(each.manoeuvre.het for each in x.moves))
    red.unfold("High energy turn")
    red.card.get_by_role("radio", name="High energy turn to A").check()
    assert red.send("High energy turn to A").move.manoeuvres[0].het == "A"

    red.page.get_by_text("Your defaults").click()
    red.page.get_by_role("checkbox", name="Phaser-1").check()
    red.page.get_by_role("button", name="Save defaults").click()
    expect(red.page.get_by_role("button", name="Saved")).to_be_visible()
    secrets = red.seat.board().lockers[0].contents.pieces
    assert [each.hex_defaults.lose_first for each in secrets if not each.name] == [["phaser-1"]]


def test_a_squadron_cloaks_decoys_and_casts_web(battle, visit):
    reds = [ship("Heddle", "Loom", "2112", "D"), ship("Cutpurse", "Knife", "2312", "D")]
    game, red, blue = battle(
        [*reds, ship("Athanor", "Kiln", "1912", "D")], [ship("Balestra", "Bolt", "2116", "A")]
    )
    red.sit(visit, DESKTOP)

    def turn_to(name):
        red.card.get_by_role("radio", name=re.compile(f"{name} (?!range)")).check()

    red.field("Speed").fill("0")
    red.field("Energy for caster1").fill("3")
    turn_to("Kiln")
    red.field("Speed").fill("0")
    turn_to("Knife")
    red.field("Speed").fill("0")
    red.unfold("Cloak")
    red.tick("Cloak")
    red.send("Send all 3 forms")
    energy(blue)

    run_to(pb.QUESTION_ACTIVITY, red, blue)
    turn_to("Knife")
    red.tick("Cloak")
    turn_to("Kiln")
    red.unfold("Decoys")
    red.tick("Launch a decoy")
    done = red.send("Send 2 orders").activity
    assert (done.launches[0].pseudo, done.switches[0].system) == (True, pb.SYSTEM_CLOAK)

    run_to(pb.QUESTION_FIRE, red, blue)
    turn_to("Loom")
    red.tick("Cast web")
    red.tap_hex("2014")
    red.field("Length").fill("2")
    red.choose("Toward", "D, down")
    red.unfold("Other ways")
    red.card.get_by_role("group", name="low power").first.get_by_role("checkbox").first.check()
    assert red.send("Fire 1 shot and cast web").fire.shots[0].low_power
    run_to(pb.QUESTION_ACTIVITY, red, blue)
    webs = [each.web.hexes for each in game.board().board.pieces if each.HasField("web")]
    assert webs == [["2014", "2015"]]


def test_drones_and_shuttles_are_identified_released_and_landed(battle, visit):
    _, red, blue = battle(
        [ship("Balestra", "Bolt", "2112", "D")],
        [ship("Ichneumon", "Wasp", "2115", "A")],
        rulings={"impulses": "16"},
    )
    energy(red)
    energy(blue)
    red.sit(visit, PHONE)
    run_to(pb.QUESTION_ACTIVITY, red, blue)
    red.unfold("Shuttle bay")
    red.tick("from rack1", "Launch shuttle1")
    red.choose("Speed", "0")
    red.send("Send 2 orders")
    asked = blue.asked
    asked.default_order.activity.launches.add(ship="Wasp", weapon="rack1", target="Bolt")
    blue.seat.order(asked.default_order)

    run_to(pb.QUESTION_ACTIVITY, red, blue, lambda x: x.landings and x.probings)
    red.card.get_by_role("radio", name=red.asked.hex.probings[0].target).check()
    red.unfold("Drone control")
    red.tick("Identify with labs", "Stop guiding", "Land shuttle-")
    red.field("Labs").fill("1")
    done = red.send("Send 3 orders").activity
    assert (done.probings[0].labs, done.handovers[0].ship, done.landings[0].ship) == (1, "", "Bolt")


def test_hellbores_bolts_and_overloads_from_the_batteries(battle, visit):
    reds = [ship("Fretsaw", "Saw", "2112", "D"), ship("Athanor", "Kiln", "2212", "D")]
    _, red, blue = battle(reds, [ship("Architrave", "Anvil", "2115", "A")])
    order = red.asked.default_order
    for form in order.energy.forms:
        form.speed = 0
    red.seat.order(order)
    energy(blue, reserve_warp="2", battery="2")
    red.sit(visit, DESKTOP)

    run_to(pb.QUESTION_FIRE, red, blue)
    red.card.get_by_role("radio", name=re.compile("Saw (?!range)")).check()
    red.tick("hellbore1", "Fire after the other weapons")
    red.unfold("Other ways")
    red.card.get_by_role("group", name="direct").first.get_by_label("hellbore2").check()
    red.card.get_by_role("radio", name=re.compile("Kiln (?!range)")).check()
    if not red.card.get_by_role("group", name="as a bolt").count():
        red.unfold("Other ways")
    red.tick("plasma1")
    shots = red.send("Fire 3 shots").fire.shots
    assert [(x.weapons[0], x.second_option, x.direct) for x in shots] == [
        ("hellbore1", True, False),
        ("hellbore2", False, True),
        ("plasma1", False, False),
    ]

    blue.sit(visit, PHONE)
    blue.unfold("Other ways")
    blue.card.get_by_role("group", name="overload").get_by_label("photon1").check()
    blue.field("Reserve warp for each").fill("1.5")
    [shot] = blue.send("Fire 1 shot").fire.shots
    assert (shot.load, shot.overload) == (pb.LOAD_OVERLOAD, "1.5")


def test_a_second_turn_of_tractors_probes_shuttles_and_self_destruction(battle, visit):
    game, red, blue = battle(
        [ship("Balestra", "Bolt", "2112", "D")],
        [ship("Ichneumon", "Wasp", "2113", "A")],
        rulings={"impulses": "16"},
    )
    red.sit(visit, PHONE)
    red.unfold("Special shuttles")
    red.choose("shuttle1", "Scatter")
    red.unfold("Tractors")
    for label, value in {"Speed": "0", "Tractors": "16", "Probes to arm": "1"}.items():
        red.field(label).fill(value)
    red.send("Send")
    energy(blue)
    run_to(pb.QUESTION_ACTIVITY, red, blue)
    red.unfold("Shuttle bay")
    red.tick("Attach a tractor", "Launch shuttle2")
    red.choose("Speed", "0")
    red.send("Send 2 orders")
    run_to(pb.QUESTION_FIRE, red, blue)

    end_turn(red, blue)
    red.field("Probes to arm").fill("1")
    red.card.get_by_role("radio", name="shuttle-1").check()
    red.field("Speed").fill("2")
    assert red.send("Send both forms").energy.throttles[0].speed == 2
    energy(blue, tractors=1)
    run_to(pb.QUESTION_TRACTOR, red, blue)
    red.choose("Shift it a hex", "D, down")
    assert red.send("Bid").tractor.bids[0].rotate == "D"
    blue.sit(visit, DESKTOP)
    run_to(pb.QUESTION_TRACTOR, blue, red)
    blue.field("Most energy").fill("0")
    blue.send("Give way")

    run_to(pb.QUESTION_ACTIVITY, blue, red, lambda x: any(each.grip for each in x.grabs))
    blue.card.get_by_role("radio", name="Bolt").check()
    blue.tick("Break free", "from rack1")
    assert blue.send("Send 2 orders").activity.grabs[0].grip == pb.GRIP_BREAK_FREE

    run_to(pb.QUESTION_ACTIVITY, red, blue, lambda x: any(not each.labs for each in x.probings))
    drone = red.asked.hex.probings[0].target
    red.card.get_by_role("radio", name=drone).check()
    red.tick("Identify with a probe")
    red.card.get_by_role("radio", name="Wasp").check()
    red.tick("Release the tractor", "Launch shuttle1")
    red.field("Opens at range").fill("5")
    done = red.send("Send 3 orders").activity
    assert (done.grabs[0].grip, done.craft_launches[0].trigger) == (pb.GRIP_RELEASE, 5)
    assert (done.probings[0].target, done.probings[0].labs) == (drone, 0)

    end_turn(blue, red)
    blue.unfold("Self-destruction")
    blue.tick("Blow the ship up")
    blue.send("Send, and self-destruct")
    red.seat.order(red.asked.default_order)
    assert "Wasp" not in [each.name for each in game.board().board.pieces]
