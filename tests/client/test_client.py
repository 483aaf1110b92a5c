"""What the Python client adds to the API."""

import inspect

import pytest

from starledger import v1 as pb
from starledger.client import StarledgerError, facts
from starledger.client.transport.asynchronous import AsyncTransport
from starledger.client.transport.blocking import BlockingTransport

HAPPENINGS = pb.Fact.DESCRIPTOR.oneofs_by_name["happening"].fields


def test_every_happening_has_a_short_way_to_write_all_of_it():
    wanted = {each.name: set(each.message_type.fields_by_name) for each in HAPPENINGS}
    wanted["hit"] = wanted["hit"] - {"attackers"} | {"by"}
    wanted["custom"] = wanted["custom"] - {"numbers", "texts"} | {"values"}
    functions = inspect.getmembers(facts, inspect.isfunction)
    assert {name: set(inspect.signature(each).parameters) for name, each in functions} == wanted


@pytest.fixture
def restart_when_missed(serve, server, monkeypatch):
    """Stops the server. It comes back when a client has failed to reach it."""

    def stop():
        server.stop()
        restarted = []
        for transport in (BlockingTransport, AsyncTransport):

            async def pause(self, seconds, pause=transport.pause):
                if not restarted:
                    restarted.append(await self.aside(lambda: serve(server.url, port=server.port)))
                await pause(self, seconds / 4)

            monkeypatch.setattr(transport, "pause", pause)

    return stop


@pytest.mark.parametrize("read", ["standings", "export"])
def test_a_read_waits_for_a_server_that_is_restarting(read, club_night, restart_when_missed):
    before = getattr(club_night, read)()
    restart_when_missed()
    assert getattr(club_night, read)() == before


def test_a_stream_of_commands_and_a_watch_outlast_a_restart(connect, restart_when_missed):
    game = connect(stream_commands=True).create_game("Friday")
    game.set_clock(2)
    with game.watch() as stream:
        next(each for each in stream if each.HasField("caught_up"))
        restart_when_missed()
        (entry,) = game.set_clock(3).entries
        with pytest.raises(StarledgerError) as refused:
            game.report(facts.hit("Nobody", shields=1))
        assert refused.value.reason == "UNKNOWN_SHIP"
        assert next(x.entry.number for x in stream if x.HasField("entry")) == entry.number


def test_a_forecast_is_for_the_seat_that_was_joined(connect, host):
    game = host.create_game("Salvage", scenario="grave-yard", refereed=True)
    code = game.invite()
    players = [connect().join(code, name) for name in ("Red", "Blue")]
    for player, ship in zip(players, ("Jackdaw", "Mudlark"), strict=True):
        player.muster(ship)
    game.start()
    for player in players:
        player.order(next(player.prompts())[1].default_order)
    assert [each.ship for each in players[1].forecast().ordered] == ["Mudlark"]


def test_a_recovery_code_brings_a_host_back_to_reopen_their_game(connect, host):
    game = host.create_game("Friday")
    game.report(facts.launch("Blue", "Bishop", 130))
    game.end()
    again = connect().join(game.recovery_code())
    again.reopen("Too soon.")
    with pytest.raises(StarledgerError) as refused:
        again.report(facts.launch("Bleu", "Anvil", 140))
    assert refused.value.reason == "UNCONFIRMED"
    again.report(facts.launch("Bleu", "Anvil", 140), confirmed=True)
    assert {each.name for each in game.standings().players} == {"Blue", "Bleu"}


def test_a_substitutes_vote_counts_once_a_player_vouches_for_it(connect, host):
    game = host.create_game("Friday", arbiter=pb.ARBITER_VOTE)
    code = game.invite()
    seats = {name: connect().join(code, name) for name in ("Red", "Blue", "Gold", "Green")}
    for name, seat in seats.items():
        seat.report(facts.launch(name, f"{name} One", 100))
    seats["Red"].report(facts.hit("Blue One", by="Red", shields=3))
    bonus = pb.Amendment(adjust=pb.Adjustment(player="Red", points="5", reason="Paint."))
    dispute = seats["Red"].dispute(None, "Best painted.", bonus)
    proposal = next(game.disputes()).dispute.proposals[0].id
    seats["Red"].vote(dispute, proposal)
    seats["Blue"].vote(dispute, proposal)
    connect().join(game.invite(seat="Gold")).vote(dispute, proposal)
    assert [each.ballot.player for each in next(game.disputes()).uncounted] == ["Gold"]
    seats["Blue"].vouch(dispute)
    assert next(game.disputes()).verdict == pb.VERDICT_UPHELD
