import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, design, face_off, prepared
from tests.support.charts import rows
from tests.support.refereed import illegal

# By the die: whether the box is destroyed, and whether the party comes home.
RAIDS = rows("""
    1  yes  yes
    2  yes  no
    3  no   no
    4  no   no
    5  no   no
    6  no   yes
    """)


def breached(anvil=None, distance=2, **forms):
    """Brand's #1 shield is down, and faces Anvil."""
    battle = face_off(anvil, design("photon"), distance, fractions="exact")
    battle.override("Brand", boxes={"shield-1": 30})
    battle.allocate(**forms)
    return battle


def aboard(battle):
    return battle["Anvil"].boarding_parties, battle["Brand"].boarders.parties.get("Blue", 0)


def raid(battle):
    return "photon1" in battle["Brand"].damage.weapons, battle["Anvil"].boarding_parties == 10


def test_each_transporter_sends_one_party_a_turn_for_a_fifth_of_a_point():
    battle = breached(distance=5, Anvil={"transporters": "0.2"})
    with illegal("transporters", "can send 2 boarding parties"):
        battle.beam("Anvil", "Brand", parties=3)
    battle.beam("Anvil", "Brand", parties=2)
    assert (aboard(battle), battle["Anvil"].stores.battery) == ((8, 2), "3.8")
    with illegal("transporters", "can send 0 boarding parties"):
        battle.beam("Anvil", "Brand")


def test_a_transporter_needs_range_a_lock_on_and_a_down_shield():
    with illegal("transporters", "at range 6, and transporters reach 5"):
        breached(distance=6).beam("Anvil", "Brand")
    with illegal("lock-on", "needs a lock-on"):
        breached(Anvil={"fire_control_off": True}).beam("Anvil", "Brand")
    with illegal("transporters", "The shield of Anvil that faces Brand must be down."):
        breached().beam("Brand", "Anvil")
    with illegal("transporters", "to another ship"):
        breached().beam("Anvil", "Anvil")


def test_a_transporter_drops_its_own_facing_shield():
    battle = breached()
    battle.beam("Anvil", "Brand")
    assert list(battle["Anvil"].readiness.dropped) == [1]


@pytest.mark.parametrize("down", [{"shield-1": 30}, {"shield-2": 24}])
def test_on_a_shield_boundary_either_shield_lets_a_transporter_through(down):
    battle = face_off(at="2119")
    battle.override("Brand", boxes=down)
    battle.allocate()
    battle.beam("Anvil", "Brand")
    assert aboard(battle) == (9, 1)


def test_general_reinforcement_blocks_a_transporter_and_is_not_known_beforehand():
    battles = [breached(Brand={"general_reinforcement": energy}) for energy in (0, 2)]
    for battle in battles:
        battle.wait_for(pb.QUESTION_ACTIVITY)
    assert battles[0].seen_by("Blue") == battles[1].seen_by("Blue")
    battles[1].beam("Anvil", "Brand")
    assert (aboard(battles[1]), battles[1]["Anvil"].readiness.transports) == ((10, 0), 1)


@pytest.mark.parametrize(("general", "parties"), [(0, (8, 12)), (2, (10, 10))])
def test_parties_can_be_sent_to_a_friend_on_the_same_terms(general, parties):
    battle = Skirmish().place("Blue", "Anvil", design(), "2020")
    battle.place("Blue", "Awl", design(), "2019").place("Red", "Brand", design(), "0101")
    battle.allocate(Awl={"general_reinforcement": general})
    battle.switch("Awl", pb.SYSTEM_SHIELD, on=False, shield=4)
    battle.beam("Anvil", "Awl", parties=2)
    assert (battle["Anvil"].boarding_parties, battle["Awl"].boarding_parties) == parties


@pytest.mark.parametrize(("die", "destroyed", "returns"), RAIDS)
def test_the_raid_chart(die, destroyed, returns):
    battle = breached()
    battle.beam("Anvil", "Brand", raid="photon1", dice=[int(die)])
    assert raid(battle) == (destroyed == "yes", returns == "yes")


@pytest.mark.parametrize("die", range(1, 7))
def test_a_guard_kills_raiders_on_1_to_3_and_turns_them_back_on_4_or_5(die):
    battle = breached(Brand={"guards": ["photon1"]})
    battle.beam("Anvil", "Brand", raid="photon1", dice=[die, 1])
    assert raid(battle) == (die == 6, die >= 4)


def test_guards_are_secret_until_a_raid_meets_one():
    seen = []
    for guards in ([], ["photon1"]):
        battle = breached(Brand={"guards": guards})
        battle.beam("Anvil", "Brand", raid="bridge", dice=[1])
        battle.wait_for(pb.QUESTION_ACTIVITY)
        seen.append(battle.seen_by("Blue"))
    assert seen[0] == seen[1]


def test_a_guard_is_a_boarding_party_that_stays_at_its_post():
    with illegal("raids", "can post 1 guard,"):
        breached(design(boarding_parties=1), Anvil={"guards": ["bridge", "lab"]})
    battle = breached(design(boarding_parties=1), Anvil={"guards": ["bridge"]})
    with illegal("transporters", "can send 0"):
        battle.beam("Anvil", "Brand")


@pytest.mark.parametrize("box", ["excess", "damage-control", "cargo"])
def test_a_raid_on_a_box_that_is_no_target_is_told_the_targets(box):
    with illegal("raids", "one box of an enemy: photon1, "):
        breached().beam("Anvil", "Brand", raid=box)


def test_one_box_is_not_raided_twice_within_four_impulses():
    battle = breached()
    battle.beam("Anvil", "Brand", raid="photon1", dice=[6])
    battle.run_to(1, 4)
    with illegal("raids", "A raid is one party against one box"):
        battle.beam("Anvil", "Brand", raid="photon1")
    battle.run_to(1, 5)
    battle.beam("Anvil", "Brand", raid="photon1", dice=[1])
    assert raid(battle) == (True, True)


def test_transporters_work_before_a_weasel_is_launched_and_do_not_void_it():
    battle = breached(Anvil=prepared(pb.MISSION_WEASEL))
    battle.beam("Anvil", "Brand", go=False)
    battle.launch_craft("Anvil")
    assert (aboard(battle), "shuttle-1" in battle) == ((9, 1), True)


def test_a_raid_can_destroy_a_shuttle_that_was_about_to_be_launched():
    battle = breached()
    battle.launch_craft("Brand", "shuttle2", go=False)
    battle.beam("Anvil", "Brand", raid="shuttle", dice=[1])
    assert (battle.battle_view.craft, len(battle["Brand"].stores.shuttles)) == ([], 1)
    assert battle.events("thwarted") == [
        pb.Dealing(ship="Brand", detail="launch shuttle2, for it has just been raided")
    ]


def test_two_seats_may_raid_one_box_at_once_since_neither_knew_of_the_other():
    battle = Skirmish(impulses=16).place("Red", "Brand", design("photon"), "2010")
    battle.place("Blue", "Anvil", design(), "2008").place("Gold", "Gavel", design(), "2007")
    battle.override("Brand", boxes={"shield-1": 30})
    battle.allocate()
    battle.beam("Anvil", "Brand", raid="photon1", go=False)
    battle.beam("Gavel", "Brand", raid="photon1", dice=[1, 2])
    assert raid(battle) == (True, True)
    assert battle["Gavel"].boarding_parties == 9
    assert "finds it destroyed already" in battle.events("raided")[1].detail


def test_of_two_raids_on_each_others_transporter_the_earlier_seats_lands_first():
    raider = design(boxes={"transporter": 1})
    battle = face_off(raider, raider, distance=2)
    for ship in ("Anvil", "Brand"):
        battle.override(ship, boxes={"shield-1": 30})
    battle.allocate()
    battle.beam("Brand", "Anvil", raid="transporter", go=False)
    battle.beam("Anvil", "Brand", raid="transporter", dice=[1])
    assert [each.ship for each in battle.events("raided")] == ["Anvil"]
    assert [each.ship for each in battle.events("thwarted")] == ["Brand"]


def test_the_guard_on_offer_is_half_of_the_full_complement():
    battle = breached(design(boarding_parties=7, boxes={"transporter": 9}))
    battle.beam("Anvil", "Brand", parties=2)
    (option,) = battle.offered("Blue").transports
    assert (option.transport.parties, option.aboard, option.keep_aboard) == (5, 5, 4)
