"""Following a refereed game, and letting it run on without being asked everything."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.bots.captain import Captain
from starledger.bots.player import as_command
from starledger.cli import notation, show
from starledger.cli.options import Commands
from starledger.cli.seat import PANEL, For, Seat, Wait
from starledger.cli.session import Session
from starledger.cli.terminal import emit, notice, table
from starledger.client import Game, StarledgerError
from starledger.domain.game.facts import copied
from starledger.domain.game.refusal import impossible, not_allowed
from starledger.domain.game.words import listed

commands = Commands()

_QUESTIONS = {
    "move": pb.QUESTION_MOVE,
    "tac": pb.QUESTION_TAC,
    "launch": pb.QUESTION_ACTIVITY,
    "fire": pb.QUESTION_FIRE,
    "bid": pb.QUESTION_TRACTOR,
    "redraw": pb.QUESTION_REDRAW,
}
_RESERVE = {
    "internals": pb.RESERVE_USE_UNSPECIFIED,
    "always": pb.RESERVE_USE_ALWAYS,
    "never": pb.RESERVE_USE_NEVER,
}
_OVERTAKEN = ("STALE_PROMPT", "GAME_ENDED")
_REFUSED = ("ILLEGAL_ORDER", "IMPOSSIBLE", "BAD_VALUE")


def _option(flag: str, text: str, metavar: str | None = None) -> object:
    return typer.Option(flag, metavar=metavar, help=text)


@commands.add("prompt", PANEL)
def prompt(
    session: Session,
    in_full: Annotated[bool, _option("--all", "Spell out every activity.")] = False,
    wait: Wait = False,
    seat: For = "",
) -> None:
    """Show what has happened since you last looked, and what you are asked."""
    Seat(session, seat).report(wait=wait, in_full=in_full)


def _until(text: str) -> pb.GameTime | None:
    if text.isdecimal():
        text += ".1"
    return notation.time(text) if text else None


@commands.add("pass", PANEL)
def pass_until(
    session: Session,
    until: Annotated[
        str, _option("--until", "Like 2.14, or .14. Default: next turn.", "TIME")
    ] = "",
    near: Annotated[int | None, _option("--range", "An enemy ship is this near.", "N")] = None,
    seeker_range: Annotated[
        int | None, _option("--seeker-range", "An enemy seeking weapon is this near.", "N")
    ] = None,
    launch: Annotated[bool, _option("--launch", "An enemy launches something.")] = False,
    damage: Annotated[bool, _option("--damage", "One of your ships is hit.")] = False,
    ask: Annotated[
        list[str] | None,
        _option("--ask", f"Still ask: {listed(list(_QUESTIONS), 'or')}.", "QUESTION"),
    ] = None,
    cancel: Annotated[bool, _option("--cancel", "Stop passing.")] = False,
    wait: Wait = False,
    seat: For = "",
) -> None:
    """Take the default for every prompt but energy and a new ship, until one of these holds."""
    passing = pb.Pass(
        until=_until(until),
        range=near,
        seeker_range=seeker_range,
        launch=launch,
        damage=damage,
        still_ask=[notation.choice(each, _QUESTIONS, "question") for each in notation.items(ask)],
        cancel=cancel,
    )
    mine = Seat(session, seat)
    mine.require_one()
    if mine.draft and not cancel:
        message = "You have a draft. First send it with `order seal`, or use `order default`."
        raise impossible("pass", message)
    mine.report(wait=wait, also={"receipt": mine.send(pb.Command(pass_until=passing))})


def _require_secrets(seat: Seat) -> pb.Locker:
    seat.require_one()
    for locker in seat.view.lockers:
        if locker.seat == seat.name:
            return locker
    raise not_allowed("Only a referee may act for another player.")


@commands.add("defaults", PANEL)
def defaults(
    session: Session,
    lose_first: Annotated[
        list[str] | None, _option("--lose-first", "Like phaser-3,ph2,left-warp.", "BOXES")
    ] = None,
    shield_ties: Annotated[
        list[str] | None, _option("--shield-ties", "Which takes a hit on a boundary.", "1,2,6")
    ] = None,
    reserve: Annotated[
        str, _option("--reserve", "When batteries reinforce: internals, always or never.", "WHEN")
    ] = "",
    keep_reserve: Annotated[
        int | None, _option("--keep-reserve", "Charge that is never spent on that.", "N")
    ] = None,
    give_ground: Annotated[
        bool | None,
        _option("--give-ground/--hold-ground", "Lose control rooms to boarders before parties."),
    ] = None,
    reset: Annotated[bool, _option("--reset", "Forget your earlier choices.")] = False,
    seat: For = "",
) -> None:
    """Show or change the minor choices that the referee makes for you."""
    mine = Seat(session, seat)
    kept = (each.hex_defaults for each in _require_secrets(mine).contents.pieces if not each.name)
    old = next(kept, pb.HexDefaults())
    new = pb.HexDefaults() if reset else copied(old)
    if lose_first is not None:
        new.lose_first[:] = notation.items(lose_first)
    if shield_ties is not None:
        new.shield_ties[:] = map(notation.shield, notation.items(shield_ties))
    if reserve:
        new.reserve = notation.choice(reserve, _RESERVE, "use of the reserve")
    if keep_reserve is not None:
        new.keep_reserve = keep_reserve
    if give_ground is not None:
        new.give_ground = give_ground
    if new != old:
        mine.send(pb.Command(set_defaults=pb.Defaults(hex=new)))
    if session.json:
        emit(new)
        return
    rows = {
        "--lose-first": ",".join(new.lose_first) or "the least valuable",
        "--shield-ties": ",".join(map(str, new.shield_ties)) or "the stronger",
        "--reserve": next(word for word, use in _RESERVE.items() if use == new.reserve),
        "--keep-reserve": new.keep_reserve,
        "--give-ground": "yes" if new.give_ground else "no",
    }
    table(["Choice", mine.name], rows.items())


@commands.add("bot", PANEL)
def bot(session: Session, seat: For = "") -> None:
    """Let the computer play your seat until the game ends, or until Ctrl-C."""
    mine, captain = Seat(session, seat), Captain()
    _require_secrets(mine)
    game = session.patient_client.game(mine.game.id, seat=mine.name)
    # Its orders are not printed, since its opponent may be at the same screen.
    notice(f"The bot is playing {mine.name}. Ctrl-C stops it.")
    for view, asked in game.prompts():
        _obey(game, as_command(captain(view, asked), view, asked), asked.prompt.id)
    result = game.standings()
    if session.json:
        emit(show.standings_json(result, game.awards()))
    else:
        show.standings(result)


def _obey(game: Game, command: pb.Command, prompt: int) -> None:
    default = pb.Command(order=pb.Order(prompt=prompt))
    try:
        game.submit(command)
    except StarledgerError as error:
        if error.reason in _OVERTAKEN:
            return
        if command == default or error.reason not in _REFUSED:
            raise
        notice(f"Warning: The bot takes the default for prompt {prompt}. {error}")
        _obey(game, default, prompt)
