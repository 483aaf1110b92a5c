"""A season for a newcomer to look at: three nights and six people."""

import logging
from itertools import count
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.service import Service
from starledger.common.refusal import Refusal

_NIGHTS = {1: "2025-09-02", 2: "2025-09-09", 3: "2025-09-16"}

log = logging.getLogger(__name__)


class SampleLeague(NamedTuple):
    league_id: str
    link: str


class _Game(NamedTuple):
    id: str
    hits: dict[str, int]
    """The id of each player's fact."""


def _sheet(boxes: dict[str, int]) -> bytes:
    """Each player fires once, at the next. The ships are alike, so a box is a point."""
    players = list(boxes)
    victims = players[1:] + players[:1]
    rows = ["turn,impulse,event,player,ship,bpv,shields"]
    rows += [f"1,1,launch,{each},{each} Star,140," for each in players]
    rows += [
        f"{turn},16,hit,{each},{victim} Star,,{boxes[each]}"
        for turn, (each, victim) in enumerate(zip(players, victims, strict=True), 1)
    ]
    return "\n".join(rows).encode()


class _Organiser:
    """Their request ids are the same every time, so whatever is stored already is only answered."""

    def __init__(self, service: Service, token: str) -> None:
        self._service, self._caller = service, Caller(token, is_operator=True)
        self._ids = (f"sample-league-{number}" for number in count())
        request = pb.CreateLeagueRequest(
            request_id=next(self._ids),
            league=pb.FoundLeague(name="Tuesday club (sample)", organiser="Secretary"),
        )
        self.league_id = service.league_commands.create_league(
            self._caller, request
        ).receipt.league_id

    def change(self, command: pb.LeagueCommand) -> pb.SubmitLeagueCommandResponse:
        request = pb.SubmitLeagueCommandRequest(
            league_id=self.league_id, request_id=next(self._ids), command=command
        )
        return self._service.league_commands.submit_league_command(self._caller, request)

    def _send(self, game_id: str, command: pb.Command) -> pb.Receipt:
        request = pb.SubmitCommandRequest(
            game_id=game_id, request_id=next(self._ids), command=command
        )
        return self._service.commands.queue_command(self._caller, request).result()

    def play(self, night: int, table: str, **boxes: int) -> _Game:
        setup = pb.Setup(title=f"Week {night}, {table} (sample)")
        request = pb.CreateGameRequest(request_id=next(self._ids), setup=setup, sheet=_sheet(boxes))
        receipt = self._service.commands.create_game(self._caller, request).receipt
        game_id = receipt.head.game_id
        self._send(game_id, pb.Command(end=pb.End()))
        self.change(pb.LeagueCommand(admit=pb.AdmitGame(game_id=game_id, date=_NIGHTS[night])))
        hits = [x.number for x in receipt.entries if x.event.fact_recorded.fact.HasField("hit")]
        return _Game(game_id, dict(zip(boxes, hits, strict=True)))

    def dispute(self, game: _Game, player: str, reason: str, *, upheld: bool) -> None:
        """Whether that player's hit should be struck out."""
        remedy = pb.Remedy(amendments=[pb.Amendment(strike=game.hits[player])])
        opening = pb.OpenDispute(reason=reason, remedy=remedy)
        dispute = self._send(game.id, pb.Command(open_dispute=opening)).entries[0].number
        if upheld:
            self._send(game.id, pb.Command(decide=pb.Decide(dispute=dispute, remedy=remedy)))


def _run_season(club: _Organiser) -> str:
    """Gives the code of a read-only link."""
    club.change(pb.LeagueCommand(start_season="Autumn"))
    first = club.play(1, "big table", Red=31, Blue=24, Green=18, Gold=9)
    club.play(1, "duel", Violet=27, Silver=20)

    club.change(pb.LeagueCommand(rename_member=pb.NameChange(name="Silver", to="Pewter")))
    club.play(2, "big table", Gold=33, Pewter=26, Red=22, Violet=12)
    duel = club.play(2, "duel", Green=40, Blue=6)
    void = pb.VoidGame(game_id=duel.id, reason="Blue had to leave on turn 2.")
    club.change(pb.LeagueCommand(void=void))
    club.dispute(first, "Red", "Blue Star was outside Red's firing arc.", upheld=True)

    club.play(3, "big table", Blue=35, Violet=28, Gold=21, Green=14)
    duel = club.play(3, "duel", Red=25, Pewter=19)
    club.dispute(duel, "Red", "Red's phasers had not recharged.", upheld=False)

    link = pb.IssueCode(read_only=True, label="The server's first page")
    return club.change(pb.LeagueCommand(issue=link)).code


def load_league(service: Service, token: str) -> SampleLeague | None:
    """The token organises it and hosts its games, and every visitor is offered a link to it.

    None if the token has since given up its place in it.
    """
    try:
        club = _Organiser(service, token)
        sample = SampleLeague(club.league_id, _run_season(club))
    except Refusal as refusal:
        log.warning("The sample league is not offered. %s", refusal.message)
        return None
    service.server_info.sample_league, service.server_info.sample_link = sample
    return sample
