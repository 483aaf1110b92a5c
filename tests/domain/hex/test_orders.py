import pytest

from starledger import v1 as pb
from starledger.domain.game.snapshot import take_snapshot
from tests.support.battle import armed, design, face_off
from tests.support.refereed import illegal
from tests.support.table import refused


def test_an_illegal_order_is_refused_when_it_is_sent_and_stores_nothing():
    battle = face_off(design("phaser-1", "photon"), distance=1)
    battle.allocate(Anvil=armed("photon1"))
    battle.wait_for(pb.QUESTION_FIRE)
    before = take_snapshot(battle.game), len(battle.local.commits)
    with illegal("photon", "ranges 2 to 30"):
        battle.fire("Anvil", "ph1 photon1", "Brand")
    assert (take_snapshot(battle.game), len(battle.local.commits)) == before
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert battle.scored == [8]


def test_a_refused_order_leaves_the_one_that_was_sealed_before_it():
    battle = face_off(design("phaser-1", "photon"), design("phaser-1"), distance=1)
    battle.allocate(Anvil=armed("photon1"))
    battle.fire("Anvil", "ph1", "Brand", dice=[1], go=False)
    with illegal("photon", "ranges 2 to 30"):
        battle.fire("Anvil", "photon1", "Brand")
    battle.go()
    assert battle.scored == [8]


@pytest.mark.parametrize(
    ("shot", "saying"),
    [
        ({"ship": "Brand"}, '"Brand" is not one of Blue\'s ships. That is Anvil.'),
        ({"target": "Anvil"}, '"Anvil" is not an enemy in play. That is Brand.'),
        ({"weapons": ["ph9"]}, 'no weapon "ph9". It has ph1 and ph2.'),
        ({"weapons": []}, "Say which of Anvil's weapons fire."),
    ],
)
def test_an_order_that_names_the_wrong_thing_is_told_the_right_ones(shot, saying):
    battle = face_off(design("phaser-1", "phaser-1"))
    battle.allocate()
    battle.wait_for(pb.QUESTION_FIRE)
    fire = pb.Fire(shots=[{"ship": "Anvil", "weapons": ["ph1"], "target": "Brand"} | shot])
    with illegal("orders", saying):
        battle.send("Blue", order=pb.Order(prompt=battle.asked("Blue").prompt.id, fire=fire))


def test_a_ship_gets_one_order():
    battle = face_off()
    forms = pb.Allocation(forms=[{"ship": "Anvil"}, {"ship": "anvil", "speed": 4}])
    with illegal("orders", "Anvil has two orders. Give it one."):
        battle.send("Blue", order=pb.Order(prompt=battle.asked("Blue").prompt.id, energy=forms))


def test_an_amount_of_energy_must_be_a_number():
    with refused("BAD_VALUE", "Write it as 2, 1.5 or 2/3.", "recharge"):
        face_off().allocate(Anvil={"recharge": "lots"})


def test_a_ship_with_no_order_keeps_its_speed_and_weapons_and_holds_its_fire():
    battle = face_off(design("phaser-1", "photon", "photon"), distance=19)
    arming = [pb.Arming(weapon="photon1"), pb.Arming(weapon="photon2", load=pb.LOAD_PROXIMITY)]
    battle.allocate(Anvil={"speed": 4, "arming": arming})
    battle.run_to(3)
    assert battle.spent("Anvil") == {
        "life support": "1",
        "shields": "2",
        "fire control": "1",
        "movement": "4",
        "photon1 (standard)": "1",
        "photon2 (proximity)": "1",
    }
    assert battle.where("Anvil") == ("2012", "A")
    assert not battle.events("fired")


@pytest.mark.parametrize(
    ("defaults", "saying"),
    [
        ({"shield_ties": [1, 1]}, "each is named once"),
        ({"shield_ties": [7]}, "numbered 1 to 6"),
        ({"reserve": 9}, "against internals, always or never"),
        ({"keep_reserve": -1}, "from 0 to 1,000"),
    ],
)
def test_defaults_that_make_no_sense_are_refused(defaults, saying):
    with refused("BAD_VALUE", saying):
        face_off().prefer("Blue", **defaults)


def test_a_ship_with_no_order_and_little_power_does_what_it_can_without_its_batteries():
    battle = face_off(design("photon", "disruptor"))
    battle.override("Anvil", boxes={"left-warp": 15, "right-warp": 15, "impulse": 2})
    battle.go()
    assert battle.spent("Anvil") == {"shields": "2", "fire control": "1", "photon1 (standard)": "1"}
    assert battle["Anvil"].stores.battery == "4"


def test_a_prompt_offers_each_launch_and_each_drone_that_can_be_released():
    battle = face_off(design("rack-a", pb.Mount(kind="rack-a", drones=["I", "IV"]), "plasma-f"))
    battle.allocate(Anvil={"speed": 1})
    battle.launch("Anvil", "rack1", "Brand")
    battle.wait_for(pb.QUESTION_ACTIVITY)
    options = battle.asked("Blue").hex
    assert [(o.launch.weapon, o.launch.drone, o.launch.pseudo) for o in options.launches] == [
        ("rack2", "I", False),
        ("rack2", "IV", False),
        ("plasma1", "", False),
        ("plasma1", "", True),
    ]
    assert [each.seeker for each in options.handovers] == ["drone-1"]
    assert options.decelerations == ["Anvil"]


def test_a_prompt_offers_each_way_to_fire_with_its_mean_damage():
    battle = face_off(design("phaser-1", "hellbore"), distance=9)
    battle.allocate(Anvil=armed("hellbore1"))
    battle.wait_for(pb.QUESTION_FIRE)
    means = [each.targets[0].expected_damage for each in battle.asked("Blue").hex.shots]
    assert means == pytest.approx([6 / 6, 1 / 6, 10 * 21 / 36, 5 * 21 / 36])
