"""The orders that answer a prompt. Each spells its options as the plan notation."""

from typing import Annotated

import typer

from starledger.cli.drafting import Aim, Sending, ShipName, Target
from starledger.cli.options import Commands, Many, flag
from starledger.cli.session import Session
from starledger.cli.systems.hex.drafting import HexDrafting
from starledger.cli.systems.hex.energy import Lines
from starledger.cli.systems.hex.spelling import at, clause, label, word
from starledger.common.refusal import bad_value
from starledger.common.typed_reports import values

commands = Commands()

_WAYS = (
    "straight, left, right, slip-left, slip-right, then-left, then-right, disengage or het=FACING."
)


@commands.add("energy")
def energy(session: Session, lines: Lines, sending: Sending, ship: ShipName = "") -> None:
    """Fill in a ship's energy form, or give a shuttle or fighter its --speed.

    Shields, fire control and heavy weapons are paid for unless you say otherwise.
    What is left goes to the phasers, then to speed, then to the batteries.
    """
    HexDrafting(session, sending, "energy").send(ship, *lines.spelled() or ["energy"])


@commands.add("move")
def move(
    session: Session,
    sending: Sending,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[SHIP] WAY...", help=_WAYS),
    ],
    at_barrier: Annotated[
        str, typer.Option(metavar="left|right", help="Default: toward the middle.")
    ] = "",
) -> None:
    """Steer a ship, or turn a stopped one. For several: move Anvil left Bolt straight.

    Join two ways with +, as in left+then-left for a shuttle, or right+disengage.
    """
    draft, bounce = HexDrafting(session, sending, "move"), clause("bounce", at_barrier)
    words = ["", *words] if len(words) == 1 else words
    if len(words) % 2:
        raise bad_value("move", "Write each ship and then its way, like Anvil slip-left.")
    pairs = zip(words[::2], words[1::2], strict=True)
    draft.send_lines(f"{label(ship)} move {word(way)} {bounce}" for ship, way in pairs)


@commands.add("fire")
def fire(
    session: Session,
    sending: Sending,
    aim: Aim,
    low_power: Annotated[bool, flag("--low-power", "Fire phasers as phaser-3s.")] = False,
    overload: Annotated[bool, flag("--overload", "Overload now, from the batteries.")] = False,
    overload_by: Annotated[
        str, typer.Option(metavar="ENERGY", help="Likewise, adding this much to each photon.")
    ] = "",
    suicide: Annotated[bool, flag("--suicide", "A fusion beam's suicide overload.")] = False,
    direct: Annotated[bool, flag("--direct", "Hellbores hit the facing shield alone.")] = False,
    second_option: Annotated[bool, flag("--second-option", "Hellbores fire last.")] = False,
    uim: Annotated[bool, flag("--uim", "Guide disruptors with a UIM.")] = False,
) -> None:
    """Fire weapons at one target.

    "all" is whatever can harm it while the capacitor lasts, but for plasma bolts.
    """
    if suicide and (overload or overload_by):
        raise bad_value("load", "Give either --overload or --suicide.")
    draft = HexDrafting(session, sending, "fire")
    ship, weapons = draft.ship_and_weapons(aim.words)
    ways = [
        clause("low-power", low_power),
        clause("overloaded by", overload_by) or clause("overloaded", overload),
        clause("suicide", suicide),
        clause("direct", direct),
        clause("with uim", uim),
        clause("second-option", second_option),
    ]
    draft.send(ship, " ".join(["fire", *weapons, at(aim.target), *ways]))


@commands.add("web")
def web(
    session: Session,
    sending: Sending,
    place: Annotated[str, typer.Option("--hex", metavar="HEX", help="One end.")],
    words: Annotated[Many, typer.Argument(metavar="[SHIP] [CASTER]")] = None,
    direction: Annotated[str, typer.Option(metavar="A-F", help="Toward the other end.")] = "",
    length: Annotated[int, typer.Option(metavar="N", help="1 to 5 hexes.")] = 1,
) -> None:
    """Cast web. To use a caster as a web fist, `order fire` it."""
    if length < 1 or (length > 1 and not direction):
        raise bad_value("length", "A web is 1 hex long, or longer with a --direction.")
    draft = HexDrafting(session, sending, "web")
    ship, casters = draft.ship_and_rest(words)
    if len(casters) > 1:
        raise bad_value("weapon", "Name one caster.")
    way = [clause("toward", direction), clause("length", length), clause("with", "".join(casters))]
    draft.send(ship, " ".join(["web", word(place), *way]))


@commands.add("bid")
def bid(
    session: Session,
    sending: Sending,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[SHIP] ENERGY", help="The most to spend. 0 gives way."),
    ],
    target: Target = "",
    rotate: Annotated[
        str, typer.Option(metavar="A-F", help="As a turn begins, shift what you hold by a hex.")
    ] = "",
) -> None:
    """Bid to hold a unit in a tractor, or to resist one. The winner spends only what it must."""
    energy = values.number(words[-1], "bid")
    step = f"bid {energy} {at(target, 'against')} {clause('rotate', rotate)}"
    HexDrafting(session, sending, "bid").send(" ".join(words[:-1]), step)
