import pytest

from starledger import v1 as pb
from starledger.app.jobs import bot_seats
from starledger.app.verifying.verification import verify_export
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.consenting import agree
from tests.support.duel import token_of
from tests.support.lengths import second_store_long
from tests.support.servers import eventually
from tests.support.table import refused


def alone_with_bots(server, *bots, **setup):
    client = server.client(token_of("Red"))
    game = client.create_game("Alone", refereed=True, rulings={"impulses": "16"}, **setup)
    red = client.join(game.invite(), "Red")
    for name in bots:
        game.seat_bot(name)
    return game, red


def waiting_for(game):
    return [each.prompt.seat for each in game.board().prompts if not each.prompt.answered]


def sit_out(game):
    for view, asked in game.prompts():
        if view.passes or asked.prompt.question in (pb.QUESTION_ENERGY, pb.QUESTION_READY):
            game.order(pb.Order(prompt=asked.prompt.id))
        else:
            game.pass_until()


@second_store_long
def test_one_person_plays_against_bots_whose_secrets_they_cannot_see(server, store_url):
    game, red = alone_with_bots(server, "Ada", "Bob", turn_limit=1)
    game.start()
    eventually(lambda: waiting_for(game) == ["Red"])
    assert [locker.seat for locker in red.board().lockers] == ["Red"]
    sit_out(red)
    orders = game.history(kinds=["order-sealed"])
    assert {entry.actor.seat for entry in orders if entry.actor.grant.bot} == {"Ada", "Bob"}
    assert verify_export(red.export(), [], "", deep=True).ok
    assert [record.name for record in server.client().player_records()] == ["Red"]


def test_a_host_musters_for_a_bot_in_a_fleet_battle_and_bots_alone_need_a_limit(host):
    def lobby(turn_limit):
        game = host.create_game(
            "Bots", scenario="fleet-battle", rulings=FAST_PLAY, turn_limit=turn_limit
        )
        for name in ("Ada", "Bob"):
            game.seat_bot(name)
            game.muster("Inkwell", player=name)
        return game

    with refused("IMPOSSIBLE", "That takes a turn limit"):
        lobby(0).start()
    game = lobby(1)
    game.start()
    eventually(lambda: game.state().game.stage == pb.STAGE_FINAL)


def test_a_bot_takes_over_a_seat_and_a_person_takes_it_back(server):
    game, red = alone_with_bots(server, "Ada")
    blue = server.client().join(game.invite(), "Blue")
    game.start()
    with refused("NOT_ALLOWED"):
        blue.seat_bot("Red")
    game.seat_bot("blue")
    agree(blue)
    eventually(lambda: waiting_for(game) == ["Red"])
    assert list(blue.board().lockers) == []

    back = server.client().join(game.invite(seat="Blue"))
    red.order(pb.Order(prompt=red.board().prompts[0].prompt.id))
    assert next(back.prompts())[1].prompt.question == pb.QUESTION_ENERGY


def test_several_servers_that_play_a_bot_store_its_order_once(server, serve, monkeypatch):
    with monkeypatch.context() as asleep:
        asleep.setattr(bot_seats, "awaited_bot", lambda game: None)
        game, _ = alone_with_bots(server, "Ada")
        game.start()
        assert waiting_for(game) == ["Red", "Ada"]
        server.stop()
    servers = [serve(server.url) for _ in range(2)]
    games = [each.client().game(game.id) for each in servers]
    eventually(lambda: [waiting_for(each) for each in games] == [["Red"], ["Red"]])
    assert len(list(games[0].history(kinds=["order-sealed"]))) == 1


@pytest.mark.parametrize("answer", [None, pb.Order(fire=pb.Fire())], ids=["crash", "illegal"])
def test_a_bot_that_fails_takes_its_default_and_holds_nobody_up(server, monkeypatch, answer):
    monkeypatch.setattr(bot_seats, "bot_for", lambda *_: answer and (lambda view, asked: answer))
    game, _ = alone_with_bots(server, "Ada")
    game.start()
    eventually(lambda: waiting_for(game) == ["Red"])


def test_bots_neither_vote_nor_need_to_agree_to_end(server):
    game, red = alone_with_bots(server, "Ada", "Bob", arbiter=pb.ARBITER_VOTE)
    game.start()
    for _, asked in red.prompts():  # Until the ships are launched, nobody has played.
        if asked.prompt.question == pb.QUESTION_ENERGY:
            break
        red.order(pb.Order(prompt=asked.prompt.id))
    red.dispute(pb.Subject(ruling="tough-guy"), "Too generous.")
    assert next(game.disputes()).dispute.voters == ["Red"]
    red.agree()
    assert game.state().game.stage == pb.STAGE_DISPUTED


def seat_of(game, name):
    return next(seat for seat in game.board().seats if seat.name == name)


def test_a_seat_keeps_its_limits_through_a_change_of_hands_in_the_lobby(server):
    game, _ = alone_with_bots(server, "Ada")
    game.balance("Ada", largest="FF")
    game.invite(seat="Ada")
    game.seat_bot("Ada")
    assert seat_of(game, "Ada").balance.largest == "FF"


def test_a_bot_plays_for_a_friend_who_went_home_and_inherits_nothing_that_they_said(
    server, monkeypatch
):
    monkeypatch.setattr(bot_seats, "awaited_bot", lambda game: None)  # Or it might answer first.
    game, _ = alone_with_bots(server)
    blue, gold = (server.client().join(game.invite(), name) for name in ("Blue", "Gold"))
    game.start()
    blue.agree()
    blue.pass_until(pb.Pass(until=pb.GameTime(turn=9)))
    gold.retire()
    for name in ("Blue", "Gold"):
        game.seat_bot(name)
        agree(blue, gold)
        assert seat_of(game, name) == pb.Seat(name=name, side=name)
    assert not any(player.left for player in game.standings().players)


def test_a_vacant_seat_need_not_agree_and_a_leaver_does_not_end_the_bots_game(server):
    game, red = alone_with_bots(server, "Ada", "Bob", turn_limit=50)
    game.start()
    red.retire()
    assert game.state().game.stage == pb.STAGE_PLAYING
    red.retire(cancel=True)
    game.invite(seat="Ada")
    red.agree()
    assert game.state().game.stage == pb.STAGE_FINAL
    with refused("IMPOSSIBLE", "ended the game as a bot"):
        game.invite(seat="Bob")


def test_a_bot_in_the_grave_yard_takes_a_prize_home_while_its_host_looks_on(server):
    client = server.client(token_of("Red"))
    game = client.create_game("Yard", scenario="grave-yard", refereed=True, turn_limit=20)
    red = client.join(game.invite(), "Red")
    red.muster("Mudlark")
    game.seat_bot("Ada")
    game.muster("Flotsam Queen", player="Ada")
    # The dice are real, and from a whole deck an automaton would sometimes destroy a lone ship.
    game.start(pb.GraveYardSetup(deck=["AS", "2S", "3S", "4S", "5S", "6S"]))
    for _, asked in red.prompts():
        red.order(pb.Order(prompt=asked.prompt.id))
    assert ("Ada", "prize") in {(each.award.player, each.award.rule) for each in game.awards()}
    assert verify_export(red.export(), [], "", deep=True).ok
