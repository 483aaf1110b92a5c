"""Corrections read only the end of a long game, and must come out as if they had read it all."""

from contextlib import closing, suppress
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.offline.files import ExportedGame, score_sheet
from starledger.app.service import Service
from starledger.common.refusal import Refusal
from starledger.domain.game import snapshot
from starledger.domain.game.game import Game
from starledger.domain.scoring import judgements, ledger_reader
from tests.support.lengths import seeds
from tests.support.random_play import next_time, random_amendment, random_fact
from tests.support.table import timed, totals

HOST = Caller("h" * 32, is_operator=True)


def random_command(dice, service, game):
    roll = dice.random()
    if game.disputes:
        (dispute,) = game.disputes.values()
        return pb.Command(decide=pb.Decide(dispute=dispute.id, remedy=dispute.proposals[0].remedy))
    if roll < 0.1:
        return pb.Command(undo=pb.Undo())
    if roll < 0.25 and game.card.players:
        known = service.games.ledger(game).timeline.facts[-dice.choice([3, 10, 1000]) :]
        remedy = pb.Remedy(amendments=[random_amendment(dice, known, game.card)])
        opening = pb.OpenDispute(subject=pb.Subject(fact=known[0].id), reason="No.", remedy=remedy)
        return pb.Command(open_dispute=opening)
    late = game.clock.turn, dice.randint(1, game.clock.impulse)
    time = late if roll < 0.4 else next_time(dice, game.clock)
    return pb.Command(report=timed(random_fact(dice, game.card), time))


@pytest.mark.parametrize("seed", seeds(3, quick=[2]))
def test_random_play_with_undos_late_reports_and_disputes(store_url, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(snapshot, "EVENTS_PER_SNAPSHOT", 25)
    monkeypatch.setattr(ledger_reader, "FIRST_REACH", 5)
    monkeypatch.setattr(judgements, "FACTS_PER_CHECKPOINT", 3)
    dice = Random(seed)
    with closing(Service(store_url, tmp_path / "key")) as service:
        request = pb.CreateGameRequest(request_id="new", setup=pb.Setup(title="Long"))
        game_id = service.commands.create_game(HOST, request).receipt.head.game_id
        for number in range(250):
            command = random_command(dice, service, service.games.view(game_id, HOST))
            request = pb.SubmitCommandRequest(
                game_id=game_id, request_id=str(number), command=command
            )
            with suppress(Refusal):
                service.commands.queue_command(HOST, request).result()

        live = service.games.view(game_id, HOST)
        replayed = Game(game_id)
        for commit in service.store.commits(game_id):
            replayed.follow(commit)
        assert live.events > 250
        assert live == replayed == service.games.after_commit(game_id, live.commits)

        chunks = service.archive.export_game(HOST, pb.ExportGameRequest(game_id=game_id))
        verified = ExportedGame(b"".join(each.chunk for each in chunks))
        by_sheet = score_sheet(verified.sheet().encode(), "Sheet", {}).score().standings
        standings = service.queries.get_standings(HOST, pb.GetStandingsRequest(game_id=game_id))
        assert totals(standings.standings) == totals(by_sheet)
