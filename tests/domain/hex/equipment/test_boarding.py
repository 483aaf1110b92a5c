import pytest

from starledger.domain.hex.equipment.boarding import CASUALTIES
from tests.support.battle import Skirmish, design, face_off
from tests.support.charts import rows
from tests.support.refereed import illegal

# By the die, the casualty points of 1 to 10 boarding parties.
CHART = rows("""
    1  0  0  0  0  1  1  1  1  1  1
    2  0  0  1  1  1  1  1  2  2  2
    3  0  1  1  1  2  2  2  2  3  3
    4  0  1  1  2  2  2  3  3  4  4
    5  1  1  2  2  3  3  4  4  5  5
    6  1  1  2  2  3  4  4  5  5  6
    """)


def boarded(attackers, defenders, dice, boxes=None, **defaults):
    """The first turn's fight aboard Brand, which has three rooms. The attackers roll first."""
    anvil = design(boarding_parties=20, boxes={"transporter": 20})
    brand = design("phaser-1", boarding_parties=defenders, boxes=boxes)
    battle = face_off(anvil, brand, distance=2, impulses=16)
    battle.prefer("Red", **defaults)
    battle.override("Brand", boxes={"shield-1": 30})
    battle.allocate()
    battle.beam("Anvil", "Brand", parties=attackers, dice=dice)
    battle.run_to(2)
    assert not battle.dice
    return battle


def left(battle):
    brand = battle["Brand"]
    return brand.boarders.parties.get("Blue", 0), brand.boarding_parties, len(brand.boarders.rooms)


def test_the_boarding_chart():
    assert [list(row) for row in CASUALTIES] == [[*map(int, cells)] for _, *cells in CHART]


def test_both_sides_roll_for_each_ten_and_the_rest_and_lose_parties_together():
    assert left(boarded(13, 7, dice=[4, 5, 5])) == (13 - 4, 7 - (4 + 2), 0)


@pytest.mark.parametrize(("stations", "lost"), [(0, 2), (1, 3), (2, 4), (3, 4)])
def test_each_security_station_adds_one_to_the_defenders_die_up_to_two(stations, lost):
    assert left(boarded(10, 10, [1, 2], {"security": stations})) == (10 - lost, 9, 0)


def test_defenders_who_are_out_of_parties_give_up_a_room_for_two_points():
    battle = boarded(10, 1, dice=[6, 1])
    assert (left(battle), battle["Brand"].seat) == ((10, 0, 2), "Red")


def test_defenders_can_choose_in_advance_to_give_ground():
    assert left(boarded(10, 10, [5, 1], give_ground=True)) == (9, 9, 2)


def test_a_security_station_is_given_up_for_three_points():
    one_room = {"security": 1, "emergency-bridge": 0, "auxiliary-control": 0}
    battle = boarded(10, 10, [4, 1], one_room, give_ground=True)
    assert (left(battle), battle["Brand"].boarders.rooms) == ((8, 9, 1), ["security"])


def test_rooms_are_won_back_when_the_last_boarder_dies():
    assert left(boarded(5, 10, [4, 6], give_ground=True)) == (0, 10, 0)


def test_taking_every_control_room_captures_the_ship():
    anvil = design(boxes={"transporter": 10})
    battle = face_off(anvil, design(boarding_parties=0), distance=2, impulses=16)
    battle.override("Brand", boxes={"shield-1": 30})
    battle.allocate()
    battle.beam("Anvil", "Brand", parties=10, dice=[6])
    battle.run_to(2)
    assert (battle["Brand"].seat, battle["Brand"].boarding_parties) == ("Blue", 10)
    assert battle.totals["Blue"] == 200


def test_a_prize_crew_works_no_equipment():
    battle = Skirmish().place("Blue", "Anvil", design(), "2020")
    battle.place("Red", "Brand", design(), "2019").place("Red", "Burr", design(), "0101")
    battle.override("Brand", captor="Blue")
    with illegal("capture", "only be flown and shielded"):
        battle.allocate(Brand={"tractors": 1})
    battle.allocate()
    for order in (lambda: battle.launch_craft("Brand"), lambda: battle.grab("Brand", "Anvil")):
        with illegal("capture", "only be flown and shielded"):
            order()


def test_the_boarders_of_two_seats_fight_the_crew_in_turn_and_not_each_other():
    raider = design(boarding_parties=20, boxes={"transporter": 20})
    battle = Skirmish(impulses=16).place("Red", "Brand", design(boarding_parties=10), "2010")
    battle.place("Blue", "Anvil", raider, "2008").place("Gold", "Gavel", raider, "2007")
    battle.override("Brand", boxes={"shield-1": 30})
    battle.allocate()
    battle.beam("Anvil", "Brand", parties=10)
    battle.beam("Gavel", "Brand", parties=5, dice=[6, 1, 6, 6])
    battle.run_to(2)
    # Blue kills 6 and loses 1. Gold kills 3, and loses 2 to the four who are left.
    brand = battle["Brand"]
    assert (dict(brand.boarders.parties), brand.boarding_parties) == ({"Blue": 9, "Gold": 3}, 1)
