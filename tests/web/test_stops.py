"""What a player sees between and at the stops of a pass, on a phone."""

from itertools import combinations

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.battle import design
from tests.support.browser import PHONE, catch_up
from tests.support.browser_hex import commission, energy, run_to, seat_referee, ship
from tests.support.servers import eventually

NEEDED = pb.Pass(when_needed=True)
HALOS = 6
"""In pixels. The box of a label takes in its dark outline."""
COUNT_LINES = """element => {
  const text = new Range();
  text.selectNodeContents(element);
  return new Set([...text.getClientRects()].map(line => line.y)).size;
}"""


def status_of(player):
    return player.page.get_by_role("region", name="Whose move")


def test_a_hit_and_a_launch_are_headlines_and_stop_nothing(battle, visit):
    brand = commission("Brand", design("phaser-1", "rack-a"), "2015", "D")
    game, red, blue = battle([commission("Anvil", design(), "2020", "A")], [brand])
    energy(red)
    energy(blue)
    red.sit(visit, PHONE)
    run_to(pb.QUESTION_ACTIVITY, red, blue)
    red.seat.pass_until(NEEDED)
    launch = blue.asked.hex.launches[0].launch
    launch.target = "Anvil"
    blue.seat.order(pb.Order(prompt=blue.asked.prompt.id, activity={"launches": [launch]}))
    shot = pb.Shot(ship="Brand", weapons=["ph1"], target="Anvil")
    blue.seat.order(pb.Order(prompt=blue.asked.prompt.id, fire={"shots": [shot]}))
    (struck,) = (x.event.hex.shield_struck for x in game.history() if x.kind == "shield-struck")
    expect(red.page.get_by_role("log", name="News")).to_have_text(
        f"Anvil is hit for {struck.damage}. Brand launches drone-1."
    )
    assert red.asked is None


def test_a_stop_to_board_with_nothing_to_beam_with_is_answered_with_no_tap(battle, server, visit):
    anvil = commission("Anvil", design(boxes={"transporter": 2, "battery": 0}), "2020", "A")
    game, red, blue = battle([anvil], [commission("Brand", design(), "2017", "D")])
    referee = seat_referee(server.client(), game, red, blue)
    referee.override(pb.HexOverride(unit="Brand", boxes={"shield-1": 30}), "For the example")
    for player, passing in ((red, NEEDED), (blue, pb.Pass())):
        player.seat.pass_until(passing)
        energy(player)
    while (asked := red.asked).prompt.question != pb.QUESTION_ACTIVITY:
        red.seat.order(asked.default_order)
    red.sit(visit, PHONE)
    expect(status_of(red)).to_contain_text("Nothing to decide")
    expect(status_of(red)).not_to_contain_text("boarding")
    eventually(lambda: red.asked.prompt.id > asked.prompt.id)


def test_in_a_melee_the_stop_is_brief_and_no_label_is_cut_off_or_covered(battle, visit):
    reds = [ship("Architrave", f"Anvil {x}", f"{x}20", "A") for x in (16, 19, 20, 23)]
    blues = [ship("Balestra", f"Brandywine {x}", f"{x}19", "D") for x in (16, 19, 20, 23)]
    _, red, blue = battle(reds, blues, rulings=FAST_PLAY)
    for player, passing in ((red, NEEDED), (blue, pb.Pass())):
        player.seat.pass_until(passing)
        order = player.asked.default_order
        for form in order.energy.forms:
            form.speed = 0
        player.seat.order(order)
    while (asked := red.asked).prompt.question != pb.QUESTION_FIRE:
        red.seat.order(asked.default_order)
    red.sit(visit, PHONE, step_by_step=False)
    assert red.seat.board().passes["Red"].stop.cause.count("; ") >= 2
    expect(status_of(red)).to_contain_text(" more")
    note = status_of(red).locator("small")
    expect(note).to_contain_text("is at range")
    assert note.evaluate(COUNT_LINES) <= 2
    expect(red.card.get_by_role("list", name="In this order")).to_be_attached()

    chart = red.page.get_by_role("application").bounding_box()
    boxes = [each.bounding_box() for each in red.page.locator(".hex-labels text").all()]
    assert len(boxes) >= 4
    for box in boxes:
        assert chart["x"] - 2 <= box["x"] <= chart["x"] + chart["width"] - box["width"] + 2
    for one, other in combinations(boxes, 2):
        assert min(shared(one, other, "x", "width"), shared(one, other, "y", "height")) <= HALOS


def shared(one, other, start, size):
    return min(x[start] + x[size] for x in (one, other)) - max(one[start], other[start])


def test_volleys_that_strike_one_shield_are_forecast_together(battle, server, visit):
    """A phaser-1 does 5⅓ at range 1. The first internal scores a tenth of the ship's 10 points."""
    reds = [commission(name, design("phaser-1"), "2020", "A") for name in ("Anvil", "Axe")]
    game, red, blue = battle(reds, [commission("Brand", design(bpv=10), "2019", "D")])
    referee = seat_referee(server.client(), game, red, blue)
    referee.override(pb.HexOverride(unit="Brand", boxes={"shield-1": 23}), "To leave 7 boxes")
    order = red.asked.default_order
    for form in order.energy.forms:
        form.speed = 0
    red.seat.order(order)
    energy(blue)
    red.sit(visit, PHONE)
    run_to(pb.QUESTION_FIRE, red, blue)
    red.press("Everything that bears on Brand")
    lines = red.card.get_by_role("list", name="In this order").get_by_role("listitem")
    expect(lines).to_contain_text(
        [
            "In all: about 10.7 damage, +1 point.",
            "Anvil at Brand: about 5.3 damage. ph1.",
            "Axe at Brand: about 5.3 damage. ph1.",
        ]
    )
    expect(red.page.locator(".hex-labels .note")).to_have_text(
        ["range 1", "10.7 damage", "+1 point"]
    )
    expect(red.card).to_contain_text("Reinforcement is secret")
    lines.first.get_by_role("button").tap()
    expect(red.card.get_by_role("button", name="Hold fire")).to_be_visible()


def test_the_main_button_keeps_its_place_while_others_move_and_no_dry_run_is_late(battle, visit):
    anvil, brand = ship("Architrave", "Anvil", "1020", "A"), ship("Balestra", "Brand", "4005", "D")
    game, red, blue = battle([anvil], [brand], rulings=FAST_PLAY)
    energy(red, speed=16)
    energy(blue, speed=8)
    red.sit(visit, PHONE, step_by_step=False)
    run_to(pb.QUESTION_MOVE, red, blue)
    refused = []
    red.page.on("response", lambda each: each.ok or refused.append(each.url))
    button = red.page.locator(".main-action > button")
    place = button.bounding_box()
    button.tap()
    eventually(lambda: red.asked is None)
    while any(each.prompt.seat == "Red" for each in game.board().prompts):
        blue.seat.order(blue.asked.default_order)
    catch_up(red.page, game)
    expect(button).to_have_text("Waiting for the others")
    expect(button).to_be_disabled()
    # A read of what would bear may lose the race with Blue's order unseen.
    assert (button.bounding_box(), [x for x in refused if "ReadOrder" not in x]) == (place, [])


def test_a_window_with_no_plan_comes_with_a_warning(battle, visit):
    _, red, blue = battle(["Architrave"], ["Balestra"], pacing=pb.PACING_WINDOWS)
    energy(red)
    energy(blue)
    red.sit(visit, PHONE)
    warning = red.page.locator(".main-action").get_by_text("fly straight on and hold their fire")
    expect(warning).to_be_in_viewport()
    red.page.get_by_role("textbox", name="Steps").fill("pursue")
    expect(warning).to_be_hidden()


def test_a_break_on_a_dropped_step_quotes_the_step(battle, visit):
    _, red, blue = battle(["Architrave"], ["Balestra"], pacing=pb.PACING_BREAKS)
    energy(red, speed=8)
    energy(blue)
    blue.seat.order(blue.asked.default_order)
    red.sit(visit, PHONE)
    steps = red.page.get_by_role("textbox", name="Steps")
    steps.fill("4: slip left\n\nbreak on drop\n8: slip left")
    red.page.get_by_role("button", name="Send the plan").tap()
    expect(status_of(red)).to_contain_text('Architrave drops "8: slip left"')
