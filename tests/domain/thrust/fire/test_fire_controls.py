from starledger import v1 as pb
from starledger.domain.thrust.fire.everything import fire_all
from tests.support.yard import Yard, design, hulk, volley


def two_targets(*systems, **rulings):
    yard = Yard(**rulings).place("South", "Anvil", design(*systems), (0, 0), 12)
    yard.place("South", "Friend", None, (0, 3)).place("North", "Brand", hulk("screen"), (0, 10))
    return yard.place("North", "Cinder", hulk(), (1, 10)).start()


def test_each_target_takes_a_fire_control():
    split = volley("beam-1", "Brand"), volley("beam-2", "Cinder")
    yard = two_targets("beam 1", "beam 1", "firecon", "firecon")
    yard.broadside("Anvil", *split, dice=[5, 4])
    assert (yard.marked("Brand"), yard.marked("Cinder")) == ((0, 1), (0, 1))
    yard.override("Anvil", lose=["firecon-2"])
    with yard.refuses("firecons", "That takes 2 fire controls, and Anvil has 1"):
        yard.broadside("Anvil", *split)


def test_with_no_fire_control_a_ship_cannot_fire_or_launch_missiles():
    asked = two_targets("beam 1", "rack").rest_of_turn()
    assert {pb.QUESTION_BROADSIDE, pb.QUESTION_MISSILES}.isdisjoint(asked)


def test_torpedoes_share_a_fire_control_with_each_other_but_not_with_beams():
    yard = two_targets("beam 1", "torpedo", "torpedo", "firecon")
    with yard.refuses("firecons", "That takes 2"):
        yard.fire("Anvil", "beam-1 torpedo-1", "Brand")
    yard.fire("Anvil", "torpedo-1 torpedo-2", "Brand", dice=[1, 1])
    assert yard.scored == [0, 0]


def test_submunitions_share_the_fire_control_of_the_beams():
    yard = two_targets("beam 1", "submunition", "firecon")
    yard.fire("Anvil", "beam-1 submunition-1", "Cinder", dice=[4, 4, 4])
    assert yard.scored == [1, 2]


def test_needles_take_a_fire_control_for_each_system_unless_they_may_share():
    systems = "needle", "needle", "beam 1", "firecon", "firecon"
    needles = volley("needle-1", "Brand", "drive"), volley("needle-2", "Brand", "screen-1")
    yard = two_targets(*systems)
    with yard.refuses("firecons", "That takes 3"):
        yard.broadside("Anvil", *needles, volley("beam-1", "Brand"))
    yard = two_targets(*systems[:-1], **{"needle-firecon": "shared"})
    yard.broadside("Anvil", *needles, volley("beam-1", "Brand"), dice=[5, 5, 5])
    assert yard.scored == [1, 1, 1]


def test_a_weapon_fires_once_and_never_at_a_friend():
    yard = two_targets("beam 1", "firecon", "firecon")
    with yard.refuses("orders", "beam-1 has two orders"):
        yard.broadside("Anvil", volley("beam-1", "Brand"), volley("beam-1", "Cinder"))
    with yard.refuses("orders", '"Friend" is not a ship that Anvil may fire at'):
        yard.fire("Anvil", "beam-1", "Friend")
    with yard.refuses("fire", "Say which"):
        yard.fire("Anvil", "", "Brand")


def test_a_ship_in_the_way_blocks_nothing():
    yard = two_targets("beam 1", "firecon")
    yard.fire("Anvil", "beam-1", "Brand", dice=[5])
    assert (yard.marked("Friend"), yard.marked("Brand")) == ((0, 0), (0, 1))


def fired_at(yard, *targets):
    """Everything, at one target after another."""
    broadside = pb.Broadside(ship="Anvil")
    for target in targets:
        fire_all(yard["Anvil"], broadside, pb.Volley(target=target))
    return [(each.target, each.weapons[:], each.system) for each in broadside.volleys]


def test_firing_everything_gives_the_only_fire_control_to_what_does_most_harm():
    # A torpedo at 10 MU hits on 3 or more for a die of damage, and a class 1 beam has one die.
    yard = two_targets("beam 1", "torpedo", "firecon")
    assert fired_at(yard, "Cinder", "Brand") == [("Cinder", ["torpedo-1"], "")]


def test_firing_everything_again_takes_only_what_is_left():
    yard = two_targets("beam 1", "needle", "firecon", "firecon")
    broadside = pb.Broadside(ship="Anvil", volleys=[volley("beam-1", "Cinder")])
    fire_all(yard["Anvil"], broadside, pb.Volley(target="brand"))
    assert broadside.volleys[1:] == [volley("needle-1", "Brand", "drive")]
