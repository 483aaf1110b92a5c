"""The league that a command is about."""

import re
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

import typer

from starledger import v1 as pb
from starledger.cli.parse.choosing import one_called
from starledger.cli.render import leagues
from starledger.cli.render.terminal import as_dict, emit
from starledger.cli.session import Session
from starledger.client import League, StarledgerError
from starledger.client.connection import is_passing
from starledger.common.league_ids import is_league
from starledger.common.refusal import bad_value, not_allowed

_LINK = re.compile(r"#/league/(?P<league>\w+)(\S*[?&]link=(?P<code>[\w-]+))?")


@dataclass
class LeagueSession(Session):
    league_name: Annotated[
        str,
        typer.Option(
            "--league",
            metavar="LEAGUE",
            help="A name, an id or a link. Default: the last one made or chosen.",
            envvar="STARLEDGER_LEAGUE",
            rich_help_panel="Connection",
        ),
    ] = ""

    def __enter__(self) -> Self:
        self._find_old_token()
        return self

    def known_leagues(self) -> list[pb.LeagueSummary]:
        """Those that this person organises, and then those to which they have a link that works."""
        found = {each.league_id: each for each in self.client.leagues()}
        for league_id, code in self.profile.links(self.address).items():
            try:
                found[league_id] = self.client.league(league_id, link=code).details().league
            except StarledgerError as error:
                if is_passing(error):
                    raise
        return list(found.values())

    def find_league(self, name: str) -> tuple[str, str]:
        """Its id, and the code of any link to it."""
        code = ""
        if link := _LINK.search(name):
            name, code = link["league"], link["code"]
        elif not is_league(name):
            known = ((each.league_id, each.name, each.league_id) for each in self.known_leagues())
            name = one_called(name, known, "league", "of yours", "starledger league list")
        return name, code or self.profile.links(self.address).get(name, "")

    @cached_property
    def league(self) -> League:
        if not (name := self.league_name or self.profile.league(self.address)):
            message = "No league is chosen. Try `starledger league new` or `starledger league use`."
            raise bad_value("league", message)
        league_id, code = self.find_league(name)
        return self.client.league(league_id, link=code)

    def admitted(self, game: str) -> pb.LeagueGame:
        """One of the league's games, whether or not this person can read it."""
        known = ((each.game_id, each.title, each) for each in self.league.games())
        return one_called(
            game, known, "game", "in this league", "starledger league games --all-time"
        )

    def submit_change(
        self, command: pb.LeagueCommand, *, dry_run: bool = False
    ) -> pb.SubmitLeagueCommandResponse:
        is_linked = self.league.id in self.profile.links(self.address) or _LINK.search(
            self.league_name
        )
        if is_linked and not self.league.details().HasField("me"):
            raise not_allowed("Your link to this league is read-only. An organiser can invite you.")
        request = f"{self.league.id} {command}".encode()
        with nullcontext("") if dry_run else self.kept_request_id(request) as request_id:
            return self.league.submit(command, dry_run=dry_run, request_id=request_id)

    def tell_change(
        self, reply: pb.SubmitLeagueCommandResponse, *, dry_run: bool = False, **more: str
    ) -> None:
        """Print what a command did. `more` goes in the JSON."""
        if self.json:
            emit(as_dict(reply) | more)
        else:
            leagues.receipt(reply.receipt, dry_run=dry_run)

    def change(self, command: pb.LeagueCommand, *, dry_run: bool = False) -> None:
        self.tell_change(self.submit_change(command, dry_run=dry_run), dry_run=dry_run)
