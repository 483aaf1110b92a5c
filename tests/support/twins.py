"""All that a reader can learn of a game on a server, to compare with a twin of that game."""

import itertools
import re
import uuid
from contextlib import suppress

from google.protobuf.json_format import MessageToDict

from starledger import v1 as pb
from starledger.app.writing import commit_builder
from starledger.client import StarledgerError, Stream
from starledger.client.transport.blocking import finish
from starledger.domain.game.record.envelopes import opened
from starledger.formats.export import ExportReader
from tests.support.refereed import SEED

HASHES_AND_TIMES = {
    "hash",
    "time",
    "create_time",
    "update_time",
    "closes",
    "created",
    "updated",
    "signature",
    "salt",
}
HEAD_OR_DAY = re.compile(r"[0-9a-f]{64,}|\d{4}-\d\d-\d\d")
TOLD_TIME = re.compile(r"\d{4}-\d\d-\d\d\s\d\d:\d\d UTC")


def fix_ids_and_dice(monkeypatch):
    """Before each twin."""
    monkeypatch.setattr(commit_builder.secrets, "token_hex", lambda _: SEED)
    monkeypatch.setattr(uuid, "uuid4", map(str, itertools.count()).__next__)


def exported_commits(game):
    return _opened(ExportReader(game.export()).commits())


def _opened(commits):
    for commit in commits:
        body = pb.CommitBody.FromString(commit.body)
        yield from (body, *(secrets for _, secrets in opened(commit, body)))


def unpacked(file):
    """An export's bytes, out of their base64."""
    return b"".join(commit.SerializeToString() for commit in ExportReader(file).commits())


def history_streamed(game):
    return itertools.takewhile(lambda each: each.HasField("entry"), game.watch())


def whole_links(game):
    wire, request = game._wire, pb.ListLinksRequest(game_id=game.id, whole=True, page_size=1000)
    return _opened(finish(wire.call(wire.audit.ListLinks, request)).commits)


def notices(game):
    wire, request = game._wire, pb.WatchPromptsRequest(all_seats=True)
    stream = Stream(wire.stream(wire.notices.WatchPrompts, request))
    return itertools.takewhile(lambda each: each.HasField("notice"), stream)


def attempts(game):
    """Dry runs, since a refusal or a receipt could tell something too."""
    prompt = next((each.prompt.id for each in game.board().prompts), 0)
    shot = pb.Shot(ship="Bolt", weapons=["ph1"], target="Anvil")
    stolen = pb.Shot(ship="Anvil", weapons=["photon1"], target="Bolt")
    form = pb.EnergyForm(ship="Anvil", arming=[pb.Arming(weapon="photon1")])
    plots = [{"ship": "Bolt", "scan": ["Anvil"]}, {"ship": "Anvil", "move": "8+1:9", "cloak": 1}]
    needling = pb.Volley(weapons=["needle-1"], target="Anvil", system="beam-1")
    commands = [
        pb.Command(order=pb.Order(prompt=prompt)),
        pb.Command(order=pb.Order(prompt=prompt, fire=pb.Fire(shots=[shot]))),
        pb.Command(order=pb.Order(prompt=prompt, fire=pb.Fire(shots=[stolen]))),
        pb.Command(order=pb.Order(prompt=prompt, energy=pb.Allocation(forms=[form]))),
        *(pb.Command(order=pb.Order(prompt=prompt, plot={"ships": [each]})) for each in plots),
        pb.Command(
            order=pb.Order(prompt=prompt, broadside={"ship": "Bolt", "volleys": [needling]})
        ),
        pb.Command(pass_until=pb.Pass()),
        pb.Command(end=pb.End()),
        pb.Command(invite=pb.Invite(role=pb.ROLE_REFEREE)),
        pb.Command(invite=pb.Invite(role=pb.ROLE_SEAT, seat="Red")),
        pb.Command(seat_bot=pb.SeatBot(seat="Red")),
        pb.Command(set_deadline=pb.SetDeadline(seconds=1)),
        pb.Command(consent=pb.Consent(request=last_event(game))),
        pb.Command(reopen=pb.Reopen()),
        *(pb.Command(erase={"event": each.number}) for each in game.history(kinds=["talked"])),
    ]
    return [answer(lambda c: [game.submit(c, dry_run=True)], each) for each in commands]


def last_event(game):
    return game.state().game.events


def outset(game):
    return 1, min(game.state().game.clock.impulse, 1)


def volleys(game):
    """Everything that each ship could fire."""
    ships = (piece.name for piece in game.board().board.pieces if piece.HasField("ship"))
    return [game.read_order(f'"{ship}": fire all', fill_in=True) for ship in ships]


ROUTES = {
    "SubmitCommand": attempts,
    "ImportSheet": lambda game: [game.import_sheet(b"event,player\njoin,X\n", dry_run=True)],
    "GetGame": lambda game: [game.state()],
    "ListScenarios": lambda game: [game.scenario()],
    "GetRecoveryCode": lambda game: [game.recovery_code()],
    "GetBoard": lambda game: [
        game.board(),
        *(game.board(vantage=pb.Vantage(seat=seat.name)) for seat in game.board().seats),
        game.board(last_event(game) - 1),
        game.board(outset(game)),
    ],
    "ForecastPlot": lambda game: [game.forecast(seat=seat.name) for seat in game.board().seats],
    "ReadOrder": volleys,
    "ReadReport": lambda game: [game.read_report("leave Red")],
    "ListShips": lambda game: game.ships(include_departed=True),
    "GetStandings": lambda game: [game.standings()],
    "GetReport": lambda game: [game.situation(), game.situation(0), game.situation(public=True)],
    "GetTimeline": lambda game: [game.timeline()],
    "ListAwards": lambda game: game.awards(),
    "ListEvents": lambda game: [*game.history(), *game.history(ship="Anvil", player="Red")],
    "WatchGame": history_streamed,
    "WatchPrompts": notices,
    "CompareGame": lambda game: [game.compare(1)],
    "GetShipHistory": lambda game: game.ship_history("Anvil"),
    "GetFact": lambda game: [game.fact(next(game.ships()).id)],
    "ListFacts": lambda game: [*game.list_facts(), *game.list_facts(where=pb.FactFilter())],
    "ExportData": lambda game: game.data(),
    "GetStatistics": lambda game: [game.statistics()],
    "ListRolls": lambda game: game.rolls(),
    "GetBattleReport": lambda game: [HEAD_OR_DAY.sub("", game.battle_report(site="http://a").text)],
    "Explain": lambda game: [game.explain("Red")],
    "WhatIf": lambda game: [game.what_if()],
    "WeighRulings": lambda game: [game.weigh_rulings()],
    "ListDisputes": lambda game: game.disputes(),
    "ForkGame": lambda game: [game.fork().board()],
    "GetHead": lambda game: [game.head()],
    "ListLinks": lambda game: [
        *(len(link.envelope_digests) for page in game.links() for link in page.links),
        *whole_links(game),
    ],
    "ExportGame": exported_commits,
    "VerifyGame": lambda game: [game.verify(), *answer(lambda g: [g.verify(deep=True)], game)],
}


def scrubbed(value):
    if isinstance(value, dict):
        return {key: scrubbed(each) for key, each in value.items() if key not in HASHES_AND_TIMES}
    if isinstance(value, list):
        return [scrubbed(each) for each in value]
    if isinstance(value, str):
        return TOLD_TIME.sub("then", value)
    with suppress(AttributeError):
        return scrubbed(MessageToDict(value, preserving_proto_field_name=True))
    return value


def answer(ask, about):
    try:
        return scrubbed(list(ask(about)))
    except StarledgerError as error:
        return [error.reason, error.message, error.field, error.rule]


def seen_by(game):
    return {name: answer(route, game) for name, route in ROUTES.items()}
