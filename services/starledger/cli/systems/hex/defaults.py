"""The minor choices of a hex game, which a player makes in advance."""

from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Commands, For, Many, flag, option
from starledger.cli.parse import notation
from starledger.cli.render.terminal import emit, table
from starledger.cli.seat import PANEL, Seat
from starledger.cli.session import Session
from starledger.common.messages import copied

commands = Commands()

_RESERVE = {
    "internals": pb.RESERVE_USE_UNSPECIFIED,
    "always": pb.RESERVE_USE_ALWAYS,
    "never": pb.RESERVE_USE_NEVER,
}


@commands.add("defaults", PANEL)
def defaults(
    session: Session,
    lose_first: Annotated[
        Many, option("--lose-first", "BOXES", "Like phaser-3,ph2,left-warp.")
    ] = None,
    shield_ties: Annotated[
        Many, option("--shield-ties", "1,2,6", "Which takes a hit on a boundary.")
    ] = None,
    reserve: Annotated[
        str, option("--reserve", "WHEN", "When batteries reinforce: internals, always or never.")
    ] = "",
    keep_reserve: Annotated[
        int | None, option("--keep-reserve", "N", "Charge that is never spent on that.")
    ] = None,
    give_ground: Annotated[
        bool | None,
        flag("--give-ground/--hold-ground", "Lose control rooms to boarders before parties."),
    ] = None,
    reset: Annotated[bool, flag("--reset", "Forget your earlier choices.")] = False,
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
