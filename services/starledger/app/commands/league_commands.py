"""The calls that change a league."""

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.projections.league_results import first_sighting, later_sighting
from starledger.app.reading.leagues import (
    Leagues,
    league_code_digest,
    no_such_league,
    summary_of,
)
from starledger.app.writing.intake import fit_to_store
from starledger.app.writing.league_writer import Asked, LeagueWriter
from starledger.common.refusal import bad_value, impossible, not_found
from starledger.domain.league.admissions import admitted
from starledger.domain.league.league import League

_SENT_OTHERWISE = {
    "found": "with CreateLeague",
    "accept": "with JoinLeague",
    "restore": "by the server",
}


class LeagueCommands:
    def __init__(self, leagues: Leagues, writer: LeagueWriter) -> None:
        self._leagues, self._writer = leagues, writer

    def create_league(
        self, caller: Caller, request: pb.CreateLeagueRequest
    ) -> pb.CreateLeagueResponse:
        caller.require_token()
        caller.require_operator("creating a league")
        league_id = caller.new_league_id(request.request_id)
        asked = Asked(fit_to_store(pb.LeagueCommand(found=request.league)))
        receipt = self._writer.submit(league_id, caller, request, lambda league: asked)
        return pb.CreateLeagueResponse(receipt=receipt)

    def submit_league_command(
        self, caller: Caller, request: pb.SubmitLeagueCommandRequest
    ) -> pb.SubmitLeagueCommandResponse:
        caller.require_token()
        league_id, command = request.league_id, fit_to_store(request.command)
        if how := _SENT_OTHERWISE.get(command.WhichOneof("kind") or ""):
            raise bad_value("command", f"That command is sent {how}.")
        if not self._leagues.ever_let_in(
            league_id, caller
        ):  # A stranger gets no place in its queue.
            raise no_such_league(league_id)
        is_issuing = command.HasField("issue") and not request.validate_only
        code = caller.invitation_code(league_id, request.request_id) if is_issuing else ""

        def ask(league: League) -> Asked:
            if (sender := self._leagues.organiser(league, caller)) is None:
                raise no_such_league(league_id)
            return Asked(command, sender, self._sighting(league, caller, command), code)

        receipt = self._writer.submit(league_id, caller, request, ask)
        return pb.SubmitLeagueCommandResponse(receipt=receipt, code=code)

    def _sighting(
        self, league: League, caller: Caller, command: pb.LeagueCommand
    ) -> pb.GameSighting | None:
        games = self._leagues.games
        if command.HasField("admit"):
            return first_sighting(games, command.admit.game_id, caller)
        if command.HasField("match"):
            return later_sighting(games, league.id, admitted(league, command.match.game_id), caller)
        return None

    def join_league(self, caller: Caller, request: pb.JoinLeagueRequest) -> pb.JoinLeagueResponse:
        caller.require_token()
        found = self._leagues.store.invitation(league_code_digest(request.code, read_only=False))
        if found is None:
            raise not_found("code", "No invitation to a league has that code.")
        league_id, number = found

        def ask(league: League) -> Asked:
            if self._leagues.organiser(league, caller):
                raise impossible("code", f"You are an organiser of {league.name} already.")
            return Asked(pb.LeagueCommand(accept=pb.AcceptCode(code=number, name=request.name)))

        receipt = self._writer.submit(league_id, caller, request, ask)
        current = (
            self._leagues.current(league_id)
            if request.validate_only
            else self._leagues.shown(league_id, caller)
        )
        return pb.JoinLeagueResponse(receipt=receipt, league=current and summary_of(current.league))
