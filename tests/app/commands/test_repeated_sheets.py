import pytest

from starledger import v1 as pb
from tests.support.sheets import SHEETS
from tests.support.table import refused, totals

LAUNCHES = (SHEETS / "launches.csv").read_bytes()
TURN_2 = (SHEETS / "turn2.csv").read_bytes()
UNTIMED = TURN_2.replace(b"\n2,", b"\n,")
RED = 10 + 2 * 3
"""What that turn pays, since a cruiser gets nothing for a fighter."""


@pytest.fixture
def game(host):
    return host.create_game("Club night", sheet=LAUNCHES)


def red(game):
    return totals(game.standings())["Red"]


@pytest.mark.usefixtures("store_url")
def test_it_is_refused_whoever_sends_it_and_however_it_was_saved(server, game):
    game.import_sheet(TURN_2)
    keeper = server.client().join(game.invite(pb.ROLE_SCOREKEEPER), "Sam")
    resaved = [(SHEETS / f"libreoffice/turn2.{kind}").read_bytes() for kind in ("xlsx", "ods")]
    for data in (TURN_2, TURN_2.upper().replace(b",", b";"), *resaved):
        with refused("BAD_SHEET", "a repeat: the game has rows 2, 3 and 4 already"):
            keeper.import_sheet(data)
    assert red(game) == RED


def test_so_is_the_sheet_that_began_the_game(game):
    with refused("BAD_SHEET", "a repeat"):
        game.import_sheet(LAUNCHES, dry_run=True)


def test_rows_with_no_times_are_known_after_the_clock_has_moved_and_in_a_fork(game):
    game.import_sheet(UNTIMED)
    game.set_clock(4, 7)
    game.import_sheet(b"turn,event,player\n,join,Gold")
    for each in (game, game.fork()):
        with refused("BAD_SHEET", "a repeat"):
            each.import_sheet(UNTIMED)


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (TURN_2 + b"3,shuttle,Blue,,,\n", "rows 2, 3 and 4"),
        (TURN_2.replace(b"Anvil,4", b"Anvil,5"), "rows 2 and 4"),
        (TURN_2.replace(b"2,hit,Red,Bishop,10,3\n", b""), "rows 2 and 3"),
    ],
    ids=["extended", "mended", "shortened"],
)
def test_a_sheet_that_was_only_touched_up_is_a_repeat(game, data, rows):
    game.import_sheet(TURN_2)
    with refused("BAD_SHEET", f"has {rows} already"):
        game.import_sheet(data)


def test_a_sheet_of_several_commits_is_one_import(game):
    data = b"turn,event,player,points\n" + b"".join(b",adjust,Red,%d\n" % n for n in range(1, 451))
    game.import_sheet(data)
    with refused("BAD_SHEET", "rows 2, 3, 4 and 447 more"):
        game.import_sheet(data)


@pytest.mark.parametrize("data", [TURN_2, UNTIMED], ids=["timed", "untimed"])
def test_it_may_be_entered_once_more_after_an_undo(game, data):
    game.import_sheet(data)
    game.undo()
    game.import_sheet(data)
    with refused("BAD_SHEET", "a repeat"):
        game.import_sheet(data)
    assert red(game) == RED


def test_the_same_happenings_are_entered_on_purpose_with_a_note_or_another_time(game):
    game.import_sheet(TURN_2)
    with refused("BAD_SHEET", 'a new "note" on row 2'):
        game.import_sheet(TURN_2)
    game.import_sheet(TURN_2.replace(b"internals", b"internals,note").replace(b",3", b",3,again"))
    game.import_sheet(TURN_2.replace(b"\n2,", b"\n3,"))
    assert red(game) == 3 * RED


def test_one_row_in_common_is_chance_unless_it_is_all_there_is(game):
    game.import_sheet(UNTIMED)
    one_hit = b"\n".join(UNTIMED.splitlines()[:2])
    game.import_sheet(one_hit)
    with refused("BAD_SHEET", "has row 2 already"):
        game.import_sheet(one_hit)
    assert red(game) == 2 * RED


def test_a_file_is_not_opened_for_somebody_who_may_not_import(server, game):
    with refused("NOT_ALLOWED"):
        server.client().join(game.invite(), "Blue").import_sheet(b"PK\x03\x04")
