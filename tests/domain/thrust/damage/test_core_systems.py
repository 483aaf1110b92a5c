import pytest

from starledger import v1 as pb
from tests.support.yard import design, duel, hulk

CORE = ["bridge", "life-support", "power-core"]


def losing(system, *dice, anvil=None, brand=None, **rulings):
    yard = duel(anvil, brand, **rulings)
    yard.set_dice(*dice)
    yard.override("Brand", lose=[system])
    return yard


def after_rows(*attacks, face, **rulings):
    """What Brand has lost, if only the last attack's dice show that face."""
    yard = duel(brand=design(thrust=0), **rulings)
    for number, rows in enumerate(attacks, 1):
        yard.dice.clear()
        yard.set_dice(*[face if number == len(attacks) else 1] * 3)
        yard.override("Brand", damage=3 * rows)
    return yard.lost("Brand")


@pytest.mark.parametrize(("attacks", "hit_on"), [((1, 1), 6), ((1, 1, 1), 5), ((2,), 5), ((3,), 3)])
def test_core_systems_are_hit_on_one_more_than_the_others(attacks, hit_on):
    assert after_rows(*attacks, face=hit_on - 1) == []
    assert after_rows(*attacks, face=hit_on) == CORE


def test_core_systems_are_safe_at_the_first_row_or_if_the_host_leaves_them_out():
    assert after_rows(1, face=6) == []
    assert after_rows(3, face=6, **{"core-systems": "no"}) == []


def test_a_ship_without_its_bridge_drifts_for_a_die_of_turns_counting_this_one():
    yard = losing("bridge", 2)
    yard.override("Brand", velocity=1)
    for _ in range(2):
        assert yard.asked("North") is None
        yard.repair("Brand")
    assert (yard.where("Brand"), yard.lost("Brand")) == ((0, -12, 6, 1), [])
    assert yard.asked("North").thrust.plots[0].thrust == 4


def test_a_ship_without_its_bridge_keeps_its_screens_but_cannot_fire_or_defend():
    brand = hulk("beam 1", "pds", "rack", "firecon", "screen")
    yard = losing("bridge", 3, anvil=design("rack", "beam 1", "firecon"), brand=brand)
    yard.aim("Anvil", "rack-1", (0, -10), dice=[1, 2])
    yard.fire("Anvil", "beam-1", "Brand", dice=[4])
    assert yard.scored == [2, 0]
    assert yard.question == pb.QUESTION_REPAIRS
    assert [each.seat for each in yard.events("held_back")] == []


def test_a_repair_brings_a_bridge_back_early():
    yard = losing("bridge", 5)
    yard.repair("Brand", {"bridge": 1}, dice=[6])
    assert yard.asked("North").thrust.plots[0].thrust == 4


def test_a_six_loses_the_bridge_for_good_unless_the_host_allows_a_repair():
    yard = losing("bridge", 6)
    assert [yard.rest_of_turn() for _ in range(7)] == [[pb.QUESTION_PLOT]] * 7
    assert yard.lost("Brand") == ["bridge"]
    yard = losing("bridge", 6, **{"lost-bridge": "repairable"})
    yard.repair("Brand", {"bridge": 1}, dice=[6])
    assert yard.lost("Brand") == []


def test_life_support_fails_after_a_die_of_turns_and_leaves_a_hulk():
    yard = losing("life-support", 2)
    yard.repair("Brand")
    assert yard["Brand"].seat == "North"
    yard.repair("Brand")
    assert (yard["Brand"].seat, yard["Brand"].parties) == ("", {})
    assert yard.awards == [("North", "loss", -100)]


def test_life_support_that_is_repaired_in_time_does_not_fail():
    yard = losing("life-support", 1)
    yard.repair("Brand", {"life-support": 2}, dice=[5])
    yard.next_turn()
    assert yard["Brand"].parties == {"North": 3}


def test_a_damaged_core_works_on_and_explodes_on_five_at_the_end_of_a_turn():
    yard = losing("power-core")
    for _ in range(2):
        yard.plot("Brand", "+1")
        yard.repair("Brand", dice=[4])
    assert yard.where("Brand")[3] == 2
    yard.repair("Brand", dice=[5])
    assert ("Brand" in yard, yard.marked("Anvil")) == (False, (0, 0))


def test_a_core_that_is_repaired_is_neither_rolled_for_nor_dumped():
    yard = losing("power-core")
    yard.repair("Brand", {"power-core": 1}, dice=[6, 6], dump_core=["Brand"])
    assert (yard["Brand"].thrust(), list(yard.dice)) == (4, [6])


def test_a_ship_that_dumps_its_core_is_safe_but_only_drifts():
    yard = losing("power-core", brand=design("screen", "beam 1", "firecon"))
    yard.repair("Brand", dice=[6], dump_core=["Brand"])
    assert (yard["Brand"].thrust(), yard["Brand"].screens, yard.awards) == (0, 0, [])
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT]


def test_an_abandoned_core_explodes_on_one_less_in_each_turn():
    yard = losing("power-core")
    yard.repair("Brand", dice=[4], abandon=["Brand"])
    assert yard.awards == [("North", "loss", -100)]
    yard.plot("Anvil", dice=[3])
    assert "Brand" in yard
    yard.plot("Anvil", dice=[3])
    assert "Brand" not in yard
    assert yard.totals["North"] == -100


def test_a_sound_core_cannot_be_dumped_or_abandoned():
    yard = losing("drive")
    for giving_up in ("dump_core", "abandon"):
        with yard.refuses("power-core", "in no danger"):
            yard.repair("Brand", **{giving_up: ["Brand"]})
