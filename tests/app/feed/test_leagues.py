"""A league's feed has its games from their admission, as far as the reader may read each."""

from contextlib import closing

from starledger.app.feed import page
from starledger.client import facts
from tests.support.feed import Copy, end_of, items, set_private
from tests.support.leagues import correct, more_points, played
from tests.support.table import refused


def test_a_game_comes_whole_at_its_admission_and_then_goes_on(store_url, server, host, monkeypatch):
    league, start = host.create_league("Club"), end_of(host)
    first, second, other = (played(host, name, Red=3, Blue=1) for name in ("A", "B", "C"))
    copy = Copy(server.client(), league=league.id, link=league.share())
    assert (copy.catch_up(), copy.games) == ([], {})
    league.admit(second.id)
    correct(first, more_points("Blue", 5))
    league.admit(first.id)
    assert copy.catch_up() == ["shown", "shown"]
    assert list(copy.games) == [second.id, first.id]
    league.void(second.id, "A slip.")
    for game in (first, second, other):
        correct(game, more_points("Red", 1))
    assert copy.catch_up() == []
    assert copy.matches(first, second)

    whole = items(host, start, league=league.id)
    for done, item in enumerate(whole, 1):
        assert items(host, item.position, league=league.id) == whole[done:]
    assert {x.game_id for x in items(host, league=league.id, games=[first.id])} == {first.id}
    assert {x.game_id for x in items(host)} == {first.id, second.id, other.id}
    monkeypatch.setattr(page, "MOST_STEPS", 2)
    assert items(host, start, league=league.id) == whole


def test_a_link_opens_the_league_but_not_its_private_games(server, host):
    league, game = host.create_league("Club"), played(host, setup={"private": True}, Red=1, Blue=2)
    link, red = league.share(), server.client()
    red.join(game.invite(seat="Red"))
    game.revoke(red.game(game.id).state().my_grants[0].id)
    league.admit(game.id)
    onlooker, player = (Copy(x, league=league.id, link=link) for x in (server.client(), red))
    assert (onlooker.catch_up(), player.catch_up()) == ([], ["shown", "hidden"])
    assert onlooker.matches()
    assert player.matches(game)
    set_private(game, False)
    assert onlooker.catch_up() == player.catch_up() == ["shown"]
    assert onlooker.matches(game)


def test_it_is_for_those_who_may_read_the_league_and_ends_with_their_link(server, host):
    league, game, stranger = host.create_league("Club"), host.create_game("A"), server.client()
    game.report(facts.join("Red"))
    with refused("NOT_FOUND", "no league"):
        items(stranger, league=league.id)
    with refused("BAD_VALUE", "which league"):
        items(stranger, link=(link := league.share()))
    with closing(stranger.feed(league=league.id, link=link)) as pages:
        assert next(pages).caught_up
        league.revoke(league.details().codes[0].id)
        league.admit(game.id)
        with refused("NOT_FOUND", "no league"):
            next(pages)
