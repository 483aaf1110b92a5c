"""Starting, joining and running a game."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import files, notation, show
from starledger.cli.notation import Impulses, Pacing, Rulings, When, Window
from starledger.cli.options import Commands
from starledger.cli.seating import free_bot_name
from starledger.cli.session import Session
from starledger.cli.terminal import emit, say
from starledger.cli.waits import pacing_told
from starledger.client import Game
from starledger.client.client import DEFAULT_ADDRESS
from starledger.domain.game import limits
from starledger.domain.game.refusal import bad_value, not_found
from starledger.domain.game.roles import role_name
from starledger.domain.game.words import clean_name, count, fold, listed, suggestion
from starledger.domain.scenarios import SCENARIOS, find_scenario
from starledger.formats import export, grid

commands = Commands()
PANEL = "Hosting and joining"

HostName = Annotated[str, typer.Option("--host", metavar="NAME", help="What the record calls you.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show what it would do, and store nothing.")
]


class Role(StrEnum):
    PLAYER = "player"
    SCOREKEEPER = "scorekeeper"
    REFEREE = "referee"
    SPECTATOR = "spectator"
    HOST = "host"
    AGENT = "agent"


def _join_line(session: Session, code: str, *, named: bool) -> str:
    server = "" if session.address == DEFAULT_ADDRESS else f" --server {session.address}"
    return f"  starledger join {code}{' NAME' if named else ''}{server}"


def _open_table(session: Session, game: Game, player: str = "", bots: int = 0) -> None:
    session.adopt(game)
    session.keep_head(game.receipt)
    show.warnings(game.receipt)
    first = game.receipt.entries[0]
    created = first.event.game_created
    if not session.json:
        say(f"{first.text} Its id is {game.id}, and you are its host.")
        if paced := pacing_told(created.setup, created.setup.deadline_seconds):
            say(paced)
    if created.setup.refereed and created.HasField("parent"):
        _offer_seats(session, game)
        return
    code = game.invite()
    if player:
        session.keep_head(session.client.join(code, player).receipt)
    seated = [_seat_a_bot(session, game) for _ in range(bots)]
    if session.json:
        emit({"game_id": game.id, "invitation_code": code, **({"bots": seated} if bots else {})})
    elif created.setup.refereed:
        if seated:
            say(f"The server plays {listed(seated)}.")
        joining = "Each player joins, and so do you if you play:"
        say(f"You play {player}. Others can join:" if player else joining)
        say(_join_line(session, code, named=True))
        if find_scenario(created.setup.scenario).refereeing.musters:
            say("Then each runs `starledger muster SHIP...`, and you run `starledger start`.")
            if seated:
                say(f"Muster for each bot too, with `--for {seated[0]}`.")
        else:
            say("Then run `starledger start`.")
    else:
        say("You can report for everybody. Players can also join:")
        say(_join_line(session, code, named=True))


def _seat_a_bot(session: Session, game: Game) -> str:
    session.keep_head(game.seat_bot(name := free_bot_name(game)))
    return name


def _offer_seats(session: Session, game: Game) -> None:
    codes = {seat.name: game.invite(seat=seat.name) for seat in game.board().seats}
    if session.json:
        emit({"game_id": game.id, "seat_codes": codes})
        return
    for seat, code in codes.items():
        say(f"For {seat}'s seat:")
        say(_join_line(session, code, named=False))


def _fast_play(name: str, refereed: bool) -> Mapping[str, str]:
    scenario = find_scenario(name)
    if not scenario.refereeing.fast_play:
        raise bad_value("fast-play", f"--fast-play is for hex games. {scenario.title} has none.")
    if scenario.table and not refereed:
        message = "--fast-play is for a game that is --refereed. At a table, use --impulses 16."
        raise bad_value("fast-play", message)
    return scenario.refereeing.fast_play


@commands.add("new", PANEL)
def new(
    session: Session,
    title: Annotated[str, typer.Argument(help="What people will call it.")] = "Game night",
    scenario: Annotated[
        str, typer.Option(metavar="NAME", help=f"{listed(list(SCENARIOS), 'or')}.")
    ] = "spring-cleaning",
    refereed: Annotated[
        bool, typer.Option("--refereed", help="The server runs the map and rolls the dice.")
    ] = False,
    bots: Annotated[int, typer.Option(metavar="N", help="Seat so many. Implies --refereed.")] = 0,
    player: Annotated[str, typer.Option("--as", metavar="NAME", help="Join it yourself.")] = "",
    fast_play: Annotated[
        bool, typer.Option("--fast-play", help="For hex games: 16 impulses and other short cuts.")
    ] = False,
    turns: Annotated[int, typer.Option(metavar="N", help="End a refereed game after so many.")] = 0,
    pacing: Pacing = "",
    window: Window = 0,
    deadline: Annotated[
        str,
        typer.Option(metavar="TIME", help="For each wait, like 36h. By post, the default is 2d."),
    ] = "",
    patience: Annotated[
        int, typer.Option(metavar="N", help="Stop waiting for whoever misses so many in a row: 3.")
    ] = 0,
    ruling: Rulings = None,
    impulses: Impulses = "",
    sheet: Annotated[Path | None, typer.Option(metavar="FILE", help="Start from a sheet.")] = None,
    private: Annotated[bool, typer.Option("--private", help="Hide it from strangers.")] = False,
    vote: Annotated[bool, typer.Option("--vote", help="The table votes on disputes.")] = False,
    host: HostName = "",
) -> None:
    """Host a new game, at a table or refereed. A pacing or a deadline implies --refereed."""
    # Checked first, so that a slip leaves no game behind.
    player = player and clean_name(player, "name")
    if not 0 <= bots <= (room := limits.SEATS - bool(player)):
        raise bad_value("bots", f"There is room for 0 to {room} bots.")
    refereed = refereed or any((bots, pacing, window, deadline, patience))
    chosen = _fast_play(scenario, refereed) if fast_play else {}
    game = session.client.create_game(
        title,
        scenario=scenario,
        rulings={**chosen, **notation.rulings(ruling, impulses)},
        refereed=refereed,
        turn_limit=turns,
        pacing=notation.pacing(pacing, window),
        window=window,
        deadline_seconds=notation.seconds(deadline) if deadline else 0,
        patience=patience,
        private=private,
        arbiter=pb.ARBITER_VOTE if vote else pb.ARBITER_HOST,
        host=host,
        sheet=files.read(sheet, grid.MAX_BYTES) if sheet else b"",
    )
    _open_table(session, game, player, bots)


@commands.add("fork", PANEL)
def fork(session: Session, when: When, title: str = "", host: HostName = "") -> None:
    """Start a new game from any point of this one."""
    _open_table(session, session.game().fork(when.point, title=title, host=host))


@commands.add("join", PANEL)
def join(
    session: Session,
    code: Annotated[str, typer.Argument(help="From the host.")],
    name: Annotated[str, typer.Argument(help="Not needed for a reissued seat.")] = "",
    player_id: Annotated[str, typer.Option(help="Who you are across games.")] = "",
    agent: Annotated[
        str,
        typer.Option(metavar="NAME", help="Your own, if you are a program that joins for them."),
    ] = "",
) -> None:
    """Take up an invitation."""
    game = session.client.join(code, name, player_id=player_id, agent=agent, user=session.user)
    session.adopt(game)
    session.keep_head(game.receipt)
    if session.json:
        emit({"game_id": game.id, "receipt": game.receipt})
    else:
        show.receipt(game.receipt)


@commands.add("use", PANEL)
def use(session: Session, game: Annotated[str, typer.Argument(help="Its id or title.")]) -> None:
    """Choose the game that other commands are about."""
    known = list(session.client.games())
    found = [each for each in known if each.game_id == game] or [
        each
        for each in known
        if each.game_id.startswith(game) or fold(each.setup.title) == fold(game)
    ]
    if not found:
        hint = suggestion(game, (each.setup.title for each in known))
        raise not_found("game", f'No game that you can see is called "{game}".{hint}')
    if len(found) > 1:
        raise bad_value(
            "game", f'{len(found)} games match "{game}". `starledger games` has their ids.'
        )
    session.adopt(session.client.game(found[0].game_id))
    if session.json:
        emit(found[0])
    else:
        say(f'Now using "{found[0].setup.title}" ({found[0].game_id}).')


@commands.add("import", PANEL)
def import_file(
    session: Session,
    file: Annotated[Path, typer.Argument(help="A score sheet, or an exported game.")],
    dry_run: DryRun = False,
) -> None:
    """Add a score sheet to this game, or store an exported game. All of it, or nothing."""
    data = files.read(file, export.MAX_BYTES)
    if export.looks_like_export(data):
        if dry_run:
            raise bad_value("dry-run", "To try an exported game, use `starledger verify FILE`.")
        game = session.client.import_game(data)
        session.adopt(game)
        head = game.head().head
        told = f"Imported game {game.id}, with {count(head.events, 'event')}. You are its host."
        if session.json:
            emit({"game_id": game.id, "head": head})
        else:
            say(told)
        return
    grid.check_size(data)
    game = session.game()
    with session.request_id(game, data, dry_run) as request_id:
        reply = game.import_sheet(data, dry_run=dry_run, request_id=request_id)
    show.warnings(reply.receipt)
    if session.json:
        emit(reply)
    elif dry_run:
        say(f"The sheet is good: it has {count(reply.facts, 'happening')}. Nothing was stored.")
    else:
        say(f"Imported {count(reply.facts, 'happening')}.\n")
        show.standings(session.game().standings())
    if not dry_run:
        session.keep_head(reply.receipt)


@commands.add("invite", PANEL)
def invite(
    session: Session,
    role: Annotated[
        Role, typer.Argument(help="An agent is a program that shares your own seat.")
    ] = Role.PLAYER,
    seat: Annotated[
        str,
        typer.Option(metavar="PLAYER", help="Take this seat from its holder, for a substitute."),
    ] = "",
) -> None:
    """Make a code that lets somebody in."""
    if role is Role.AGENT:
        _invite_an_agent(session, seat)
        return
    offered = next(each for each in pb.Role.values() if role_name(each) == role)
    reply = session.send(pb.Command(invite=pb.Invite(role=offered, seat=seat)))
    if not session.json:
        reusable = reply.receipt.entries[-1].event.invitation_issued.reusable
        say("Any number of people can use it:" if reusable else "It works once:")
        say(_join_line(session, reply.invitation_code, named=not seat))


def _invite_an_agent(session: Session, seat: str) -> None:
    reply = session.send(pb.Command(invite=pb.Invite(agent=True)), seat=seat)
    if not session.json:
        say("It works once, and the agent will see your secrets. `starledger revoke` ends that.")
        say(_join_line(session, f"{reply.invitation_code} --agent", named=True))


@commands.add("revoke", PANEL)
def revoke(
    session: Session, number: Annotated[int, typer.Argument(help="As `starledger status` lists.")]
) -> None:
    """Take back access, or an invitation: anybody's as host, or else your own agent's."""
    session.send(pb.Command(revoke=pb.Revoke(id=number)))


@commands.add("hide", PANEL)
def hide(session: Session) -> None:
    """Make the game invisible to anybody who has not been let in."""
    session.send(pb.Command(set_privacy=pb.SetPrivacy(private=True)))


@commands.add("unhide", PANEL)
def unhide(session: Session) -> None:
    """Let anybody read the game."""
    session.send(pb.Command(set_privacy=pb.SetPrivacy(private=False)))


@commands.add("end", PANEL)
def end(session: Session) -> None:
    """End the game. Its result is final whenever no dispute is open."""
    session.send(pb.Command(end=pb.End()))
    if not session.json:
        say()
        show.standings(session.game().standings())
