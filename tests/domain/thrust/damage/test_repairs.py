import pytest

from tests.support.yard import boarded, design, duel


def damaged(*names, mass=80, extras=None, **rulings):
    """Mass 80 has four crew factors."""
    sheet = design("pds", "screen", "firecon", mass=mass, damaged=names, **extras or {})
    return duel(sheet, **rulings)


@pytest.mark.parametrize(
    ("dice", "parties", "fails", "works"),
    [
        ("high", 1, 5, 6),
        ("high", 2, 4, 5),
        ("high", 3, 3, 4),
        ("low", 1, 2, 1),
        ("low", 2, 3, 2),
        ("low", 3, 4, 3),
    ],
)
def test_each_party_adds_a_chance_in_six_and_a_failure_can_be_retried(dice, parties, fails, works):
    yard = damaged("pds-1", **{"repair-dice": dice})
    yard.repair("Anvil", {"pds-1": parties}, dice=[fails])
    assert yard.lost("Anvil") == ["pds-1"]
    yard.repair("Anvil", {"pds-1": parties}, dice=[works])
    assert yard.lost("Anvil") == []


def test_a_system_takes_one_to_three_parties_of_those_that_the_ship_has():
    yard = damaged("pds-1", "screen-1")
    for jobs, saying in (
        ({"pds-1": 4}, "1 to 3 parties"),
        ({"pds-1": 0}, "1 to 3 parties"),
        ({"pds-1": 1, "PDS-1": 1}, "one attempt in a turn"),
        ({"pds-1": 3, "screen-1": 2}, "has 4 damage control parties"),
        ({"hull": 1}, "can repair screen-1 and pds-1"),
    ):
        with yard.refuses("repairs", saying):
            yard.repair("Anvil", jobs)


def test_extra_damage_control_parties_repair_and_marines_do_not():
    yard = damaged("pds-1", mass=20, extras={"damage_control": 1, "marines": 3})
    with yard.refuses("repairs", "has 2 damage control parties"):
        yard.repair("Anvil", {"pds-1": 3})


def test_parties_that_are_away_repair_nothing_at_home():
    yard, _ = boarded(anvil=design("pds", damaged=["pds-1"]), **{"boarding-factors": "1"})
    with yard.refuses("repairs", "has 1 damage control party"):
        yard.repair("Anvil", {"pds-1": 2})


def test_a_drive_is_repaired_one_stage_at_a_time():
    yard = damaged("drive", "drive")
    for thrust in (2, 4):
        yard.repair("Anvil", {"drive": 1}, dice=[6])
        assert yard["Anvil"].thrust() == thrust


def test_by_default_three_parties_at_a_time_take_what_is_most_urgent():
    yard = damaged("pds-1", "firecon-1", "drive")
    yard.plot("Anvil")
    yard.set_dice(4, 6)
    yard.go()
    mended = [(each.systems[0], each.amount) for each in yard.events("mended")]
    assert mended == [("drive", 3), ("firecon-1", 1)]
