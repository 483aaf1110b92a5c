"""Who may read a league and change it, and how its requests are stored."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from starledger import v1 as pb
from starledger.app.admin.maintenance import reissue_host
from starledger.client import AsyncClient, connection
from starledger.common import limits
from tests.support.leagues import played, points
from tests.support.table import refused

READS = {
    "details": lambda league: league.details(),
    "table": lambda league: league.table(),
    "games": lambda league: list(league.games()),
    "explain": lambda league: league.explain("Red"),
    "history": lambda league: list(league.history()),
    "verify": lambda league: league.verify(),
    "export": lambda league: league.export(),
}


def test_a_link_reads_everything_and_changes_nothing_until_it_is_revoked(server, host, league):
    league.admit(played(host, Red=2, Blue=1).id)
    link, invitation, visitor = league.share("The club"), league.invite(), server.client()
    shared, other = visitor.league(league.id, link=link), host.create_league("Another")
    assert all(read(shared) for read in READS.values())
    assert (list(shared.details().codes), shared.details().HasField("me")) == ([], False)
    with refused("NOT_FOUND"):
        shared.add_member("Gold")
    with refused("NOT_FOUND"):
        visitor.join_league(link)
    with refused("NOT_FOUND"):
        visitor.join(invitation)
    league.revoke(league.details().codes[0].id)
    for code in (link, invitation, other.share(), ""):
        for read in READS.values():
            with refused("NOT_FOUND", "no league"):
                read(visitor.league(league.id, link=code))


def test_organisers_invite_and_revoke_each_other(server, host, league):
    code, friend = league.invite("Deputy"), server.client()
    with refused("IMPOSSIBLE", "already"):
        host.join_league(code)
    theirs = friend.join_league(code)
    with refused("NOT_FOUND", "used or revoked"):
        server.client().join_league(code)
    assert theirs.add_member("Red").entries[0].sender.name == "Deputy"
    assert [each.league_id for each in friend.leagues()] == [league.id]
    way_back = theirs.invite()
    theirs.share()
    assert "1 read-only link" in league.revoke(theirs.details().me.id).warnings[0]
    for attempt in (lambda: theirs.add_member("Blue"), lambda: friend.join_league(way_back)):
        with refused("NOT_FOUND"):
            attempt()
    assert list(friend.leagues()) == []
    with refused("IMPOSSIBLE", "needs an organiser"):
        league.revoke(league.details().me.id)


def test_the_operator_lets_back_in_an_organiser_who_lost_their_token(server, league, tmp_path):
    code = reissue_host(server.url, tmp_path / "server.key", league.id)
    found = server.client().join_league(code, "New phone")
    found.revoke(league.details().me.id)
    assert [each.name for each in found.details().organisers] == ["New phone"]
    assert found.verify().ok
    with refused("NOT_FOUND"):
        reissue_host(server.url, tmp_path / "server.key", "league_nosuch")


def test_whoever_may_create_a_game_may_create_a_league(serve, sqlite_url):
    server = serve(sqlite_url, operator_key="k" * 32)
    with refused("OPERATOR_ONLY"):
        server.client().create_league("Mine")
    assert server.client(operator_key="k" * 32).create_league("Mine").id.startswith("league_")


def test_a_repeat_gets_its_first_answer_and_a_dry_run_stores_nothing(store_url, host):
    league = host.create_league("Club", request_id="new")
    assert host.create_league("Club", request_id="new").receipt == league.receipt
    league.add_member("Green")
    first, link = league.add_member("Gren", request_id="a"), league.share(request_id="b")
    head = league.rename_member("Gren", "Gold").signed_head
    assert first.warnings
    assert league.add_member("Gren", request_id="a") == first
    assert league.share(request_id="b") == link
    with refused("REQUEST_ID_REUSED"):
        league.add_member("Blue", request_id="a")
    tried = league.submit(pb.LeagueCommand(issue={}), dry_run=True)
    assert (tried.receipt.entries[0].kind, tried.code) == ("code_issued", "")
    assert league.details().signed_head == head


def test_two_servers_write_one_league_and_follow_each_others_games(store_url, serve, host, league):
    other = serve(store_url).client(host.token)
    there = other.league(league.id)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda n: (league, there)[n % 2].add_member(f"Member {n}"), range(12)))
    assert (there.details().league.members, there.verify().ok) == (12, True)
    league.admit(played(other, Red=2, Blue=1).id)
    assert points(there) == points(league) == {"Red": "10", "Blue": "1"}


def test_lists_come_in_pages(host, league, monkeypatch):
    for total in (2, 3, 4):
        league.admit(played(host, Red=total, Blue=1).id)
    host.create_league("Second"), host.create_league("Third")
    reads = (*(READS[x] for x in ("games", "explain", "history")), lambda _: list(host.leagues()))
    whole = [read(league) for read in reads]
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    assert [read(league) for read in reads] == whole
    assert list(league.history(newest_first=True)) == whole[2][::-1]
    assert [each.name for each in whole[3]] == ["Third", "Second", "Tuesday club"]


def test_a_full_league_can_still_revoke(league, monkeypatch):
    league.share()
    monkeypatch.setattr(limits, "LEAGUE_EVENTS", 4)
    with refused("OVER_LIMIT"):
        league.add_member("Red")
    league.revoke(4)


def test_the_asyncio_client_keeps_a_league_too(server, host):
    game = played(host, Red=2, Blue=1)

    async def organise():
        async with AsyncClient(server.address) as client:
            league = await client.create_league("Club")
            await league.admit(game.id)
            return [each.game_id async for each in league.games()]

    assert asyncio.run(organise()) == [game.id]
