import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.hex.ships.shipyard import checked_design
from tests.support.battle import armed, design, face_off, two_dice
from tests.support.plans import PlannedSkirmish
from tests.support.refereed import illegal

OVERLOAD = pb.LOAD_OVERLOAD
NAME = 'Custard "Cannon" <b>{0}'


def band(first, last, *damage, hits_on=0):
    return pb.WeaponBand(first=first, last=last, hits_on=hits_on, damage=damage)


def gunship(**changes):
    """Its cannon arms for 1 and 3, and holds for 2."""
    weapon = {
        "name": NAME,
        "arming": [1, 3],
        "hold": 2,
        "chart": [band(2, 4, 9, hits_on=4), band(5, 12, 5, hits_on=2)],
    } | changes
    mount = pb.Mount(kind=weapon["name"], arc="FA")
    return design(mount, "phaser-3", own_weapons=[pb.WeaponDesign(**weapon)])


def ready(distance, **changes):
    battle = face_off(gunship(**changes), distance=distance)
    battle.allocate(Anvil=armed("custard1"))
    return battle


@pytest.mark.parametrize(("distance", "roll", "damage"), [(2, 4, 9), (4, 5, 0), (12, 2, 5)])
def test_a_designs_own_weapon_fires_by_its_chart(distance, roll, damage):
    battle = ready(distance)
    battle.fire("Anvil", "custard1", "Brand", dice=[roll])
    assert sum(battle.marked("Brand")) == damage


@pytest.mark.parametrize("distance", [1, 13])
def test_it_fires_only_at_the_ranges_of_its_chart(distance):
    with illegal("own-weapons", "at ranges 2 to 12"):
        ready(distance).fire("Anvil", "custard1", "Brand")


def test_a_designs_own_weapon_is_armed_and_held_as_it_says():
    battle, paid = ready(3), []
    battle.fire("Anvil", "custard1", "Brand", dice=[6])
    for _ in range(3):
        battle.allocate(Anvil=armed("custard1"))
        paid.append(battle.spent("Anvil")["custard1 (standard)"])
    assert paid == ["1", "3", "2"]


def test_one_that_cannot_be_held_starts_a_payment_short_and_is_lost_if_not_fired():
    battle = ready(3, hold=None)
    assert battle.spent("Anvil")["custard1 (standard)"] == "3"
    battle.allocate(Anvil=armed("custard1"))
    with illegal("arming", "needs 1 more turn"):
        battle.fire("Anvil", "custard1", "Brand")


def test_the_batteries_overload_it_for_the_difference():
    battle = ready(0, overload=6, overload_chart=[band(0, 3, 14, hits_on=5)])
    battle.fire("Anvil", "custard1", "Brand", dice=[5], load=OVERLOAD)
    assert (battle.scored, battle["Anvil"].stores.battery) == ([14], "1")


def test_a_chart_by_two_dice_gives_its_odds_and_its_damage():
    battle = ready(3, dice=2, chart=[band(0, 5, *range(11))])
    option = battle.offered("Blue", pb.QUESTION_FIRE).shots[0]
    assert option.targets[0].expected_damage == pytest.approx(5)
    battle.fire("Anvil", "custard1", "Brand", dice=two_dice(12))
    assert battle.scored == [10]


def test_a_designs_own_phaser_fires_from_the_capacitor():
    glare = {"arming": [], "hold": None, "capacitor": "1.25", "shots": 2}
    battle = face_off(gunship(**glare), distance=3, fractions="exact")
    battle.fire("Anvil", "custard1 custard1", "Brand", dice=[1, 1])
    assert (battle.scored, battle["Anvil"].stores.capacitor) == ([9, 9], "0.5")


@pytest.mark.parametrize(("hit", "roll"), [("torp", 11), ("drone", 3)])
def test_it_is_destroyed_by_the_hit_that_it_names_and_counts_as_a_weapon(hit, roll):
    battle = face_off(gunship(destroyed_by=hit, repair=2))
    battle.internals("Anvil", roll)
    assert (battle.lost, battle.events("hit")[-1].weapons) == (["custard1"], 1)
    battle.allocate(Anvil={"repairs": [pb.RepairJob(box="custard1", points=2)]})
    battle.run_to(2)
    assert not battle["Anvil"].damage.weapons


@pytest.mark.parametrize("word", ["custard1", "custards", "all", '"custard ""cannon"" <b>{0}"'])
def test_a_plan_fires_it_by_any_of_its_names(word):
    battle = PlannedSkirmish().place("Blue", "Anvil", gunship(), "2020")
    battle.place("Red", "Brand", design(), "2016", "D").start()
    battle.allocate(Anvil=armed("custard1"))
    battle.file("Blue", f"fire {word} at Brand")
    battle.run_to(2)
    assert battle.events("fired")[0].shots[0].kind == NAME


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"name": "Photon"}, "name", "already means something"),
        ({"name": "Drones"}, "name", "already means something"),
        ({"name": "Bell\a"}, "name", "control character"),
        ({"arming": []}, "arming", "either its arming"),
        ({"capacitor": "1"}, "arming", "either its arming"),
        ({"arming": [], "capacitor": "1"}, "hold", "Only a weapon with an arming"),
        ({"arming": [], "capacitor": "1/3"}, "capacitor", "in quarters"),
        ({"arming": [1] * 5}, "arming", "turns of arming"),
        ({"arming": [-1]}, "arming", "energy for a turn"),
        ({"hold": -1}, "hold", "to hold it"),
        ({"shots": 2}, "shots", "fires once"),
        ({"overload": 3}, "overload", "more than that"),
        ({"overload": 4}, "overload_chart", "is missing"),
        ({"destroyed_by": "hull"}, "destroyed_by", '"torp"'),
        ({"dice": 3}, "dice", "number of dice"),
        ({"chart": []}, "chart", "is missing"),
        ({"chart": [band(0, 101, 1, hits_on=1)]}, "chart", "A range"),
        ({"chart": [band(3, 2, 1, hits_on=1)]}, "chart", "backwards"),
        ({"chart": [band(0, 2, 1, hits_on=1), band(4, 5)]}, "chart", "starts at 3, not 4"),
        ({"chart": [band(0, 2, 1, hits_on=1), band(3, 5)]}, "chart", "every column"),
        ({"chart": [band(0, 2, 1, hits_on=7)]}, "chart", "highest roll"),
        ({"chart": [band(0, 2, 1, 2, 3)]}, "chart", "or else 6"),
        ({"chart": [band(0, 2, 201, hits_on=1)]}, "chart", "The damage"),
        ({"chart": [band(0, 2, 0, hits_on=1)]}, "chart", "no damage"),
    ],
)
def test_a_bad_weapon_is_refused_by_its_field(changes, field, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        checked_design(gunship(**changes))
    assert caught.value.field == f"own_weapons[1].{field}"


def test_a_muster_with_a_bad_weapon_is_refused():
    with pytest.raises(Refusal, match="The chart is missing"):
        face_off(gunship(chart=[]))


@pytest.mark.parametrize(
    "mount",
    [
        pb.Mount(kind="rack-h"),
        pb.Mount(kind="phaser-5"),
        pb.Mount(kind="photon", arc="FZ"),
        pb.Mount(kind="rack-a", drones=["VIII"]),
        pb.Mount(kind="rack-a", drones=["I-X"]),
    ],
)
def test_another_type_gets_the_choices_and_no_hint(mount):
    with pytest.raises(Refusal, match="The choices are"):
        checked_design(design(mount))
