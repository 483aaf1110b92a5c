"""Every call and every command, by everybody who might send it, over both transports.

Each row's outcomes are for a public game, in the order of CALLERS. A private game differs in one
way: whatever names it is not found by somebody with no grant. The server has an operator's key.
"""

import itertools
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from starledger import v1 as pb
from starledger.client import facts
from starledger.domain.game.decide import SERVERS_OWN
from starledger.domain.game.record.envelopes import opened
from starledger.formats.export import ExportReader
from tests.support.duel import WARSHIP, token_of
from tests.support.post import Receiver
from tests.support.servers import InProcessServer
from tests.support.table import Table, add
from tests.support.transports import METHODS, transport

STRANGERS = ("nobody", "Elsewhere", "Revoked")
CALLERS = (*STRANGERS, "Spectator", "Blue")
OUTCOMES = {
    "ok": "OK",
    "token": "BAD_TOKEN",
    "no": "NOT_ALLOWED",
    "key": "OPERATOR_ONLY",
    "none": "NOT_FOUND",
    "bad": "BAD_VALUE",
}
OPERATOR_KEY = "the-operators-key"
WHISPER, PLAN = "Ram them at dawn", "launch drones at Bolt within 12"
SHEET = b"turn,event,player\n1,join,Grey\n"
SHIP_FILE = Path(__file__).parents[2] / "examples/heron.toml"

ANYBODY = "ok ok ok ok ok"
ANY_TOKEN = "token ok ok ok ok"
OPERATOR = "key key key key key"
OPERATORS_TOKEN = "token key key key key"
PLAYERS = "token no no no ok"
NOT_THEIRS = "token no no no no"
OWN_SECRETS = "no no no no no"
ORGANISERS = "none none none none none"
OWN_CALL = "bad bad bad bad bad"


class Row(NamedTuple):
    outcomes: str
    fields: dict = {}  # noqa: RUF012
    game: str = "battle"
    owner: str = "Host"
    """Somebody whose request it is good for, so that the others fail for who they are."""


# A text in capitals stands for a value of the game that is tried.
CALLS = {
    "CreateGame": Row(OPERATORS_TOKEN, {"setup": {"title": "Mine"}}),
    "GetInvitation": Row(ANYBODY, {"code": "GIVEN_CODE"}),
    "JoinGame": Row(ANY_TOKEN, {"code": "GIVEN_CODE", "name": "Guest"}),
    "GetRecoveryCode": Row("token no no ok ok"),
    "SubmitCommand": Row(NOT_THEIRS, {"command": {"agree": {}}, "seat": "Red"}, owner="Red"),
    "ImportSheet": Row(NOT_THEIRS, {"sheet": SHEET}, "table"),
    "CheckSheet": Row(NOT_THEIRS, {"sheet": SHEET}, "table"),
    "GetGame": Row(ANYBODY),
    "GetBoard": Row(ANYBODY, {"seat": "Red"}),
    "ForecastPlot": Row(ANYBODY, {"seat": "Red"}, "yard", "Red"),
    "ReadOrder": Row(OWN_SECRETS, {"seat": "Red"}, owner="Red"),
    "ReadReport": Row(ANYBODY, {"text": "leave Red"}, "table"),
    "GetReport": Row(OWN_SECRETS, {"seat": "Red"}, owner="Red"),
    "ListShips": Row(ANYBODY, {"include_departed": True}),
    "GetStandings": Row(ANYBODY),
    "GetTimeline": Row(ANYBODY),
    "ListAwards": Row(ANYBODY),
    "ListEvents": Row(ANYBODY, {"seat": "Red"}),
    "WatchGame": Row(ANYBODY, {"seat": "Red"}),
    "CompareGame": Row(ANYBODY, {"start": {"event": 1}}),
    "GetShipHistory": Row(ANYBODY, {"name": "Anvil"}),
    "GetFact": Row(ANYBODY, {"id": "FACT"}),
    "ListFacts": Row(ANYBODY, {}),
    "Explain": Row(ANYBODY, {"player": "Red"}),
    "WhatIf": Row(ANYBODY, {"remedy": "REMEDY"}, "table"),
    "WeighRulings": Row(ANYBODY, {}, "table"),
    "ListDisputes": Row(ANYBODY),
    "ForkGame": Row(OPERATORS_TOKEN, {}, "table"),
    "GetHead": Row(ANYBODY),
    "ListLinks": Row(ANYBODY),
    "ExportGame": Row(ANYBODY, {"seat": "Red"}),
    "ImportGame": Row(OPERATORS_TOKEN, {"file": "FOREIGN_FILE"}),
    "VerifyGame": Row(ANYBODY),
    "VerifyStore": Row(OPERATOR),
    "GetServer": Row(ANYBODY),
    "WatchFeed": Row(ANYBODY),
    "ExportData": Row(ANYBODY),
    "GetStatistics": Row(ANYBODY),
    "ListRolls": Row(ANYBODY),
    "GetBattleReport": Row(ANYBODY),
    "CreateLeague": Row(OPERATORS_TOKEN, {"league": {"name": "Mine"}}),
    "JoinLeague": Row(ANY_TOKEN, {"code": "LEAGUE_CODE", "name": "Guest"}, owner="Red"),
    "ListLeagues": Row(ANYBODY),
    "SubmitLeagueCommand": Row("token none none none none", {"command": {"rename": "Ours"}}),
    "GetLeague": Row(ORGANISERS),
    "GetLeagueTable": Row(ORGANISERS),
    "ListLeagueGames": Row(ORGANISERS),
    "ExplainMember": Row(ORGANISERS, {"member": "Red"}),
    "ListLeagueEvents": Row(ORGANISERS),
    "VerifyLeague": Row(ORGANISERS),
    "ExportLeague": Row(ORGANISERS),
    "ListGames": Row(ANYBODY),
    "ListPlayerRecords": Row(ANYBODY),
    "ListScenarios": Row(ANYBODY),
    "ListDesigns": Row(ANYBODY, {"page_size": 1}),
    "ListTables": Row(ANYBODY),
    "SuggestFleets": Row(ANYBODY, {"scenario": "fleet-battle", "players": 2, "ships": 1}),
    "ReadShipFile": Row(ANYBODY, {"file": "SHIP_FILE"}),
    "ReadRules": Row(ANYBODY, {"rules": {"name": "Ours", "extends": "table"}}),
    "LayOutSheet": Row(ANYBODY, {"design": "DESIGN"}),
    "RebuildProjections": Row(OPERATOR),
    "WatchPrompts": Row(ANY_TOKEN, {"all_seats": True}),
    "CreateWebhook": Row(NOT_THEIRS, {"url": "HOOK_URL", "all_seats": True}, "table"),
    "ListWebhooks": Row(ANY_TOKEN),
    "DeleteWebhook": Row("token none none none none", {"id": "HOOK"}, owner=""),
}

# Each is sent with no seat named, and then for Red's seat, which nobody but Red may do.
COMMANDS = {
    "create": Row(OWN_CALL, owner=""),
    "accept": Row(OWN_CALL, owner=""),
    "transcribe": Row(OWN_CALL, owner=""),
    "resume": Row(OWN_CALL, owner=""),
    "recover": Row(OWN_CALL, owner=""),
    "time_out": Row(NOT_THEIRS, {"prompt": "PROMPT"}, owner=""),
    "expire": Row(NOT_THEIRS, {"id": "REQUEST"}, owner=""),
    "give_back_time": Row(NOT_THEIRS, {"seconds": 60, "after": "REQUEST"}, owner=""),
    "restore": Row(NOT_THEIRS, owner=""),
    "reissue_host": Row(NOT_THEIRS, owner=""),
    "report": Row(NOT_THEIRS, {"self_destruct": {"ship": "Anvil"}}, "table", "Red"),
    "set_clock": Row(PLAYERS, {"turn": 2}, "table"),
    "undo": Row(PLAYERS, {}, "table", "Blue"),
    "end": Row(NOT_THEIRS),
    "reopen": Row(NOT_THEIRS, {}, "ended table"),
    "consent": Row(NOT_THEIRS, {"request": "REQUEST"}, owner="Red"),
    "invite": Row(NOT_THEIRS, {"role": pb.ROLE_SEAT, "seat": "Red"}),
    "revoke": Row(NOT_THEIRS, {"id": "REDS_GRANT"}),
    "set_privacy": Row(NOT_THEIRS, {"private": "OTHERWISE"}),
    "open_dispute": Row(PLAYERS, {"subject": {"fact": "FACT"}, "reason": "No."}),
    "comment": Row(PLAYERS, {"dispute": "DISPUTE", "text": "No."}),
    "propose": Row(PLAYERS, {"dispute": "DISPUTE", "remedy": "REMEDY"}, "table"),
    "vote": Row(PLAYERS, {"dispute": "DISPUTE"}, "table", "Red"),
    "vouch": Row(PLAYERS, {"dispute": "DISPUTE", "ballots": [{"player": "Red"}]}, "table", "Blue"),
    "decide": Row(NOT_THEIRS, {"dispute": "DISPUTE"}),
    "withdraw": Row(NOT_THEIRS, {"dispute": "DISPUTE"}, owner="Red"),
    "muster": Row(NOT_THEIRS, {"player": "Red", "withdraw": True}, "lobby", "Red"),
    "start": Row(NOT_THEIRS, {}, "lobby"),
    "order": Row(PLAYERS, {"prompt": "PROMPT"}, owner="Red"),
    "pass_until": Row(PLAYERS, {}, owner="Red"),
    "set_defaults": Row(PLAYERS, {"hex": {"keep_reserve": 1}}, owner="Red"),
    "override": Row(
        NOT_THEIRS, {"reason": "So.", "hex": {"unit": "Anvil", "hex": "1111"}}, owner="Referee"
    ),
    "agree": Row(PLAYERS, owner="Red"),
    "retire": Row(PLAYERS, {}, "arena", "Red"),
    "seat_bot": Row(NOT_THEIRS, {"seat": "Robot"}, "arena"),
    "balance": Row(NOT_THEIRS, {"player": "Red", "smallest": "FF"}, "arena"),
    "fetch_dice": Row(PLAYERS, {}, "bare table"),
    "draw_lots": Row(PLAYERS, {"purpose": "Who is first"}, "table"),
    "talk": Row(PLAYERS, {"text": "Hello.", "to_side": True}, owner="Red"),
    "erase": Row(NOT_THEIRS, {"event": "SAID"}, owner="Red"),
    "file_plan": Row(PLAYERS, {"text": "7: fire photons at Anvil"}, owner="Blue"),
    "set_deadline": Row(NOT_THEIRS, {"seconds": 3600}),
}


def _orders_in(envelope):
    for event in envelope.events:
        for _, content in event.ListFields():
            if isinstance(content, pb.Order) and content.HasField("energy"):
                yield content.energy.SerializeToString()


class Club:
    """A game of each kind, with the same people in it. Red has secrets from them all."""

    def __init__(self, server, receiver, private):
        self.server, self.private, self.ids = server, private, itertools.count()
        self.client("Elsewhere").create_game("Another game")
        self.secrets = {WHISPER, PLAN, OPERATOR_KEY, server.service.key.operator_key}
        self.secrets |= set(map(token_of, ("Host", "Red", "Referee", *CALLERS)))
        self.games, self.values = {}, {}
        self._open("table", self._play_at_a_table, arbiter=pb.ARBITER_VOTE)
        self._open("bare table")
        self._open("ended table", self._end)
        self._open("arena", self._start, refereed=True)
        self._open("lobby", self._muster, scenario="fleet-battle")
        self._open("battle", self._fight, scenario="fleet-battle")
        self._open("yard", self._salvage, scenario="grave-yard", refereed=True)
        hook = self.client("Red").create_webhook(
            f"{receiver.url}/reds-own", game_id=self.games["table"].id
        )
        self.secrets |= {hook.secret, hook.webhook.url}
        self.league = self.client("Host").create_league("Tuesday club")
        self.league.admit(self.games["table"].id)
        self.secrets.add(self.league.share())
        self.shared = {
            "LEAGUE_CODE": self.league.invite(),
            "HOOK": hook.webhook.id,
            "HOOK_URL": receiver.url,
            "OTHERWISE": not private,
            "FOREIGN_FILE": Table().export(),
            "SHIP_FILE": SHIP_FILE.read_bytes(),
            "DESIGN": self.client("Host").catalogue("thrust").thrust_designs[0],
            "REMEDY": pb.Remedy(amendments=[add(facts.shuttle("Red"))]),
        }
        self.heads = self.read_heads()

    def client(self, name):
        return self.server.client(token_of(name), operator_key=OPERATOR_KEY)

    def read_heads(self):
        return [self.league.details().signed_head, *(x.head() for x in self.games.values())]

    def _open(self, kind, play=None, **setup):
        host = self.client("Host").create_game("Club night", private=self.private, **setup)
        seats, gallery = host.invite(), host.invite(pb.ROLE_SPECTATOR)
        red, blue = (self.client(name).join(seats, name) for name in ("Red", "Blue"))
        self.client("Spectator").join(gallery, "Spectator")
        # A referee would have seen everything, so has the most to lose.
        for name in ("Referee", "Revoked"):
            referee = self.client(name).join(host.invite(pb.ROLE_REFEREE), name)
        values = {"GIVEN_CODE": gallery, "REDS_GRANT": red.state().my_grants[0].id}
        revoked = host.revoke(referee.state().my_grants[0].id).head.commits
        values |= play(host, red, blue) if play else {}
        self.games[kind], self.values[kind] = host, values
        self.secrets |= {seats, gallery, red.recovery_code(), *self._hidden_in(host.id, revoked)}

    def _hidden_in(self, game_id, revoked):
        """The seed of the dice, and the salt and orders of each envelope that Blue may not open.

        The seats' envelopes before play are empty, and the revoked referee keeps those.
        """
        for number, commit in enumerate(self.server.service.store.commits(game_id), 1):
            for seat, envelope in opened(commit, pb.CommitBody.FromString(commit.body)):
                if seat != "Blue" and (number > revoked or not seat):
                    yield envelope.salt
                    yield from _orders_in(envelope)
                    yield from filter(None, (each.seed_chosen.seed for each in envelope.events))

    def _dispute(self, red):
        fact = next(each.number for each in red.history(kinds=["launch"]))
        return {"FACT": fact, "DISPUTE": red.dispute(pb.Subject(fact=fact), "Not so.")}

    def _play_at_a_table(self, host, red, blue):
        red.report(facts.launch("Red", "Anvil", 100))
        host.submit(pb.Command(fetch_dice={}))
        blue.report(facts.launch("Blue", "Bolt", 100))
        values = self._dispute(red)
        red.vote(values["DISPUTE"])
        return values

    def _end(self, host, *_):
        host.end()
        return {}

    def _muster(self, host, red, blue):
        red.muster(pb.Commission(name="Anvil", design=WARSHIP, hex="1010", facing="D"))
        blue.muster(pb.Commission(name="Bolt", design=WARSHIP, hex="1016", facing="A"))
        return {}

    def _fight(self, host, red, blue):
        self._muster(host, red, blue)
        host.start()
        prompt = host.board().prompts[0].prompt.id
        said = red.talk(WHISPER, to_side=True).head.events
        red.file_plan(f"{PLAN}")
        red.order(pb.Order(prompt=prompt, energy={"forms": [{"ship": "Anvil", "speed": 9}]}))
        request = host.seat_bot("Red").entries[0].number
        return {"PROMPT": prompt, "REQUEST": request, "SAID": said, **self._dispute(red)}

    def _salvage(self, host, red, blue):
        for seat in (red, blue):
            seat.muster(self.client("Host").catalogue("thrust").thrust_designs[0].name)
        return self._start(host)

    def _start(self, host, *_):
        host.start()
        return {}

    def _filled(self, value, game):
        if isinstance(value, dict):
            return {name: self._filled(each, game) for name, each in value.items()}
        values = self.shared | self.values[game]
        return values.get(value, value) if isinstance(value, str) else value

    def ask(self, call, name, row, caller, *, rightfully=False):
        """What should succeed is a dry run where it can be. What should fail is sent in earnest."""
        fields, takes = self._filled(row.fields, row.game), METHODS[name].input_type.fields_by_name
        usual = {"game_id": self.games[row.game].id, "request_id": f"try {next(self.ids)}"}
        usual["validate_only"] = rightfully
        if name != "WatchFeed":  # There it is a filter.
            usual["league_id"] = self.league.id
        fields |= {field: value for field, value in usual.items() if field in takes}
        token = "" if caller == "nobody" else token_of(caller)
        is_operator = rightfully and row.outcomes in (OPERATOR, OPERATORS_TOKEN)
        return call(name, token, OPERATOR_KEY if is_operator else "", **fields)

    def leaks(self, name, answer):
        seen = answer.everything
        if name == "ExportGame" and answer.outcome == "OK":
            commits = ExportReader(b"".join(each.chunk for each in answer.replies)).commits()
            seen += b"".join(each.SerializeToString() for each in commits)
        secrets = (each.encode() if isinstance(each, str) else each for each in self.secrets)
        return [each for each in secrets if each in seen]

    def expected(self, name, row, caller):
        """A call that needs a token or the operator's key says so before it looks for the game."""
        outcome = OUTCOMES[row.outcomes.split()[CALLERS.index(caller)]]
        names_it = "game_id" in METHODS[name].input_type.fields_by_name
        is_hidden = self.private and names_it and caller in STRANGERS
        return "GAME_NOT_FOUND" if is_hidden and outcome in ("OK", "NOT_ALLOWED") else outcome

    def check(self, call, name, row):
        wanted = {caller: self.expected(name, row, caller) for caller in CALLERS}
        answers = {x: self.ask(call, name, row, x, rightfully=wanted[x] == "OK") for x in CALLERS}
        if sees_the_past := self.private and row.outcomes in (ANYBODY, OWN_SECRETS):
            # What they ask about may have come later, but the game itself is there.
            wanted["Revoked"] = answers["Revoked"].outcome
            assert wanted["Revoked"] != "GAME_NOT_FOUND"
        assert {caller: each.outcome for caller, each in answers.items()} == wanted, answers
        for caller, answer in answers.items():
            assert not self.leaks(name, answer), caller
            is_stranger = caller in STRANGERS and not (sees_the_past and caller == "Revoked")
            if self.private and is_stranger and "code" not in row.fields and answer.replies:
                assert not [x for x in self.games.values() if x.id.encode() in answer.everything]


@pytest.fixture(scope="module", params=["public", "private"])
def club(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with closing(Receiver()) as receiver:
        url, key = f"sqlite:///{folder / 'games.sqlite'}", folder / "key"
        server = InProcessServer(url, key, [receiver.url], operator_key=OPERATOR_KEY)
        try:
            yield Club(server, receiver, request.param == "private")
        finally:
            server.stop()


@pytest.fixture(scope="module")
def transports(club):
    with transport("grpc", club.server) as grpc, transport("http", club.server) as http:
        yield grpc, http


def test_every_call_and_every_command_has_a_row():
    assert set(CALLS) == set(METHODS)
    assert set(COMMANDS) == set(pb.Command.DESCRIPTOR.fields_by_name)


def try_row(club, transports, name, row):
    for call in transports:
        club.check(call, name, row)
    if row.owner:
        answer = club.ask(transports[0], name, row, row.owner, rightfully=True)
        assert answer.outcome == "OK", answer.message
    assert club.read_heads() == club.heads


@pytest.mark.parametrize("name", CALLS)
def test_a_call(club, transports, name):
    try_row(club, transports, name, CALLS[name])


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_command(club, transports, kind):
    row = COMMANDS[kind]
    row = row._replace(fields={"command": {kind: row.fields}})
    try_row(club, transports, "SubmitCommand", row)
    for_red = Row(
        OWN_CALL if row.outcomes == OWN_CALL else NOT_THEIRS,
        row.fields | {"seat": "Red"},
        row.game,
        "",
    )
    try_row(club, transports, "SubmitCommand", for_red)


@pytest.mark.parametrize("kind", [*SERVERS_OWN, "consent"])
@pytest.mark.parametrize("official", ["Host", "Referee"])
def test_no_official_speaks_for_the_server_or_consents_for_a_seat(club, transports, kind, official):
    for seat in ("", "Red"):
        row = Row(NOT_THEIRS, {"command": {kind: COMMANDS[kind].fields}, "seat": seat})
        for call in transports:
            assert club.ask(call, "SubmitCommand", row, official).outcome == "NOT_ALLOWED"
    assert club.read_heads() == club.heads


def test_the_search_finds_reds_recovery_code_in_reds_own_answer(club, transports):
    answer = club.ask(transports[0], "GetRecoveryCode", CALLS["GetRecoveryCode"], "Red")
    assert club.leaks("GetRecoveryCode", answer) == [answer.replies[0].code.encode()]


@pytest.mark.parametrize("name", ["GetBoard", "GetReport", "ListEvents", "WatchGame", "ExportGame"])
def test_the_same_search_finds_reds_secrets_in_reds_own_answers(club, transports, name):
    for call in transports:
        found = club.leaks(name, club.ask(call, name, CALLS[name], "Red"))
        assert {WHISPER.encode(), PLAN.encode()} & set(found)
