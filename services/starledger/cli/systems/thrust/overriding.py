"""An override's change to a Full Thrust table."""

from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Commands, Many, option
from starledger.cli.panels import REFEREED
from starledger.cli.parse import notation
from starledger.cli.session import Session
from starledger.cli.systems.overriding import Damage, Destroy, Overruling, Unit
from starledger.cli.systems.thrust.battlefield import Battlefield
from starledger.cli.systems.thrust.points import point_in
from starledger.common.refusal import bad_value
from starledger.common.typed_reports import values

commands = Commands()


@commands.add("override", REFEREED)
def override(
    session: Session,
    overruling: Overruling,
    unit: Unit,
    to: Annotated[str, option("--to", "X,Y", "Put it here.")] = "",
    course: Annotated[int, option("--course", "1-12", "Turn it.")] = 0,
    facing: Annotated[str, option("--facing", "1-12", "1-12, under vector movement.")] = "",
    velocity: Annotated[int | None, option("--velocity", "N", "Give it this.")] = None,
    damage: Damage = 0,
    lose: Annotated[Many, option("--lose", "SYSTEM", "Knock it out.")] = None,
    restore: Annotated[Many, option("--restore", "WHAT", "A system.")] = None,
    aboard: Annotated[Many, option("--aboard", "PLAYER=N", "Their boarding factors.")] = None,
    destroy: Destroy = False,
) -> None:
    """Change the board for a rule that Starledger lacks, as referee or if all players agree."""
    point = point_in(to)
    if to and point is None:
        raise bad_value("to", f'Write a point as X,Y, like -12,4.5, not "{to[:40]}".')
    crews = (notation.pair(each, "boarders as PLAYER=N") for each in aboard or ())
    made = pb.ThrustOverride(
        unit=Battlefield(session.game().board()).spelled(unit),
        at=point,
        course=course,
        facing=values.number(facing, "facing") if facing else 0,
        velocity=velocity,
        damage=damage,
        lose=notation.items(lose),
        restore=notation.items(restore),
        parties={seat: values.number(text, "number of factors") for seat, text in crews},
        destroy=destroy,
    )
    overruling.send(session, pb.Override(thrust=made))
