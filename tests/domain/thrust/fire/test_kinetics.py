"""K-guns, MKPs and scatterguns."""

import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from tests.support.yard import Yard, design, duel, hulk

RACKS = design("rack", "rack", "firecon")


def kills(yard):
    return [each.amount for each in yard.events("defended")]


@pytest.mark.parametrize(("distance", "needs"), [(6, 2), (6.01, 3), (18, 4), (24, 5), (30, 6)])
def test_the_roll_that_a_k_gun_needs(distance, needs):
    yard = duel(design("k-gun 2", "k-gun 2", "firecon"), hulk(), distance)
    yard.fire("Anvil", "k-gun-1 k-gun-2", "Brand", dice=[needs - 1, needs, 3])
    assert yard.scored == [0, 2]


@pytest.mark.parametrize(
    ("rating", "face", "damage"), [(3, 3, 6), (3, 4, 3), (6, 5, 12), (6, 6, 6)]
)
def test_a_k_gun_doubles_on_its_class_or_less_but_never_on_six(rating, face, damage):
    yard = duel(design(f"k-gun {rating}", "firecon"), hulk("screen", "screen", armour=9))
    yard.fire("Anvil", "k-gun-1", "Brand", dice=[6, face])
    assert yard.marked("Brand") == (1, damage - 1)


def test_k_guns_and_mkps_share_a_fire_control_and_say_what_to_expect():
    yard = duel(design("k-gun 3", "mkp", "beam 1", "firecon"), hulk(), 12)
    (options,) = yard.offered("South", pb.QUESTION_BROADSIDE).broadsides
    expected = {each.weapon: each.expected for each in options.bearings}
    assert (expected["k-gun-1"], expected["mkp-1"]) == pytest.approx((4 / 6 * 4.5, 16 / 6))
    yard.fire("Anvil", "k-gun-1 mkp-1 beam-1", "Brand", dice=[3, 4, 4, 4])
    assert yard.scored == [3, 4, 1]


@pytest.mark.parametrize(("face", "marked"), [(3, (0, 0)), (4, (1, 3)), (5, (1, 3)), (6, (2, 6))])
def test_an_mkp_hits_for_four_and_twice_on_a_six(face, marked):
    yard = duel(design("mkp", "firecon"), hulk("screen", "screen", armour=9), 12)
    yard.fire("Anvil", "mkp-1", "Brand", dice=[face, 6])
    assert yard.marked("Brand") == marked


@pytest.mark.parametrize(("kind", "reach"), [("mkp", 12), ("scattergun", 6)])
def test_an_mkp_or_a_scattergun_fires_once_and_not_far(kind, reach):
    yard = duel(design(kind, "beam 2", "firecon"), hulk(), reach + 0.01)
    with yard.refuses("range", f"reaches {reach}"):
        yard.fire("Anvil", f"{kind}-1", "Brand")
    yard.put("Brand", (0, reach - 20))
    yard.fire("Anvil", f"{kind}-1", "Brand", dice=[1])
    with yard.refuses("orders", "not a weapon that Anvil can fire"):
        yard.fire("Anvil", f"{kind}-1", "Brand")


@pytest.mark.parametrize(("face", "damage"), [(3, 0), (4, 1), (5, 1), (6, 2)])
def test_a_scattergun_at_a_ship_passes_screens_but_not_armour(face, damage):
    yard = duel(design("scattergun", "firecon"), hulk("screen", "screen", armour=9), 6)
    yard.fire("Anvil", "scattergun-1", "Brand", dice=[face, 6])
    assert yard.marked("Brand") == (damage, 0)


def test_firing_everything_keeps_the_scatterguns():
    yard = duel(design("scattergun", "k-gun 2", "firecon"), hulk(), 6)
    (options,) = yard.offered("South", pb.QUESTION_BROADSIDE).broadsides
    assert [each.weapons for each in options.everything] == [["k-gun-1"]]


def under_attack(*systems):
    yard = duel(RACKS, hulk(*systems), course=12)
    yard.aim("Anvil", "rack-1", (0, -10))
    return yard


@pytest.mark.parametrize(("face", "killed"), [(4, 0), (5, 1), (6, 1)])
def test_a_class_one_k_gun_defends_with_no_reroll(face, killed):
    yard = under_attack("k-gun 1", "k-gun 2")
    with yard.refuses("orders", "in point defence"):
        yard.defend("Brand", "k-gun-2", "Salvo-1")
    yard.defend("Brand", "k-gun-1", "Salvo-1", dice=[face, 6, *[1] * 6])
    assert (kills(yard), yard.scored) == ([killed], [6 - killed])


@pytest.mark.parametrize("face", [1, 4, 6])
def test_a_scattergun_kills_its_face_and_is_spent(face):
    yard = under_attack("scattergun")
    yard.defend("Brand", "scattergun-1", "Salvo-1", dice=[face, 6, *[1] * 6])
    assert (kills(yard), yard.scored) == ([face], [6 - face])
    assert not yard["Brand"].working("scattergun")


@pytest.mark.parametrize(("face", "killed"), [(1, 1), (4, 2), (5, 3)])
def test_a_scattergun_kills_half_as_many_heavy_fighters(face, killed):
    hangar = pb.ThrustSystem(kind="hangar", rating=6, fighter_types=["heavy"])
    yard = duel(design(hangar), hulk("scattergun"), 5)
    yard.plot("Anvil", launch=["hangar-1"])
    yard.sortie("Group-1", "Brand")
    yard.defend("Brand", "scattergun-1", "Group-1", dice=[face, *[1] * 6])
    assert yard.group("Group-1").craft == 6 - killed


@pytest.mark.parametrize(("face", "marked"), [(1, (1, 0)), (2, (0, 0))])
def test_a_scattergun_covers_a_friend_with_no_adfc_and_hits_it_on_a_one(face, marked):
    yard = Yard().place("South", "Anvil", RACKS, (0, -20), 12)
    yard.place("North", "Escort", hulk("scattergun", "k-gun 1", "pds"), (6, -10))
    yard.place("North", "Brand", hulk(armour=3), (0, -10))
    yard.aim("Anvil", "rack-1", (0, -10))
    (options,) = yard.offered("North", pb.QUESTION_DEFENCE).guards
    assert [(x.name, x.targets, x.once) for x in options.weapons] == [
        ("scattergun-1", ["Salvo-1"], True)
    ]
    for weapon in ("pds-1", "k-gun-1"):
        with yard.refuses("adfc"):
            yard.defend("Escort", weapon, "Salvo-1")
    yard.defend("Escort", "scattergun-1", "Salvo-1", dice=[face, 1])
    assert yard.marked("Brand") == marked


def test_by_default_each_attacker_gets_one_scattergun_and_one_pulser():
    yard = under_attack("scattergun", "scattergun", "pulser", "pulser", "k-gun 1")
    yard.go()
    assert [each.systems for each in yard.events("defended")] == [["pulser-1", "scattergun-1"]]


def test_a_k_gun_is_lost_and_mended_like_any_weapon():
    yard = duel(design("k-gun 3", "firecon"), hulk())
    yard.override("Anvil", lose=["k-gun-1"])
    yard.repair("Anvil", {"k-gun-1": 1}, dice=[6])
    assert yard.scored == []
    yard.fire("Anvil", "k-gun-1", "Brand", dice=[6, 6])
    assert yard.scored == [3]


def test_no_hint_offers_one_weapon_for_another():
    yard = duel(design(*["scattergun"] * 9, "firecon"), hulk(), 5)
    for name, hinted in {"k-gun-1": False, "scatergun-1": True}.items():
        with pytest.raises(Refusal) as fired:
            yard.fire("Anvil", name, "Brand")
        with pytest.raises(Refusal) as overridden:
            yard.override("Anvil", lose=[name])
        for each in (fired, overridden):
            assert ('Did you mean "scattergun-1"?' in each.value.message) == hinted
