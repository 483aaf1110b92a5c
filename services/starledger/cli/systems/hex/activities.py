"""The orders that answer an activity prompt. Each spells its options as the plan notation."""

from typing import Annotated

import typer

from starledger.cli.drafting import Aim, Deck, Parties, Sending, ShipName, Target
from starledger.cli.options import Commands, Many, flag
from starledger.cli.parse import notation
from starledger.cli.session import Session
from starledger.cli.systems.hex.activity_offer import usual_parties
from starledger.cli.systems.hex.drafting import HexDrafting
from starledger.cli.systems.hex.spelling import at, clause, quoted, word
from starledger.common.refusal import bad_value
from starledger.common.words import fold

commands = Commands()
PANEL = "Hex games: activities"


@commands.add("launch", PANEL)
def launch(
    session: Session,
    sending: Sending,
    aim: Aim,
    drone: Annotated[str, typer.Option(metavar="TYPE", help="Default: the rack's first.")] = "",
    pseudo: Annotated[bool, flag("--pseudo", "Launch the plasma launcher's decoy.")] = False,
    facing: Annotated[str, typer.Option(metavar="A-F", help="Default: at the target.")] = "",
) -> None:
    """Launch drones or plasma."""
    draft = HexDrafting(session, sending, "launch")
    ship, weapons = draft.ship_and_weapons(aim.words)
    way = [at(aim.target), clause("type", drone), clause("decoy", pseudo), clause("facing", facing)]
    draft.send(ship, *(" ".join(["launch", each, *way]) for each in weapons))


@commands.add("decelerate", PANEL)
def decelerate(
    session: Session,
    sending: Sending,
    ship: ShipName = "",
    shields: Annotated[
        Many,
        typer.Option(metavar="6,1,2", help="Where the energy goes. Default: all round."),
    ] = None,
) -> None:
    """Announce an emergency deceleration."""
    numbers = " ".join(str(notation.shield(each)) for each in notation.items(shields))
    HexDrafting(session, sending, "decelerate").send(ship, f"decelerate {numbers}")


@commands.add("handover", PANEL)
def handover(
    session: Session,
    sending: Sending,
    drones: Annotated[list[str], typer.Argument(metavar="DRONE...")],
    to: Annotated[str, typer.Option(metavar="SHIP", help="Another of your ships.")] = "",
    release: Annotated[bool, flag("--release", "Let them go inert.")] = False,
) -> None:
    """Hand drones to another ship's control, or release them."""
    if bool(to) == release:
        raise bad_value("to", "Give either --to SHIP or --release.")
    steps = (f"{'hand' if to else 'abandon'} {quoted(each)} {at(to, 'to')}" for each in drones)
    HexDrafting(session, sending, "handover").send("", *steps)


@commands.add("tractor", PANEL)
def tractor(
    session: Session,
    sending: Sending,
    ship: ShipName = "",
    target: Target = "",
    release: Annotated[bool, flag("--release", "Let it go.")] = False,
    break_free: Annotated[bool, flag("--break-free", "Challenge the ship that holds you.")] = False,
) -> None:
    """Attach a tractor beam, release one, or break free of one."""
    if release and break_free:
        raise bad_value("grip", "Give either --release or --break-free.")
    verb = "release" if release else "break free" if break_free else "tractor"
    HexDrafting(session, sending, "tractor").send(ship, at(target, verb) or verb)


@commands.add("board", PANEL)
def board(
    session: Session,
    sending: Sending,
    ship: ShipName = "",
    target: Target = "",
    parties: Parties = None,
) -> None:
    """Send boarders to another ship, to take it or to reinforce it."""
    if parties is not None and parties < 1:
        raise bad_value("parties", "Send at least one boarding party.")
    draft = HexDrafting(session, sending, "board")
    if parties is None:
        parties = _spare_parties(draft, ship, target)
    draft.send(ship, f"board {quoted(target)} with {parties}")


def _spare_parties(draft: HexDrafting, ship: str, target: str) -> int:
    """As many as the prompt suggests, less those that the order sends elsewhere."""
    for option in draft.asked.hex.transports:
        way = option.transport
        if fold(ship) in ("", fold(way.ship)) and fold(target) in ("", fold(way.target)):
            sent = (each for each in draft.order.activity.transports if each.ship == way.ship)
            elsewhere = sum(x.parties or 1 for x in sent if x.raid or x.target != way.target)
            return max(1, usual_parties(option) - elsewhere)
    return 1


@commands.add("raid", PANEL)
def raid(
    session: Session,
    sending: Sending,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[SHIP] BOX...", help="The enemy's weapons, or kinds of box."),
    ],
    target: Target = "",
) -> None:
    """Send one boarding party to wreck each box, and come back."""
    draft = HexDrafting(session, sending, "raid")
    ship, named = draft.ship_and_rest(words)
    if not (boxes := notation.items(named)):
        raise bad_value("raid", "Say which boxes to raid. `starledger prompt --all` lists them.")
    draft.send(ship, *(f"raid {quoted(box)} {at(target, 'on')}" for box in boxes))


@commands.add("shuttle", PANEL)
def shuttle(
    session: Session,
    sending: Sending,
    words: Annotated[
        Many,
        typer.Argument(
            metavar="[SHIP] [SHUTTLE]",
            help="Like shuttle1 or fighter2. Default: the first with a pilot or, given --at, "
            "the first that seeks.",
        ),
    ] = None,
    target: Annotated[
        str, typer.Option("--at", metavar="SHIP", help="For a suicide shuttle or a scatter-pack.")
    ] = "",
    speed: Annotated[int | None, typer.Option(metavar="N", help="Default: its fastest.")] = None,
    facing: Annotated[str, typer.Option(metavar="A-F", help="Default: ahead, or at --at.")] = "",
    trigger: Annotated[
        int, typer.Option(metavar="RANGE", help="When a scatter-pack opens. Default: 8.")
    ] = 0,
) -> None:
    """Launch a shuttle or a fighter, on the mission that it is ready for."""
    draft = HexDrafting(session, sending, "shuttle")
    ship, named = draft.ship_and_rest(words)
    if len(named) > 1:
        raise bad_value("shuttle", "A bay launches one craft at a time.")
    bay = (x for x in draft.asked.hex.craft_launches if ship in ("", x.launch.ship))
    fitting = (x.launch.shuttle for x in bay if (x.targets if target else not x.mission))
    name = named[0] if named else next(fitting, "suicide-shuttle" if target else "shuttle")
    way = [clause("speed", speed), clause("facing", facing), clause("trigger", trigger or None)]
    draft.send(ship, " ".join(["launch", word(name), at(target), *way]))


@commands.add("land", PANEL)
def land(
    session: Session,
    sending: Sending,
    craft: Annotated[str, typer.Argument(help="Not needed if only one can.")] = "",
    ship: Deck = "",
) -> None:
    """Bring a shuttle or fighters aboard a ship.

    They must share a hex.
    """
    HexDrafting(session, sending, "land").send(ship, f"land {quoted(craft)}")


@commands.add("switch", PANEL)
def switch(
    session: Session,
    sending: Sending,
    ship: ShipName = "",
    fire_control: Annotated[
        bool | None, flag("--fire-control/--no-fire-control", "If it was paid for.")
    ] = None,
    cloak: Annotated[bool | None, flag("--cloak/--no-cloak", "If it was paid for.")] = None,
    down: Annotated[Many, typer.Option("--drop", metavar="1,2", help="Drop shields.")] = None,
    up: Annotated[Many, typer.Option("--raise", metavar="1,2", help="Raise them.")] = None,
    drop_packs: Annotated[bool, flag("--drop-packs", "Booster packs, for good.")] = False,
    ecm: Annotated[int | None, typer.Option(metavar="N", help="Its ECM from now on.")] = None,
    eccm: Annotated[int | None, typer.Option(metavar="N", help="Its ECCM from now on.")] = None,
) -> None:
    """Switch fire control, a cloak, shields or ECM, or drop booster packs."""
    systems = {"fire control": fire_control, "cloak": cloak}
    steps = [f"{name} {'on' if on else 'off'}" for name, on in systems.items() if on is not None]
    steps += ["drop packs"] * drop_packs
    if points := f"{clause('ecm', ecm)} {clause('eccm', eccm)}".strip():
        steps.append(points)
    for verb, typed in (("drop", down), ("raise", up)):
        steps += (f"{verb} shield {notation.shield(each)}" for each in notation.items(typed))
    if not steps:
        raise bad_value("switch", "Say what to switch, like --drop 1 or --no-fire-control.")
    HexDrafting(session, sending, "switch").send(ship, *steps)


@commands.add("esg", PANEL)
def esg(
    session: Session,
    sending: Sending,
    words: Annotated[
        Many, typer.Argument(metavar="[SHIP] [ESG...]", help="Default: the first that can.")
    ] = None,
    radius: Annotated[int | None, typer.Option(metavar="0-3", help="Of the ring.")] = None,
    drop: Annotated[bool, flag("--drop", "Drop its fields, or call them off.")] = False,
) -> None:
    """Announce an ESG's field, which forms 4 impulses later, or drop one."""
    if (radius is None) != drop:
        raise bad_value("radius", "Give either --radius, from 0 to 3, or --drop.")
    draft = HexDrafting(session, sending, "esg")
    ship, named = draft.ship_and_rest(words)
    step = "esg off" if drop else f"esg radius {radius}"
    draft.send(ship, *(f"{step} {clause('with', each)}" for each in notation.items(named) or [""]))


@commands.add("identify", PANEL)
def identify(
    session: Session,
    sending: Sending,
    ship: ShipName = "",
    target: Target = "",
    labs: Annotated[int | None, typer.Option(metavar="N", help="Default: all that can.")] = None,
    probe: Annotated[bool, flag("--probe", "Use an armed probe, which cannot fail.")] = False,
) -> None:
    """Find out what an enemy seeking weapon or shuttle chases."""
    if labs is not None and (probe or labs < 1):
        raise bad_value("labs", "Give either --probe, or --labs with 1 or more.")
    step = f"{'probe' if probe else 'identify'} {quoted(target)} {clause('with', labs)}"
    HexDrafting(session, sending, "identify").send(ship, step)


@commands.add("self-destruct", PANEL)
def self_destruct(session: Session, sending: Sending, ship: ShipName = "") -> None:
    """Blow a ship up. In Spring Cleaning, you draw another for the next turn."""
    HexDrafting(session, sending, "self-destruct").send(ship, "self-destruct")
