"""The minor choices of a hex game, which a player makes in advance."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import notation
from starledger.cli.options import Commands
from starledger.cli.seat import PANEL, For, Seat
from starledger.cli.session import Session
from starledger.cli.terminal import emit, table
from starledger.domain.game.facts import copied

commands = Commands()

_RESERVE = {
    "internals": pb.RESERVE_USE_UNSPECIFIED,
    "always": pb.RESERVE_USE_ALWAYS,
    "never": pb.RESERVE_USE_NEVER,
}


def _option(flag: str, text: str, metavar: str | None = None) -> object:
    return typer.Option(flag, metavar=metavar, help=text)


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
    """In a hex game, show or change the minor choices that the referee makes for you."""
    mine = Seat(session, seat)
    kept = (each.hex_defaults for each in mine.secrets().contents.pieces if not each.name)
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
