import pytest

from starledger import v1 as pb
from starledger.client.facts import hit, join, launch
from tests.support.table import CLUB_NIGHT, refused, timed, totals

# In turn 5 Blue's captured PF no longer counts, so it is CA on CA.
VOLLEY = pb.Command(report=timed(hit("Bishop", "Red", shields=4), (5, 1)))


@pytest.mark.usefixtures("store_url")
class TestRequestIds:
    def test_a_repeat_gets_the_first_answer_even_after_play_has_moved_on(self, club_night):
        first = club_night.submit(VOLLEY, request_id="one")
        club_night.end()
        assert club_night.submit(VOLLEY, request_id="one") == first
        assert totals(club_night.standings())["Red"] == 96

    def test_the_same_id_with_another_body_is_an_error(self, club_night):
        club_night.submit(VOLLEY, request_id="one")
        with refused("REQUEST_ID_REUSED"):
            club_night.submit(pb.Command(end=pb.End()), request_id="one")

    def test_two_people_may_use_the_same_id(self, server, club_night):
        red = server.client().join(club_night.invite(), "Red")
        for game in (club_night, red):
            game.submit(VOLLEY, request_id="1")
        assert totals(red.standings())["Red"] == 100

    def test_creating_inviting_joining_and_importing_can_all_be_retried(self, server, host):
        game, again = (host.create_game("Twice", request_id="new") for _ in range(2))
        assert (game.id, game.receipt) == (again.id, again.receipt)
        invite = pb.Command(invite=pb.Invite(role=pb.ROLE_SCOREKEEPER))
        (code,) = {game.submit(invite, request_id="invite").invitation_code for _ in range(2)}
        keeper = server.client()
        joined = [keeper.join(code, "Sam", request_id="join") for _ in range(2)]
        assert joined[0].receipt == joined[1].receipt
        sheet = b"turn,event,player,points\n1,join,Red\n" + b",adjust,Red,1\n" * 450
        first, second = (joined[0].import_sheet(sheet, request_id="sheet") for _ in range(2))
        assert (first, totals(game.standings())) == (second, {"Red": 450})


def test_a_dry_run_shows_the_points_and_stores_nothing(club_night):
    head = club_night.head().head
    receipt = club_night.submit(VOLLEY, dry_run=True).receipt
    assert (receipt.entries[1].event.points_awarded.points, receipt.head) == ("4", head)
    assert club_night.head().head == head


def test_a_command_that_fails_halfway_leaves_no_trace(club_night):
    dispute = club_night.dispute(pb.Subject(fact=3), "There never was an Anvil.")
    before = club_night.state()
    with refused("BREAKS_LATER_FACTS"):
        club_night.decide(dispute, pb.Amendment(strike=3))
    assert club_night.state() == before


def test_a_duplicate_is_a_warning_in_the_receipt_and_in_a_dry_run(server, club_night):
    blue = server.client().join(club_night.invite(), "Blue")
    club_night.submit(VOLLEY)
    for dry_run in (True, False):
        (warning,) = blue.submit(VOLLEY, dry_run=dry_run).receipt.warnings
        assert "which Host has reported" in warning


@pytest.mark.usefixtures("store_url")
class TestImportingASheet:
    def test_gives_the_samples_standings_and_can_be_undone_whole(self, host, sample):
        game = host.create_game("Club night")
        assert game.import_sheet(sample).facts == 23
        assert totals(game.standings()) == CLUB_NIGHT
        game.undo()
        assert totals(game.standings()) == {}

    def test_stores_nothing_if_its_last_row_is_bad(self, host):
        game = host.create_game("Club night")
        with refused("BAD_SHEET", "1 problem"):
            game.import_sheet(b"turn,event,player\n" + b"1,join,Red\n" * 500 + b"1,leave,Blue")
        assert game.state().game.events == 2


def test_every_bad_row_reaches_the_client_however_many(host):
    sheet = b"turn,event,ship\n" + b"1,chop,Nobody\n" * 400
    for send in (host.create_game("Live").import_sheet, lambda s: host.create_game("New", sheet=s)):
        with refused("BAD_SHEET", "400 problems") as caught:
            send(sheet)
        assert [problem.row for problem in caught.value.problems] == list(range(2, 402))


def test_a_sheet_carries_on_from_the_live_game(host):
    game = host.create_game("Live")
    game.report(launch("Red", "Anvil", 140), at=(2, 5))
    game.import_sheet(b"turn,event,player,ship,bpv,shields\n,launch,Blue,B,140\n,hit,Red,B,,3")
    assert totals(game.standings()) == {"Red": 3, "Blue": 0}
    with refused("BAD_SHEET") as caught:
        game.import_sheet(b"turn,event,player\n1,shuttle,Red")
    assert "1.1 is before 2.5" in caught.value.problems[0].message


def test_a_sheet_cannot_change_a_live_games_rulings_but_can_set_a_new_ones(host):
    sheet = b"turn,event,player,ruling\n,ruling,,impulses=16\n1,join,Red"
    with refused("BAD_SHEET") as caught:
        host.create_game("Live").import_sheet(sheet)
    assert "played with impulses=32" in caught.value.problems[0].message
    assert host.create_game("New", sheet=sheet).state().game.setup.rulings["impulses"] == "16"


def test_commands_with_calls_of_their_own_cannot_be_submitted(club_night):
    for command in (pb.Command(accept=pb.Accept(invitation=1)), pb.Command(create=pb.Create())):
        with refused("BAD_VALUE", "is sent with"):
            club_night.submit(command)


def test_a_command_with_a_field_from_the_future_is_refused_rather_than_half_understood(club_night):
    command = pb.Command(report=join("Red"))
    command.report.MergeFromString(b"\xf8\x07\x01")
    with refused("BAD_VALUE", "does not know"):
        club_night.submit(command)
