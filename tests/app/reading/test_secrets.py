"""Two games that differ in one of Red's secrets must look alike to everybody else."""

import json

import pytest

from starledger import v1 as pb
from starledger.domain.game.record.envelopes import opened
from starledger.formats.export import ExportReader
from starledger.rpc.routes import SERVICES
from tests.support.duel import Duel, piece
from tests.support.refereed import SEED
from tests.support.twins import ROUTES, fix_ids_and_dice, seen_by

HOLDING = [pb.Arming(weapon="photon1"), pb.Arming(weapon="plasma1")]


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


def test_every_call_that_reads_a_game_is_among_the_routes():
    calls = {m.name: m for service in SERVICES for m in service.methods}
    of_a_game = {name for name, m in calls.items() if "game_id" in m.input_type.fields_by_name}
    # One is ImportSheet's dry run, and the other leads to the same notices as WatchPrompts.
    assert of_a_game - {"CheckSheet", "CreateWebhook"} == set(ROUTES) - {"WatchPrompts"}


@pytest.mark.parametrize("secret", SECRETS)
def test_two_games_that_differ_in_one_secret_look_alike(secret, serve, tmp_path, monkeypatch):
    seen = []
    for differs in (False, True):
        fix_ids_and_dice(monkeypatch)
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


@pytest.mark.long
@pytest.mark.parametrize(("to_side", "ended"), [(False, False), (True, True)])
def test_two_games_that_differ_in_what_was_said_look_alike(
    to_side, ended, serve, tmp_path, monkeypatch
):
    seen = []
    for words in ("Yes", "Ring me on 555 0199"):
        fix_ids_and_dice(monkeypatch)
        duel = Duel(serve(f"sqlite:///{tmp_path}/{len(words)}.sqlite"))
        referee = duel.admit("Pat", pb.ROLE_REFEREE)
        duel.start().red.talk(words, to_side=to_side)
        latecomer = duel.admit("Sam", pb.ROLE_SPECTATOR)
        if ended:
            duel.host.end()
        outsiders = [duel.client("Stranger").game(duel.host.id), latecomer]
        outsiders += [duel.blue, duel.host, referee] * to_side
        seen.append([seen_by(each) for each in (duel.red, *outsiders)])
    (red, *others), (red_twin, *their_twins) = seen
    assert others == their_twins
    for route in ("ExportGame", "ListLinks", "ListEvents", "WatchGame"):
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
    substitute = duel.substitute("Red")
    assert (lockers(duel.red), lockers(substitute)) == ([], ["Red"])


@pytest.mark.parametrize("private", [False, True])
def test_a_former_player_learns_no_secret_of_their_seats_new_holder(
    private, serve, tmp_path, monkeypatch
):
    seen = []
    for differs in (False, True):
        fix_ids_and_dice(monkeypatch)
        duel = Duel(serve(f"sqlite:///{tmp_path}/{differs}.sqlite"), private=private).start()
        former, duel.red = duel.red, duel.substitute("Red")
        allocation(arming=HOLDING)(duel, differs)
        seen.append((seen_by(former), seen_by(duel.red)))
    (former, substitute), (former_twin, substitute_twin) = seen
    assert former == former_twin
    assert substitute["ExportGame"] != substitute_twin["ExportGame"]
    assert SEED not in json.dumps(former)
