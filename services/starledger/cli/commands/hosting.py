"""Starting a game, hiding it, ending it and reopening it."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.built_in import SCENARIOS
from starledger.cli.commands.attendance import bot_names
from starledger.cli.commands.joining import join_line, mention_recovery
from starledger.cli.confirming import confirming
from starledger.cli.options import Commands, Many, flag
from starledger.cli.panels import HOSTING
from starledger.cli.parse import notation
from starledger.cli.parse.notation import At, Impulses, Pacing, Rulings, Window
from starledger.cli.parse.rules_file import OtherRules, Rules
from starledger.cli.render import views
from starledger.cli.render.terminal import emit, say, warn
from starledger.cli.render.waits import pacing_told
from starledger.cli.session import Session
from starledger.client import Game
from starledger.common import limits
from starledger.common.refusal import bad_value
from starledger.common.words import clean_name, listed

commands = Commands()

HostName = Annotated[str, typer.Option("--host", metavar="NAME", help="What the record calls you.")]


def _open_table(session: Session, game: Game, player: str = "", bots: int = 0) -> None:
    session.adopt(game)
    warn(game.receipt.warnings)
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
        way = f"run `starledger join {code} {quote(player)} --new-player{session.flags_for('')}`"
        confirming(lambda sure: session.client.join(code, player, confirmed=sure), False, way)
    seated = list(islice(bot_names([player]), bots))
    for name in seated:
        game.seat_bot(name)
    if session.json:
        emit({"game_id": game.id, "invitation_code": code, **({"bots": seated} if bots else {})})
    elif created.setup.refereed:
        _say_how_to_start(game, join_line(session, code, named=True), player, seated)
    else:
        say("You can report for everybody. Players can also join:")
        say(join_line(session, code, named=True))


def _say_how_to_start(game: Game, joining: str, player: str, bots: Sequence[str]) -> None:
    if bots:
        say(f"The server plays {listed(bots)}.")
    everybody = "Each player joins, and so do you if you play:"
    say(f"You play {player}. Others can join:" if player else everybody)
    say(joining)
    if not game.state().game.musters:
        say("Then run `starledger start`.")
        return
    say("Then each runs `starledger muster SHIP...`, and you run `starledger start`.")
    if bots:
        say(f"Muster for each bot too, with `--for {bots[0]}`.")


def _offer_seats(session: Session, game: Game) -> None:
    codes = {seat.name: game.invite(seat=seat.name) for seat in game.board().seats}
    if session.json:
        emit({"game_id": game.id, "seat_codes": codes})
        return
    for seat, code in codes.items():
        say(f"For {seat}'s seat:")
        say(join_line(session, code, named=False))


def _fast_play(session: Session, name: str, rules: str, refereed: bool) -> Mapping[str, str]:
    offered = [session.client.read_rules(rules).scenario] if rules else session.client.scenarios()
    if (scenario := next((each for each in offered if name in ("", each.name)), None)) is None:
        return {}  # The server refuses the name.
    if not scenario.fast_play:
        raise bad_value("fast-play", f"--fast-play is for hex games. {scenario.title} has none.")
    if scenario.table and not refereed:
        message = "--fast-play is for a game that is --refereed. At a table, use --impulses 16."
        raise bad_value("fast-play", message)
    return scenario.fast_play


@commands.add("new", HOSTING)
def new(
    session: Session,
    rules: Rules,
    title: Annotated[str, typer.Argument(help="What people will call it.")] = "Game night",
    scenario: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help=f"{', '.join(each.name for each in SCENARIOS)}, or a package's. "
            "Default: the one that --rules extends, or else the first.",
        ),
    ] = "",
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
    chosen = _fast_play(session, scenario, rules.text, refereed) if fast_play else {}
    game = session.client.create_game(
        title,
        scenario=scenario,
        rules=rules.text,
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
        sheet=files.read(sheet, limits.SHEET_BYTES) if sheet else b"",
    )
    _open_table(session, game, player, bots)
    mention_recovery(session)


@commands.add("fork", HOSTING)
def fork(
    session: Session,
    rules: OtherRules,
    at: At = "",
    ruling: Rulings = None,
    corrected: Annotated[bool, flag("--corrected", "With every correction: the default.")] = False,
    as_recorded: Annotated[bool, flag("--as-recorded", "Without later corrections.")] = False,
    title: str = "",
    host: HostName = "",
) -> None:
    """Start a new game from any point of this one, under the same rules or others."""
    if corrected and as_recorded:
        raise bad_value("as-recorded", "Give either --corrected or --as-recorded.")
    game = session.game().fork(
        notation.point(at),
        title=title,
        host=host,
        as_recorded=as_recorded,
        rules=rules.replacement,
        rulings=notation.rulings(ruling),
    )
    _open_table(session, game)
    mention_recovery(session)


@commands.add("hide", HOSTING)
def hide(session: Session) -> None:
    """Make the game invisible to anybody who has not been let in."""
    session.send(pb.Command(set_privacy=pb.SetPrivacy(private=True)))


@commands.add("unhide", HOSTING)
def unhide(session: Session) -> None:
    """Let anybody read the game."""
    session.send(pb.Command(set_privacy=pb.SetPrivacy(private=False)))


@commands.add("end", HOSTING)
def end(session: Session) -> None:
    """End the game. Its result is final whenever no dispute is open."""
    session.send(pb.Command(end=pb.End()))
    if not session.json:
        say()
        views.standings(session.game().standings())


@commands.add("reopen", HOSTING)
def reopen(
    session: Session, reason: Annotated[Many, typer.Argument(help="Why. Everybody sees it.")] = None
) -> None:
    """Play on in a table game that has ended. Where the table votes, this opens a dispute."""
    session.send(pb.Command(reopen=pb.Reopen(reason=" ".join(reason or ()))))
