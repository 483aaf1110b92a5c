"""A copy that follows the feed has what its reader may read, and nothing more."""

import json
import random
import re
from contextlib import suppress

import pytest

from starledger import v1 as pb
from starledger.app.feed import page, stream
from starledger.client import StarledgerError, facts
from tests.app.reading.test_secrets import SECRETS
from tests.support.consenting import agree
from tests.support.duel import Duel
from tests.support.feed import Copy, end_of, items, set_private
from tests.support.lengths import seeds
from tests.support.refereed import SEED
from tests.support.table import refused
from tests.support.twins import fix_ids_and_dice, scrubbed


def operator_of(server):
    return server.client(operator_key=server.service.key.operator_key)


def following(*clients):
    copies = [Copy(each) for each in clients]
    for each in copies:
        each.catch_up()
    return copies


def shut_out(host, game):
    host.revoke(game.state().my_grants[0].id)


def test_a_private_game_is_for_its_own_people_and_the_operators_key(store_url, server, host):
    own, stranger, operator = following(host, server.client(), operator_of(server))
    game = host.create_game("Private", private=True)
    game.talk("Between ourselves.")
    game.end()
    assert [each.catch_up() for each in (own, stranger, operator)] == [[], [], []]
    assert own.matches(game)
    assert stranger.matches()
    assert items(stranger.client, games=[game.id]) == []
    assert [x.kind for x in operator.games[game.id]] == [x.kind for x in game.history()]
    assert "ourselves" not in str(operator.games)
    with refused("OPERATOR_ONLY", "not this server's"):
        items(server.client(operator_key="last year's key"))


def test_a_game_that_is_hidden_and_shown_is_announced(store_url, server, host):
    game = host.create_game("Shy")
    keen, late = following(server.client(), server.client())
    game.report(facts.join("Red"))
    set_private(game)
    game.report(facts.join("Blue"))
    assert [x.WhichOneof("kind") for x in items(keen.client, keen.position)] == ["hidden"]
    assert keen.catch_up() == ["hidden"]
    assert keen.matches()
    assert items(server.client()) == []
    set_private(game, False)
    game.report(facts.join("Gold"))
    fresh = Copy(server.client())
    assert [x.catch_up() for x in (keen, late, fresh)] == [
        ["shown"],
        ["hidden", "shown"],
        ["shown"],
    ]
    assert all(each.matches(game) for each in (keen, late, fresh))


def test_a_player_who_is_shut_out_keeps_their_copy_and_a_spectator_does_not(server, host):
    game = host.create_game("Friday", private=True)
    red, sam = following(server.client(), server.client())
    seat = red.client.join(game.invite(), "Red")
    gallery = sam.client.join(game.invite(pb.ROLE_SPECTATOR), "Sam")
    said = game.talk("Ring me on 555 0199").entries[0].number
    assert (red.catch_up(), sam.catch_up()) == (["shown"], ["shown"])
    shut_out(game, seat)
    shut_out(game, gallery)
    game.erase(game.talk("Later.").entries[0].number)
    assert (red.catch_up(), sam.catch_up()) == (["hidden"], ["hidden"])
    assert red.matches(game)
    assert red.games[game.id][-1].kind == "access-revoked"
    assert sam.matches()
    game.erase(said)
    assert (red.catch_up(), sam.catch_up()) == (["revised"], [])
    assert "555 0199" not in str(red.games)
    assert (fresh := Copy(red.client)).catch_up() == ["shown", "hidden"]
    assert fresh.games == red.games


@pytest.mark.parametrize("private", [False, True])
def test_a_recovered_game_is_shown_to_the_new_device_alone(server, host, private):
    game = host.create_game("Friday", private=private)
    game.talk("Before the new phone.")
    old, new = following(host, server.client())
    game.report(facts.join("Red"))
    new.client.join(game.recovery_code())
    assert (old.catch_up(), new.catch_up()) == ([], ["shown"])
    assert old.matches(game)
    assert old.games == new.games


def test_erased_talk_is_revised_even_for_a_reader_of_talk_alone(store_url, server, host):
    game = host.create_game("Friday")
    said = game.talk("Ring me on 555 0199").entries[0].number
    ((heard,), start) = items(host, kinds=["talked"]), end_of(host)
    assert "555 0199" in heard.entry.text
    game.erase(said)
    (item,) = items(host, start, kinds=["talked"])
    assert (item.revised.number, item.revised.text) == (said, "Host has a word with the table.")
    assert "555 0199" not in str(items(host))


def test_secrets_open_to_a_mate_a_referee_a_substitute_and_at_the_end(server):
    duel = Duel(server)
    duel.sit("Gold", "Gavel", "1110", "D", side="Red")
    duel.red.muster()
    names = "Red", "Gold", "Blue", "Pat", "Sub", "Stranger"
    *copies, operator = following(*map(duel.client, names), operator_of(server))
    gold = duel.client("Gold").game(duel.host.id)

    def revised():
        news = [each.catch_up() for each in copies]
        operator.catch_up()
        assert all(each.matches(duel.host) for each in copies)
        assert operator.games == copies[-1].games
        return {name for name, kinds in zip(names, news, strict=True) if "revised" in kinds}

    duel.start().allocate(duel.red, "Anvil", speed=7)
    duel.allocate(duel.blue, "Bolt", speed=3)
    duel.red.talk("Go left.", to_side=True)
    assert revised() <= {"Red", "Gold"}
    assert not any(each.secrets for each in operator.games[duel.host.id])
    code = duel.host.invite(pb.ROLE_REFEREE)
    agree(duel.red, duel.blue, gold)
    duel.client("Pat").join(code, "Pat")
    assert revised() == {"Pat"}
    code = duel.host.invite(seat="Blue")
    agree(duel.red, duel.blue, gold)
    duel.client("Sub").join(code)
    assert revised() == {"Sub"}
    duel.client("Pat").game(duel.host.id).end()
    assert revised() >= {"Red", "Gold", "Pat", "Sub", "Stranger"}
    assert "Go left" not in str(operator.games)


@pytest.mark.parametrize("seed", seeds(30, quick=[0, 1]))
def test_copies_agree_with_the_history_however_access_changes(server, host, seed, monkeypatch):
    dice = random.Random(seed)
    monkeypatch.setattr(page, "MOST_STEPS", dice.choice([3, 1000]))
    arbiter = dice.choice([pb.ARBITER_HOST, pb.ARBITER_VOTE])
    game, people = host.create_game("Random", arbiter=arbiter), [server.client() for _ in "123"]
    copies, said = following(*people), [0]

    def act(name, client):
        own, role = client.game(game.id), dice.choice([pb.ROLE_SEAT, pb.ROLE_SPECTATOR])
        deeds = [
            lambda: set_private(game, dice.random() < 0.6),
            lambda: client.join(game.invite(role), name),
            lambda: [game.revoke(each.id) for each in own.state().my_grants],
            lambda: dice.choice(people).join(own.recovery_code()),
            lambda: said.append(game.talk(f"Hello, {name}.").entries[-1].number),
            lambda: game.erase(dice.choice(said)),
            lambda: game.report(facts.launch(name, f"{name} {len(said)}", 100)),
            game.undo,
            lambda: agree(own),
        ]
        dice.choice(deeds)()

    for _ in range(60):
        with suppress(StarledgerError):
            act(*dice.choice(list(zip(("Red", "Blue", "Gold"), people, strict=True))))
        copy = dice.choice(copies)
        if dice.random() < 0.5:
            for item in items(copy.client, copy.position)[: dice.randrange(4)]:
                copy.take(item)
    for copy in (*copies, *map(Copy, people)):
        copy.catch_up()
        try:
            copy.client.game(game.id).state()
        except StarledgerError:
            assert copy.matches()
        else:
            assert copy.matches(game)


def pages_seen(client, after):
    """Of a position, all but what is random in any two games: the store's name, and the hash."""
    seen = scrubbed(list(client.feed(after, follow=False)))
    return re.sub(r"[0-9a-f]{12}-(\d+)-[0-9a-f]{12}", r"\1", json.dumps(seen))


def talk(duel, differs):
    duel.red.talk("Ring me on 555 0199. " * 20 if differs else "Yes", to_side=True)


@pytest.mark.parametrize(
    "play",
    [
        pytest.param(play, id=name, marks=() if name in ("a decoy", "talk") else pytest.mark.long)
        for name, play in (SECRETS | {"talk": talk}).items()
    ],
)
def test_two_games_that_differ_in_one_secret_have_the_same_feed(play, serve, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MOST_STEPS", 7)
    monkeypatch.setattr(stream, "CHECKPOINT_SECONDS", 0)
    seen = []
    for differs in (False, True):
        fix_ids_and_dice(monkeypatch)
        server = serve(f"sqlite:///{tmp_path}/{differs}.sqlite")
        start, duel = end_of(server.client()), Duel(server)
        play(duel.start(), differs)
        duel.admit("Sam", pb.ROLE_SPECTATOR)
        readers = [*map(duel.client, ("Red", "Blue", "Host", "Sam", "Stranger"))]
        seen.append([pages_seen(each, start) for each in (*readers, operator_of(server))])
    (red, *others), (red_twin, *their_twins) = seen
    assert others == their_twins
    assert red != red_twin
    assert SEED not in str(seen)
