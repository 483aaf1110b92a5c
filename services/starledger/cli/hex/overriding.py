"""A referee's change to a hex game's board."""

from typing import Annotated

from starledger import v1 as pb
from starledger.cli import notation
from starledger.cli.options import Commands
from starledger.cli.overriding import Damage, Overruling, Unit, change
from starledger.cli.seat import PANEL
from starledger.cli.session import Session
from starledger.domain.game.words import fold

commands = Commands()

_REMOVALS = {"destroyed": pb.REMOVAL_DESTROYED, "disengaged": pb.REMOVAL_DISENGAGED}


@commands.add("override", PANEL)
def override(
    session: Session,
    overruling: Overruling,
    unit: Unit,
    place: Annotated[str, change("--hex", "HEX", "Put it here.")] = "",
    facing: Annotated[str, change("--facing", "A-F", "Turn it.")] = "",
    speed: Annotated[int | None, change("--speed", "N", "For the rest of the turn.")] = None,
    mark: Annotated[
        list[str] | None, change("--mark", "BOX=N", "Like ph1, lab=2 or shield-1=5.")
    ] = None,
    restore: Annotated[
        list[str] | None, change("--restore", "WHAT", "Boxes, as for --mark.")
    ] = None,
    damage: Damage = 0,
    shield: Annotated[int, change("--shield", "1-6", "Where. Default: all internal.")] = 0,
    by: Annotated[str, change("--by", "PLAYER", "Who is credited with the damage.")] = "",
    captor: Annotated[str, change("--captor", "PLAYER", "Who captures it.")] = "",
    remove: Annotated[str, change("--remove", "HOW", "destroyed or disengaged.")] = "",
) -> None:
    """As referee, change the board for a rule that Starledger lacks."""
    made = pb.HexOverride(
        unit=unit,
        hex=place,
        facing=facing,
        speed=speed,
        damage=damage,
        shield=shield,
        by=by,
        captor=captor,
    )
    if remove:
        made.remove = notation.choice(remove, _REMOVALS, "way to remove it")
    for sign, typed in ((1, mark), (-1, restore)):
        for box, _, boxes in (each.partition("=") for each in notation.items(typed)):
            made.boxes[fold(box)] += sign * notation.number(boxes or "1", "number of boxes")
    overruling.send(session, pb.Override(hex=made))
