"""Following a refereed game, and letting it run on without being asked everything."""

from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Commands, For, Many, Wait, flag, option
from starledger.cli.parse import notation
from starledger.cli.seat import PANEL, Seat
from starledger.cli.session import Session
from starledger.cli.systems.registry import SYSTEMS
from starledger.common.refusal import impossible
from starledger.common.typed_reports import values
from starledger.common.words import listed

commands = Commands()

_ASKABLE = " ".join(
    f"In a {each.title} game: {listed(list(each.questions), 'or')}." for each in SYSTEMS.values()
)


@commands.add("prompt", PANEL)
def prompt(
    session: Session,
    in_full: Annotated[bool, flag("--all", "Spell out every option.")] = False,
    wait: Wait = False,
    seat: For = "",
) -> None:
    """Show what has happened since you last looked, and what you are asked."""
    Seat(session, seat).report(wait=wait, in_full=in_full)


def _until(text: str, now: pb.GameTime) -> pb.GameTime | None:
    if text.isdecimal():
        text = f"{text}.1" if now.impulse else f"T{text}"
    return values.time(text) if text else None


@commands.add("pass", PANEL)
def pass_until(
    session: Session,
    until: Annotated[
        str, option("--until", "TIME", "A turn, or like 2.14 or .14. Default: next turn.")
    ] = "",
    near: Annotated[int | None, option("--range", "N", "An enemy ship is this near.")] = None,
    seeker_range: Annotated[
        int | None,
        option("--seeker-range", "N", "An enemy seeking weapon, salvo or fighter group is."),
    ] = None,
    launch: Annotated[bool, flag("--launch", "An enemy launches something.")] = False,
    damage: Annotated[bool, flag("--damage", "One of your ships is hit or lost.")] = False,
    ask: Annotated[
        Many,
        option("--ask", "QUESTION", f"Still ask that. {_ASKABLE}"),
    ] = None,
    when_needed: Annotated[
        bool,
        flag("--when-needed", "Still ask whenever you are needed, as for a good shot."),
    ] = False,
    cancel: Annotated[bool, flag("--cancel", "Stop passing.")] = False,
    wait: Wait = False,
    seat: For = "",
) -> None:
    """Take the default for each prompt, until one of these holds.

    You are still asked for energy, for written orders, and about a new ship. In the Grave Yard
    you are asked to fire and to board too, unless you give --until or --ask.
    """
    mine = Seat(session, seat)
    questions = mine.system.questions
    has_broadsides = pb.QUESTION_BROADSIDE in questions.values()
    passing = pb.Pass(
        until=_until(until, mine.view.game.clock),
        range=near,
        seeker_range=seeker_range,
        launch=launch,
        damage=damage,
        still_ask=[notation.choice(each, questions, "question") for each in notation.items(ask)],
        when_needed=when_needed or (has_broadsides and not until and not ask),
        cancel=cancel,
    )
    mine.require_one()
    if mine.draft and not cancel:
        message = "You have a draft. First send it with `order seal`, or use `order default`."
        raise impossible("pass", message)
    mine.report(wait=wait, also={"receipt": mine.send(pb.Command(pass_until=passing))})
