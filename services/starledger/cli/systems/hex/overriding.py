"""An override's change to a hex game's board."""

from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Commands, Many, flag, option
from starledger.cli.parse import notation
from starledger.cli.seat import PANEL
from starledger.cli.session import Session
from starledger.cli.systems.overriding import Damage, Destroy, Overruling, Unit
from starledger.common.refusal import bad_value
from starledger.common.typed_reports import values
from starledger.common.words import fold

commands = Commands()


@commands.add("override", PANEL)
def override(
    session: Session,
    overruling: Overruling,
    unit: Unit,
    place: Annotated[str, option("--hex", "HEX", "Put it here.")] = "",
    facing: Annotated[str, option("--facing", "A-F", "Turn it.")] = "",
    speed: Annotated[int | None, option("--speed", "N", "For the rest of the turn.")] = None,
    mark: Annotated[Many, option("--mark", "BOX=N", "Like ph1, lab=2 or shield-1=5.")] = None,
    restore: Annotated[Many, option("--restore", "WHAT", "Boxes, as for --mark.")] = None,
    damage: Damage = 0,
    shield: Annotated[int, option("--shield", "1-6", "Where. Default: all internal.")] = 0,
    by: Annotated[str, option("--by", "PLAYER", "Who is credited with the damage.")] = "",
    captor: Annotated[str, option("--captor", "PLAYER", "Who captures it.")] = "",
    destroy: Destroy = False,
    disengage: Annotated[bool, flag("--disengage", "Have it leave the map.")] = False,
) -> None:
    """Change the board for a rule that Starledger lacks, as referee or if all players agree."""
    if destroy and disengage:
        raise bad_value("remove", "Give either --destroy or --disengage.")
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
    if destroy or disengage:
        made.remove = pb.REMOVAL_DESTROYED if destroy else pb.REMOVAL_DISENGAGED
    for sign, typed in ((1, mark), (-1, restore)):
        for box, _, boxes in (each.partition("=") for each in notation.items(typed)):
            made.boxes[fold(box)] += sign * values.number(boxes or "1", "number of boxes")
    overruling.send(session, pb.Override(hex=made))
