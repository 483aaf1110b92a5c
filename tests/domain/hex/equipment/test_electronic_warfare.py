import pytest

from starledger import v1 as pb
from tests.support.arena import Arena
from tests.support.battle import Skirmish, armed, design, face_off, rack, under_way
from tests.support.figures import columns, tables
from tests.support.plans import by_post
from tests.support.refereed import illegal

RULE = "electronic-warfare"


def retune(battle, ship="Anvil", **points):
    battle.act(ship, retunings=[pb.Retuning(ship=ship, **points)])


def state(battle):
    """Anvil's ECM, ECCM and batteries."""
    anvil = battle["Anvil"]
    return anvil.readiness.circuits.ecm, anvil.readiness.circuits.eccm, anvil.stores.battery


def shift_on_brand(battle):
    battle.fire("Anvil", "ph1", "Brand")
    return battle.events("fired")[-1].shots[0].shift


def test_ecm_and_eccm_cost_a_point_each_and_are_announced():
    battle = under_way(ecm=4, eccm=2)
    assert (battle.spent("Anvil")["ECM"], battle.spent("Anvil")["ECCM"]) == ("4", "2")
    assert "Anvil is at speed 0, 4 ECM, 2 ECCM" in "\n".join(battle.lines())
    again = battle.offered("Blue", pb.QUESTION_ENERGY).energy[0].like_last_turn
    assert (again.ecm, again.eccm) == (4, 2)
    battle.allocate()
    assert state(battle) == (0, 0, "4")


def test_together_they_cannot_exceed_the_sensor_rating():
    battle = face_off(design(ecm=2))
    battle.override("Anvil", boxes={"sensor": 2})
    assert battle.asked("Blue").hex.energy[0].electronic_warfare == 5
    with illegal(RULE, "can come to 5, its sensor rating"):
        battle.allocate(Anvil={"ecm": 4, "eccm": 2})
    battle.allocate(Anvil={"ecm": 3, "eccm": 2})


@pytest.mark.parametrize(
    ("built_in", "ecm", "eccm", "shift"),
    [
        (0, 1, 0, 1),
        (0, 3, 0, 1),
        (0, 4, 0, 2),
        (0, 6, 3, 1),
        (2, 2, 0, 2),
        (3, 6, 0, 3),
        (2, 2, 6, 0),
    ],
)
def test_the_shift_is_the_root_of_all_ecm_less_eccm(built_in, ecm, eccm, shift):
    battle = face_off(design("phaser-1"), design(ecm=built_in))
    battle.allocate(Anvil={"eccm": eccm}, Brand={"ecm": ecm})
    assert shift_on_brand(battle) == shift


def test_eccm_needs_fire_control_and_ecm_does_not():
    battle = face_off(design("phaser-1"), distance=2)
    with illegal(RULE, "ECCM needs fire control"):
        battle.allocate(Anvil={"eccm": 4, "fire_control_off": True})
    battle.allocate(Anvil={"eccm": 4}, Brand={"ecm": 4, "fire_control_off": True})
    battle.switch("Anvil", pb.SYSTEM_FIRE_CONTROL, on=False)
    assert shift_on_brand(battle) == 2
    with illegal(RULE, "ECCM needs fire control"):
        retune(battle, eccm=5)


def test_without_the_ruling_none_is_bought_or_built_in():
    battle = face_off(design("phaser-1"), design(ecm=2), **{RULE: "off"})
    with illegal(RULE, "no ECM or ECCM to buy"):
        battle.allocate(Anvil={"ecm": 1})
    battle.allocate()
    assert not battle.offered("Blue").retunings
    with illegal(RULE, "no ECM or ECCM to buy"):
        retune(battle, ecm=1)
    assert shift_on_brand(battle) == 0


def test_spring_cleaning_and_the_cadet_form_go_without():
    def most(battle):
        battle.place("Blue", "Anvil", design(), "2020").place("Red", "Brand", design(), "1010")
        return battle.offered("Blue", pb.QUESTION_ENERGY).energy[0].electronic_warfare

    games = Skirmish(), Skirmish(**{"energy-form": "cadet"}), Arena(), Arena(**{RULE: "on"})
    assert [most(each) for each in games] == [6, 0, 0, 6]


def test_batteries_add_points_in_mid_turn_within_the_limit():
    battle = under_way(ecm=1)
    with illegal("reserve-power", "needs 5 more energy for electronic warfare"):
        retune(battle, ecm=6)
    with illegal(RULE, "can come to 6"):
        retune(battle, ecm=4, eccm=3)
    with illegal(RULE, "less than 0"):
        retune(battle, eccm=-1)
    retune(battle, ecm=3, eccm=1)
    assert state(battle) == (3, 1, "1")


def test_points_are_dropped_to_make_room_and_are_not_paid_back():
    battle = under_way(ecm=6)
    retune(battle, eccm=2)
    assert state(battle) == (4, 2, "2")
    retune(battle, ecm=0)
    assert state(battle) == (0, 2, "2")


def test_a_point_changes_kind_once_in_eight_impulses():
    battle = under_way(ecm=6)
    retune(battle, eccm=2)
    retune(battle, eccm=0)
    battle.run_to(1, 8)
    assert battle.offered("Blue").retunings[0].most_ecm == 4
    with illegal(RULE, "has room for 4 ECM. A point that was added keeps its kind for 8 impulses"):
        retune(battle, ecm=5)
    battle.run_to(1, 9)
    retune(battle, ecm=6)
    assert state(battle) == (6, 0, "0")


def test_a_change_fails_if_the_batteries_went_to_a_tractor_first():
    battle = face_off(design(boxes={"battery": 1}), design(rack("I")), distance=1)
    battle.allocate()
    battle.launch("Brand", "rack1", "Anvil")
    grab = pb.Grab(ship="Anvil", target=battle.drone)
    battle.act("Anvil", grabs=[grab], retunings=[pb.Retuning(ship="Anvil", ecm=1)])
    assert state(battle) == (0, 0, "0")
    assert "change its ECM" in battle.events("thwarted")[0].detail


@pytest.mark.parametrize(("eccm", "damage"), [(0, 6), (3, 12)])
def test_a_drone_rolls_against_ecm_less_its_guides_eccm(eccm, damage):
    """A 5 is half damage with a shift of 2, and full with a shift of 1."""
    battle = face_off(design(rack("I-F")), distance=2)
    battle.allocate(Anvil={"eccm": eccm}, Brand={"ecm": 4})
    battle.launch("Anvil", "rack1", "Brand")
    battle.set_dice(5)
    battle.run_to(1, 5)
    assert battle.events("seeker_struck")[0].damage == damage


@pytest.mark.parametrize(("die", "holds"), [(4, True), (5, False)])
def test_a_tractor_works_if_a_die_and_the_shift_come_to_six_or_less(die, holds):
    battle = face_off(design(boxes={"tractor": 1}), design(boxes={"battery": 0}), distance=1)
    battle.allocate(Brand={"ecm": 4})
    odds = pb.EcmShift(ship="Anvil", target="Brand", shift=2, beams_work_on=4)
    assert battle.offered("Blue").shifts[:] == [odds]
    battle.act("Anvil", [die], grabs=[pb.Grab(ship="Anvil", target="Brand")])
    battle.run_to(1, 2)
    assert bool(battle.battle_view.links) == holds
    assert not [each for each in battle.offered("Blue").grabs if not each.grip]
    rolls = columns([x for x in tables(battle.local).rolls if x.chart], "purpose chart value")
    assert rolls == [("beams against ECM", [1, 1, 1, 1, 0, 0], holds)]


def test_each_transporter_rolls_and_a_party_that_is_jammed_stays_at_home():
    battle = face_off(distance=2)
    battle.override("Brand", boxes={"shield-1": 30})
    battle.allocate(Brand={"ecm": 1})
    battle.beam("Anvil", "Brand", parties=2, dice=[6, 5])
    assert (battle["Anvil"].boarding_parties, battle["Brand"].boarders.parties["Blue"]) == (9, 1)
    assert battle["Anvil"].readiness.transports == 2


def test_the_odds_of_a_shot_allow_for_the_shift():
    """At range 4 a phaser-1 does 5 5 4 4 3 2, and at range 5 a 6 does 2."""
    battle = face_off(design("phaser-1"), distance=4)
    battle.allocate(Brand={"ecm": 1})
    options = battle.offered("Blue", pb.QUESTION_FIRE)
    assert options.shots[0].targets[0].expected_damage == pytest.approx(20 / 6)
    assert [(each.target, each.shift) for each in options.shifts] == [("Brand", 1)]


def test_the_shift_that_is_shown_is_that_of_the_shot():
    """A scanner of 3 puts a nimble ship at range 12 in the band that starts at 15."""
    battle = face_off(design("phaser-1", scanner=[3, 9]), design(nimble=True), distance=12)
    battle.allocate()
    assert [each.shift for each in battle.offered("Blue", pb.QUESTION_FIRE).shifts] == [1]
    assert shift_on_brand(battle) == 1


@pytest.mark.parametrize(
    ("eccm", "drone", "plasma"),
    [(0, {"Brand": 5 / 6}, {"Brand": 11 / 12}), (1, {"Brand": 11 / 12}, {}), (4, {}, {})],
)
def test_a_launch_says_what_ecm_would_leave_of_its_warhead(eccm, drone, plasma):
    """Each point of shift halves the damage on one more face of the die."""
    battle = face_off(design(rack("I"), "plasma-f"), distance=3)
    battle.allocate(Anvil={"eccm": eccm}, Brand={"ecm": 4})
    options = battle.offered("Blue").launches
    shares = {bool(each.launch.drone): dict(each.strengths) for each in options}
    assert shares == {True: pytest.approx(drone), False: pytest.approx(plasma)}


def test_a_fighter_lends_its_own_eccm_to_its_drone():
    """Its 2 ECCM leave a shift of 1, with which a 5 is full damage."""
    battle = face_off(design(fighters=[pb.Squadron(count=1)]), distance=2)
    battle.allocate(Brand={"ecm": 4})
    battle.launch_craft("Anvil", "fighter1", speed=0)
    battle.run_to(1, 17)
    [option] = (x for x in battle.offered("Blue").launches if x.launch.ship == "fighter-1")
    assert option.strengths["Brand"] == pytest.approx(11 / 12)
    battle.launch("fighter-1", "rack1", "Brand")
    battle.set_dice(5)
    battle.run_to(1, 28)
    assert battle.events("seeker_struck")[0].damage == 12


def test_whoever_can_buy_eccm_is_told_of_the_enemys_ecm():
    battle = face_off(design(), design(ecm=2))
    assert battle.asked("Blue").hex.energy[0].jammer == pb.Jammer(ship="Brand", ecm=2)
    assert not battle.asked("Red").hex.energy[0].HasField("jammer")
    battle.allocate(Brand={"ecm": 3})
    assert battle.offered("Blue").retunings[0].jammer == pb.Jammer(ship="Brand", ecm=5)


def test_a_plan_adds_as_many_points_as_it_can():
    battle = by_post()
    battle.file("Blue", "3: ecm 6\n12: eccm 0 ecm 2")
    assert battle.filings("Blue")[-1].text == "Anvil:\n  3: ecm 6\n  12: ecm 2 eccm 0"
    battle.allocate()
    battle.run_to(2)
    assert [each.ecm for each in battle.events("retuned")] == [4, 2]
    assert battle.times("retuned") == ["1.3", "1.12"]


@pytest.mark.parametrize(
    ("plan", "points"),
    [
        ("3: ecm 1; 3: eccm 2", (1, 2)),
        ("3: ecm 3 eccm 3", (3, 1)),
        ("always eccm 3; always ecm 3", (1, 3)),
    ],
)
def test_a_plan_shares_four_batteries_between_both_kinds_in_the_order_written(plan, points):
    battle = by_post()
    battle.file("Blue", plan)
    battle.allocate()
    battle.run_to(2)
    assert [(each.ecm, each.eccm) for each in battle.events("retuned")] == [points]


def test_a_plan_says_when_it_is_ecm_that_spoils_a_shot():
    """At range 10 a photon hits on 1 or 2."""
    battle = by_post(design("photon"))
    battle.file("Blue", "7: fire photons")
    battle.allocate(Anvil=armed("photon1"), Brand={"ecm": 4})
    battle.run_to(2)
    assert "cannot harm Brand from there, because of ECM." in "\n".join(battle.lines())


def test_a_plan_names_no_ecm_in_a_game_with_no_eccm_to_buy():
    """At range 15 a photon hits on 1, and a nimble ship has 2 ECM."""
    rulings = {"electronic-warfare": "off"}
    battle = by_post(design("photon"), design(nimble=True), "2005", **rulings)
    battle.file("Blue", "7: fire photons")
    battle.allocate(Anvil=armed("photon1"))
    battle.run_to(2)
    assert "cannot harm Brand from there." in "\n".join(battle.lines())
