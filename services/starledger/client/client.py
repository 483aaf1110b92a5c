"""A server, as one principal sees it."""

import gzip
import hmac
from collections.abc import Iterator, Mapping
from typing import Self

from starledger import v1 as pb
from starledger.client.connection import Connection, new_request_id, new_token
from starledger.client.game import Game

DEFAULT_ADDRESS = "127.0.0.1:50051"


class Client:
    """Every failure is a `StarledgerError`. A client can be shared between threads."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        token: str = "",
        *,
        operator_key: str = "",
        root_certificates: bytes | None = None,
        patience: float = 10.0,
    ) -> None:
        """`address` is HOST:PORT or tls://HOST:PORT. Without a `token`, one is made.

        A call that fails for a passing reason is retried for `patience` seconds.
        """
        self.token = token or new_token()
        self._wire = Connection(address, self.token, operator_key, root_certificates, patience)

    def close(self) -> None:
        self._wire.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def game(self, game_id: str, *, seat: str = "") -> Game:
        """A game that exists. With a `seat`, commands are sent for that player."""
        return Game(self._wire, game_id, seat)

    def create_game(
        self,
        title: str,
        *,
        scenario: str = "",
        rulings: Mapping[str, str] | None = None,
        private: bool = False,
        arbiter: pb.Arbiter.ValueType = pb.ARBITER_HOST,
        host: str = "",
        sheet: bytes = b"",
        refereed: bool = False,
        turn_limit: int = 0,
        request_id: str = "",
    ) -> Game:
        """Start a game and host it, perhaps from a score sheet."""
        setup = pb.Setup(
            title=title,
            scenario=scenario,
            rulings=rulings,
            private=private,
            arbiter=arbiter,
            host=host,
            refereed=refereed,
            turn_limit=turn_limit,
        )
        request = pb.CreateGameRequest(
            request_id=request_id or new_request_id(), setup=setup, sheet=sheet
        )
        reply = self._wire.with_every_problem(
            lambda: self._wire.call(self._wire.games.CreateGame, request),
            pb.CheckSheetRequest(setup=setup, sheet=sheet),
        )
        return Game(self._wire, reply.receipt.head.game_id, receipt=reply.receipt)

    def join(self, code: str, name: str = "", *, player_id: str = "", request_id: str = "") -> Game:
        """Take up an invitation. In a refereed game, that also stirs the dice."""
        request_id = request_id or new_request_id()
        # The server could not foresee it, and a retry sends the same.
        entropy = hmac.digest(self.token.encode(), f"entropy:{request_id}".encode(), "sha256")
        request = pb.JoinGameRequest(
            request_id=request_id,
            code=code,
            name=name,
            player_id=player_id,
            entropy=entropy[:16].hex(),
        )
        reply = self._wire.call(self._wire.games.JoinGame, request)
        seat = reply.grant.name if reply.grant.role == pb.ROLE_SEAT else ""
        return Game(self._wire, reply.receipt.head.game_id, seat, reply.receipt)

    def import_game(self, file: bytes, *, request_id: str = "") -> Game:
        """Store an exported game on this server, and host it."""
        packed = file if file.startswith(b"\x1f\x8b") else gzip.compress(file, 3, mtime=0)
        request = pb.ImportGameRequest(request_id=request_id or new_request_id(), file=packed)
        return self.game(self._wire.call(self._wire.audit.ImportGame, request).head.game_id)

    def games(
        self, *, mine: bool = False, stage: pb.Stage.ValueType = pb.STAGE_UNSPECIFIED
    ) -> Iterator[pb.GameSummary]:
        """Newest first."""
        request = pb.ListGamesRequest(mine=mine, stage=stage)
        for page in self._wire.pages(self._wire.league.ListGames, request):
            yield from page.games

    def player_records(self, scenario: str = "") -> Iterator[pb.PlayerRecord]:
        request = pb.ListPlayerRecordsRequest(scenario=scenario)
        for page in self._wire.pages(self._wire.league.ListPlayerRecords, request):
            yield from page.records

    def scenarios(self) -> list[pb.ScenarioInfo]:
        reply = self._wire.call(self._wire.league.ListScenarios, pb.ListScenariosRequest())
        return list(reply.scenarios)

    def designs(self) -> Iterator[pb.HexDesign]:
        """The server's catalogue of hex ships."""
        for page in self._wire.pages(self._wire.league.ListDesigns, pb.ListDesignsRequest()):
            yield from page.hex_designs

    def thrust_catalogue(self) -> pb.ListDesignsResponse:
        """The server's Full Thrust designs, cards and ready-made fleets, as one page."""
        whole, request = pb.ListDesignsResponse(), pb.ListDesignsRequest(system="thrust")
        for page in self._wire.pages(self._wire.league.ListDesigns, request):
            whole.MergeFrom(page)
        whole.ClearField("next_page_token")
        return whole

    def rebuild_projections(self) -> int:
        """For the operator. Returns the number of games."""
        request = pb.RebuildProjectionsRequest()
        return self._wire.call(self._wire.league.RebuildProjections, request).games

    def verify_store(self) -> Iterator[pb.Verification]:
        """For the operator. Checks every game."""
        for reply in self._wire.stream(self._wire.audit.VerifyStore, pb.VerifyStoreRequest()):
            yield reply.verification
