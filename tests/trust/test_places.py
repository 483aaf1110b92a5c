"""Nobody loses their place: recovery, a full game, names, and an ending by mistake."""

import pytest

from starledger import v1 as pb
from starledger.client import facts
from starledger.common import limits
from tests.support.duel import Duel
from tests.support.table import CLUB_NIGHT, correct, refused, strike, totals
from tests.support.vote_table import VoteTable


def roles(game):
    return [(grant.role, grant.name) for grant in game.state().my_grants]


def amend(game, *remedy):
    return game.decide(game.dispute(None, "A slip.", *remedy), *remedy)


def renaming(kind, player, to):
    return pb.Amendment(**{kind: pb.Renaming(player=player, to=to)})


class TestRecovery:
    def test_a_code_gives_back_every_grant_those_gained_later_too(self, server, host, store_url):
        game = host.create_game("Secret", private=True)
        code = game.recovery_code()
        host.join(game.invite(), "Red")
        phone = server.client()
        again = phone.join(code.upper())
        assert roles(again) == roles(game) == [(pb.ROLE_HOST, "Host"), (pb.ROLE_SEAT, "Red")]
        assert [each.game_id for each in phone.games(mine=True)] == [game.id]
        assert "recovery code lets in another device" in list(game.history())[-1].text
        with refused("IMPOSSIBLE", "hold already"):
            phone.join(code)
        assert game.verify(deep=True).ok

    def test_it_opens_only_its_own_seats_secrets_and_asks_nobody(self, server):
        duel = Duel(server).start()
        spectator = duel.admit("Phone", pb.ROLE_SPECTATOR)
        assert spectator.board().lockers == []
        duel.client("Phone").join(duel.blue.recovery_code())
        assert [each.seat for each in spectator.board().lockers] == ["Blue"]

    def test_it_dies_with_the_grant_and_a_stranger_has_none(self, server):
        table = VoteTable(server)
        code = table.at("Blue").recovery_code()
        table.reissue("Blue", "Substitute")
        with refused("NOT_FOUND", "revoked"):
            server.client().join(code)
        with refused("NOT_ALLOWED"):
            server.client().game(table.id).recovery_code()

    def test_the_operator_gives_a_game_back_to_its_host(self, server, store_url, online, tmp_path):
        lost = server.client().create_game("Lost", host="Sam", private=True)
        line = f"admin reissue-host {lost.id} --store {store_url} --key {tmp_path / 'server.key'}"
        mislaid, code = (online.json(line)["code"] for _ in "12")
        with refused("NOT_FOUND"):
            server.client().join(mislaid)
        found = server.client().join(code)
        assert roles(found) == [(pb.ROLE_HOST, "Sam")]
        with refused("GAME_NOT_FOUND"):
            lost.end()
        with refused("NOT_ALLOWED", "Only the server"):
            found.submit(pb.Command(reissue_host=pb.ReissueHost()))
        assert found.verify(deep=True).ok


def test_a_full_game_has_room_to_put_things_right(server, monkeypatch):
    table = VoteTable(server)
    monkeypatch.setattr(limits, "EVENTS", table.host.state().game.events)
    with refused("OVER_LIMIT"):
        table.host.report(facts.shuttle("Red"))
    table.revoke("Gold")
    table.host.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
    table.reissue("Red", "New phone")
    table.join("Other phone", "", table.at("Blue").recovery_code())
    table.dispute().uphold("Blue", "Green", "Gold")
    assert table.totals["Red"] == 0


class TestNames:
    def test_a_rename_keeps_the_points_the_ships_and_the_seat(self, server, club_night):
        seat = server.client().join(club_night.invite(), "Blue")
        amend(club_night, renaming("rename", "blue", "Azure"))
        assert totals(club_night.standings()) == {
            "Azure" if name == "Blue" else name: total for name, total in CLUB_NIGHT.items()
        }
        assert roles(seat) == [(pb.ROLE_SEAT, "Azure")]
        assert club_night.verify(deep=True).ok
        assert totals(club_night.fork(at=(1, 32)).standings()).keys() >= {"Azure"}

    def test_a_merge_scores_as_if_the_name_had_been_right(self, server, host):
        def play(name):
            game = host.create_game("Night")
            game.report(facts.launch("Red", "Anvil", 140))
            game.report(facts.launch("Blue", "Bishop", 70))
            game.report(facts.launch(name, "Bolt", 70), confirmed=True)
            game.report(facts.hit("Anvil", by=name, shields=10))
            game.report(facts.hit("Bolt", by="Red", shields=6))
            return game

        right, game = play("Blue"), play("Bleu")
        blue, bleu = (server.client().join(game.invite(), x) for x in ("Blue", "Bleu"))
        assert totals(right.standings()) == {"Red": 6, "Blue": 10} != totals(game.standings())
        amend(game, renaming("merge", "Bleu", "Blue"))
        assert totals(game.standings()) == totals(right.standings())
        assert (roles(blue), roles(bleu)) == ([(pb.ROLE_SEAT, "Blue")], [])
        assert game.verify(deep=True).ok

    def test_an_open_vote_follows_a_rename(self, server):
        table = VoteTable(server)
        table.dispute(correct(table.volley, facts.hit("Red's", by="Blue", shields=4)))
        table.uphold("Blue")
        first = table.number
        table.dispute(renaming("rename", "Blue", "Azure")).uphold("Red", "Blue", "Green")
        table.number = first
        table.uphold("Green", "Gold")
        assert (table.verdict, table.totals["Azure"]) == ("UPHELD", 4)
        assert (
            table.dispute(renaming("rename", "Red", "Rose")).view.dispute.seats[1].name == "Azure"
        )

    def test_only_somebody_who_has_done_nothing_can_be_removed(self, server, club_night):
        stray = server.client().join(club_night.invite(), "Stray")
        with refused("IMPOSSIBLE", "has a part in fact"):
            amend(club_night, pb.Amendment(remove="Gold"))
        amend(club_night, pb.Amendment(remove="stray"))
        assert (totals(club_night.standings()), roles(stray)) == (CLUB_NIGHT, [])
        assert club_night.verify(deep=True).ok

    @pytest.mark.parametrize(
        ("remedy", "saying"),
        [
            ([renaming("rename", "Blue", "red")], "merge them"),
            ([renaming("merge", "Blue", "Blue")], "already"),
            ([renaming("merge", "Green", "Red")], "They fought"),
            ([renaming("merge", "Blue", "Nobody")], "Nobody called"),
            ([renaming("rename", "Blue", " ")], "missing"),
            ([renaming("rename", "Blue", "Azure"), strike(3)], "as its last step"),
        ],
    )
    def test_a_remedy_that_makes_no_sense_is_refused(self, club_night, remedy, saying):
        with pytest.raises(Exception, match=saying):
            amend(club_night, *remedy)

    @pytest.mark.parametrize("name", ["Bleu", "Blu", "Bluee", "Glue", "Rde", "Gren"])
    def test_nearly_a_known_name_is_asked_about(self, server, club_night, name):
        launch, code = facts.launch(name, "New", 100), club_night.invite()
        with refused("UNCONFIRMED", "Did you mean"):
            club_night.report(launch)
        with refused("UNCONFIRMED", "Did you mean"):
            server.client().join(code, name)
        club_night.report(launch, confirmed=True)
        assert name in totals(club_night.standings())

    def test_a_sheet_says_so(self, club_night):
        receipt = club_night.import_sheet(
            b"turn,event,player,ship,bpv\n4,launch,Bleu,New,100\n"
        ).receipt
        assert receipt.warnings == ['Row 2 makes "Bleu" a new player, apart from "Blue".']

    def test_names_that_are_merely_alike_are_not(self, host):
        game = host.create_game("Night")
        names = ["Red", "Ted", "Bot1", "Bot2", "Team A", "Team B", "Red 2", "Gold", "Goldie"]
        for name in names:
            game.report(facts.launch(name, f"{name}'s", 100))
        assert list(totals(game.standings())) == names


class TestReopening:
    def test_play_goes_on_in_the_open_and_the_result_is_withdrawn(self, host, club_night):
        club_night.end()
        assert list(host.player_records())
        (entry,) = club_night.reopen("A slip of the thumb.").entries
        assert "reopened" in entry.text
        assert (club_night.state().game.reopened, list(host.player_records())) == (entry.number, [])
        club_night.report(facts.adjust("Red", 10))
        club_night.end()
        assert [each.name for each in host.player_records() if each.wins] == ["Red"]
        assert club_night.verify(deep=True).ok

    def test_its_dice_were_revealed_so_it_gets_new_ones(self, club_night):
        club_night.draw("order")
        revealed = club_night.state().dice_commitment
        club_night.end()
        club_night.reopen()
        club_night.draw("order")
        assert club_night.state().dice_commitment not in ("", revealed)
        club_night.end()
        assert club_night.verify(deep=True).ok

    def test_not_by_a_player_nor_before_the_end_nor_if_refereed(self, server, club_night):
        with refused("IMPOSSIBLE", "not ended"):
            club_night.reopen()
        player = server.client().join(club_night.invite(), "Red")
        club_night.end()
        with refused("NOT_ALLOWED"):
            player.reopen()
        duel = Duel(server).start()
        duel.host.end()
        with refused("IMPOSSIBLE", "shows every secret"):
            duel.host.reopen()
