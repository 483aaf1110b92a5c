"""Who can change a score where the table votes."""

from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.client import facts
from starledger.common import limits
from tests.support.clock import DAY, HOUR, MINUTE
from tests.support.duel import Duel, token_of
from tests.support.post import Listener
from tests.support.servers import eventually
from tests.support.table import correct, refused, strike
from tests.support.vote_table import VoteTable

SOCKS = ("Sock1", "Sock2", "Sock3", "Sock4", "Sock5")


def gift(player="Red"):
    return pb.Amendment(adjust=pb.Adjustment(player=player, points="100", reason="Why not."))


def closed(table, clock, seconds):
    clock.run(seconds)
    return eventually(lambda: table.verdict)


class TestHonestTables:
    def test_a_majority_carries_at_once_and_a_vote_can_be_changed(self, server, store_url):
        table = VoteTable(server).dispute()
        table.uphold("Blue", "Green")
        table.reject("Gold")
        assert (table.verdict, table.view.yet_to_vote) == ("", ["Red"])
        table.uphold("Gold")
        assert (table.verdict, table.totals["Red"]) == ("UPHELD", 0)
        assert table.host.verify(deep=True).ok

    def test_a_tie_with_all_in_leaves_the_record(self, server):
        table = VoteTable(server, "Red Blue").dispute()
        table.uphold("Blue")
        assert table.view.uncounted == []
        table.reject("Red")
        assert (table.verdict, table.totals["Red"]) == ("REJECTED", 10)

    @pytest.mark.parametrize("device", ["", "Host"])
    def test_one_device_votes_by_show_of_hands(self, server, device):
        table = VoteTable(server, "Red Blue Green", Red=device, Blue="", Green="").dispute()
        table.reject("Red", device="Host")
        table.uphold("Blue", "Green", device="Host")
        assert table.verdict == "UPHELD"

    def test_a_hand_among_devices_counts_once_a_player_has_seen_it(self, server):
        table = VoteTable(server, Gold="").dispute()
        table.uphold("Blue", "Green")
        table.uphold("Gold", device="Host")
        (waiting,) = table.view.uncounted
        assert (waiting.ballot.player, waiting.players) == ("Gold", ["Red", "Blue", "Green"])
        table.vouch("Green", "Gold")
        assert table.verdict == "UPHELD"
        assert table.host.verify(deep=True).ok

    def test_players_who_took_up_devices_after_the_fact_need_an_official(self, server):
        table = VoteTable(server, "Red Blue Green", Red="", Blue="", Green="")
        for name in ("Blue", "Green"):
            table.join(name, name)
        table.dispute().uphold("Blue", "Green")
        assert [each.officials for each in table.view.uncounted] == [True, True]
        table.vouch("Host", "Blue", "Green")
        assert table.verdict == "UPHELD"

    def test_a_newcomer_votes_on_what_came_after_their_launch(self, server):
        table = VoteTable(server, "Red Blue")
        table.join("Green", "Green")
        table.launch("Green")
        assert table.dispute().view.dispute.voters == ["Red", "Blue"]
        volley = table.at("Blue").report(facts.hit("Green's", by="Blue", shields=4)).entries[0]
        table.dispute(strike(volley.number), subject=pb.Subject(fact=volley.number))
        table.uphold("Red", "Green")
        assert (table.verdict, table.totals["Blue"]) == ("UPHELD", 0)

    def test_newcomers_whom_the_host_saw_play_outvote_a_starter(self, server):
        table = VoteTable(server, "Red Blue")
        table.join("Green", "Green")
        table.launch("Green")
        volley = table.at("Red").report(facts.hit("Blue's", by="Red", shields=4)).entries[0]
        table.dispute(strike(volley.number)).reject("Red")
        table.uphold("Blue", "Green")
        assert table.verdict == "UPHELD"

    def test_hands_outvote_a_device_that_will_not_vouch(self, server):
        table = VoteTable(server, Green="", Gold="").dispute()
        table.reject("Red")
        table.uphold("Blue")
        table.uphold("Green", "Gold", device="Host")
        table.vouch("Blue", "Green", "Gold")
        assert table.verdict == "UPHELD"

    def test_the_first_launch_is_for_all_who_began_the_game(self, server):
        table = VoteTable(server)
        first = next(table.host.history(kinds=["launch"])).number
        table.dispute(
            correct(first, facts.launch("Red", "Red's", 160)), subject=pb.Subject(fact=first)
        )
        assert table.view.dispute.voters == ["Red", "Blue", "Green", "Gold"]


class TestOnePerson:
    @pytest.mark.parametrize("launching", [False, True])
    def test_cannot_seat_voters(self, server, launching):
        table = VoteTable(server)
        for sock in SOCKS:
            table.join(sock, sock)
            if launching:
                table.launch(sock)
        with refused("NOT_ALLOWED", "had played by then: Red, Blue, Green and Gold"):
            table.dispute().uphold("Sock1")

    def test_cannot_invent_voters(self, server):
        table = VoteTable(server)
        table.host.report(facts.join("Sock1"))
        with refused("NOT_ALLOWED", "had played by then"):
            table.dispute().uphold("Sock1", device="Host")

    def with_puppets(self, server, **devices):
        """They join on tokens of their own, and launch."""
        table = VoteTable(server, **devices)
        for sock in SOCKS:
            receipt = table.join(sock, sock).report(facts.launch(sock, f"{sock}'s", 140))
        return table, pb.Subject(fact=receipt.entries[0].number)

    def test_cannot_dispute_something_new_to_change_something_old(self, server, clock):
        table, newest = self.with_puppets(server)
        assert len(table.dispute(subject=newest).view.dispute.voters) == 4
        with refused("IMPOSSIBLE", "goes to other voters"):
            table.dispute(strike(table.volley), gift())
        table.dispute(gift(), subject=newest).uphold("Red", *SOCKS)
        table.vouch("Red", *SOCKS)
        assert (closed(table, clock, HOUR), table.totals["Red"]) == ("REJECTED", 10)

    def test_nor_something_old_to_shut_newcomers_out(self, server):
        table, _ = self.with_puppets(server)
        assert len(table.dispute(gift()).view.dispute.voters) == 9
        proposal = pb.Propose(dispute=table.dispute().number, remedy={"amendments": [gift()]})
        with refused("IMPOSSIBLE", "goes to other voters"):
            table.host.submit(pb.Command(propose=proposal))

    def test_cannot_vote_a_correction_down_with_puppets(self, server, clock):
        table, _ = self.with_puppets(server)
        false = table.at("Red").report(facts.hit("Blue's", by="Red", shields=90)).entries[0]
        table.dispute(strike(false.number), by="Blue").reject("Red", *SOCKS)
        table.uphold("Blue", "Green", "Gold")
        assert (closed(table, clock, HOUR), table.totals["Red"]) == ("UPHELD", 10)

    def test_gains_nothing_by_a_trial_volley_that_was_undone(self, server, monkeypatch):
        def after_a_trial(table, *arguments):
            if not table.host.standings().players:
                for name in ("Red", "Blue"):
                    table.launch(name)
                table.host.report(facts.hit("Blue's", by="Red", shields=1))
                for _ in "123":
                    table.host.undo()
            return join(table, *arguments)

        join = VoteTable.join
        monkeypatch.setattr(VoteTable, "join", after_a_trial)
        table = VoteTable(server, "Red Blue Gold", Red="Host").dispute(gift())
        assert table.view.dispute.starters == ["Red", "Blue", "Gold"]

    def test_cannot_claim_a_sheets_free_seats_after_the_end(self, server, clock):
        table = VoteTable(server, Red="", Blue="", Green="", Gold="")
        table.join("Red", "Red")
        table.host.end()
        for name in ("Green", "Gold"):
            table.join(name, name)
        table.dispute(gift("Gold")).uphold("Green", "Gold")
        table.vouch("Host", "Green", "Gold")
        assert closed(table, clock, 8 * DAY) == "REJECTED"

    def test_cannot_crowd_out_the_others_disputes(self, server, monkeypatch):
        monkeypatch.setattr(limits, "OPEN_DISPUTES", 2)
        table = VoteTable(server).dispute(by="Red").dispute(by="Red")
        with refused("OVER_LIMIT"):
            table.dispute(by="Red")
        assert table.dispute(by="Blue").view.dispute.opener.seat == "Blue"

    def test_cannot_shrink_the_table(self, server):
        table = VoteTable(server)
        for name in ("Green", "Gold"):
            table.host.report(facts.leave(name))
        assert len(table.dispute().view.dispute.voters) == 4

    def taking_votes_over(self, server, device):
        table = VoteTable(server, "Red Blue Green", Red=device)
        table.host.end()
        table.revoke("Blue")
        table.reissue("Green", "Sock1")
        table.dispute(gift()).uphold("Red", device=device)
        table.uphold("Blue", device="Host")
        table.uphold("Green", device="Sock1")
        table.vouch(device, *["Green", "Blue"][: 1 + (device == "Red")])
        return table

    def test_cannot_take_votes_over_after_the_end(self, server, clock):
        table = self.taking_votes_over(server, "Host")
        assert (closed(table, clock, 8 * DAY), table.totals["Red"]) == ("REJECTED", 10)

    def test_nor_with_a_second_device_before_their_players_can_speak(self, server):
        table = self.taking_votes_over(server, "Red")
        assert table.verdict == ""
        assert all("will count when the vote closes" in x.text for x in table.view.uncounted)
        table.reject("Blue", "Green")
        assert (table.verdict, table.totals["Red"]) == ("REJECTED", 10)

    def test_cannot_claim_the_seats_of_those_without_devices(self, server, clock):
        table = VoteTable(server, Green="", Gold="")
        for name in ("Green", "Gold"):
            table.join(name, name)
        table.dispute(gift(), by="Red").uphold("Red", "Green", "Gold")
        table.vouch("Red", "Green", "Gold")
        with refused("NOT_ALLOWED", "cannot vouch"):
            table.vouch("Green", "Gold")
        assert closed(table, clock, HOUR) == "REJECTED"

    def test_cannot_withdraw_a_dispute_by_taking_its_openers_seat(self, server):
        table = VoteTable(server).dispute(by="Blue")
        table.reissue("Blue", "Sock1")
        with refused("NOT_ALLOWED"):
            table.at("Sock1").submit(pb.Command(withdraw=pb.Withdraw(dispute=table.number)))

    def test_only_proposes_points_by_hand(self, server):
        table = VoteTable(server)
        keeper = table.join("Keeper", "Sam", table.host.invite(pb.ROLE_SCOREKEEPER))
        with refused("BAD_SHEET") as caught:
            keeper.import_sheet(b"turn,event,player,points\n1,adjust,Red,5\n")
        assert "the table votes" in caught.value.problems[0].message
        table.number = keeper.report(facts.adjust("Red", 5), note="Sportsmanship").entries[0].number
        assert (table.totals["Red"], table.view.dispute.reason) == (10, "Sportsmanship")
        table.uphold("Red", "Blue", "Green")
        assert table.totals["Red"] == 15
        assert table.host.verify(deep=True).ok

    def test_may_begin_a_game_or_a_fork_with_points_by_hand(self, host):
        sheet = b"turn,event,player,points\n1,join,Red,\n1,adjust,Red,5\n"
        game = host.create_game("Sheet", arbiter=pb.ARBITER_VOTE, sheet=sheet).fork()
        assert (game.standings().players[0].total, game.verify(deep=True).ok) == ("5", True)

    def test_can_undo_a_slip_but_not_what_has_stood(self, server, clock):
        table = VoteTable(server)
        clock.run(11 * MINUTE)
        table.host.report(facts.shuttle("Red"))
        table.host.undo()
        with refused("TOO_LATE"):
            table.host.undo()
        assert table.totals["Red"] == 10

    def test_only_proposes_to_reopen(self, server):
        table = VoteTable(server, "Red Blue")
        table.host.end()
        table.number = table.host.reopen().entries[0].number
        assert table.host.state().game.stage == pb.STAGE_DISPUTED
        table.uphold("Red", "Blue")
        assert table.host.state().game.stage == pb.STAGE_PLAYING
        assert table.host.verify(deep=True).ok


class TestSeatsThatChangeHands:
    def test_the_new_holder_votes_once_somebody_vouches(self, server):
        table = VoteTable(server).dispute()
        table.reissue("Blue", "New phone")
        table.uphold("Blue", device="New phone")
        table.uphold("Green", "Gold")
        assert table.verdict == ""
        table.vouch("Green", "Blue")
        assert table.verdict == "UPHELD"

    @pytest.mark.parametrize("voucher", ["Red", "Blue"])
    def test_any_one_other_player_will_do(self, server, voucher):
        table = VoteTable(server, "Red Blue Gold").dispute()
        table.reissue("Gold", "New phone")
        table.reject("Red")
        table.uphold("Blue")
        table.uphold("Gold", device="New phone")
        assert table.view.uncounted[-1].players == ["Red", "Blue"]
        table.vouch("Host", "Gold")
        assert table.verdict == ""
        table.vouch(voucher, "Gold")
        assert table.verdict == "UPHELD"

    def test_a_vouch_is_for_the_vote_that_was_seen(self, server):
        table = VoteTable(server, Gold="").dispute()
        table.uphold("Gold", device="Host")
        seen = pb.Vouch(dispute=table.number, ballots=[pb.Ballot(player="Gold", proposal=0)])
        with refused("IMPOSSIBLE", "no such vote"):
            table.at("Red").submit(pb.Command(vouch=seen))

    @pytest.mark.parametrize(("remedy", "verdict"), [(gift("Blue"), "UPHELD"), (gift("Red"), "")])
    def test_of_two_players_the_host_can_concede_but_not_gain(self, server, remedy, verdict):
        table = VoteTable(server, "Red Blue", Red="Host")
        table.reissue("Blue", "New phone")
        table.dispute(remedy).uphold("Blue", device="New phone")
        table.uphold("Red", device="Host")
        table.vouch("Host", "Blue")
        assert table.verdict == verdict

    def test_the_same_device_or_a_recovered_one_needs_nobody(self, server):
        table = VoteTable(server, "Red Blue").dispute(gift())
        table.reissue("Blue", "Blue")
        table.join("New phone", "", table.at("Red").recovery_code())
        table.uphold("Blue")
        table.uphold("Red", device="New phone")
        assert table.verdict == "UPHELD"
        assert table.host.verify(deep=True).ok

    def test_whoever_played_keeps_the_vote_even_in_a_hidden_game(self, server):
        table = VoteTable(server, "Red Blue Green", private=True)
        table.reissue("Blue", "Sock1")
        table.dispute(by="Blue").reject("Blue", device="Sock1")
        assert [each.name for each in table.at("Blue").state().my_former_seats] == ["Blue"]
        table.at("Blue").vote(table.number, table.number + 1)
        with refused("NOT_ALLOWED", "voted already"):
            table.reject("Blue", device="Sock1")
        with refused("NOT_ALLOWED"):
            table.at("Blue").report(facts.shuttle("Blue"))
        table.uphold("Green")
        assert table.verdict == "UPHELD"
        assert table.host.verify(deep=True).ok

    def test_a_revoked_player_can_dispute_and_one_who_never_played_cannot(self, server):
        table = VoteTable(server)
        table.join("Sock1", "Sock1")
        for name in ("Blue", "Sock1"):
            table.revoke(name)
        assert table.dispute(by="Blue").view.dispute.opener.seat == "Blue"
        with refused("NOT_ALLOWED", "revoked"):
            table.dispute(by="Sock1")
        table.host.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
        assert [table.at(x).state().game.as_it_was for x in ("Blue", "Sock1")] == [False, True]

    def test_an_imported_games_players_finish_its_vote(self, server, serve, tmp_path, clock):
        table = VoteTable(server, "Red Blue Green").dispute()
        table.uphold("Blue")
        export = table.host.export()
        server.stop()
        clock.jump(DAY)
        table.server, table._clients = serve(f"sqlite:///{tmp_path}/new.sqlite", "new.key"), {}
        table.host = table.client("Host").import_game(export)
        eventually(lambda: table.view.dispute.closes.seconds > clock.now)
        table.host.invite(seat="Green")  # This code is mislaid.
        table.reissue("Green", "New phone")
        table.uphold("Green", device="New phone")
        assert table.verdict == "UPHELD"
        assert table.host.verify(deep=True).ok


class TestClosing:
    @pytest.mark.parametrize(
        ("upholding", "rejecting", "verdict"),
        [
            ("Blue Green", "Red", "UPHELD"),
            ("Blue Green", "", "UPHELD"),
            ("Blue", "Red", "REJECTED"),
            ("Blue", "", "REJECTED"),
            ("", "", "REJECTED"),
        ],
    )
    def test_the_votes_cast_decide(self, server, clock, upholding, rejecting, verdict):
        table = VoteTable(server).dispute()
        table.uphold(*upholding.split())
        table.reject(*rejecting.split())
        table.revoke("Gold")
        table.host.end()
        assert table.verdict == ""
        assert closed(table, clock, 15 * MINUTE) == verdict
        assert table.host.state().game.stage == pb.STAGE_FINAL
        assert table.host.verify(deep=True).ok

    def test_a_remedy_that_another_has_overtaken_still_closes(self, server, clock):
        table = VoteTable(server).dispute()
        table.uphold("Blue", "Green")
        first = table.number
        table.dispute().uphold("Blue", "Green", "Gold")
        table.number = first
        assert closed(table, clock, HOUR) == "REJECTED"
        assert "can no longer be applied" in table.view.trail[-1].text

    def test_it_is_soon_only_at_a_table_that_is_playing(self, server, clock):
        def length(game, subject):
            number = game.dispute(subject, "Not so.")
            (view,) = (each for each in game.disputes() if each.dispute.id == number)
            assert "can vote until" in view.trail[0].text
            return view.dispute.closes.seconds - view.trail[0].time.seconds

        table = VoteTable(server)
        subject = pb.Subject(fact=table.volley)
        assert length(table.host, subject) == 15 * MINUTE
        idle, ended = VoteTable(server), VoteTable(server)
        ended.host.end()
        assert length(ended.host, subject) == 7 * DAY
        duel = Duel(server, arbiter=pb.ARBITER_VOTE, pacing=pb.PACING_WINDOWS).start()
        launch = next(duel.host.history(kinds=["launch"])).number
        assert length(duel.red, pb.Subject(fact=launch)) == 7 * DAY
        clock.run(2 * HOUR)
        assert length(idle.host, subject) == 7 * DAY

    def test_those_yet_to_vote_are_told(self, server):
        table = VoteTable(server).dispute()
        table.uphold("Blue")
        (notice,) = Listener(server.client(token_of("Gold"))).opening
        assert (notice.kind, notice.about) == (pb.NOTICE_KIND_VOTE, table.number)
        assert notice.deadline == table.view.dispute.closes
        assert Listener(server.client(token_of("Blue"))).opening == []


def test_a_vote_that_the_first_release_left_open_gets_todays_voters_and_closes(host, clock):
    """Blue and Green are for striking out Red's 10 points. Red is against, with a puppet."""
    file = Path(__file__).with_name("open-vote-0.1.0.starledger").read_bytes()
    game = host.import_game(file)
    view = eventually(lambda: next((each for each in game.disputes() if each.dispute.as_of), None))
    assert (view.dispute.voters, view.yet_to_vote) == (["Red", "Blue", "Green", "Gold"], ["Gold"])
    assert view.dispute.closes.seconds - clock.now == pytest.approx(7 * DAY, abs=MINUTE)
    clock.run(7 * DAY)
    eventually(lambda: game.state().game.stage == pb.STAGE_FINAL)
    assert game.standings().players[0].total == "0"
    assert game.verify(deep=True).ok
