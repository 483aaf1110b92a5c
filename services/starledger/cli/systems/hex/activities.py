"""The orders that answer an activity prompt."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Aim, Deck, Parties, Sending, ShipName, Target, drop
from starledger.cli.options import Commands, Many, flag
from starledger.cli.parse import notation
from starledger.cli.session import Session
from starledger.cli.systems.hex.activity_offer import usual_parties
from starledger.cli.systems.hex.drafting import HexDrafting
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import fold, listed
from starledger.domain.hex.equipment.labs import labs_left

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
    ship, named = draft.ship_and_weapons(aim.words or ())
    options = [each for each in draft.asked.hex.launches if each.launch.ship == ship]
    target = draft.target(aim.target, (name for each in options for name in each.targets))
    able = {
        each.launch.weapon: None
        for each in options
        if target in each.targets
        and each.launch.pseudo == pseudo
        and drone.upper() in ("", each.launch.drone)
    }
    weapons = draft.weapons(ship, named, list(able), f"launch at {target}")
    launches = draft.order.activity.launches
    drop(launches, lambda each: fold(each.ship) == fold(ship) and fold(each.weapon) in weapons)
    for weapon in weapons:
        launches.add(
            ship=ship, weapon=weapon, target=target, drone=drone, pseudo=pseudo, facing=facing
        )
    draft.finish()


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
    draft = HexDrafting(session, sending, "decelerate")
    ship, decelerations = draft.ship(ship), draft.order.activity.decelerations
    drop(decelerations, lambda each: fold(each.ship) == fold(ship))
    decelerations.add(ship=ship, shields=map(notation.shield, notation.items(shields)))
    draft.finish()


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
    draft = HexDrafting(session, sending, "handover")
    handovers = draft.order.activity.handovers
    drop(handovers, lambda each: fold(each.seeker) in map(fold, drones))
    handovers.extend(pb.Handover(seeker=drone, ship=to) for drone in drones)
    draft.finish()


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
    grip = pb.GRIP_RELEASE if release else pb.GRIP_BREAK_FREE if break_free else pb.GRIP_UNSPECIFIED
    draft = HexDrafting(session, sending, "tractor")
    ship, grabs = draft.ship(ship), draft.order.activity.grabs
    offered = (x.target for x in draft.asked.hex.grabs if (x.ship, x.grip) == (ship, grip))
    target = draft.target(target, offered)
    drop(grabs, lambda each: (each.ship, each.target) == (ship, target))
    grabs.add(ship=ship, target=target, grip=grip)
    draft.finish()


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
    ship, transports = draft.ship(ship), draft.order.activity.transports
    offered = (each for each in draft.asked.hex.transports if each.transport.ship == ship)
    most = {each.transport.target: usual_parties(each) for each in offered}
    target = draft.target(target, most)
    drop(transports, lambda each: (each.ship, each.target, each.raid) == (ship, target, ""))
    spare = most.get(target, 0) - sum(x.parties or 1 for x in transports if x.ship == ship)
    transports.add(ship=ship, target=target, parties=parties or max(spare, 1))
    draft.finish()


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
    (ship, named), transports = draft.ship_and_rest(words), draft.order.activity.transports
    if not (boxes := [fold(each) for each in notation.items(named)]):
        raise bad_value("raid", "Say which boxes to raid. `starledger prompt --all` lists them.")
    offered = (each.transport for each in draft.asked.hex.transports if each.raids)
    target = draft.target(target, (each.target for each in offered if each.ship == ship))
    drop(transports, lambda x: (x.ship, x.target) == (ship, target) and x.raid in boxes)
    transports.extend(pb.Transport(ship=ship, target=target, raid=box) for box in boxes)
    draft.finish()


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
    ship, named = draft.ship_and_rest(words or ())
    if len(named) > 1:
        raise bad_value("shuttle", "A bay launches one craft at a time.")
    bay = {x.launch.shuttle: x for x in draft.asked.hex.craft_launches if x.launch.ship == ship}
    fitting = (name for name, x in bay.items() if (x.targets if target else not x.mission))
    if not (name := fold(named[0]) if named else next(fitting, "")):
        if bay:
            raise bad_value("shuttle", f"Say which: {listed(list(bay), 'or')}.")
        raise impossible("shuttle", f"{ship} can launch no shuttle now. Name one to be told why.")
    if target or (name in bay and bay[name].targets):
        target = draft.target(target, bay[name].targets if name in bay else ())
    launches = draft.order.activity.craft_launches
    drop(launches, lambda each: each.ship == ship)
    launches.add(
        ship=ship, shuttle=name, facing=facing, speed=speed, target=target, trigger=trigger
    )
    draft.finish()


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
    draft = HexDrafting(session, sending, "land")
    offered, landings = draft.asked.hex.landings, draft.order.activity.landings
    if len(able := [fold(craft)] if craft else sorted({each.craft for each in offered})) != 1:
        nothing = "Nothing can land now. Name a craft to be told why."
        raise bad_value("craft", f"Say which: {listed(able, 'or')}." if able else nothing)
    decks = [each.ship for each in offered if each.craft == able[0]]
    drop(landings, lambda each: each.craft == able[0])
    landings.add(craft=able[0], ship=decks[0] if len(decks) == 1 and not ship else draft.ship(ship))
    draft.finish()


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
) -> None:
    """Switch fire control, a cloak or shields, or drop booster packs."""
    systems = {
        pb.SYSTEM_FIRE_CONTROL: fire_control,
        pb.SYSTEM_CLOAK: cloak,
        pb.SYSTEM_BOOSTER_PACKS: False if drop_packs else None,
    }
    thrown = [pb.Switch(system=system, on=on) for system, on in systems.items() if on is not None]
    for on, typed in ((False, down), (True, up)):
        shields = map(notation.shield, notation.items(typed))
        thrown += (pb.Switch(system=pb.SYSTEM_SHIELD, on=on, shield=each) for each in shields)
    if not thrown:
        raise bad_value("switch", "Say what to switch, like --drop 1 or --no-fire-control.")
    draft = HexDrafting(session, sending, "switch")
    ship, switches = draft.ship(ship), draft.order.activity.switches
    named = {(ship, each.system, each.shield) for each in thrown}
    drop(switches, lambda each: (each.ship, each.system, each.shield) in named)
    for each in thrown:
        each.ship = ship
    switches.extend(thrown)
    draft.finish()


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
    draft = HexDrafting(session, sending, "identify")
    ship, probings = draft.ship(ship), draft.order.activity.probings
    offered = (x.target for x in draft.asked.hex.probings if (x.ship, not x.labs) == (ship, probe))
    target = draft.target(target, offered)
    drop(probings, lambda each: (each.ship, each.target) == (ship, target))
    spare = labs_left(draft.field.ship(ship)) - sum(x.labs for x in probings if x.ship == ship)
    # To the server, no labs at all means a probe.
    probings.add(ship=ship, target=target, labs=0 if probe else labs or max(spare, 1))
    draft.finish()


@commands.add("self-destruct", PANEL)
def self_destruct(session: Session, sending: Sending, ship: ShipName = "") -> None:
    """Blow a ship up. In Spring Cleaning, you draw another for the next turn."""
    draft = HexDrafting(session, sending, "self-destruct")
    ship, doomed = draft.ship(ship), draft.order.activity.self_destructs
    doomed[:] = dict.fromkeys([*doomed, ship])
    draft.finish()
