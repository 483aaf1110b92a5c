"""The refereed Grave Yard, played in browsers."""

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import DESKTOP, PHONE, catch_up, overflows
from tests.support.consenting import agree
from tests.support.forms import press
from tests.support.servers import eventually
from tests.support.yard import PLAIN_CARDS, design, hulk


class Salvage:
    """North and South with a ship each, six plain derelicts, and a referee to arrange things."""

    def __init__(self, server, visit, north, south, **setup):
        self._visit = visit
        self._clients = {name: server.client() for name in ("North", "South", "Pat")}
        host = server.client().create_game("Salvage", scenario="grave-yard", refereed=True, **setup)
        self.north, self.south = (
            self._clients[name].join(host.invite(), name) for name in ("North", "South")
        )
        self.referee = self._clients["Pat"].join(host.invite(pb.ROLE_REFEREE), "Pat")
        self.north.muster(north)
        self.south.muster(south)
        cards = [pb.CardShips(card=card, designs=[design()]) for card in PLAIN_CARDS]
        host.start(pb.GraveYardSetup(cards=cards, deck=PLAIN_CARDS))

    def page(self, name, device=DESKTOP):
        return self._visit(f"#/game/{self.referee.id}/battle", device, self._clients[name].token)

    def change(self, unit, **change):
        self.referee.override(pb.ThrustOverride(unit=unit, **change), "For the example.")

    def put(self, unit, x, y, course, velocity):
        self.change(unit, at=pb.Spot(x=x, y=y), course=course, velocity=velocity)

    def piece(self, name):
        return next(each for each in self.referee.board().board.pieces if each.name == name)

    @property
    def prompts(self):
        return [each.prompt for each in self.referee.board().prompts]

    def order(self, seat, **kind):
        getattr(self, seat.lower()).order(pb.Order(prompt=self.prompts[0].id, **kind))

    def default(self):
        self.order(next(each.seat for each in self.prompts if not each.answered))

    def default_until(self, question, seat):
        while (question, seat) not in [(each.question, each.seat) for each in self.prompts]:
            self.default()

    def orders(self, page, title):
        """The card, once it is for the present prompt."""
        catch_up(page, self.referee)
        card = page.get_by_role("region", name="Orders")
        expect(card.get_by_role("heading", name=title)).to_be_visible()
        return card

    def send(self, card, button):
        """Returns once the server has it."""
        before = self.referee.state().game.events
        press(card, button)
        eventually(lambda: self.referee.state().game.events > before)

    def go_on(self, card):
        """Presses the main button, and gives what it said."""
        button = card.locator(".main-action > button")
        expect(button).to_be_enabled()
        said, before = button.inner_text(), self.referee.state().game.events
        button.click()
        eventually(lambda: self.referee.state().game.events > before)
        return said

    def deeds(self, kind):
        events = (entry.event.thrust for entry in self.referee.history())
        return [getattr(each, kind) for each in events if each.HasField(kind)]


def tap(page, selector):
    """With a finger or the mouse, where the thing is drawn, whatever lies over it."""
    expect(mark := page.locator(selector).first).to_be_visible()
    box = mark.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    is_phone = page.viewport_size == PHONE["viewport"]
    (page.touchscreen.tap if is_phone else page.mouse.click)(*point)


def lines_in(button):
    return button.evaluate("""(button) => {
      const words = new Range();
      words.selectNodeContents(button);
      return new Set([...words.getClientRects()].map((each) => each.top)).size;
    }""")


def test_two_browsers_enter_move_fire_board_and_tow(server, visit):
    anvil = pb.Privateer(name="Anvil", design=design("firecon", "beam 2 F FP AP", "torpedo FP"))
    mule = pb.Privateer(name="Mule", design=hulk(thrust=6), tug=True)
    game = Salvage(server, visit, anvil, mule)
    north, south = game.page("North"), game.page("South", PHONE)

    game.orders(north, "Choose where to enter").get_by_label("MU east").fill("-20.5")
    game.send(game.orders(north, "Choose where to enter"), "Enter here")
    game.send(game.orders(south, "Choose where to enter"), "Enter here")
    assert [(each.ship, each.at.x) for each in game.deeds("arrived")] == [
        ("Anvil", -20.5),
        ("Mule", -12),
    ]

    game.put("Anvil", -15, 6, course=9, velocity=6)
    game.put("Mule", -27, -2, course=9, velocity=4)
    game.put("Derelict 2", -27, 0, course=9, velocity=8)
    for page, velocity in ((north, 6), (south, 4)):
        card = game.orders(page, "Write your orders")
        expect(card).to_contain_text(f"Course 9, velocity {velocity}")
    expect(game.orders(south, "Write your orders")).to_contain_text("Match Derelict 2 for a tow")
    card = game.orders(north, "Write your orders")
    card.get_by_label("Written order").fill("P2+3")
    expect(card.locator(".ft-written").get_by_role("alert")).to_contain_text("takes 5 thrust")
    expect(card.get_by_role("button", name="Send orders")).to_be_disabled()
    card.get_by_label("Written order").fill("6+2: 8")
    expect(card).to_contain_text("Boarders can then cross to Derelict 1")
    game.send(card, "Send orders")
    card = game.orders(south, "Write your orders")
    card.get_by_role("button", name="Use no thrust").click()
    expect(card.get_by_role("button", name="Fly straight on")).to_be_visible()
    tap(south, '[data-move="+4"][data-leads="match"]')
    expect(card.get_by_label("Written order")).to_have_value("+4")
    assert not overflows(south)
    game.go_on(card)
    moves = {each.ship: each.move for each in game.deeds("flew")}
    assert (moves["Anvil"], moves["Mule"]) == ("+2", "+4")

    # The torpedo would need a second fire control, and it does more harm than the beam there.
    card = game.orders(north, "Fire one ship")
    tap(north, '[data-unit="Mule"]')
    expect(card.get_by_role("button", name="Hold fire for this turn")).to_be_visible()
    tap(north, '[data-unit="Mule"]')
    expect(card.get_by_role("button", pressed=True)).to_contain_text("14.4 MU · arc FP · 1 weapon")
    expect(card.get_by_role("button", pressed=True)).to_contain_text("costs South 100 points")
    game.send(card, "Fire at Mule")
    assert [(each.systems, each.target) for each in game.deeds("shot")] == [(["torpedo-1"], "Mule")]

    expect(game.orders(north, "Send boarders").get_by_label("Board Derelict 1")).to_be_checked()
    game.send(game.orders(north, "Send boarders"), "Send 1 party")
    game.send(game.orders(south, "Send boarders"), "Send no boarders")
    assert game.piece("Derelict 1").colours.seat == "North"

    card = game.orders(south, "Write your orders")
    assert game.go_on(card) == "Take Derelict 2 in tow"
    game.go_on(game.orders(north, "Write your orders"))
    assert game.piece("Derelict 2").tow.tug == "Mule"

    south.get_by_role("region", name="Ships").get_by_role("button", name="Derelict 1").click()
    sheet = south.get_by_role("dialog", name="Derelict 1")
    expect(sheet).to_contain_text("Waking row 1: nothing works until turn 4.")
    expect(sheet.get_by_role("img", name="Row 4: 3 of 3 left")).to_be_visible()
    assert not overflows(south)


def test_the_main_button_alone_boards_and_tows_and_never_asks_to_fire_at_a_derelict(server, visit):
    anvil = pb.Privateer(name="Anvil", design=design("firecon", "beam 3 F FP FS AP AS", thrust=6))
    mule = pb.Privateer(name="Mule", design=hulk(thrust=6), tug=True)
    game = Salvage(server, visit, anvil, mule)
    game.put("Anvil", -15, 4, course=9, velocity=6)
    game.put("Derelict 3", -35, 0, course=9, velocity=8)
    game.put("Derelict 2", -80, 0, course=9, velocity=8)
    game.put("Mule", -80, -2, course=9, velocity=6)
    game.default_until(pb.QUESTION_PLOT, "North")
    north, south = game.page("North", PHONE), game.page("South", PHONE)

    def go_on(page, title):
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        return game.go_on(game.orders(page, title))

    assert go_on(north, "Write your orders") == "Match Derelict 1 to board it"
    assert go_on(south, "Write your orders") == "Match Derelict 2 for a tow"
    assert go_on(north, "Send boarders") == "Send 1 party"
    assert go_on(south, "Send boarders") == "Send no boarders"
    assert go_on(south, "Write your orders") == "Take Derelict 2 in tow"
    assert (game.piece("Derelict 1").colours.seat, game.deeds("shot")) == ("North", [])

    north.get_by_label("Ask me at every chance").check()
    go_on(north, "Write your orders")
    assert game.piece("Derelict 2").tow.tug == "Mule"
    card = game.orders(north, "Fire one ship")
    expect(north.get_by_text("Going on in a moment")).to_have_count(0)
    card.get_by_text("Ships that nobody holds").click()
    target = card.get_by_role("button", name="Derelict 3")
    expect(target).to_contain_text("scores 0, and wastes a prize of unknown points")
    target.click()
    assert game.go_on(card) == "Fire at Derelict 3"


def test_a_secret_sheet_shows_its_points_beside_a_volley_and_no_button_wraps(server, visit):
    anvil = pb.Privateer(name="Anvil", design=design("firecon", "beam 1 F"))
    brand = pb.Privateer(name="Brand", design=design(name="Hush", points=77))
    game = Salvage(server, visit, brand, anvil, rulings={"sheets": "closed"})
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -15, course=6, velocity=0)
    game.default_until(pb.QUESTION_BROADSIDE, "South")
    page = game.page("South", PHONE)
    card = game.orders(page, "Fire one ship")
    # One die does 1 on a 4 or a 5, and 2 and a reroll on a 6.
    expect(card.locator(".ft-lead")).to_have_text(
        "Anvil does about 0.8 damage to Brand. Destroying it (12 hull left) costs North 77 points."
    )
    assert "Hush" not in page.content()
    assert lines_in(page.get_by_role("button", name="Hold fire", exact=True)) == 1
    game.go_on(card)
    game.default_until(pb.QUESTION_PLOT, "South")
    game.go_on(game.orders(page, "Write your orders"))
    assert lines_in(page.get_by_role("button", name="Pass the turn")) == 1


def test_a_form_that_opens_with_no_order_says_why(server, visit):
    anvil = pb.Privateer(name="Anvil", design=design("firecon", "submunition F"))
    game = Salvage(server, visit, pb.Privateer(name="Brand", design=design()), anvil)
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -5, course=12, velocity=0)
    game.default_until(pb.QUESTION_BROADSIDE, "South")
    page = game.page("South", PHONE)
    card = game.orders(page, "Fire one ship")
    expect(card).to_contain_text("Submunitions fire once, and do more within 12 MU.")
    assert game.go_on(card) == "Hold fire for this turn"

    game.put("Brand", 0, -16, course=12, velocity=0)
    game.default_until(pb.QUESTION_BOARDING, "South")
    expect(game.orders(page, "Send boarders")).to_contain_text("You can board the enemy.")


def test_written_orders_open_at_the_tug_and_not_at_the_prize_in_tow(server, visit):
    mule = pb.Privateer(name="Mule", design=hulk(thrust=6), tug=True)
    game = Salvage(server, visit, pb.Privateer(name="Brand", design=design()), mule)
    game.put("Derelict 2", -80, 0, course=9, velocity=8)
    game.put("Mule", -80, -2, course=9, velocity=8)
    game.default_until(pb.QUESTION_BOARDING, "South")
    crossing = pb.Crossing(ship="Mule", target="Derelict 2", parties=1)
    game.order("South", boarding={"crossings": [crossing]})
    game.default_until(pb.QUESTION_PLOT, "South")
    game.order("South", plot={"ships": [{"ship": "Mule", "tow": "Derelict 2"}]})
    while (pb.QUESTION_PLOT, 2) not in [(each.question, len(each.units)) for each in game.prompts]:
        game.default()
    card = game.orders(game.page("South", PHONE), "Write your orders")
    expect(card.get_by_label("Mule Head for home")).to_be_checked()
    expect(card.get_by_label("Derelict 2 in tow")).not_to_be_checked()


def test_a_second_target_gets_the_weapons_that_the_first_leaves_free(server, visit):
    guns = design("firecon", "firecon", "beam 2 F FS", "beam 2 FS")
    game = Salvage(
        server,
        visit,
        pb.Privateer(name="Brand", design=hulk()),
        pb.Privateer(name="Anvil", design=guns),
    )
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -15, course=6, velocity=0)
    game.put("Derelict 1", 5, -18, course=9, velocity=0)
    game.default_until(pb.QUESTION_BROADSIDE, "South")
    card = game.orders(game.page("South"), "Fire one ship")
    card.get_by_text("Ships that nobody holds").click()
    card.get_by_role("button", name="Derelict 1").click()
    game.send(card, "Fire at Brand and Derelict 1")
    shots = [(each.systems, each.target) for each in game.deeds("shot")]
    assert shots == [(["beam-1"], "Brand"), (["beam-2"], "Derelict 1")]


def test_a_substitute_tries_the_code_again_once_it_is_allowed(server, visit):
    ships = (pb.Privateer(name=name, design=design()) for name in ("Brand", "Anvil"))
    game = Salvage(server, visit, *ships)
    game.default_until(pb.QUESTION_PLOT, "South")
    page = visit(f"#/join/{game.referee.invite(seat='South')}", PHONE)
    expect(page.get_by_role("alert")).to_contain_text("That code will work once")
    agree(game.south)
    press(page, "Join")
    page.locator("main .primary").click()
    card = game.orders(page, "Write your orders")
    expect(card.locator(".delivery")).to_be_empty()
    assert game.go_on(card).startswith("Close on Derelict")


def test_written_orders_are_a_draft_then_on_their_way_then_in(server, visit):
    ships = (pb.Privateer(name=name, design=design()) for name in ("Brand", "Anvil"))
    game = Salvage(server, visit, *ships)
    game.put("Anvil", -20, -20, course=12, velocity=8)
    for number in range(1, 7):  # All to starboard, so that no turn to port is ever suggested.
        game.put(f"Derelict {number}", 20, 2 * number, course=3, velocity=0)
    game.default_until(pb.QUESTION_PLOT, "South")
    page = game.page("South", PHONE)
    card = game.orders(page, "Write your orders")
    written, state = card.get_by_label("Written order"), card.locator(".delivery")
    written.fill("P1+1")
    page.reload()
    expect(written).to_have_value("P1+1")
    expect(state).to_have_text("Not sent yet.")
    expect(card.get_by_role("button", name="Send orders")).to_be_enabled()
    page.context.set_offline(True)
    press(card, "Send orders")
    expect(state).to_have_text("Your order is on its way.")
    page.context.set_offline(False)
    expect(state).to_contain_text("Your order is in.")
    written.fill("S1")
    expect(state).to_contain_text("The order that you sent before still counts.")
    press(card, "Discard")
    expect(written).to_have_value("P1+1")


def test_boarders_that_a_pass_drops_are_not_shown_as_sent(server, visit):
    ships = (pb.Privateer(name=name, design=design()) for name in ("Brand", "Anvil"))
    game = Salvage(server, visit, *ships)
    game.put("Anvil", -15, -2, course=9, velocity=8)
    game.put("Brand", 15, 2, course=9, velocity=8)
    game.default_until(pb.QUESTION_BOARDING, "South")
    page = game.page("South", PHONE)
    card = game.orders(page, "Send boarders")
    board = card.get_by_label("Board Derelict 1")
    expect(board).to_be_checked()
    game.send(page, "Send nobody")
    expect(card.locator(".delivery")).to_contain_text("Answered for you. You are passing")
    expect(board).not_to_be_checked()
    board.check()
    expect(card.locator(".delivery")).to_contain_text("Not sent. You are passing")
    game.go_on(card)
    expect(card.locator(".delivery")).to_contain_text("Your order is in.")
    game.order("North")
    assert game.piece("Derelict 1").colours.seat == "South"


def test_the_missile_form_opens_with_one_salvo_at_an_enemy_that_a_launcher_covers(server, visit):
    racks = ("rack FS", "rack FP", "rack FP")
    anvil = pb.Privateer(name="Anvil", design=hulk("firecon", *racks))
    game = Salvage(server, visit, pb.Privateer(name="Brand", design=hulk()), anvil)
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -6, course=12, velocity=0)
    game.default_until(pb.QUESTION_MISSILES, "South")
    card = game.orders(game.page("South", PHONE), "Launch missiles")
    expect(card).to_contain_text("No enemy is heading for a point that it covers.")
    assert game.go_on(card) == "Launch nothing"

    # It is dead ahead, but heading for 45 degrees to port.
    game.put("Brand", 0, -10, course=9, velocity=10)
    game.default_until(pb.QUESTION_MISSILES, "South")
    target = game.orders(card.page, "Launch missiles").get_by_role("button", name="Where Brand")
    expect(target).to_have_attribute("aria-pressed", "true")
    assert game.go_on(card) == "Launch 1 salvo"
    (salvo,) = game.deeds("salvo_launched")
    assert (round(salvo.at.x, 2), round(salvo.at.y, 2)) == (-10, -10)


def test_fighters_missiles_point_defence_and_repairs_from_a_phone(server, visit):
    fitted = ("firecon", "hangar 6", "rack F", "pds", "pds", "ecm", "screen")
    anvil = pb.Privateer(name="Anvil", design=hulk(*fitted, hull=400))
    brand = pb.Privateer(name="<b>Brand</b>", design=hulk("firecon", "rack F", hull=400))
    game = Salvage(server, visit, brand, anvil)
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put(brand.name, 0, -6, course=6, velocity=0)
    game.change("Anvil", lose=["screen-1"])
    game.default_until(pb.QUESTION_PLOT, "South")
    page = game.page("South", PHONE)

    card = game.orders(page, "Write your orders")
    card.get_by_label("hangar-1").check()
    card.get_by_label("Jam scans").check()
    game.send(card, "Send orders")
    game.default_until(pb.QUESTION_FLIGHT, "South")
    assert game.piece("Anvil").stance.ecm

    card = game.orders(page, "Move fighters")
    card.get_by_role("button", name=f"Make for {brand.name}").click()
    game.send(card, "Fly Group-1")
    assert game.piece("Group-1").track.at == pb.Spot(x=0, y=-8)

    card = game.orders(page, "Launch missiles")
    tap(page, f'[data-unit="{brand.name}"]')
    game.send(card, "Launch 1 salvo")
    salvo = pb.Aim(ship=brand.name, weapon="rack-1", at=pb.Spot(y=-20))
    prompt = game.north.board().prompts[0].prompt.id
    game.north.order(pb.Order(prompt=prompt, missiles=pb.Missiles(salvos=[salvo])))
    assert sorted(each.at.y for each in game.deeds("salvo_launched")) == [-20, -6]

    card = game.orders(page, "Attack with fighters")
    card.get_by_role("button", name=f"Attack {brand.name}").click()
    game.send(card, "Send 1 group")
    assert game.piece("Group-1").group.target == brand.name

    card = game.orders(page, "Point defence")
    card.get_by_label("pds-2").select_option(label="Hold")
    game.send(card, "Defend with 1 weapon")
    assert [each.systems for each in game.deeds("defended")] == [["pds-1"]]

    game.default_until(pb.QUESTION_REPAIRS, "South")
    card = game.orders(page, "Repair damage")
    card.get_by_label("screen-1").fill("2")
    assert not overflows(page)
    game.send(card, "Try 1 repair")
    (attempt,) = game.deeds("mended") + game.deeds("repair_failed")
    assert (attempt.systems, attempt.amount) == (["screen-1"], 2)


def test_a_referee_overrides_and_the_player_is_warned_before_leaving_the_table(server, visit):
    ships = (pb.Privateer(name=name, design=design()) for name in ("Brand", "Anvil"))
    game = Salvage(server, visit, *ships)
    game.default_until(pb.QUESTION_PLOT, "South")
    referee, south = game.page("Pat"), game.page("South", PHONE)
    referee.get_by_text("Referee's override").click()
    referee.get_by_label("Ship or group").select_option(label="Anvil")
    referee.get_by_label("Course").select_option(label="6 (south)")
    referee.get_by_label("Damage to do").fill("2")
    referee.get_by_label("Reason").fill("It came in backwards.")
    game.send(referee, "Override")
    assert (game.piece("Anvil").track.course, game.piece("Anvil").condition.hull) == (6, 2)

    card = game.orders(south, "Write your orders")
    card.get_by_label("Written order").fill("-")
    expect(card).to_contain_text("That takes Anvil off the table by South's edge, for good.")
    expect(card.get_by_role("button", name="Send, and take Anvil off the table")).to_be_visible()
    expect(south.get_by_text("Referee's override")).to_have_count(0)


def test_fighters_land_and_a_core_is_dumped(server, visit):
    anvil = pb.Privateer(name="Anvil", design=hulk("firecon", "hangar 6"))
    game = Salvage(server, visit, pb.Privateer(name="Brand", design=hulk()), anvil)
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.default_until(pb.QUESTION_PLOT, "South")
    page = game.page("South", PHONE)
    game.orders(page, "Write your orders").get_by_label("hangar-1").check()
    game.send(game.orders(page, "Write your orders"), "Send orders")
    game.default_until(pb.QUESTION_SORTIES, "South")
    card = game.orders(page, "Attack with fighters")
    card.get_by_role("button", name="Land on Anvil").click()
    game.send(card, "Send 1 group")
    assert "Group-1" not in [each.name for each in game.referee.board().board.pieces]

    game.change("Anvil", lose=["power-core"])
    game.default_until(pb.QUESTION_REPAIRS, "South")
    card = game.orders(page, "Repair damage")
    card.get_by_label("may explode").select_option(label="Dump the core, and drift")
    expect(card.get_by_role("button", name="Try 1 repair, or dump the core")).to_be_visible()
    card.get_by_role("spinbutton").fill("0")
    game.send(card, "Dump the core")
    assert game.piece("Anvil").condition.core_dumped
