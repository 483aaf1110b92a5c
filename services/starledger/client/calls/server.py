"""The calls that are about no one game, and those that give one."""

import gzip
from collections.abc import Callable, Mapping
from contextlib import aclosing
from typing import Generic

import grpc

from starledger import v1 as pb
from starledger.client.connection import new_token
from starledger.client.errors import StarledgerError, bad_value
from starledger.client.game import AnyGame
from starledger.client.styles import Items, call, stream
from starledger.client.transport.base import Transport
from starledger.client.witness.alarms import Alarm
from starledger.client.witness.device import Device
from starledger.client.witness.witness import Witness, log_alarm
from starledger.client.witnessed import WitnessedConnection
from starledger.common.phrases import rules_refused

DEFAULT_ADDRESS = "127.0.0.1:50051"


class ServerCalls(Generic[AnyGame]):
    _transport_type: type[Transport]
    _game_type: type[AnyGame]

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        token: str = "",
        *,
        operator_key: str = "",
        root_certificates: bytes | None = None,
        retry_seconds: float = 10.0,
        device: Device | None = None,
        on_alarm: Callable[[Alarm], object] = log_alarm,
        stream_commands: bool = False,
    ) -> None:
        """`address` is HOST:PORT or tls://HOST:PORT. Without a `token`, one is made.

        A call that fails for a passing reason is retried for `retry_seconds`.
        The `device` signs commands and keeps heads. By default it is in the user's data folder.
        `on_alarm` is told when the server goes back on what it signed. By default that is logged.
        An `AsyncClient` calls it on its event loop, and it may be a coroutine function.
        With `stream_commands`, commands go on a stream that stays open, which is quicker for many.
        """
        self.token = token or new_token()
        transport = self._transport_type(address, self.token, operator_key, root_certificates)
        device = device or Device.named()
        self.witness = Witness(device, address, self.token, transport.relaying(on_alarm))
        self._wire = WitnessedConnection(transport, self.witness, retry_seconds, stream_commands)
        self.request_ids = self._wire.request_ids

    @call
    async def close(self) -> None:
        """Any call or stream that is still waiting fails at once, as CANCELLED."""
        await self._wire.close()

    def game(self, game_id: str, *, seat: str = "", user: str = "") -> AnyGame:
        """A game that exists.

        With a `seat`, commands are sent for that player, and reads have only what they may see.
        An agent names its `user`, and the record says that commands are from them.
        """
        return self._game_type(self._wire, game_id, seat, user=user)

    @call
    async def create_game(
        self,
        title: str,
        *,
        scenario: str = "",
        rules: str | bytes = "",
        rulings: Mapping[str, str] | None = None,
        private: bool = False,
        arbiter: pb.Arbiter.ValueType = pb.ARBITER_HOST,
        host: str = "",
        sheet: bytes = b"",
        refereed: bool = False,
        turn_limit: int = 0,
        pacing: pb.Pacing.ValueType = pb.PACING_UNSPECIFIED,
        window: int = 0,
        deadline_seconds: int = 0,
        patience: int = 0,
        request_id: str = "",
    ) -> AnyGame:
        """Start a game and host it, perhaps from a score sheet.

        `rules` is a rules file, which names its own scenario. `rulings` can also change values.
        """
        if not isinstance(rules, str):
            rules = (await ServerCalls.read_rules(self, rules)).text
        setup = pb.Setup(
            title=title,
            scenario=scenario,
            rules=rules,
            rulings=rulings,
            private=private,
            arbiter=arbiter,
            host=host,
            refereed=refereed,
            turn_limit=turn_limit,
            pacing=pacing,
            window=window,
            deadline_seconds=deadline_seconds,
            patience=patience,
        )
        request = pb.CreateGameRequest(request_id=request_id, setup=setup, sheet=sheet)
        reply = await self._wire.with_every_problem(
            self._wire.call(self._wire.games.CreateGame, request),
            pb.CheckSheetRequest(setup=setup, sheet=sheet),
        )
        return self._game_type(self._wire, reply.receipt.head.game_id, receipt=reply.receipt)

    @call
    async def join(
        self,
        code: str,
        name: str = "",
        *,
        side: str = "",
        player_id: str = "",
        agent: str = "",
        user: str = "",
        confirmed: bool = False,
        request_id: str = "",
    ) -> AnyGame:
        """Take up an invitation or a recovery code. In a refereed game, that also stirs the dice.

        `side` is for a player at a table where points are pooled.
        A program that joins for somebody gives its own name as `agent`.
        `confirmed` insists on a name that is nearly that of a free seat.
        """
        request_id = request_id or self._wire.request_ids.peek()
        request = pb.JoinGameRequest(
            request_id=request_id,
            code=code,
            name=name,
            side=side,
            player_id=player_id,
            entropy=self.witness.entropy(request_id),
            agent=agent,
            user=user,
            confirmed=confirmed,
        )
        reply = await self._wire.call(self._wire.games.JoinGame, request)
        seat = reply.grant.name if reply.grant.role == pb.ROLE_SEAT else ""
        return self._game_type(self._wire, reply.receipt.head.game_id, seat, reply.receipt, user)

    @call
    async def import_game(self, file: bytes, *, request_id: str = "") -> AnyGame:
        """Store an exported game on this server, and host it."""
        if not file.startswith(b"\x1f\x8b"):
            file = await self._wire.transport.aside(lambda: gzip.compress(file, 3, mtime=0))
        request = pb.ImportGameRequest(request_id=request_id, file=file)
        return self.game((await self._wire.call(self._wire.audit.ImportGame, request)).head.game_id)

    @stream
    async def games(
        self, *, mine: bool = False, stage: pb.Stage.ValueType = pb.STAGE_UNSPECIFIED
    ) -> Items[pb.GameSummary]:
        """Newest first."""
        request = pb.ListGamesRequest(mine=mine, stage=stage)
        async for page in self._wire.pages(self._wire.league.ListGames, request):
            for each in page.games:
                yield each

    @stream
    def watch_prompts(self, *, all_seats: bool = False) -> Items[pb.WatchPromptsResponse]:
        """The open prompts of all the token's games, then new ones and endings.

        After a drop it begins again, with the prompts that are open then. Their ids are the same.
        """
        request = pb.WatchPromptsRequest(all_seats=all_seats)
        wire = self._wire
        return wire.resuming(lambda: wire.stream(wire.notices.WatchPrompts, request))

    @call
    async def create_webhook(
        self,
        url: str,
        *,
        game_id: str = "",
        all_seats: bool = False,
        format: pb.WebhookFormat.ValueType = pb.WEBHOOK_FORMAT_UNSPECIFIED,
        channel: bool | None = None,
        request_id: str = "",
    ) -> pb.CreateWebhookResponse:
        """Have the token's notices posted to a URL. Keep the secret, which is not given again.

        Discord's and Slack's URLs get their own format and, unless `channel` is False, games' news.
        """
        request = pb.CreateWebhookRequest(
            request_id=request_id,
            url=url,
            game_id=game_id,
            all_seats=all_seats,
            format=format,
            channel=channel,
        )
        return await self._wire.call(self._wire.notices.CreateWebhook, request)

    @call
    async def webhooks(self) -> list[pb.Webhook]:
        reply = await self._wire.call(self._wire.notices.ListWebhooks, pb.ListWebhooksRequest())
        return list(reply.webhooks)

    @call
    async def delete_webhook(self, webhook_id: str) -> None:
        await self._wire.call(
            self._wire.notices.DeleteWebhook, pb.DeleteWebhookRequest(id=webhook_id)
        )

    @stream
    async def player_records(self, scenario: str = "") -> Items[pb.PlayerRecord]:
        request = pb.ListPlayerRecordsRequest(scenario=scenario)
        async for page in self._wire.pages(self._wire.league.ListPlayerRecords, request):
            for each in page.records:
                yield each

    @call
    async def server(self) -> pb.GetServerResponse:
        """Its web address, its public key, and whether the caller is its operator."""
        return await self._wire.call(self._wire.league.GetServer, pb.GetServerRequest())

    @call
    async def alarms(self) -> list[Alarm]:
        """What this device holds against the server, from this program or an earlier one."""
        return await self._wire.transport.aside(self.witness.alarms)

    @call
    async def trust(self, key: str = "") -> str:
        """Accept the server's present key, which must be `key` if that is given. Returns it."""
        present = (await ServerCalls.server(self)).public_key
        if key.strip().lower() not in ("", present):
            raise bad_value(f"That is not the server's key, which is {present}.")
        transport = self._wire.transport
        await transport.aside(self.witness.device.trust, transport.address, present)
        return present

    @call
    async def scenarios(self) -> list[pb.ScenarioInfo]:
        reply = await self._wire.call(self._wire.league.ListScenarios, pb.ListScenariosRequest())
        return list(reply.scenarios)

    @call
    async def ready_rules(self) -> dict[str, str]:
        """By name, the text of each rules file that comes with the server."""
        reply = await self._wire.call(self._wire.league.ListScenarios, pb.ListScenariosRequest())
        return {each.name: each.text for each in reply.ready}

    @call
    async def read_rules(self, file: bytes | str | pb.HouseRules) -> pb.ReadRulesResponse:
        """A rules file's text and the scenario that it makes. Given a message, it writes the file.

        A bad one is refused, and each of the error's `problems` has a line and a key.
        """
        if isinstance(file, pb.HouseRules):
            request = pb.ReadRulesRequest(rules=file)
        else:
            request = pb.ReadRulesRequest(file=file.encode() if isinstance(file, str) else file)
        reply = await self._wire.call(self._wire.league.ReadRules, request)
        if problems := list(reply.problems):
            code = grpc.StatusCode.INVALID_ARGUMENT
            raise StarledgerError(rules_refused(problems), code, "BAD_RULES", problems)
        return reply

    @call
    async def catalogue(self, system: str = "hex") -> pb.ListDesignsResponse:
        """The server's designs for "hex" or "thrust", and what goes with them, as one page."""
        whole, request = pb.ListDesignsResponse(), pb.ListDesignsRequest(system=system)
        async for page in self._wire.pages(self._wire.league.ListDesigns, request):
            whole.MergeFrom(page)
        whole.ClearField("next_page_token")
        return whole

    @call
    async def read_ships(
        self, file: bytes = b"", *, only: str = "", name: str = "", system: str = ""
    ) -> pb.ReadShipFileResponse:
        """The designs in a ship file, or those that a catalogue name or a share code stands for."""
        request = pb.ReadShipFileRequest(file=file, only=only, name=name, system=system)
        return await self._wire.call(self._wire.league.ReadShipFile, request)

    @call
    async def tables(self, *names: str, scenario: str = "", rules: str = "") -> list[pb.RulesTable]:
        """The charts that the rules go by: all, a scenario's, a rules file's, or some by name."""
        request = pb.ListTablesRequest(scenario=scenario, names=names, rules=rules)
        return list((await self._wire.call(self._wire.league.ListTables, request)).tables)

    @call
    async def rebuild_projections(self) -> int:
        """For the operator. Returns the number of games."""
        request = pb.RebuildProjectionsRequest()
        return (await self._wire.call(self._wire.league.RebuildProjections, request)).games

    @stream
    async def verify_store(self, *, quick: bool = False) -> Items[pb.Verification]:
        """For the operator. Checks every game."""
        request = pb.VerifyStoreRequest(quick=quick)
        async with aclosing(self._wire.stream(self._wire.audit.VerifyStore, request)) as replies:
            async for reply in replies:
                yield reply.verification
