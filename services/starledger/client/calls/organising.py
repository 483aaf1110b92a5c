"""An organiser's commands to a league."""

from collections.abc import Mapping
from typing import Any

from starledger import v1 as pb
from starledger.client.calls.league_reading import LeagueReading
from starledger.client.styles import call

Players = Mapping[str, str | None]
"""By a player's name in a game, the member that they are. None makes them a guest."""


def _choices(players: Players | None) -> list[pb.PlayerChoice]:
    return [
        pb.PlayerChoice(player=name, member=member or "")
        for name, member in (players or {}).items()
    ]


class Organising(LeagueReading):
    """Members and seasons are given by name. Read each receipt's `warnings`."""

    @call
    async def submit(
        self, command: pb.LeagueCommand, *, dry_run: bool = False, request_id: str = ""
    ) -> pb.SubmitLeagueCommandResponse:
        request = pb.SubmitLeagueCommandRequest(
            league_id=self.id,
            request_id=request_id,
            validate_only=dry_run,
            command=command,
        )
        return await self._wire.call(self._wire.competitions.SubmitLeagueCommand, request)

    async def _send(self, request_id: str, **kind: Any) -> pb.LeagueReceipt:
        command = pb.LeagueCommand(**kind)
        return (await Organising.submit(self, command, request_id=request_id)).receipt

    @call
    async def invite(self, label: str = "", *, request_id: str = "") -> str:
        """Returns a code that makes one more organiser, by `join_league`."""
        command = pb.LeagueCommand(issue=pb.IssueCode(label=label))
        return (await Organising.submit(self, command, request_id=request_id)).code

    @call
    async def share(self, label: str = "", *, request_id: str = "") -> str:
        """Returns the code of a read-only link, for `Client.league`."""
        command = pb.LeagueCommand(issue=pb.IssueCode(read_only=True, label=label))
        return (await Organising.submit(self, command, request_id=request_id)).code

    @call
    async def revoke(self, access_id: int, *, request_id: str = "") -> pb.LeagueReceipt:
        """End an organiser, an invitation or a link, by its id in `details`."""
        return await self._send(request_id, revoke=access_id)

    @call
    async def rename(self, name: str, *, request_id: str = "") -> pb.LeagueReceipt:
        return await self._send(request_id, rename=name)

    @call
    async def add_member(self, name: str, *, request_id: str = "") -> pb.LeagueReceipt:
        return await self._send(request_id, add_member=name)

    @call
    async def rename_member(self, name: str, to: str, *, request_id: str = "") -> pb.LeagueReceipt:
        return await self._send(request_id, rename_member=pb.NameChange(name=name, to=to))

    @call
    async def merge(self, name: str, into: str, *, request_id: str = "") -> pb.LeagueReceipt:
        """Count one member's games for another, who is the same person. `unmerge` undoes it."""
        return await self._send(request_id, merge=pb.NameChange(name=name, to=into))

    @call
    async def unmerge(self, name: str, *, request_id: str = "") -> pb.LeagueReceipt:
        return await self._send(request_id, unmerge=name)

    @call
    async def remove_member(self, name: str, *, request_id: str = "") -> pb.LeagueReceipt:
        """Only one who has no games."""
        return await self._send(request_id, remove_member=name)

    @call
    async def start_season(self, name: str, *, request_id: str = "") -> pb.LeagueReceipt:
        """Games go in the latest season, unless another is named."""
        return await self._send(request_id, start_season=name)

    @call
    async def rename_season(self, name: str, to: str, *, request_id: str = "") -> pb.LeagueReceipt:
        return await self._send(request_id, rename_season=pb.NameChange(name=name, to=to))

    @call
    async def set_scheme(
        self, scheme: pb.PointsScheme | None, *, season: str = "", request_id: str = ""
    ) -> pb.LeagueReceipt:
        """None is the default or, for a season, the league's scheme."""
        return await self._send(request_id, set_scheme=pb.SetScheme(scheme=scheme, season=season))

    @call
    async def admit(
        self,
        game_id: str,
        *,
        date: str = "",
        season: str | None = None,
        players: Players | None = None,
        confirmed: bool = False,
        utc_offset_minutes: int = 0,
        request_id: str = "",
    ) -> pb.LeagueReceipt:
        """By default it is dated by its creation, and goes in the latest season. "" is no season.

        `confirmed` insists on a game although its fork or its parent counts already.
        """
        admit = pb.AdmitGame(
            game_id=game_id,
            date=date,
            season=season,
            players=_choices(players),
            confirmed=confirmed,
            utc_offset_minutes=utc_offset_minutes,
        )
        return await self._send(request_id, admit=admit)

    @call
    async def move(
        self, game_id: str, *, date: str = "", season: str | None = None, request_id: str = ""
    ) -> pb.LeagueReceipt:
        """Change a game's date, its season, or both."""
        return await self._send(
            request_id, move=pb.MoveGame(game_id=game_id, date=date, season=season)
        )

    @call
    async def match(
        self, game_id: str, players: Players | None = None, *, request_id: str = ""
    ) -> pb.LeagueReceipt:
        """Say who some of a game's players are, and accept the rest as they now stand."""
        return await self._send(
            request_id, match=pb.MatchPlayers(game_id=game_id, players=_choices(players))
        )

    @call
    async def void(self, game_id: str, reason: str, *, request_id: str = "") -> pb.LeagueReceipt:
        return await self._send(request_id, void=pb.VoidGame(game_id=game_id, reason=reason))

    @call
    async def reinstate(
        self, game_id: str, *, confirmed: bool = False, request_id: str = ""
    ) -> pb.LeagueReceipt:
        return await self._send(
            request_id, reinstate=pb.ReinstateGame(game_id=game_id, confirmed=confirmed)
        )
