import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, design, duel, hulk

RACKS = design("rack", "rack", "firecon")
BRAND = (0, -10)


def under_attack(*systems, racks="rack-1", **rulings):
    """Brand has its stern to the salvos."""
    yard = duel(RACKS, hulk(*systems), course=12, **rulings)
    yard.aim("Anvil", racks, BRAND)
    return yard


def kills(yard):
    return [each.amount for each in yard.events("defended")]


@pytest.mark.parametrize(
    ("dice", "killed"), [([3], 0), ([4], 1), ([5], 1), ([6, 3], 2), ([6, 4], 3), ([6, 6, 5], 5)]
)
def test_the_pds_table_in_any_arc_and_with_no_fire_control(dice, killed):
    yard = under_attack("pds")
    yard.defend("Brand", "pds-1", "Salvo-1", dice=[*dice, 6, *[1] * 6])
    assert (kills(yard), yard.scored) == ([killed], [6 - killed])


@pytest.mark.parametrize(("dice", "killed"), [([4], 0), ([5], 1), ([6, 4], 1), ([6, 6, 5], 3)])
def test_the_table_for_a_class_one_beam_in_defence(dice, killed):
    yard = under_attack("beam 1")
    yard.defend("Brand", "beam-1", "Salvo-1", dice=[*dice, 1, 1])
    assert kills(yard) == [killed]


def test_without_rerolls_a_six_in_defence_earns_no_die():
    yard = under_attack("pds", rerolls="no")
    yard.defend("Brand", "pds-1", "Salvo-1", dice=[6, 4, 1, 1])
    assert (kills(yard), yard.scored) == ([2], [2])


def test_a_beam_that_defends_gives_up_its_shot():
    yard = duel(RACKS, hulk("beam 1", "beam 1", "beam 2", "firecon"))
    yard.aim("Anvil", "rack-1", BRAND)
    with yard.refuses("orders", "can fire in point defence"):
        yard.defend("Brand", "beam-3", "Salvo-1")
    yard.defend("Brand", "beam-1", "Salvo-1", dice=[5, 1])
    (broadside,) = yard.asked("North").thrust.broadsides
    assert [each.weapon for each in broadside.bearings] == ["beam-2", "beam-3"]


def test_spare_kills_are_lost():
    yard = under_attack("pds", racks="rack-1 rack-2")
    yard.defend("Brand", "pds-1", "Salvo-1", dice=[6, 5, 1, 2, 3, 3])
    assert yard.scored == [0, 6]


def test_each_defending_weapon_fires_once():
    yard = under_attack("pds", racks="rack-1 rack-2")
    with yard.refuses("point-defence", "Say what Brand fires"):
        yard.defend("Brand", "", "Salvo-1")
    guards = [pb.Guard(ship="Brand", weapons=["pds-1"], target=f"Salvo-{n}") for n in (1, 2)]
    with yard.refuses("point-defence", "fires once"):
        yard.answer(pb.QUESTION_DEFENCE, "Brand", defence=pb.Defence(guards=guards))


def test_by_default_pds_are_shared_among_the_attackers_and_beams_are_kept():
    yard = under_attack("pds", "pds", "pds", "beam 1", racks="rack-1 rack-2")
    yard.go()
    fired = {each.target: each.systems for each in yard.events("defended")}
    assert fired == {"Salvo-1": ["pds-1", "pds-3"], "Salvo-2": ["pds-2"]}


def escorted(*systems, distance=6):
    """Salvo-1 attacks Brand and Salvo-2 attacks Cinder. Escort lies halfway between them."""
    yard = Yard().place("South", "Anvil", RACKS, (0, -20), 12)
    yard.place("North", "Escort", hulk(*systems), (0, -10))
    yard.place("North", "Brand", hulk(), (-distance, -10))
    yard.place("North", "Cinder", hulk(), (distance, -10))
    aims = [
        pb.Aim(ship="Anvil", weapon=f"rack-{n}", at=pb.Spot(x=x, y=-10))
        for n, x in ((1, -distance), (2, distance))
    ]
    yard.answer(pb.QUESTION_MISSILES, "Anvil", missiles=pb.Missiles(salvos=aims))
    return yard


def test_an_adfc_lets_pds_defend_a_friend_within_six():
    yard = escorted("pds", "adfc")
    yard.defend("Escort", "pds-1", "Salvo-2", dice=[4, 1, 5, 1])
    assert (yard.marked("Brand"), yard.marked("Cinder")) == ((0, 5), (0, 0))
    for yard in (escorted("pds", "adfc", distance=6.01), escorted("pds", "firecon")):
        assert (yard.now.turn, kills(yard)) == (2, [])


def test_each_adfc_covers_one_friend_and_never_with_beams():
    guards = [pb.Guard(ship="Escort", weapons=[f"pds-{n}"], target=f"Salvo-{n}") for n in (1, 2)]
    yard = escorted("pds", "pds", "beam 1", "adfc")
    with yard.refuses("adfc", "can cover 1 other ship"):
        yard.answer(pb.QUESTION_DEFENCE, "Escort", defence=pb.Defence(guards=guards))
    with yard.refuses("adfc", "cannot defend another ship"):
        yard.defend("Escort", "beam-1", "Salvo-1")
    yard = escorted("pds", "pds", "adfc", "adfc")
    yard.answer(pb.QUESTION_DEFENCE, "Escort", [4, 5], defence=pb.Defence(guards=guards))
    assert kills(yard) == [1, 1]
