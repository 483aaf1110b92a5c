"""The calls that let outsiders check a game, and carry it elsewhere."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.paging import page_size, resume_at
from starledger.app.queries.long_reads import LONG_GAME_EVENTS
from starledger.app.reading.games import Games, no_such_game
from starledger.app.verifying.verification import verify_export, verify_stored
from starledger.app.workers.pool import InPlace, Runner
from starledger.common.refusal import Refusal, bad_value, impossible
from starledger.common.signed_heads import latest_text
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import digests, withhold
from starledger.domain.scoring.standings import ranks
from starledger.formats.export import commit_line, enclose

CHUNK_BYTES = 2**20
COMMITS_PER_JOB = 500


def chunks(lines: Iterable[bytes]) -> Iterator[bytes]:
    pending = bytearray()
    for line in lines:
        pending += line
        while len(pending) >= CHUNK_BYTES:
            yield bytes(pending[:CHUNK_BYTES])
            del pending[:CHUNK_BYTES]
    yield bytes(pending)


def _lines(games: Games, game_id: str, numbers: range, may_read: Container[str]) -> bytes:
    commits = games.store.commits(game_id, numbers[0] - 1, numbers[-1])
    return b"".join(commit_line(withhold(commit, may_read)) for commit in commits)


def _verify(games: Games, request: pb.VerifyGameRequest) -> pb.Verification:
    game_id, key, insist = request.game_id, games.key.public_key, request.deep
    deep = insist or not (request.quick or _may_have_secrets(games, game_id))
    return verify_stored(games.store, game_id, key, request.saved_heads, deep, insist)


def _may_have_secrets(games: Games, game_id: str) -> bool:
    """What a deep check says of a refereed game in play could give them away."""
    with suppress(Refusal):
        if current := games.current(game_id):
            return bool(current.game.play) and not current.game.ended
    return True


def _verify_file(games: Games, file: bytes, request: pb.VerifyGameRequest) -> pb.Verification:
    heads, key = request.saved_heads, games.key.public_key
    return verify_export(file, heads, key, deep=not request.quick, insist=request.deep)


class Archive:
    def __init__(self, games: Games, runner: Runner) -> None:
        self._games = games
        self._runner = runner

    def _runner_for(self, game: Game) -> Runner:
        return self._runner if game.events >= LONG_GAME_EVENTS else InPlace(self._games)

    def get_head(self, caller: Caller, request: pb.GetHeadRequest) -> pb.GetHeadResponse:
        signed_head = self._games.shown(request.game_id, caller).signed_head
        handovers = self._games.handovers(request.game_id)
        return pb.GetHeadResponse(signed_head=signed_head, handovers=handovers)

    def list_links(self, caller: Caller, request: pb.ListLinksRequest) -> pb.ListLinksResponse:
        current = self._games.shown(request.game_id, caller)
        if request.after < 0:
            raise bad_value("after", "A number of commits cannot be negative.")
        game, after = current.game, max(request.after, resume_at(request))
        last = min(after + page_size(request), game.commits)
        reply = pb.ListLinksResponse(signed_head=current.signed_head)
        reply.handovers.extend(self._games.handovers(game.id))
        if request.challenge:
            if not re.fullmatch("[0-9a-f]{64}", request.challenge):
                raise bad_value("challenge", "A challenge is a head's hash, in hexadecimal.")
            if self._games.is_let_in(game, caller):  # Or the game may well go further.
                latest = latest_text(game.head, request.challenge)
                reply.latest_signature = self._games.key.sign_text(latest)
        commits = self._games.store.commits(game.id, after, last)
        if request.whole:
            may_read = self._games.readable(game, caller, request.seat)
            reply.commits.extend(withhold(commit, may_read) for commit in commits)
        else:
            reply.links.extend(map(digests, commits))
        reply.next_page_token = str(last) if last < game.commits else ""
        return reply

    def export_game(
        self, caller: Caller, request: pb.ExportGameRequest
    ) -> Iterator[pb.ExportGameResponse]:
        current = self._games.shown(request.game_id, caller)
        game, signed_head = current.game, current.signed_head
        may_read = self._games.readable(game, caller, request.seat)
        runner = self._runner_for(game)
        numbers = range(1, game.commits + 1)
        lines = (  # A stretch at a time, so that a slow caller does not keep a worker.
            runner.run(_lines, game.id, numbers[start : start + COMMITS_PER_JOB], may_read)
            for start in range(0, game.commits, COMMITS_PER_JOB)
        )
        standings, sign = ranks(game), self._games.key.sign_text
        handovers = self._games.handovers(game.id)
        for chunk in chunks(enclose(lines, signed_head, standings, sign, handovers)):
            yield pb.ExportGameResponse(chunk=chunk)

    def verify_game(self, caller: Caller, request: pb.VerifyGameRequest) -> pb.VerifyGameResponse:
        games, game_id, runner = self._games, request.game_id, self._runner
        if request.deep and request.quick:
            raise bad_value("quick", "A check cannot be both deep and quick.")
        try:
            game = games.view(game_id, caller)
            if not games.is_let_in(game, caller):
                return self._verify_copy(caller, request, self._runner_for(game))
            if request.deep and game.play and not game.ended:
                raise impossible("deep", "A refereed game can be checked deeply once it has ended.")
            # Even a short battle is slow to play again.
            if request.quick or not (game.play and game.ended):
                runner = self._runner_for(game)
        except Refusal as refusal:
            if refusal.reason != pb.REASON_RECORD_DAMAGED:
                raise
            # Its state cannot say who may see it, so anybody who was ever let in may.
            if not caller.is_operator and not games.store.unlocked_by(caller.digest, game_id):
                raise no_such_game(game_id) from None
        findings = runner.run(_verify, request)
        games.forget(game_id)
        return pb.VerifyGameResponse(verification=findings)

    def _verify_copy(
        self, caller: Caller, request: pb.VerifyGameRequest, runner: Runner
    ) -> pb.VerifyGameResponse:
        """A check of the store would tell them how the game went on."""
        parts = self.export_game(caller, pb.ExportGameRequest(game_id=request.game_id))
        copy = b"".join(part.chunk for part in parts)
        return pb.VerifyGameResponse(verification=runner.run(_verify_file, copy, request))

    def verify_store(
        self, caller: Caller, request: pb.VerifyStoreRequest
    ) -> Iterator[pb.VerifyStoreResponse]:
        caller.require_operator("verifying the whole store")
        games = self._games
        for game_id in games.store.record_ids():
            each = pb.VerifyGameRequest(game_id=game_id, quick=request.quick)
            findings = self._runner.run(_verify, each)
            games.forget(game_id)
            yield pb.VerifyStoreResponse(verification=findings)
