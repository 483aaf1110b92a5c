import pytest

from starledger import v1 as pb
from starledger.domain.hex.movement.turn_modes import turn_mode
from tests.support.battle import design, under_way
from tests.support.charts import rows, span
from tests.support.refereed import illegal

# The speeds for turn modes 1, 2, 3 and so on.
CHART = rows("""
    AA  2-8  9-16  17-24  25+
    A   2-6  7-12  13-19  20-26  27+
    B   2-5  6-10  11-15  16-21  22-28  29+
    C   2-4  5-9   10-14  15-20  21-27  28+
    D   2-4  5-8   9-12   13-17  18-24  25+
    E   2-3  4-6   7-10   11-14  15-20  21-29  30+
    F   2-3  4-5   6-9    10-13  14-17  18-23  24-29  30+
    """)


@pytest.mark.parametrize("row", CHART, ids=lambda row: row[0])
def test_the_turn_mode_chart(row):
    category, *cells = row
    printed = {speed: mode for mode, cell in enumerate(cells, 1) for speed in span(cell)}
    sheet = design(turn_mode=category)
    assert {speed: turn_mode(sheet, speed) for speed in range(2, 32)} == printed


def test_a_ship_turns_and_then_moves():
    battle = under_way(speed=12)
    battle.move("Anvil", pb.STEER_LEFT)
    assert battle.where("Anvil") == ("1920", "F")


def test_the_hex_entered_in_a_turn_is_the_first_of_the_turn_mode():
    battle = under_way(speed=12)
    battle.move("Anvil", pb.STEER_RIGHT)
    battle.move("Anvil")
    with illegal("turn-mode", "3, and it has flown 2 straight. It can go straight, slip left or"):
        battle.move("Anvil", pb.STEER_RIGHT)
    battle.move("Anvil")
    battle.move("Anvil", pb.STEER_RIGHT)
    assert battle.where("Anvil") == ("2419", "C")


def test_the_count_carries_into_the_next_turn_and_meets_the_new_speed():
    battle = under_way(speed=4)
    battle.run_to(1, 32)
    battle.move("Anvil", pb.STEER_RIGHT)
    battle.allocate(Anvil={"speed": 8})
    with illegal("turn-mode", "turn mode is 2, and it has flown 1 straight"):
        battle.move("Anvil", pb.STEER_RIGHT)


def test_a_stop_restarts_the_count():
    battle = under_way()
    battle.allocate(Anvil={"speed": 4})
    with illegal("turn-mode", "turn mode is 1, and it has flown 0 straight"):
        battle.move("Anvil", pb.STEER_RIGHT)


def test_at_speed_one_a_ship_can_always_turn():
    battle = under_way()
    battle.allocate(Anvil={"speed": 1})
    battle.move("Anvil", pb.STEER_RIGHT)
    assert battle.where("Anvil") == ("2120", "B")


def test_a_turn_after_the_move_needs_easy_turns():
    with illegal("turn-mode", "Only easy turns"):
        under_way(speed=4).move("Anvil", pb.STEER_THEN_LEFT)


@pytest.mark.parametrize(
    ("slip", "place"), [(pb.STEER_SLIP_LEFT, "1920"), (pb.STEER_SLIP_RIGHT, "2120")]
)
def test_a_sideslip_keeps_the_facing(slip, place):
    battle = under_way(speed=12)
    battle.move("Anvil", slip)
    assert battle.where("Anvil") == (place, "A")


def test_another_move_must_come_between_two_sideslips_and_a_turn_will_do():
    battle = under_way(speed=12)
    battle.move("Anvil", pb.STEER_SLIP_RIGHT)
    with illegal("sideslip", "It can go straight, turn left or turn right."):
        battle.move("Anvil", pb.STEER_SLIP_LEFT)
    battle.move("Anvil", pb.STEER_RIGHT)
    battle.move("Anvil", pb.STEER_SLIP_LEFT)
    assert battle.where("Anvil") == ("2218", "B")


def test_a_sideslip_counts_toward_the_turn_mode():
    battle = under_way(speed=8)
    for steer in (pb.STEER_RIGHT, pb.STEER_SLIP_RIGHT, pb.STEER_RIGHT):
        battle.move("Anvil", steer)
    assert battle.where("Anvil") == ("2321", "C")
