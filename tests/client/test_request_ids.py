"""Whatever writes takes a request id, and a repeat is stored once."""

import ast
import inspect
import textwrap
from functools import cache

import pytest

from starledger import client
from starledger import v1 as pb
from starledger.client import Client, Game, facts
from starledger.client.styles import Blocking
from tests.support.duel import WARSHIP, token_of
from tests.support.table import refused

HOLDERS = [x for x in vars(client).values() if inspect.isclass(x) and issubclass(x, Blocking)]


@cache
def tree_of(function):
    return ast.parse(textwrap.dedent(inspect.getsource(function)))


def writes(holder, name):
    """Whether it makes a request that has an id, or calls a method that does."""
    for node in ast.walk(tree_of(getattr(holder, name))):
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Name(id="pb"), attr=message)):
                if "request_id" in getattr(pb, message).DESCRIPTOR.fields_by_name:
                    return True
            case ast.Call(func=ast.Attribute(value=ast.Name(id=owner), attr=other)):
                is_own = owner in ("self", *(each.__name__ for each in holder.__mro__))
                is_another = other != name and inspect.isfunction(getattr(holder, other, None))
                if is_own and is_another and writes(holder, other):
                    return True
    return False


def writers(holder):
    names = (name for name, _ in inspect.getmembers(holder, inspect.isfunction))
    return {name for name in names if not name.startswith("_") and writes(holder, name)}


def test_every_method_that_writes_takes_a_request_id_and_uses_it():
    assert writers(Game) >= {"submit", "undo", "vouch", "fork", "import_sheet"}
    assert writers(Client) >= {"create_game", "join", "import_game", "create_webhook"}
    for holder in HOLDERS:
        for name in writers(holder):
            method = getattr(holder, name)
            assert "request_id" in inspect.signature(method).parameters, name
            used = {x.id for x in ast.walk(tree_of(method)) if isinstance(x, ast.Name)}
            assert "request_id" in used, name
            # The connection fills in an empty one, from any series that --request-id began.
            assert "request_id or new_request_id" not in inspect.getsource(method), name


class Repeater:
    """Sends each command twice, and sees that the second time adds nothing."""

    def __init__(self, server):
        self._reader, self._sent = server.client(), 0

    def _stored(self):
        return {x.game_id: self._reader.game(x.game_id).head().head for x in self._reader.games()}

    def __call__(self, method, *arguments, **options):
        self._sent += 1
        options["request_id"] = f"request {self._sent}"
        before = self._stored()
        first = method(*arguments, **options)
        after = self._stored()
        again = method(*arguments, **options)
        assert before != after == self._stored()
        assert getattr(again, "id", again) == getattr(first, "id", first)
        return first


@pytest.fixture
def twice(server):
    return Repeater(server)


def test_a_night_at_a_table_with_everything_sent_twice(twice, host, connect, serve, tmp_path):
    game = twice(host.create_game, "Friday")
    red = twice(connect().join, twice(game.invite), "Red")
    twice(game.import_sheet, b"turn,event,player,ship,bpv\n1,launch,Blue,Anvil,100\n")
    twice(red.report, facts.launch("Red", "Bolt", 100))
    hit = twice(red.report, facts.hit("Anvil", "Red", shields=6)).entries[0].number
    twice(red.report, facts.hit("Anvil", "Red", shields=4))
    twice(red.undo)
    twice(game.set_clock, 2)
    twice(game.draw, "a prize", ["Red", "Blue"], 1)
    twice(red.erase, twice(red.talk, "Oops.").entries[0].number)
    twice(red.invite_agent)
    dispute = twice(red.dispute, None, "It missed.", pb.Amendment(strike=hit))
    twice(game.decide, dispute)
    twice(game.revoke, red.state().my_grants[0].id)
    twice(game.end)
    twice(game.reopen)
    twice(game.fork, title="Again")
    assert {x.name: x.total for x in game.standings().players} == {"Red": "6", "Blue": "0"}

    elsewhere = serve(f"sqlite:///{tmp_path}/other.sqlite")
    Repeater(elsewhere)(connect(address=elsewhere.address).import_game, game.export())


def test_a_battle_with_everything_sent_twice(twice, host, connect):
    game = host.create_game("Duel", scenario="fleet-battle")
    red, blue = (connect().join(game.invite(), name) for name in ("Red", "Blue"))
    twice(red.muster, pb.Commission(name="Anvil", design=WARSHIP))
    twice(blue.muster, "Balestra")
    twice(game.start)
    twice(game.set_deadline, paused=True)
    twice(red.set_defaults, pb.HexDefaults(keep_reserve=1))
    twice(red.order, next(red.prompts())[1].default_order)
    twice(blue.pass_until)
    twice(red.agree)
    game.invite(pb.ROLE_REFEREE)
    twice(red.consent, red.state().game.requests[0].id)


def test_an_order_in_words_gets_its_first_answer_after_play_has_moved_on(host, connect):
    game = host.create_game("Duel", scenario="fleet-battle", pacing=pb.PACING_LIVE)
    red, blue = (connect().join(game.invite(), name) for name in ("Red", "Blue"))
    for seat in (red, blue):
        seat.muster("Balestra", request_id="mustered")
    game.start()
    first = red.order("speed 9", request_id="once")
    assert red.order("speed 9", request_id="once") == first
    blue.order("speed 9")
    head = game.head()
    assert red.order("speed 9", request_id="once") == first
    for text, request_id in ("speed 8", "once"), ("speed 9", "mustered"):
        with refused("REQUEST_ID_REUSED"):
            red.order(text, request_id=request_id)
    assert game.head() == head
    game.end()
    assert red.order("speed 9", request_id="once").head == first.head


def test_a_league_follows_a_series_of_ids(connect):
    made = []
    for _ in range(2):
        organiser = connect(token_of("Organiser"))
        organiser.request_ids.begin_with("run 1")
        league = organiser.create_league("Tuesdays")
        made.append((league.id, league.invite()))
    assert made[0] == made[1]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "new Friday --as Red",
            "report launch Blue Anvil 100",
            "report launch Red Bolt 100",
            "report hit Anvil --by Red -s 6",
            "draw dice 3",
            "invite",
            "undo",
            "fork --game {game}",
        ],
        ["new Duel --scenario fleet-battle --as Red --bots 2", "muster Balestra"],
    ],
    ids=["table", "battle"],
)
def test_a_script_that_runs_each_line_twice(lines, online, server):
    stored, game = Repeater(server)._stored, ""
    for number, line in enumerate(lines):
        line = f"{line.format(game=game)} --request-id line-{number}"
        before, first, after = stored(), online.json(line), stored()
        assert online.json(line) == first
        assert before != after == stored()
        game = game or first["game_id"]


def test_a_script_is_told_of_an_id_that_is_bad_or_was_used(online):
    online("new Friday")
    online("clock 2.1 --request-id a")
    assert "used for a different request" in online.refusal("clock 3.1 --request-id a")
    assert "1 to 100 ASCII" in online.refusal(f"clock 3.1 --request-id {'a' * 101}")
