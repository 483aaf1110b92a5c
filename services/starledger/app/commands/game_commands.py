"""The calls that change a game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial

from starledger import v1 as pb
from starledger.app.caller import Caller, code_digest
from starledger.app.commands.erasing import erase
from starledger.app.commands.forks import Fork, require_secrets
from starledger.app.commands.repeated_sheets import refuse_a_repeat
from starledger.app.reading.games import Current, Games
from starledger.app.verifying.verification import examine_export, require_sound
from starledger.app.writing.commit_builder import CommitBuilder, PendingCommits
from starledger.app.writing.intake import as_meant, fit_to_store, sender_of, stocked
from starledger.app.writing.requests import Decision, WriteRequest
from starledger.app.writing.sheets import add_sheet, found_from_sheet, require_importer, sheet_for
from starledger.app.writing.signatures import Signed, needs_no_read
from starledger.app.writing.writer import Writer
from starledger.common.refusal import Refusal, bad_value, not_allowed
from starledger.common.words import clean_name
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.disputes.arguing import OPEN_TO_FORMER_SEATS
from starledger.domain.game.game import Game
from starledger.domain.game.seats.consent import GUARDED
from starledger.formats.export import ExportReader
from starledger.scenarios import scenario_for, scenario_of
from starledger.store.rows import Credential

LIGHT_BYTES, LIGHT_PIECES = 2048, 40

_OWN_CALLS = {
    "create": "CreateGame",
    "accept": "JoinGame",
    "recover": "JoinGame",
    "transcribe": "ImportSheet",
    "resume": "ForkGame",
}


def _require_new(game_id: str, current: Current | None) -> None:
    if current:
        raise Refusal(pb.REASON_GAME_EXISTS, f"This server has the game {game_id} already.")


def _is_light(request: pb.SubmitCommandRequest, current: Current) -> bool:
    """Whether a command takes a few milliseconds at most, and reads no catalogue."""
    kind, game = request.command.WhichOneof("kind"), current.game
    if request.ByteSize() > LIGHT_BYTES or not needs_no_read(request, current):
        return False
    if game.created.HasField("package"):  # Nobody knows how long its code takes.
        return False
    if game.play is None:
        reads_catalogue = kind_of(request.command.report) in scenario_of(game).catalogue.facts
        return kind in ("report", "set_clock") and not reads_catalogue
    # With plans, or seats that are not waited for, one order can set off a whole turn.
    has_plans = game.created.setup.pacing != pb.PACING_LIVE
    runs_on = has_plans or any(x.passing or x.away for x in game.play.seats.values())
    return kind == "order" and not runs_on and game.play.board.size <= LIGHT_PIECES


def _invitation_code(caller: Caller, request: pb.SubmitCommandRequest) -> str:
    is_inviting = request.command.HasField("invite") and not request.validate_only
    return caller.invitation_code(request.game_id, request.request_id) if is_inviting else ""


def _offered(before: Game, after: Game) -> int:
    """The id of the invitation that a command issued, or asked consent for."""
    return min(number for number in (*after.invitations, *after.requests) if number > before.events)


class Commands:
    def __init__(self, games: Games, writer: Writer) -> None:
        self._games = games
        self._writer = writer

    def _found(
        self, caller: Caller, request: WriteRequest, begin: Callable[[str], CommitBuilder]
    ) -> pb.Receipt:
        game_id = caller.new_game_id(request.request_id)

        def decide(current: Current | None, past: Past) -> Decision:
            _require_new(game_id, current)
            builder = begin(game_id)
            host = Credential(caller.digest, builder.actor.grant.id)
            return Decision(builder.game, builder.pending, [host])

        return self._writer.submit(game_id, caller, request, decide).result()

    def _builder(
        self,
        current: Current,
        past: Past,
        actor: pb.Actor,
        request: pb.SubmitCommandRequest | pb.ImportSheetRequest,
    ) -> CommitBuilder:
        game, signed = current.game, Signed(request)
        signed.require_seen_head(self._games, current)
        builder = CommitBuilder(game, scenario_of(game), past, actor, request.request_id, signed)
        builder.dry_run = request.validate_only
        return builder

    def create_game(self, caller: Caller, request: pb.CreateGameRequest) -> pb.CreateGameResponse:
        caller.require_token()
        caller.require_operator("creating a game")
        signed = Signed(request)
        create = fit_to_store(pb.Command(create=pb.Create(setup=request.setup))).create
        sheet = sheet_for(scenario_for(create.setup), request.sheet) if request.sheet else None

        def begin(game_id: str) -> CommitBuilder:
            if sheet:
                return found_from_sheet(
                    game_id, create.setup, sheet, request.request_id, signed=signed
                )
            return CommitBuilder.found(game_id, create, request.request_id, signed=signed)

        receipt = self._found(caller, request, begin)
        receipt.warnings.extend(sheet.notices if sheet else ())
        return pb.CreateGameResponse(receipt=receipt)

    def fork_game(self, caller: Caller, request: pb.ForkGameRequest) -> pb.ForkGameResponse:
        caller.require_token()
        caller.require_operator("forking a game")
        parent = self._games.live(request.game_id, caller)
        require_secrets(parent, self._games.readable(parent, caller))
        fork = Fork(self._games, parent, request)
        receipt = self._found(caller, request, fork.found)
        receipt.warnings.extend(fork.warnings())
        return pb.ForkGameResponse(receipt=receipt)

    async def submit_command(
        self, caller: Caller, request: pb.SubmitCommandRequest
    ) -> pb.SubmitCommandResponse:
        """It runs on the event loop, so that a command which waits holds no thread."""
        receipt = await asyncio.wrap_future(self.queue_command(caller, request))
        code = _invitation_code(caller, request)
        return pb.SubmitCommandResponse(receipt=receipt, invitation_code=code)

    def queue_command(self, caller: Caller, request: pb.SubmitCommandRequest) -> Future[pb.Receipt]:
        game_id, command = request.game_id, fit_to_store(request.command)
        if call := _OWN_CALLS.get(kind := command.WhichOneof("kind") or ""):
            raise bad_value("command", f"That command is sent with {call}.")
        if kind == "erase":
            erasing = partial(erase, self._games, caller, request)
            return self._writer.submit(game_id, caller, request, erasing)

        def decide(current: Current | None, past: Past) -> Decision:
            games = self._games
            game = (current := games.admit(game_id, current, caller)).game
            held = games.grants(game, caller)
            former = games.former_seats(game, caller) if kind in OPEN_TO_FORMER_SEATS else ()
            if not held and not former and (loss := games.lost_access(game, caller)):
                raise not_allowed(loss)
            actor = sender_of(command, game, held, request.seat, former)
            actor.user = request.user and clean_name(request.user, "user")
            builder = self._builder(current, past, actor, request)
            builder.imported_events = games.imported_events(current) if kind in GUARDED else 0
            builder.write(as_meant(stocked(command, game), game, request))
            code = _invitation_code(caller, request)
            codes = [Credential(code_digest(code), _offered(game, builder.game))] if code else []
            return Decision(builder.game, builder.pending, codes)

        return self._writer.submit(game_id, caller, request, decide, partial(_is_light, request))

    def import_sheet(
        self, caller: Caller, request: pb.ImportSheetRequest
    ) -> pb.ImportSheetResponse:
        caller.require_token()
        seen = self._games.live(request.game_id, caller)
        # A small workbook can take much memory, so it is not opened for just anybody.
        sheet = cache(partial(sheet_for, scenario_of(seen), request.sheet, seen.clock))

        def decide(current: Current | None, past: Past) -> Decision:
            game = (current := self._games.admit(request.game_id, current, caller)).game
            command, held = pb.Command(transcribe=pb.Transcribe()), self._games.grants(game, caller)
            actor = sender_of(command, game, held, "")
            builder = self._builder(current, past, actor, request)
            require_importer(builder)
            refuse_a_repeat(self._games, game, sheet().lines)
            add_sheet(builder, sheet())
            return Decision(builder.game, builder.pending)

        receipt = self._writer.submit(request.game_id, caller, request, decide).result()
        receipt.warnings.extend(sheet().notices)
        return pb.ImportSheetResponse(receipt=receipt, facts=len(sheet().lines))

    def check_sheet(self, caller: Caller, request: pb.CheckSheetRequest) -> pb.CheckSheetResponse:
        try:
            if request.HasField("game_id"):
                adding = pb.ImportSheetRequest(game_id=request.game_id, sheet=request.sheet)
                adding.validate_only = True
                self.import_sheet(caller, adding)
            else:
                creating = pb.CreateGameRequest(setup=request.setup, sheet=request.sheet)
                creating.validate_only = True
                self.create_game(caller, creating)
        except Refusal as refusal:
            if refusal.reason != pb.REASON_BAD_SHEET:
                raise
            return pb.CheckSheetResponse(problems=refusal.problems or [refusal.as_problem()])
        return pb.CheckSheetResponse()

    def import_game(self, caller: Caller, request: pb.ImportGameRequest) -> pb.ImportGameResponse:
        caller.require_token()
        caller.require_operator("importing a game")
        pending, reader = PendingCommits(), ExportReader(request.file)
        examination = examine_export(reader, pending=pending, deep=True)
        require_sound(examination.findings)
        game = examination.game
        # The importer steps into the host's grant, since a new one would change the head.
        hosts = [grant.id for grant in game.grants.values() if grant.role == pb.ROLE_HOST]
        credentials = [Credential(caller.digest, host) for host in hosts[:1]]

        def decide(current: Current | None, past: Past) -> Decision:
            _require_new(game.id, current)
            if not request.validate_only:  # First, so that the game is never here without them.
                self._games.adopt_handovers(game.id, reader.ending.handovers)
            return Decision(game, pending, credentials, imported=True)

        receipt = self._writer.submit(game.id, caller, request, decide).result()
        return pb.ImportGameResponse(
            head=game.head, read_only=game.incomplete, extension=receipt.extension
        )
