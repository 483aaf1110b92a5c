import pytest

from starledger import v1 as pb
from starledger.client.facts import abandon, board, contest, deal, unlock
from tests.support.table import refused

FLYING = {"core": True, "thrust_halves": 2, "weapons": True}


@pytest.mark.parametrize(
    ("row", "allowance", "thrust", "words"),
    [
        (0, {"screens": 0, "firecons": 0}, 0, "nothing"),
        (1, {"screens": 0, "firecons": 0}, 0, "nothing"),
        (2, {"screens": 0, "firecons": 0}, 0, "nothing"),
        (3, {"core": True, "thrust_halves": 1, "screens": 0, "firecons": 0}, 2, "half thrust"),
        (4, FLYING | {"screens": 1, "firecons": 1}, 5, "1 screen, 1 fire control and all weapons"),
        (5, FLYING | {"screens": 2, "firecons": 2}, 5, "2 screens, 2 fire controls"),
        (6, FLYING | {"firecons": 3, "auxiliaries": True}, 5, "sensors, ECM"),
        (7, FLYING | {"firecons": 4, "auxiliaries": True, "cloak": True}, 5, "cloak"),
        (8, FLYING | {"firecons": 5, "auxiliaries": True, "cloak": True}, 5, "5 fire controls"),
        (11, FLYING | {"firecons": 8, "auxiliaries": True, "cloak": True}, 5, "8 fire controls"),
    ],
)
def test_row_n_applies_n_turns_after_the_boarding(yard, row, allowance, thrust, words):
    yard.turn(2, board("Ann", "Hulk"))
    yard.turn(2 + row)
    now = yard["Hulk"].status.now
    assert (now.row, now.allowance, now.thrust) == (row, pb.Allowance(**allowance), thrust)
    assert words in now.text


def test_a_prize_says_what_comes_next_turn(yard):
    yard.turn(2, board("Ann", "Hulk"))
    yard.turn(4)
    status = yard["Hulk"].status
    assert (status.now.thrust, status.next.row, status.next.thrust) == (0, 3, 2)


def test_a_derelict_that_nobody_holds_never_wakes_and_a_privateer_has_everything(yard):
    yard.turn(9)
    assert (yard["Hulk"].status.now.text, yard["Hulk"].status.next.text) == ("nothing", "nothing")
    assert (yard["Anvil"].status.now.text, yard["Anvil"].status.now.thrust) == ("everything", 4)


@pytest.mark.parametrize(("drive", "thrust"), [(0, 0), (1, 1), (3, 1), (None, None)])
def test_half_thrust_is_rounded_down_but_is_at_least_1_for_a_working_drive(yard, drive, thrust):
    yard.report(deal("AS", "Falcon", points=50, thrust=drive), board("Ann", "Falcon"))
    yard.turn(4)
    now = yard["Falcon"].status.now
    assert (now.thrust if now.HasField("thrust") else None) == thrust


def rows(yard, *turns):
    found = []
    for turn in turns:
        yard.turn(turn)
        found.append(yard["Hulk"].status.now.row)
    return found


def test_a_contest_before_row_3_restarts_the_count(yard):
    yard.report(board("Ann", "Hulk"))
    yard.turn(3, contest("Bea", "Hulk"))
    assert rows(yard, 4, 5, 6) == [1, 2, 3]


def test_a_contest_from_row_3_pauses_it_however_often_it_is_reported(yard):
    yard.report(board("Ann", "Hulk"))
    yard.turn(4, contest("Bea", "Hulk"), contest("Bea", "Hulk"))
    assert yard["Hulk"].status.notes == ["It was contested, so its count waits a turn."]
    assert rows(yard, 4, 5, 6) == [3, 3, 4]


def test_a_new_holder_starts_from_zero_but_a_team_mate_does_not(yard):
    yard.report(board("Ann", "Hulk"))
    yard.turn(5, board("Abe", "Hulk"))
    assert (yard["Hulk"].controller, rows(yard, 5)) == ("Abe", [4])
    yard.report(board("Bea", "Hulk"))
    assert rows(yard, 5, 8) == [0, 3]


def test_an_empty_ship_starts_from_zero(yard):
    yard.report(board("Ann", "Hulk"))
    yard.turn(5, abandon("Hulk"))
    assert (yard["Hulk"].controller, rows(yard, 6)) == ("", [0])
    yard.report(board("Ann", "Hulk"))
    assert rows(yard, 9) == [3]


def test_a_captured_privateer_wakes_by_the_same_table(yard):
    yard.turn(2, board("Bea", "Anvil"))
    assert yard["Anvil"].status.now.text == "nothing"
    yard.turn(5)
    assert (yard["Anvil"].status.kind, yard["Anvil"].status.now.thrust) == ("lost by Ann", 2)


def test_moyas_weapons_are_locked_out_until_a_roll_from_row_4(yard):
    yard.report(board("Ann", "Moya"))
    with refused("IMPOSSIBLE", "from row 4, and Moya is at row 3"):
        yard.turn(4, unlock("Moya"))
    yard.turn(5)
    status = yard["Moya"].status
    assert (status.locked_out, status.now.allowance.weapons) == (True, False)
    assert status.notes == ["Its weapons are locked out: roll three dice this turn."]
    yard.report(unlock("Moya"))
    assert yard["Moya"].status.now.allowance.weapons


def test_an_unlocking_lasts_whoever_takes_the_ship(yard):
    yard.report(board("Ann", "Moya"))
    yard.turn(5, unlock("Moya"), board("Bea", "Moya"))
    yard.turn(9)
    assert yard["Moya"].status.now.allowance.weapons
    with refused("IMPOSSIBLE", "not locked out"):
        yard.report(unlock("Moya"))
