import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off, gunboat, two_dice, under_way
from tests.support.refereed import illegal


def broken_down(impulse=2):
    """Anvil, at speed 16, has failed a high energy turn and tumbled to face C."""
    battle = face_off(design("phaser-1", breakdown=4), at="1020")
    battle.allocate(Anvil={"speed": 16, "hets": 2})
    battle.run_to(1, impulse)
    battle.set_dice(6, 3, *two_dice(7, 7))
    battle.move("Anvil", het="D")
    battle.run_to(1, impulse + 1)
    return battle


def test_a_high_energy_turn_costs_five_hexes_and_faces_any_way():
    battle = under_way(design(move_cost="2/3"), {"fractions": "exact"}, speed=18, hets=1)
    assert battle.spent("Anvil")["high energy turns"] == "10/3"
    battle.move("Anvil", het="D")
    assert battle.where("Anvil") == ("2021", "D")


def test_a_ship_need_not_be_due_to_move_for_a_high_energy_turn():
    battle = under_way(speed=4, hets=1)
    battle.move("Anvil", het="C")
    assert (battle.now.impulse, battle.where("Anvil")) == (2, ("2020", "C"))
    assert battle.events("move") == [pb.Move(ship="Anvil", hex="2020", facing="C")]


def test_there_is_no_high_energy_turn_on_the_first_impulse():
    battle = under_way(design(cadet=True), {"impulses": 16}, speed=16, hets=1)
    with illegal("het", "on the first impulse"):
        battle.move("Anvil", het="D")


def test_high_energy_turns_are_eight_impulses_apart():
    battle = under_way(speed=16, hets=2)
    battle.move("Anvil", het="D")
    battle.run_to(1, 8)
    with illegal("het", "another high energy turn at 1.10"):
        battle.move("Anvil", het="A")
    battle.run_to(1, 10)
    battle.set_dice(1)
    battle.move("Anvil", het="A")
    assert battle.where("Anvil") == ("2023", "A")


def test_a_high_energy_turn_restarts_the_counts():
    battle = under_way(speed=8, hets=1)
    battle.move("Anvil", het="D")
    assert not battle["Anvil"].helm.may_slip
    battle.run_to(1, 5)
    with illegal("turn-mode", "turn mode is 2, and it has flown 1 straight"):
        battle.move("Anvil", pb.STEER_LEFT)


@pytest.mark.parametrize(
    ("manoeuvre", "saying"),
    [
        ({"het": "A"}, "faces A, and can turn to any other of A to F"),
        ({"het": "D", "steer": pb.STEER_LEFT}, "After a high energy turn, a ship goes straight."),
    ],
)
def test_a_high_energy_turn_is_to_a_new_facing_and_then_straight(manoeuvre, saying):
    with illegal("het", saying):
        under_way(speed=16, hets=1).move("Anvil", **manoeuvre)


def test_a_high_energy_turn_needs_warp_from_the_form_or_the_reserve():
    ship = design(boxes={"battery": 5})
    with illegal("het", "costs Anvil 5 warp, from its energy form or from reserve warp"):
        under_way(ship, speed=16).move("Anvil", het="D")
    battle = under_way(ship, speed=16, battery="5", reserve_warp="5")
    battle.move("Anvil", het="D")
    assert (battle.where("Anvil"), battle["Anvil"].stores.battery) == (("2021", "D"), "0")


def test_movement_and_high_energy_turns_share_the_warp():
    with illegal("power-types", "warp engines, which give 30"):
        under_way(speed=27, hets=1)


def test_nothing_is_launched_for_four_impulses_after_a_high_energy_turn():
    battle = face_off(design("rack-a"))
    battle.allocate(Anvil={"speed": 1, "hets": 1})
    battle.move("Anvil", het="B")
    battle.run_to(1, 5)
    with illegal("het", "can launch nothing until 1.6"):
        battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(1, 6)
    battle.launch("Anvil", "rack1", "Brand")
    assert "drone-1" in battle


@pytest.mark.parametrize(
    ("ship", "rolls", "breaks"),
    [
        (design(breakdown=4), [5], False),
        (design(breakdown=4), [6], True),
        (design(breakdown=5), [6, 4], False),
        (design(breakdown=5), [6, 5], True),
        (design(breakdown=5, nimble=True), [6, 6, 4], False),
        (design(breakdown=5, nimble=True), [6, 6, 5], True),
        (gunboat(), [None, 5], False),
        (gunboat(), [None, 6], True),
    ],
)
def test_a_ship_breaks_down_at_its_rating_with_two_off_its_first_roll(ship, rolls, breaks):
    battle = under_way(ship, hets=len(rolls))
    for number, roll in enumerate(rolls):
        battle.run_to(1, 2 + 8 * number)
        assert not battle.events("broke_down")
        battle.set_dice(*[roll] * bool(roll))
        battle.move("Anvil", het="BCD"[number])
    assert bool(battle.events("broke_down")) == breaks


def test_a_breakdown_stops_the_ship_and_costs_warp_crew_and_two_internals():
    battle = broken_down()
    anvil = battle["Anvil"]
    assert (battle.where("Anvil"), anvil.helm.speed) == (("2020", "C"), 0)
    assert dict(anvil.damage.boxes) == {"left-warp": 3, "right-warp": 3, "forward-hull": 2}
    assert (anvil.damage.crew, anvil.stores.hets) == (10, 0)


def test_a_ship_that_broke_down_uses_no_weapons_for_eight_impulses():
    battle = broken_down()
    battle.wait_for(pb.QUESTION_FIRE, "Anvil")
    assert battle.now.impulse == 10


def test_a_ship_that_broke_down_stays_put_for_sixteen_impulses():
    battle = broken_down(impulse=25)
    with illegal("breakdown", "cannot move until 2.10. Plot speed 0, with a change of speed"):
        battle.allocate(Anvil={"speed": 4})
    battle.allocate(Anvil={"speed_changes": [{"impulse": 10, "speed": 8}]})
    battle.run_to(2, 13)
    assert battle.where("Anvil") == ("2109", "C")


def test_a_breakdown_worsens_the_rating_for_good():
    battle = broken_down()
    battle.allocate(Anvil={"hets": 1})
    battle.set_dice(3)
    battle.move("Anvil", het="A")
    assert len(battle.events("broke_down")) == 2


def test_a_form_cannot_pay_for_more_high_energy_turns_than_fit_in_a_turn():
    with illegal("het", "time for 4 high energy turns"):
        under_way(hets=5)
