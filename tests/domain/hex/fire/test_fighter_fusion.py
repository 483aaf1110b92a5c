from starledger import v1 as pb
from tests.support.battle import design, face_off
from tests.support.refereed import illegal

HORNET = pb.Squadron(count=1, damage=9, weapons=[pb.Mount(kind="fusion", arc="FA")] * 2)


def aloft(distance):
    """Its fighter stays in its hex, and may fire from impulse 9."""
    battle = face_off(design(fighters=[HORNET]), distance=distance)
    battle.allocate()
    battle.launch_craft("Anvil", "fighter1", speed=0)
    battle.run_to(1, 9)
    return battle, battle.shuttle


def charges(battle, fighter):
    return [battle[fighter].stores.magazines[name].rounds for name in ("fusion1", "fusion2")]


def test_a_fighters_fusion_beam_spends_one_charge_to_range_3_and_both_to_10():
    battle, fighter = aloft(3)
    battle.fire(fighter, "fusion1", "Brand", dice=[1])
    assert (battle.scored, charges(battle, fighter)) == ([4], [1, 2])
    battle.override("Brand", hex="2010")
    battle.run_to(1, 17)
    with illegal("fighter-fusion", "at ranges 0 to 3"):
        battle.fire(fighter, "fusion1", "Brand")
    battle.fire(fighter, "fusion2", "Brand", dice=[2])
    assert (battle.scored, charges(battle, fighter)) == ([3], [1, 0])


def test_a_fighters_fusion_beam_fires_twice_8_impulses_apart_and_is_never_overloaded():
    battle, fighter = aloft(1)
    with illegal("fighter-fusion", "cannot fire as overload"):
        battle.fire(fighter, "fusion1", "Brand", load=pb.LOAD_OVERLOAD)
    battle.fire(fighter, "fusion1", "Brand", dice=[6])
    with illegal("recycle", "can fire again at 1.17"):
        battle.fire(fighter, "fusion1", "Brand")
    battle.run_to(1, 17)
    battle.fire(fighter, "fusion1", "Brand", dice=[6])
    assert sum(battle.marked("Brand")) == 8
    battle.run_to(2, 1)
    with illegal("fighter-fusion", "no charge left"):
        battle.fire(fighter, "fusion1", "Brand")


def test_a_crippled_fighter_loses_its_charges():
    battle, fighter = aloft(1)
    battle.override(fighter, damage=5)
    assert charges(battle, fighter) == [2, 2]
    battle.override(fighter, damage=1)
    assert charges(battle, fighter) == [0, 0]
