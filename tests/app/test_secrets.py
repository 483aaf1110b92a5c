"""Two games that differ in one of Red's secrets must look alike to everybody else."""

import itertools
import json
from contextlib import suppress

import pytest
from google.protobuf.json_format import MessageToDict

from starledger import v1 as pb
from starledger.app import scribe
from starledger.client import StarledgerError, connection
from starledger.domain.game.envelopes import opened
from starledger.formats.export import ExportReader
from starledger.rpc.routes import SERVICES
from tests.support.duel import Duel, piece
from tests.support.refereed import SEED

HOLDING = [pb.Arming(weapon="photon1"), pb.Arming(weapon="plasma1")]
HASHES_AND_TIMES = {"hash", "time", "create_time", "update_time", "signature", "salt"}


def sealed_order(duel, differs):
    duel.allocate(duel.red, "Anvil", speed=12 if differs else 3)


def allocation(**lines):
    def play(duel, differs):
        duel.allocate(duel.red, "Anvil", **{"speed": 4} | (lines if differs else {}))
        duel.wait_for(pb.QUESTION_FIRE)

    return play


def launch(weapon, **how):
    def play(duel, differs):
        duel.allocate(duel.red, "Anvil", arming=HOLDING)
        duel.wait_for(pb.QUESTION_ACTIVITY)
        seeker = pb.SeekerLaunch(
            ship="Anvil", weapon=weapon, target="Bolt", **how if differs else {}
        )
        duel.order(duel.red, activity=pb.Activity(launches=[seeker]))
        duel.go()

    return play


def passing(duel, differs):
    duel.go()
    duel.red.pass_until(pb.Pass(range=1 if differs else None))


def defaults(duel, differs):
    duel.red.set_defaults(pb.HexDefaults(keep_reserve=2 * differs))
    duel.go()


SECRETS = {
    "a sealed order": sealed_order,
    "reinforcement": allocation(specific_reinforcement=[9, 0, 0, 0, 0, 0]),
    "arming": allocation(arming=HOLDING),
    "a high energy turn": allocation(hets=1),
    "a change of speed": allocation(speed_changes=[pb.SpeedChange(impulse=20, speed=9)]),
    "a decoy": launch("plasma1", pseudo=True),
    "a drone's type": launch("rack1", drone="IV-M"),
    "a pass": passing,
    "defaults": defaults,
}


def exported_commits(game):
    for commit in ExportReader(game.export()).commits():
        body = pb.CommitBody.FromString(commit.body)
        yield from (body, *(secrets for _, secrets in opened(commit, body)))


def history_streamed(game):
    return itertools.takewhile(lambda each: each.HasField("entry"), game.watch())


def attempts(game):
    """Dry runs, since a refusal or a receipt could tell something too."""
    prompt = game.board().prompts[0].prompt.id
    shot = pb.Shot(ship="Bolt", weapons=["ph1"], target="Anvil")
    stolen = pb.Shot(ship="Anvil", weapons=["photon1"], target="Bolt")
    form = pb.EnergyForm(ship="Anvil", arming=HOLDING)
    commands = [
        pb.Command(order=pb.Order(prompt=prompt)),
        pb.Command(order=pb.Order(prompt=prompt, fire=pb.Fire(shots=[shot]))),
        pb.Command(order=pb.Order(prompt=prompt, fire=pb.Fire(shots=[stolen]))),
        pb.Command(order=pb.Order(prompt=prompt, energy=pb.Allocation(forms=[form]))),
        pb.Command(pass_until=pb.Pass()),
        pb.Command(end=pb.End()),
    ]
    return [answer(lambda c: [game.submit(c, dry_run=True)], each) for each in commands]


def last_event(game):
    return game.state().game.events


ROUTES = {
    "SubmitCommand": attempts,
    "ImportSheet": lambda game: [game.import_sheet(b"event,player\njoin,X\n", dry_run=True)],
    "GetGame": lambda game: [game.state()],
    "GetBoard": lambda game: [game.board(), game.board(last_event(game) - 1), game.board((1, 1))],
    "ListShips": lambda game: game.ships(include_departed=True),
    "GetStandings": lambda game: [game.standings()],
    "ListAwards": lambda game: game.awards(),
    "ListEvents": lambda game: [*game.history(), *game.history(ship="Anvil", player="Red")],
    "WatchGame": history_streamed,
    "CompareGame": lambda game: [game.compare(1)],
    "GetShipHistory": lambda game: game.ship_history("Anvil"),
    "GetFact": lambda game: [game.fact(next(game.ships()).id)],
    "Explain": lambda game: [game.explain("Red")],
    "WhatIf": lambda game: [game.what_if()],
    "WeighRulings": lambda game: [game.weigh_rulings()],
    "ListDisputes": lambda game: game.disputes(),
    "ForkGame": lambda game: [game.fork().board()],
    "GetHead": lambda game: [game.head()],
    "ExportGame": exported_commits,
    "VerifyGame": lambda game: [game.verify(), *answer(lambda g: [g.verify(deep=True)], game)],
}


def scrubbed(value):
    if isinstance(value, dict):
        return {key: scrubbed(each) for key, each in value.items() if key not in HASHES_AND_TIMES}
    if isinstance(value, list):
        return [scrubbed(each) for each in value]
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


def test_every_call_that_reads_a_game_is_among_the_routes():
    calls = {m.name: m for service in SERVICES for m in service.methods}
    of_a_game = {name for name, m in calls.items() if "game_id" in m.input_type.fields_by_name}
    assert of_a_game - {"CheckSheet"} == set(ROUTES)  # That one is ImportSheet's dry run.


@pytest.mark.parametrize("secret", SECRETS)
def test_two_games_that_differ_in_one_secret_look_alike(secret, serve, tmp_path, monkeypatch):
    monkeypatch.setattr(scribe.secrets, "token_hex", lambda _: SEED)
    seen = []
    for differs in (False, True):
        ids = map(str, itertools.count())
        monkeypatch.setattr(connection.uuid, "uuid4", ids.__next__)
        duel = Duel(serve(f"sqlite:///{tmp_path}/{differs}.sqlite"))
        spectator = duel.admit("Sam", pb.ROLE_SPECTATOR)
        SECRETS[secret](duel.start(), differs)
        stranger = duel.client("Stranger").game(duel.host.id)
        seen.append(
            [seen_by(each) for each in (duel.red, duel.blue, duel.host, spectator, stranger)]
        )
    (red, *others), (red_twin, *their_twins) = seen
    assert others == their_twins
    assert SEED not in json.dumps(seen)
    for route in ("GetBoard", "ExportGame", "ListEvents", "WatchGame"):
        assert red[route] != red_twin[route]


def lockers(game):
    return [locker.seat for locker in game.board().lockers]


def envelopes(game):
    commit = list(ExportReader(game.export()).commits())[-1]
    return [seat for seat, _ in opened(commit, pb.CommitBody.FromString(commit.body))]


def test_team_mates_share_secrets_a_referee_sees_all_but_the_seed_and_the_end_opens_it(server):
    duel = Duel(server)
    gold = duel.sit("Gold", "Gavel", "1110", "D", side="Red")
    referee = duel.admit("Pat", pb.ROLE_REFEREE)
    assert lockers(gold) == ["Gold"]
    duel.red.muster()
    duel.start().allocate(duel.red, "Anvil", speed=7)
    expected = [(duel.host, []), (duel.blue, ["Blue"]), (gold, ["Red", "Gold"])]
    for game, seats in [*expected, (referee, ["Red", "Blue", "Gold"])]:
        assert (lockers(game), envelopes(game), game.board().dice.seed) == (seats, seats, "")
    assert gold.board().prompts[0].sealed.energy.forms[0].speed == 7

    duel.host.end()
    board = duel.client("Stranger").game(duel.host.id).board()
    assert envelopes(duel.blue) == ["", "Red", "Blue", "Gold"]
    assert (len(board.dice.seed), piece(board.lockers[1].contents, "Anvil").stores.battery) == (
        64,
        "4",
    )
    secrets = [
        each for entry in duel.blue.history(kinds=["order-sealed"]) for each in entry.secrets
    ]
    assert secrets[0].text == "1.1 The order is: Anvil at speed 7."


def test_a_revoked_seat_sees_no_more_secrets_and_its_substitute_does(server):
    duel = Duel(server).start()
    substitute = duel.client("Sub").join(duel.host.invite(seat="Red"))
    assert (lockers(duel.red), lockers(substitute)) == ([], ["Red"])
