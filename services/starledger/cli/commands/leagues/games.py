"""Admitting games to a league, and changing what it holds about them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.commands.leagues.session import LeagueSession
from starledger.cli.confirming import Doubt, confirming, is_at_a_terminal
from starledger.cli.options import Commands, DryRun, Many, flag, option
from starledger.cli.render.terminal import notice
from starledger.common.refusal import bad_value, impossible

PANEL = "Games"
NO_REASON = "No reason was given."

_FORK = Doubt("Are both games to count?", "To count both", "Nothing was stored.")

commands = Commands()

Game = Annotated[str, typer.Argument(help="Its id or title.")]
Date = Annotated[str, option("--date", "DATE", "The day that it was played, as 2027-01-31.")]
Season = Annotated[str | None, option("--season", "NAME", 'Its season, or "" for none.')]
Both = Annotated[bool, flag("--both", "Count it although a fork of it, or its parent, counts.")]


@dataclass
class Players:
    player: Annotated[
        Many, option("--player", "PLAYER=MEMBER", "Who a player is. A new name makes a member.")
    ] = None
    guest: Annotated[Many, option("--guest", "PLAYER", "A player who is to have no record.")] = None

    @property
    def choices(self) -> list[pb.PlayerChoice]:
        choices = [pb.PlayerChoice(player=name) for name in self.guest or ()]
        for given in self.player or ():
            player, _, member = given.rpartition("=")
            if not player.strip() or not member.strip():
                raise bad_value("player", f'Write --player PLAYER=MEMBER, not "{given}".')
            choices.append(pb.PlayerChoice(player=player, member=member))
        return choices


@commands.add("add", PANEL)
def add(
    session: LeagueSession,
    players: Players,
    game: Annotated[str, typer.Argument(help="Its id or title. Default: the current game.")] = "",
    date: Date = "",
    season: Season = None,
    both: Both = False,
    dry_run: DryRun = False,
) -> None:
    """Admit a game, on the day that it was made and to the latest season unless you say."""
    offset = datetime.now().astimezone().utcoffset() or timedelta()
    admit = pb.AdmitGame(
        game_id=session.game_called(game).game_id if game else session.game().id,
        date=date,
        season=season,
        players=players.choices,
        utc_offset_minutes=offset // timedelta(minutes=1),
    )

    def send(confirmed: bool) -> None:
        admit.confirmed = confirmed
        session.change(pb.LeagueCommand(admit=admit), dry_run=dry_run)

    confirming(send, both, "add --both", _FORK)


@commands.add("match", PANEL)
def match(session: LeagueSession, game: Game, players: Players, dry_run: DryRun = False) -> None:
    """Say again who a game's players are. Those whom you do not name keep their members."""
    asked = pb.MatchPlayers(game_id=session.admitted(game).game_id, players=players.choices)
    session.change(pb.LeagueCommand(match=asked), dry_run=dry_run)


@commands.add("move", PANEL)
def move(session: LeagueSession, game: Game, date: Date = "", season: Season = None) -> None:
    """Change a game's date or season."""
    if not date and season is None:
        raise bad_value("date", "Give --date or --season.")
    asked = pb.MoveGame(game_id=session.admitted(game).game_id, date=date, season=season)
    session.change(pb.LeagueCommand(move=asked))


@commands.add("void", PANEL)
def void(
    session: LeagueSession,
    game: Game,
    reason: Annotated[str, option("--reason", "TEXT", "Why. A terminal asks for it.")] = "",
    undo: Annotated[bool, flag("--undo", "Count a void game again.")] = False,
    both: Both = False,
) -> None:
    """Stop counting a game. It stays listed, with the reason."""
    if reason if undo else both:
        raise bad_value("undo", "--both goes with --undo, and --reason does not.")
    found = session.admitted(game)
    if undo:
        _reinstate(session, found.game_id, both)
        return
    if not reason and not session.json and is_at_a_terminal():
        reason = typer.prompt(
            "Why is it void?", "", show_default=False, prompt_suffix=" ", err=True
        )
    if not reason.strip() and found.void_reason not in ("", NO_REASON):
        raise impossible("game", "That game is void already. --reason gives it another reason.")
    asked = pb.VoidGame(game_id=found.game_id, reason=reason.strip() or NO_REASON)
    session.change(pb.LeagueCommand(void=asked))
    if not reason.strip():
        notice(f"To say why: starledger league void {found.game_id} --reason TEXT{session.flags}")


def _reinstate(session: LeagueSession, game_id: str, both: bool) -> None:
    def send(confirmed: bool) -> None:
        asked = pb.ReinstateGame(game_id=game_id, confirmed=confirmed)
        session.change(pb.LeagueCommand(reinstate=asked))

    confirming(send, both, "add --both", _FORK)
