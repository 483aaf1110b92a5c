import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, design, duel, hulk

SECRET = design("screen", "beam 2", "ecm", name="Corsair", mass=77, thrust=3)
NOTHING, MASS = (0, 0, 0, 0), (77, 0, 0, 0)
DRIVE, SYSTEMS = (77, 3, 1, 0), (77, 3, 1, 3)


def closed(*systems, distance=40, anvil=None):
    return duel(anvil or design("firecon", *systems), SECRET, distance, sheets="closed")


def known(yard):
    """What South knows of Brand, as (mass, thrust, screens, how many systems)."""
    reading = yard.readings("South").get("Brand", pb.Reading())
    return reading.mass, reading.thrust, reading.screens, len(reading.systems)


def scan(yard, *dice, **extras):
    yard.plot("Anvil", scan=["Brand"], **extras)
    yard.set_dice(*dice)
    yard.next_turn()
    yard.dice.clear()
    return known(yard)


def test_sheets_are_open_unless_the_host_closes_them():
    assert "Corsair" in duel(brand=SECRET).seen_by("South")
    yard = closed()
    assert "Corsair" in yard.seen_by("North")
    assert "Corsair" not in yard.seen_by("South")
    assert "mass: 77" not in yard.seen_by("South")


def test_a_closed_sheet_is_shown_once_its_ship_fires_or_is_hit():
    yard = closed("beam 2", distance=20)
    yard.fire("Anvil", "beam-1", "Brand", dice=[4])  # Its screen stops that.
    assert [each.ship for each in yard.events("identified")] == ["Anvil"]
    yard.fire("Anvil", "beam-1", "Brand", dice=[5])
    assert "Corsair" in yard.seen_by("South")


def test_a_closed_sheet_is_shown_once_its_ship_boards_or_is_boarded():
    yard = duel(hulk(), SECRET, distance=6, course=12, sheets="closed")
    yard.board("Anvil", "Brand", 1, dice=[1, 1, 1, 1])
    assert [each.ship for each in yard.events("identified")] == ["Anvil", "Brand"]
    assert (yard["Anvil"].parties, yard["Brand"].parties) == (
        {"South": 25},
        {"North": SECRET.hull // 4},
    )


def test_a_ship_with_a_closed_sheet_is_asked_the_same_whatever_it_carries():
    armed, unarmed = closed("rack", "beam 4"), closed()
    assert armed.rest_of_turn() == unarmed.rest_of_turn()


@pytest.mark.parametrize(("distance", "reading"), [(36, MASS), (36.01, NOTHING)])
def test_any_ship_reads_a_mass_within_thirty_six(distance, reading):
    assert known(closed(distance=distance, anvil=design(merchant=True))) == reading


@pytest.mark.parametrize(("x", "reading"), [(54, MASS), (54.01, NOTHING)])
def test_a_scan_reaches_fifty_four_and_gives_the_scanner_away(x, reading):
    yard = closed()
    yard.put("Brand", (x, -20))
    assert (scan(yard), yard["Anvil"].is_contact) == (reading, reading == NOTHING)
    assert yard["Brand"].is_contact


@pytest.mark.parametrize(
    ("sensors", "roll", "reading"),
    [
        ("sensors", 2, NOTHING),
        ("sensors", 3, MASS),
        ("sensors", 4, DRIVE),
        ("sensors", 5, SYSTEMS),
        ("sensors", 6, SYSTEMS),
        ("sensors +", 1, MASS),
        ("sensors +", 3, SYSTEMS),
    ],
)
def test_the_sensor_table(sensors, roll, reading):
    yard = closed(sensors)
    assert scan(yard, roll) == reading


def test_a_warship_scans_one_contact_for_each_fire_control_and_a_merchant_none():
    yard = closed()
    with yard.refuses("sensors", "can make 1 scan"):
        yard.plot("Anvil", scan=["Brand", "Derelict 1"])
    yard = closed(anvil=design("firecon", merchant=True))
    with yard.refuses("sensors", "can make 0 scans"):
        yard.plot("Anvil", scan=["Brand"])


def test_ecm_takes_a_die_from_a_scan_in_a_turn_when_it_is_on():
    yard = closed("sensors")
    yard.plot("Brand", ecm=True, go=False)
    assert scan(yard, 5, 2) == MASS
    assert scan(yard, 5, 2) == SYSTEMS


def test_ecm_hinders_its_own_ships_scans_too():
    yard = closed("sensors", "ecm")
    assert scan(yard, 5, 1, ecm=True) == DRIVE


@pytest.mark.parametrize(
    ("ecm", "x", "reading"), [("ecm +", 12, MASS), ("ecm +", 12.01, SYSTEMS), ("ecm", 1, SYSTEMS)]
)
def test_area_ecm_covers_friends_within_twelve(ecm, x, reading):
    yard = Yard(sheets="closed").place("South", "Anvil", design("sensors", "firecon"), (0, -20))
    yard.place("North", "Brand", SECRET, (0, 20)).place("North", "Jammer", design(ecm), (x, 20))
    yard.plot("Jammer", ecm=True, go=False)
    assert scan(yard, 5, 2) == reading


def test_ecm_must_be_fitted():
    yard = closed()
    with yard.refuses("ecm", "has no ECM"):
        yard.plot("Anvil", ecm=True)
