import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, design, duel, hulk

BOMBARD = design("plasma-bolt 3", "firecon")
BRAND = (0, 0)


def bombarded(*systems, **changes):
    """Bolt-1, of class 3, is about to burst on Brand."""
    yard = duel(BOMBARD, hulk(*systems, **changes), 20)
    yard.aim("Anvil", "plasma-bolt-1", BRAND)
    return yard


def test_a_bolt_is_aimed_in_arc_within_thirty_and_with_a_fire_control():
    yard = duel(BOMBARD, hulk())
    (option,) = yard.offered("South", pb.QUESTION_MISSILES).launchers
    assert (option.bolt, option.range, option.seeks) == (3, 30, 6)
    with yard.refuses("salvos", "within 30"):
        yard.aim("Anvil", "plasma-bolt-1", (0, 10.01))
    with yard.refuses("arcs"):
        yard.aim("Anvil", "plasma-bolt-1", (0, -30))
    assert pb.QUESTION_MISSILES not in duel(design("plasma-bolt 3"), hulk()).rest_of_turn()


def test_a_launcher_rests_for_a_turn_after_each_shot():
    yard = duel(BOMBARD, hulk())
    yard.aim("Anvil", "plasma-bolt-1", (0, 10))
    yard.run_to(2)
    assert [each.cause for each in yard.events("spent")] == ["bursts on empty space"]
    assert pb.QUESTION_MISSILES not in yard.rest_of_turn()
    yard.aim("Anvil", "plasma-bolt-1", (0, 10))
    assert [each.target for each in yard.events("salvo_launched")] == ["Bolt-1", "Bolt-2"]


@pytest.mark.parametrize(("movement", "radius"), [("cinematic", 6), ("vector", 4)])
def test_a_bolt_bursts_on_friend_and_foe_within_its_radius(movement, radius):
    yard = Yard(movement=movement).place("South", "Anvil", BOMBARD, (0, -20), 12)
    yard.place("South", "Friend", hulk(), (radius, 0)).place("North", "Brand", hulk(), BRAND)
    yard.place("North", "Clear", hulk(), (-radius - 0.01, 0))
    yard.aim("Anvil", "plasma-bolt-1", BRAND, dice=[1, 2, 3, 6, 6, 6])
    assert {each.target for each in yard.events("shot")} == {"Friend", "Brand"}
    assert yard.scored == [6, 18]


@pytest.mark.parametrize(("screens", "marked"), [(0, (5, 4)), (1, (5, 1)), (2, (4, 0))])
def test_each_screen_takes_one_off_each_die_of_a_bolt_and_armour_comes_first(screens, marked):
    yard = duel(BOMBARD, hulk(*["screen"] * screens, armour=5), 20)
    yard.aim("Anvil", "plasma-bolt-1", BRAND, dice=[1, 2, 6])
    assert yard.marked("Brand") == marked


def test_a_bolt_kills_fighters_and_salvos_and_finds_cloaked_ships():
    yard = duel(design("plasma-bolt 1", "rack", "firecon"), hulk("hangar 6", "cloak"), 20)
    yard.plot("Brand", launch=["hangar-1"], cloak=2)
    yard.fly("Group-1", (1, 0))
    yard.put("Anvil", (0, -20))
    yard.aim("Anvil", "plasma-bolt-1", BRAND)
    yard.sortie("Group-1", dice=[1, 2, 3, 4, 5, 5, 4, 3])
    assert (yard.group("Group-1").craft, yard.marked("Brand")) == (2, (0, 3))
    yard = duel(design("plasma-bolt 1", "rack", "firecon"), hulk(), 20)
    yard.aim("Anvil", "rack-1 plasma-bolt-1", BRAND, dice=[3])
    assert yard.events("spent")[0] == pb.Deed(ship="Salvo-1", cause="is destroyed by Bolt-2")
    assert yard.scored == [3]


def test_each_six_from_a_pds_or_a_pulser_takes_a_class_off_a_bolt():
    yard = bombarded("pds", "pds", "pulser")
    yard.defend("Brand", "pds-1 pds-2 pulser-1", "Bolt-1", dice=[6, 5, 6, 4])
    assert yard.scored == [4]


@pytest.mark.parametrize(("face", "left"), [(3, 3), (4, 2), (5, 2), (6, 1)])
def test_a_scattergun_takes_one_or_two_classes_off_a_bolt(face, left):
    yard = bombarded("scattergun")
    yard.defend("Brand", "scattergun-1", "Bolt-1", dice=[face, *[1] * left])
    assert yard.scored == [left]


def test_a_bolt_with_no_class_left_does_not_burst():
    yard = bombarded("scattergun", "scattergun")
    yard.defend("Brand", "scattergun-1 scattergun-2", "Bolt-1", dice=[6, 6])
    assert (yard.scored, yard.events("defended")[0].amount) == ([], 3)
    assert yard.events("spent") == [pb.Deed(ship="Bolt-1", cause="is shot down")]


def test_beams_and_k_guns_cannot_fire_at_a_bolt():
    yard = bombarded("pds", "beam 1", "k-gun 1")
    (options,) = yard.offered("North", pb.QUESTION_DEFENCE).guards
    assert [each.name for each in options.weapons] == ["pds-1"]
    for weapon in ("beam-1", "k-gun-1"):
        with yard.refuses("bolt-defence"):
            yard.defend("Brand", weapon, "Bolt-1")


def test_one_adfc_covers_the_friends_in_a_blast():
    yard = Yard().place("South", "Anvil", BOMBARD, (0, -20), 12)
    yard.place("North", "Escort", hulk("pds", "adfc"), (9, 0))
    yard.place("North", "Brand", hulk(), (4, 0)).place("North", "Cinder", hulk(), (5, 0))
    yard.aim("Anvil", "plasma-bolt-1", (0, 0))
    yard.defend("Escort", "pds-1", "Bolt-1", dice=[6, 1, 1, 2, 2])
    assert yard.scored == [2, 4]


def test_fighters_in_a_blast_fire_at_the_bolt():
    yard = duel(BOMBARD, design("hangar 6"), 30)
    yard.plot("Brand", launch=["hangar-1"])
    yard.fly("Group-1", BRAND)
    yard.aim("Anvil", "plasma-bolt-1", BRAND)
    yard.sortie("Group-1", dice=[6, 6, 5, 4, 1, 1, 2])
    assert yard.group("Group-1").craft == 4


def test_a_bolt_does_not_take_the_name_of_a_ship():
    yard = Yard().place("South", "Bolt-1", BOMBARD, (0, -20), 12).place("North", "Brand")
    yard.aim("Bolt-1", "plasma-bolt-1", BRAND)
    assert yard.events("salvo_launched")[0].target == "Bolt-2"
