import pytest

from starledger import v1 as pb
from starledger.domain.hex.equipment.spheres import strength_of
from tests.support.battle import Skirmish, armed, design, face_off, prepared, rack
from tests.support.charts import columns
from tests.support.fields import announce, field, struck
from tests.support.refereed import illegal

CHART = columns("""
    Energy    1  2  3   4   5
    Radius 0  4  8  12  16  20
    Radius 1  4  7  11  15  18
    Radius 2  3  7  10  13  17
    Radius 3  3  6  9   12  15
    """)


def target(*weapons, **changes):
    """It has no batteries, so nothing reinforces its shields."""
    return design(*weapons, boxes={"battery": 0}, **changes)


def ringed(radius, distance=10, brand=None, ours=0, theirs=0, generators=1, **rulings):
    """Anvil announces a field at 1.1, which forms at 1.5. The ships point at each other."""
    battle = face_off(design(*["esg"] * generators), brand or target(), distance, **rulings)
    battle.allocate(Anvil={"speed": ours}, Brand={"speed": theirs})
    announce(battle, radius, *(f"esg{n + 1}" for n in range(generators)))
    return battle


def stored(battle):
    return battle["Anvil"].stores.charges.get("esg1", pb.Charge()).energy


def emptied():
    """At the second turn's energy forms, with the field of the first still up."""
    battle = ringed(0)
    battle.run_to(2)
    return battle


def test_the_esg_chart():
    for energy, strengths in CHART.items():
        assert [strength_of(energy, radius) for radius in range(4)] == list(map(int, strengths))


def test_an_esg_starts_full_and_keeps_its_energy_for_nothing():
    battle = face_off(design("esg"))
    battle.allocate()
    assert stored(battle) == 5
    assert not any("esg" in item for item in battle.spent("Anvil"))


def test_an_esg_stores_up_to_five_over_any_number_of_turns():
    battle = emptied()
    battle.allocate(Anvil=armed("esg1", energy=2))
    assert (stored(battle), battle.spent("Anvil")["esg1 (standard)"]) == (2, "2")
    battle.run_to(3)
    for energy in (4, -1):
        with illegal("esg", "has room for 3"):
            battle.allocate(Anvil=armed("esg1", energy=energy))
    battle.allocate(Anvil=armed("esg1"))
    assert (stored(battle), battle.spent("Anvil")["esg1 (standard)"]) == (5, "3")


def test_a_field_forms_four_impulses_after_it_is_announced_and_takes_all_the_energy():
    battle = ringed(2)
    battle.run_to(1, 5)
    assert (field(battle).strength, stored(battle)) == (0, 5)
    battle.run_to(1, 6)
    assert (field(battle).radius, field(battle).strength, stored(battle)) == (2, 17, 0)
    assert "Anvil's esg1 field forms, radius 2, strength 17" in " ".join(battle.lines())


def test_a_field_lasts_32_impulses_and_its_generator_then_rests_for_32():
    battle = emptied()
    battle.allocate(Anvil=armed("esg1"))
    battle.run_to(2, 5)
    assert field(battle).strength == 20
    battle.run_to(3, 4)
    assert not field(battle).strength
    with illegal("esg", "resting until 3.5"):
        announce(battle, 1)
    battle.run_to(3, 5)
    announce(battle, 1)


def test_a_field_that_is_called_off_keeps_its_energy_and_rests_for_eight():
    battle = ringed(1)
    announce(battle, 0, drop=True)
    assert stored(battle) == 5
    with illegal("esg", "resting until 1.10"):
        announce(battle, 1)


def test_a_field_can_be_dropped():
    battle = ringed(1, distance=3, theirs=8)
    battle.run_to(1, 6)
    assert [each.sphere.drop for each in battle.offered("Blue").spheres] == [True]
    announce(battle, 0, drop=True)
    battle.run_to(1, 12)
    assert not struck(battle)


@pytest.mark.parametrize(("unit", "to"), [("Brand", "2018"), ("Anvil", "2013")])
def test_a_ship_that_an_override_moves_has_not_crossed_a_ring(unit, to):
    battle = ringed(3, theirs=8)
    battle.run_to(1, 8)
    battle.wait_for(pb.QUESTION_MOVE, "Brand")
    battle.override(unit, hex=to)
    battle.move("Brand")
    battle.run_to(1, 9)
    assert (battle["Anvil"].range_to(battle["Brand"]), struck(battle)) == (1, [])


def test_a_bad_order_to_a_generator_is_refused():
    battle = face_off(design("esg", "phaser-1"))
    battle.allocate()
    [option] = battle.offered("Blue").spheres
    assert option.strengths == [20, 18, 17, 15]
    for radius, generators, how, saying in (
        (4, (), {}, "from 0 to 3"),
        (-1, (), {}, "from 0 to 3"),
        (0, ("ph1",), {}, "is no ESG"),
        (0, ("esg1", "esg1"), {}, "one order"),
        (0, (), {"drop": True}, "no field to drop"),
    ):
        with illegal("esg", saying):
            announce(battle, radius, *generators, **how)
    with illegal("esg", "announced before fire"):
        battle.fire("Anvil", "esg1", "Brand")


def test_an_empty_generator_announces_nothing():
    battle = emptied()
    battle.allocate()
    battle.run_to(3)
    battle.allocate()
    battle.run_to(3, 5)
    assert not battle.offered("Blue").spheres
    with illegal("arming", "is empty"):
        announce(battle, 0)


@pytest.mark.parametrize("mover", ["ours", "theirs"])
def test_a_ship_that_enters_the_ring_or_is_run_into_takes_it_all_on_the_facing_shield(mover):
    battle = ringed(2, distance=4, **{mover: 8})
    battle.run_to(1, 8)
    assert not struck(battle)
    battle.run_to(1, 9)
    assert battle.marked("Brand") == [17, 0, 0, 0, 0, 0]
    assert battle.events("sphere_fell")[-1].detail == "it is spent"
    assert battle.events("hit")[-1].attackers[0].player == "Blue"


def test_two_ships_that_both_move_cannot_jump_the_ring():
    battle = ringed(2, distance=5, ours=8, theirs=8)
    battle.run_to(1, 9)
    assert battle["Anvil"].range_to(battle["Brand"]) == 1
    assert struck(battle) == [("Brand", 17)]


def test_two_ships_that_swap_hexes_meet_a_field_of_radius_zero_head_on():
    battle = ringed(0, distance=3, ours=8, theirs=8)
    battle.run_to(1, 9)
    assert (battle.where("Anvil")[0], battle.where("Brand")[0]) == ("2018", "2019")
    assert battle.marked("Brand") == [20, 0, 0, 0, 0, 0]


def test_the_ring_is_hollow_and_harms_nothing_as_it_forms():
    for distance in (1, 2):
        battle = ringed(2, distance)
        battle.run_to(1, 8)
        assert not struck(battle)


def test_a_ship_inside_the_ring_is_struck_on_its_way_out():
    battle = face_off(design("esg"), target(), at="2020", facing="A")
    battle.allocate(Brand={"speed": 8})
    announce(battle, 2)
    battle.run_to(1, 9)
    assert battle.marked("Brand") == [0, 0, 0, 17, 0, 0]


def test_a_field_strikes_friends_too():
    battle = Skirmish().place("Blue", "Anvil", design("esg"), "2020")
    battle.place("Blue", "Bellows", target(), "2017", "D").place("Red", "Brand", design(), "0101")
    battle.start().allocate(Bellows={"speed": 8})
    announce(battle, 1)
    battle.run_to(1, 9)
    assert battle.marked("Bellows")[0] == 18


def test_a_field_kills_a_drone_before_it_strikes_and_loses_only_what_that_takes():
    battle = ringed(0, distance=6, brand=target(rack("I-F"), rack("IV-F")))
    battle.act(
        "Brand",
        launches=[pb.SeekerLaunch(ship="Brand", weapon=f"rack{n}", target="Anvil") for n in (1, 2)],
    )
    battle.run_to(1, 10)
    assert struck(battle) == [("drone-1", 4), ("drone-2", 6)]
    assert (field(battle).strength, battle.marked("Anvil")) == (10, [0] * 6)


def test_a_field_kills_its_own_ships_drone():
    battle = face_off(design("esg", rack("I-F")), target())
    battle.allocate()
    announce(battle, 1)
    battle.run_to(1, 6)
    battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(1, 8)
    assert struck(battle) == [("drone-1", 4)]


def test_plasma_passes_through_a_field():
    battle = ringed(1, distance=6, brand=target("plasma-f"))
    battle.launch("Brand", "plasma1", "Anvil")
    battle.run_to(1, 10)
    assert battle.events("seeker_struck")
    assert field(battle).strength == 18


def test_units_that_meet_a_field_together_take_a_point_each_in_turn_smallest_first():
    battle = Skirmish().place("Blue", "Anvil", design("esg"), "2020")
    battle.place("Red", "Brand", target(rack("I")), "2015", "D")
    battle.place("Red", "Cinder", target(size_class=4), "2025", "A")
    battle.start().allocate(Brand={"speed": 8}, Cinder={"speed": 8})
    announce(battle, 3)
    battle.launch("Brand", "rack1", "Anvil")
    battle.run_to(1, 9)
    assert struck(battle) == [("drone-1", 4), ("Cinder", 6), ("Brand", 5)]


def test_two_fields_on_one_shield_are_one_volley():
    battle = ringed(1, distance=3, ours=8, generators=2)
    battle.run_to(1, 9)
    assert [(each.damage, each.through) for each in battle.events("shield_struck")] == [(36, 6)]


def test_a_shuttle_that_a_field_kills_is_credited_to_its_ship():
    battle = ringed(1, distance=3)
    battle.launch_craft("Brand", facing="D", speed=6)
    battle.run_to(1, 13)
    assert struck(battle) == [("shuttle-1", 6)]
    assert [each.player for each in battle.events("shuttle")] == ["Blue"]


def test_a_cloaked_ship_takes_a_fields_whole_strength():
    battle = face_off(design("esg"), target(cloak=2), distance=3)
    battle.allocate(Anvil={"speed": 8}, Brand={"cloak": True})
    battle.switch("Brand", pb.SYSTEM_CLOAK, on=True, go=False)
    announce(battle, 1)
    battle.run_to(1, 9)
    assert battle.marked("Brand")[0] == 18


@pytest.mark.parametrize("formed", [False, True])
@pytest.mark.parametrize("mishap", [{"boxes": {"esg1": 1}}, {"captor": "Red"}])
def test_a_field_falls_when_its_generator_is_destroyed_or_its_ship_captured(mishap, formed):
    battle = Skirmish().place("Blue", "Anvil", design("esg", "phaser-1"), "2020")
    battle.place("Blue", "Bellows", design(), "4001").place("Red", "Brand", design(), "0101")
    battle.start().allocate()
    announce(battle, 1)
    battle.run_to(1, 6 if formed else 3)
    battle.override("Anvil", **mishap)
    battle.run_to(1, 8)
    assert len(battle.events("sphere_fell")) == 1
    assert len(battle.events("sphere_formed")) == formed


def test_a_field_falls_when_its_ship_cloaks_or_breaks_down():
    cloaking = face_off(design("esg", cloak=2))
    cloaking.allocate(Anvil={"cloak": True})
    announce(cloaking, 1)
    cloaking.switch("Anvil", pb.SYSTEM_CLOAK, on=True)
    tumbling = face_off(design("esg", breakdown=2))
    tumbling.allocate(Anvil={"speed": 4, "hets": 1})
    announce(tumbling, 1)
    tumbling.set_dice(6, 1, 3, 4, 3, 4)
    tumbling.move("Anvil", het="C")
    tumbling.run_to(1, 4)
    for battle in (cloaking, tumbling):
        assert [each.detail for each in battle.events("sphere_fell")] == [
            "the ship can use no weapons"
        ]


def test_a_field_voids_a_weasel():
    battle = face_off(design("esg"))
    battle.allocate(Anvil=prepared(pb.MISSION_WEASEL))
    announce(battle, 3)
    battle.launch_craft("Anvil", speed=0)
    battle.run_to(1, 6)
    assert battle.events("craft_lost")[-1].detail == "is voided, for Anvil has an ESG field up"


def test_a_drone_hit_destroys_an_esg_with_its_energy_and_ten_points_repair_it():
    battle = face_off(design("esg", "phaser-1"))
    battle.internals("Anvil", 3)
    assert (battle.lost, stored(battle)) == (["esg1"], 0)
    [options] = battle.offered("Blue", pb.QUESTION_ENERGY).energy
    assert options.repairs == [pb.RepairJob(box="esg1", points=10)]


def test_with_the_cadet_form_and_16_impulses_a_field_forms_in_two_and_lasts_sixteen():
    battle = ringed(3, **{"impulses": "16", "energy-form": "cadet"})
    battle.run_to(1, 4)
    assert field(battle).strength == 15
    battle.allocate(Anvil=armed("esg1", energy=3))
    battle.run_to(2, 3)
    assert (field(battle).strength, stored(battle)) == (15, 3)
    battle.run_to(2, 4)
    assert not field(battle).strength


def test_the_enemy_sees_an_announcement_but_not_its_radius_or_the_energy_in_store():
    seen = []
    for radius, energy in ((0, 1), (3, 5)):
        battle = emptied()
        battle.allocate(Anvil=armed("esg1", energy=energy))
        battle.run_to(3)
        battle.allocate()
        battle.run_to(3, 5)
        announce(battle, radius)
        battle.run_to(3, 9)
        seen.append(battle.seen_by("Red"))
    assert seen[0] == seen[1]
    assert battle.events("sphere_announced")[-1].detail == "3.9"
