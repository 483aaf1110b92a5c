"""Commands that the server or its operator sends, under no grant."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.games import Current, Games, no_such_game
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.requests import (
    Decision,
    NotNeeded,
)
from starledger.app.writing.writer import Writer
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.game import Game
from starledger.scenarios import scenario_of
from starledger.store.rows import Credential


class OwnCommands:
    """Servers that share a key send the same requests, so each is stored once."""

    def __init__(self, games: Games, writer: Writer) -> None:
        self._games, self._writer = games, writer
        self._caller = Caller(games.key.secret_for("deadlines"))

    def send(
        self,
        game_id: str,
        request_id: str,
        command_for: Callable[[Game], pb.Command | None],
        code_digests: Sequence[str] = (),
    ) -> pb.Receipt | None:
        """The command is chosen by the game as it then stands, and may turn out to be needless."""

        def decide(current: Current | None, past: Past) -> Decision:
            if current is None:
                raise no_such_game(game_id)
            game = current.game
            if (command := command_for(game)) is None:
                raise NotNeeded
            builder = CommitBuilder(game, scenario_of(game), past, pb.Actor(), request_id)
            builder.write(command)
            codes = [Credential(digest, builder.game.events) for digest in code_digests]
            return Decision(builder.game, builder.pending, codes)

        request = pb.SubmitCommandRequest(game_id=game_id, request_id=request_id)
        with suppress(NotNeeded):
            return self._writer.submit(game_id, self._caller, request, decide).result()
        return None

    def record_restore(self, game_ids: Iterable[str]) -> list[str]:
        """In each game that is not final, but for any that is damaged. Returns their ids."""
        request_id, restored = f"restore {secrets.token_hex(8)}", []

        def command_for(game: Game) -> pb.Command | None:
            is_settled = game.stage == pb.STAGE_FINAL or game.incomplete
            return None if is_settled else pb.Command(restore=pb.Restore())

        for game_id in game_ids:
            try:
                restored += [game_id] if self.send(game_id, request_id, command_for) else []
            except Refusal as refusal:
                if refusal.reason not in (pb.REASON_RECORD_DAMAGED, pb.REASON_GAME_NOT_FOUND):
                    raise
        return restored
