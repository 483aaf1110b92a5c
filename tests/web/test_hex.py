"""Hex games, played in the browser."""

import re

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.formats.catalogue import find_design
from tests.support.browser import DESKTOP, PHONE, overflows
from tests.support.servers import eventually

TITLES = {
    pb.QUESTION_ENERGY: "energy",
    pb.QUESTION_MOVE: re.compile("[Mm]ove"),
    pb.QUESTION_TAC: "on the spot",
    pb.QUESTION_ACTIVITY: "announce",
    pb.QUESTION_FIRE: "fire",
    pb.QUESTION_TRACTOR: "tractor",
    pb.QUESTION_READY: "ready",
}


class Player:
    """A seat, with its page. `seat` is the same player, for what a test is not about."""

    def __init__(self, server, game, name):
        self.name, self.client = name, server.client()
        self.seat = self.client.join(game.invite(), name)

    def sit(self, visit, device):
        self.page = visit(f"#/game/{self.seat.id}/battle", device, self.client.token)
        self.card = self.page.get_by_role("region", name="Orders")

    @property
    def asked(self):
        mine = (each for each in self.seat.board().prompts if each.prompt.seat == self.name)
        return next((each for each in mine if not each.prompt.answered), None)

    def field(self, label):
        return self.card.get_by_label(label, exact=True)

    def unfold(self, title):
        self.card.locator("summary", has_text=title).click()

    def press(self, button):
        self.card.get_by_role("button", name=re.compile(f"^{button}")).click()

    def send(self, button):
        """Returns the order as the server recorded it."""
        before = self.seat.state().game.events
        self.press(button)

        def given():
            secrets = (x for entry in self.seat.history(after=before) for x in entry.secrets)
            return [x.event.order_given for x in secrets if x.kind == "order-given"]

        return eventually(given, 30)[0]

    def tap(self, drawing):
        """The map takes the tap, whatever is drawn on top."""
        drawing.click(force=True)

    def choose(self, label, option):
        field = self.card.get_by_role("combobox", name=label, exact=True)
        field.select_option(label=field.locator("option", has_text=option).first.inner_text())

    def tick(self, *labels):
        for label in labels:
            self.card.get_by_role("checkbox", name=label).first.check()

    def tap_hex(self, label):
        self.tap(self.page.get_by_role("application").get_by_text(label, exact=True))


def run_to(question, player, other, offering=lambda options: True):
    """Both take their defaults until `player` is asked that, and their page shows it."""
    for _ in range(200):
        if (asked := player.asked) and asked.prompt.question == question and offering(asked.hex):
            clock = player.seat.state().game.clock
            expect(player.page.get_by_role("banner")).to_contain_text(f"impulse {clock.impulse}")
            expect(player.card.get_by_role("heading", level=2)).to_contain_text(TITLES[question])
            return
        (player if asked else other).seat.order((asked or other.asked).default_order)
    pytest.fail("It was never asked.")


def end_turn(player, other):
    for each in (player, other):
        each.seat.pass_until()
    run_to(pb.QUESTION_ENERGY, player, other)


def energy(player, **lines):
    order = player.asked.default_order
    order.energy.forms[0].MergeFrom(pb.EnergyForm(**lines))
    order.energy.forms[0].speed = lines.get("speed", 0)
    player.seat.order(order)


def piece(game, name):
    return next(each for each in game.board().board.pieces if each.name == name)


def ship(design, name, place, facing):
    return pb.Commission(catalogue=design, name=name, hex=place, facing=facing)


@pytest.fixture
def battle(server, host):
    def start(reds, blues, **options):
        game = host.create_game("Duel", scenario="fleet-battle", **options)
        red, blue = Player(server, game, "Red"), Player(server, game, "Blue")
        red.seat.muster(*reds)
        blue.seat.muster(*blues)
        game.start()
        return game, red, blue

    return start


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
    red.send("Do nothing")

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
    blue.field("Name").fill("__proto__")
    blue.send("Bring it in")

    referee = server.client()
    referee.join(game.invite(pb.ROLE_REFEREE), "Ref")
    page = visit(f"#/game/{game.id}/battle", DESKTOP, referee.token)
    page.get_by_text("Referee's override").click()
    for name, place, facing in (
        ("<b>Anvil</b>", "2112", "D, down"),
        ("__proto__", "2114", "A, up"),
    ):
        page.get_by_label("Unit", exact=True).select_option(label=name)
        page.get_by_label("Put in hex").fill(place)
        page.get_by_label("Turn to").select_option(label=facing)
        page.get_by_label("Reason").fill("To save time")
        page.get_by_role("button", name="Override", exact=True).click()
        expect(page.get_by_label("Reason")).to_be_hidden()
    page.context.close()

    for player in (red, blue):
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


def test_tractors_boarders_and_the_full_form(battle, server, visit):
    game, red, blue = battle(
        [ship("Architrave", "Anvil", "2112", "D")], [ship("Balestra", "Bolt", "2113", "A")]
    )
    referee = server.client().join(game.invite(pb.ROLE_REFEREE), "Ref")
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
    red.sit(visit, PHONE)
    energy(red)
    energy(blue)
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
    red.sit(visit, DESKTOP)
    blue.sit(visit, PHONE)
    order = red.asked.default_order
    for form in order.energy.forms:
        form.speed = 0
    red.seat.order(order)
    energy(blue, reserve_warp="2", battery="2")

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
    blue.sit(visit, DESKTOP)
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
    assert red.send("Send all 2 forms").energy.throttles[0].speed == 2
    energy(blue, tractors=1)
    run_to(pb.QUESTION_TRACTOR, red, blue)
    red.choose("Shift it a hex", "D, down")
    assert red.send("Bid").tractor.bids[0].rotate == "D"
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


def test_a_referee_damages_captures_and_removes(battle, server, visit):
    blues = [
        ship("Balestra", name, f"2{x}17", "A") for x, name in enumerate(["Bolt", "Nut", "Pin"])
    ]
    game, _, _ = battle([ship("Architrave", "Anvil", "2112", "D")], blues)
    referee = server.client()
    referee.join(game.invite(pb.ROLE_REFEREE), "Ref")
    page = visit(f"#/game/{game.id}/battle", PHONE, referee.token)
    page.get_by_text("Referee's override").click()

    def override(unit, fields):
        for label, value in {"Unit": unit, **fields, "Reason": "A house rule"}.items():
            if label in ("Deal damage", "Mark Lab", "Reason"):
                page.get_by_label(label, exact=True).fill(value)
            else:
                page.get_by_label(label, exact=True).select_option(label=value)
        page.get_by_role("button", name="Override", exact=True).click()
        expect(page.get_by_label("Reason")).to_be_hidden()

    harm = {"Deal damage": "7", "On shield": "#2", "Credited to": "Red"}
    override("Bolt", {**harm, "Mark or restore": "Lab", "Mark Lab": "2"})
    assert (piece(game, "Bolt").damage.shields[1], piece(game, "Bolt").damage.boxes["lab"]) == (
        7,
        2,
    )
    override("Nut", {"Captured by": "Red"})
    assert any("Red captures Nut" in each.text for each in game.history())
    override("Pin", {"Take off the map": "Disengaged"})
    assert "Pin" not in [each.name for each in game.board().board.pieces]
