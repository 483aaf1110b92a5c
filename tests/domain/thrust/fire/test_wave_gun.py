import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, design, duel, hulk, volley


def charge(yard, roll):
    """The dice for initiative come first."""
    yard.plot("Anvil", charge=True, dice=[6, 1, roll])


def charged(*systems, brand=None, at=(0, -10), armour=0, **rulings):
    """At the start of turn 2. Anvil is at (0, -20), on course 12."""
    anvil = hulk("wave-gun", "firecon", *systems, armour=armour)
    yard = duel(anvil, brand or hulk("screen", "screen", armour=30), **rulings)
    yard.put("Brand", (-300, 0))
    charge(yard, 6)
    yard.run_to(2)
    yard.put("Brand", at)
    return yard


def test_a_wave_gun_charges_by_a_die_a_turn_and_is_ready_at_six():
    yard = duel(design("wave-gun", "firecon"), hulk())
    charge(yard, 2)
    charge(yard, 3)
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT]
    charge(yard, 1)
    assert [each.amount for each in yard.events("wave_charged")] == [2, 5, 6]
    with yard.refuses("wave-gun", "no wave gun that it can charge"):
        yard.plot("Anvil", charge=True)
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT, pb.QUESTION_BROADSIDE]
    yard.fire("Anvil", "wave-gun-1", dice=[1] * 4)
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT]


@pytest.mark.parametrize(
    ("ahead", "aside", "dice"),
    [
        (12, 1, 4),
        (12, 1.01, 0),
        (12.01, -1.5, 3),
        (24, 1.51, 0),
        (36, 2, 2),
        (30, -2.01, 0),
        (36.01, 0, 0),
        (-1, 0, 0),
    ],
)
def test_the_wave_widens_and_weakens_and_ignores_screens_and_armour(ahead, aside, dice):
    yard = charged(at=(aside, ahead - 20))
    yard.fire("Anvil", "wave-gun-1", dice=[6] * 5)
    assert yard.marked("Brand") == (0, 6 * dice)


def test_the_wave_hits_every_ship_in_its_path_and_friends_too():
    yard = Yard().place("South", "Anvil", design("wave-gun", "firecon"), (0, -20), 12)
    yard.place("South", "Friend", hulk(), (0, -10)).place("North", "Brand", hulk(), (0, 10))
    charge(yard, 6)
    yard.fire("Anvil", "wave-gun-1", dice=[1] * 6)
    assert (yard.marked("Friend"), yard.marked("Brand")) == ((0, 4), (0, 2))


def test_the_wave_hits_its_own_fighters_and_cloaked_ships():
    yard = charged("hangar 6", brand=hulk("cloak"))
    yard.plot("Anvil", launch=["hangar-1"], go=False)
    yard.plot("Brand", cloak=3)
    yard.fly("Group-1", (0, 0))
    yard.fire("Anvil", "wave-gun-1", dice=[1, 2, 3, 4, 1, 1, 2])
    assert (yard.marked("Brand"), yard.group("Group-1").craft) == ((0, 10), 2)


def test_a_ship_that_fires_a_wave_gun_fires_nothing_else():
    yard = charged("beam 1", "firecon", "rack")
    with yard.refuses("wave-gun", "fires nothing else"):
        yard.broadside("Anvil", volley("wave-gun-1"), volley("beam-1", "Brand"))
    yard.aim("Anvil", "rack-1", (10, -5))
    with yard.refuses("orders", "not a weapon that Anvil can fire now"):
        yard.fire("Anvil", "wave-gun-1")


def test_a_wave_gun_needs_a_fire_control():
    yard = charged()
    yard.override("Anvil", lose=["firecon-1"])
    assert pb.QUESTION_BROADSIDE not in yard.rest_of_turn()


@pytest.mark.parametrize(
    ("at", "gap", "damage"),
    [((3, -12), "fore", 1), ((8, -18), "fore", 0), ((8, -18), "front", 1), ((8, -22), "front", 0)],
)
def test_once_it_has_fired_a_ship_has_no_screens_ahead_for_the_turn(at, gap, damage):
    yard = charged("screen", brand=hulk("beam 1", "firecon"), at=at, **{"wave-gap": gap})
    yard.override("Brand", course=9)
    yard.plot("Anvil", dice=[6, 1])
    yard.fire("Anvil", "wave-gun-1")
    yard.fire("Brand", "beam-1", "Anvil", dice=[4])
    yard.fire("Brand", "beam-1", "Anvil", dice=[4])
    assert yard.scored == [damage, 0]


@pytest.mark.parametrize(("backlash", "marked"), [("hull", (0, 6)), ("armour", (4, 2))])
def test_a_wave_gun_that_is_knocked_out_turns_its_charge_on_its_ship(backlash, marked):
    yard = charged(armour=4, **{"wave-backlash": backlash})
    yard.override("Anvil", lose=["wave-gun-1"])
    assert yard.marked("Anvil") == marked


def test_a_captain_is_told_when_a_wave_gun_cannot_charge_under_a_cloak():
    yard = duel(design("wave-gun", "cloak"))
    yard.plot("Anvil", charge=True, cloak=2)
    assert yard.events("wave_charged") == []
    assert yard.foiled == ["it has no wave gun that it can charge now"]
