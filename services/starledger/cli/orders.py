"""The orders that answer a prompt."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import notation
from starledger.cli.drafting import Drafting, Sending, drop, tallies
from starledger.cli.energy import Lines
from starledger.cli.options import Commands
from starledger.cli.order_words import ALL, STEERS, group, manoeuvre
from starledger.cli.session import Session
from starledger.domain.game.refusal import bad_value, impossible
from starledger.domain.game.words import fold, listed

commands = Commands(
    "Answer your prompt. Each order adds to what you have drafted or sealed for it, and replaces "
    "what you said before of the same ship or weapon."
)

ShipName = Annotated[str, typer.Argument(help="Not needed if the prompt has only one.")]
Weapons = Annotated[
    list[str],
    typer.Argument(metavar="[SHIP] WEAPON...", help='Names such as ph1, a kind, or "all".'),
]
Target = Annotated[
    str, typer.Option("--at", metavar="TARGET", help="Not needed if there is only one.")
]


def _flag(flag: str, text: str) -> object:
    return typer.Option(flag, help=text)


@commands.add("energy")
def energy(session: Session, lines: Lines, sending: Sending, ship: ShipName = "") -> None:
    """Fill in a ship's energy form.

    Shields, fire control and heavy weapons are paid for unless you say otherwise.
    What is left goes to the phasers, then to speed, then to the batteries.
    """
    draft = Drafting(session, sending, "energy")
    ship = draft.ship(ship)

    def add_up(form: pb.EnergyForm) -> pb.EnergyTally:
        return tallies(draft.check(pb.Order(energy=pb.Allocation(forms=[form]))))[0]

    default = next(each for each in draft.asked.default_order.energy.forms if each.ship == ship)
    options = next(each for each in draft.asked.hex.energy if each.ship == ship)
    speed = draft.field.ship(ship).helm.speed
    form = lines.form(default, options, draft.kinds(ship), speed, add_up)
    drop(draft.order.energy.forms, lambda each: fold(each.ship) == fold(ship))
    draft.order.energy.forms.append(form)
    draft.finish()


@commands.add("move")
def move(
    session: Session,
    sending: Sending,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[SHIP] WAY...", help=f"{listed([*STEERS, 'het=FACING'], 'or')}."),
    ],
) -> None:
    """Steer a ship, or turn a stopped one. For several: move Anvil left Bolt straight."""
    draft = Drafting(session, sending, "move")
    words = ["", *words] if len(words) == 1 else words
    if len(words) % 2:
        raise bad_value("move", "Write each ship and then its way, like Anvil slip-left.")
    for name, way in zip(words[::2], words[1::2], strict=True):
        _steer(draft.order.move, manoeuvre(draft.ship(name), way))
    draft.finish()


def _steer(order: pb.Movement, given: pb.Manoeuvre) -> None:
    drop(order.manoeuvres, lambda each: fold(each.ship) == fold(given.ship))
    order.manoeuvres.append(given)


def _target(draft: Drafting, typed: str, offered: Iterable[str]) -> str:
    if typed:
        units = (*draft.field.ships, *draft.field.seekers)
        return next((each.name for each in units if fold(each.name) == fold(typed)), typed)
    targets = list(dict.fromkeys(offered))
    if len(targets) != 1:
        choices = f": {listed(targets, 'or')}" if targets else ""
        raise bad_value("target", f"Name the target with --at{choices}.")
    return targets[0]


def _weapons(
    words: Sequence[str], kinds: Mapping[str, str], able: Sequence[str], doing: str
) -> list[str]:
    """A word for several weapons stands for those of them that are `able`."""
    weapons: list[str] = []
    for word in notation.items(words):
        if (covered := group(word, kinds)) is None:
            weapons.append(fold(word))
        elif found := [each for each in able if each in covered]:
            weapons += [each for each in found if each not in weapons]
        else:
            raise impossible("weapons", f'No weapon among "{word}" can {doing} now.')
    return weapons


@commands.add("launch")
def launch(
    session: Session,
    sending: Sending,
    words: Weapons,
    target: Target = "",
    drone: Annotated[str, typer.Option(metavar="TYPE", help="Default: the rack's first.")] = "",
    pseudo: Annotated[bool, _flag("--pseudo", "Launch the plasma launcher's decoy.")] = False,
    facing: Annotated[str, typer.Option(metavar="A-F", help="Default: at the target.")] = "",
) -> None:
    """Launch drones or plasma."""
    draft = Drafting(session, sending, "launch")
    ship, named = draft.ship_and_weapons(words)
    options = [each for each in draft.asked.hex.launches if each.launch.ship == ship]
    target = _target(draft, target, (name for each in options for name in each.targets))
    able = {
        each.launch.weapon: None
        for each in options
        if target in each.targets
        and each.launch.pseudo == pseudo
        and drone.upper() in ("", each.launch.drone)
    }
    weapons = _weapons(named, draft.kinds(ship), list(able), f"launch at {target}")
    launches = draft.order.activity.launches
    drop(launches, lambda each: fold(each.ship) == fold(ship) and fold(each.weapon) in weapons)
    for weapon in weapons:
        launches.add(
            ship=ship, weapon=weapon, target=target, drone=drone, pseudo=pseudo, facing=facing
        )
    draft.finish()


@commands.add("decelerate")
def decelerate(
    session: Session,
    sending: Sending,
    ship: ShipName = "",
    shields: Annotated[
        list[str] | None,
        typer.Option(metavar="6,1,2", help="Where the energy goes. Default: all round."),
    ] = None,
) -> None:
    """Announce an emergency deceleration."""
    draft = Drafting(session, sending, "decelerate")
    ship, decelerations = draft.ship(ship), draft.order.activity.decelerations
    drop(decelerations, lambda each: fold(each.ship) == fold(ship))
    decelerations.add(ship=ship, shields=map(notation.shield, notation.items(shields)))
    draft.finish()


@commands.add("handover")
def handover(
    session: Session,
    sending: Sending,
    drones: Annotated[list[str], typer.Argument(metavar="DRONE...")],
    to: Annotated[str, typer.Option(metavar="SHIP", help="Another of your ships.")] = "",
    release: Annotated[bool, _flag("--release", "Let them go inert.")] = False,
) -> None:
    """Hand drones to another ship's control, or release them."""
    if bool(to) == release:
        raise bad_value("to", "Give either --to SHIP or --release.")
    draft = Drafting(session, sending, "handover")
    handovers = draft.order.activity.handovers
    drop(handovers, lambda each: fold(each.seeker) in map(fold, drones))
    handovers.extend(pb.Handover(seeker=drone, ship=to) for drone in drones)
    draft.finish()


@commands.add("fire")
def fire(
    session: Session,
    sending: Sending,
    words: Weapons,
    target: Target = "",
    low_power: Annotated[bool, _flag("--low-power", "Fire phasers as phaser-3s.")] = False,
    overload: Annotated[bool, _flag("--overload", "Overload now, from the batteries.")] = False,
    overload_by: Annotated[
        str, typer.Option(metavar="ENERGY", help="Likewise, adding this much to each photon.")
    ] = "",
    suicide: Annotated[bool, _flag("--suicide", "A fusion beam's suicide overload.")] = False,
    direct: Annotated[bool, _flag("--direct", "Hellbores hit the facing shield alone.")] = False,
    second_option: Annotated[bool, _flag("--second-option", "Hellbores fire last.")] = False,
) -> None:
    """Fire weapons at one target. "all" is whatever can harm it, but for plasma bolts."""
    if suicide and (overload or overload_by):
        raise bad_value("load", "Give either --overload or --suicide.")
    draft = Drafting(session, sending, "fire")
    ship, named = draft.ship_and_weapons(words)
    options = [each for each in draft.asked.hex.shots if each.shot.ship == ship]
    raised = pb.LOAD_OVERLOAD if overload or overload_by else pb.LOAD_UNSPECIFIED
    harmed = (at.target for each in options for at in each.targets if at.expected_damage)
    shot = pb.Shot(
        ship=ship,
        target=_target(draft, target, harmed),
        low_power=low_power,
        load=pb.LOAD_SUICIDE if suicide else raised,
        overload=overload_by,
        direct=direct,
        second_option=second_option,
    )
    kinds = draft.kinds(ship)
    able = [weapon for each in options if _suits(each, shot) for weapon in each.shot.weapons]
    if ALL in map(fold, named):  # A bolt throws away half of a torpedo.
        able = [weapon for weapon in able if not kinds[weapon].startswith("plasma")]
    shot.weapons.extend(_weapons(named, kinds, able, f"harm {shot.target}"))
    _make_room(draft.order.fire, shot, options)
    draft.order.fire.shots.append(shot)
    draft.finish()


def _suits(option: pb.ShotOption, shot: pb.Shot) -> bool:
    ways = [(each.load, each.low_power, each.direct) for each in (option.shot, shot)]
    harms = any(each.target == shot.target and each.expected_damage for each in option.targets)
    return harms and ways[0] == ways[1]


def _make_room(order: pb.Fire, shot: pb.Shot, options: Iterable[pb.ShotOption]) -> None:
    """Take weapons out of earlier shots, unless like a phaser-G they can fire in both."""
    spare = Counter[str]()
    for option in options:
        spare |= Counter(option.shot.weapons)
    spare.subtract(shot.weapons)
    for earlier in reversed(order.shots):
        if fold(earlier.ship) == fold(shot.ship):
            kept = []
            for weapon in map(fold, earlier.weapons):
                spare[weapon] -= 1
                kept += [weapon] if spare[weapon] >= 0 else []
            earlier.weapons[:] = kept
    drop(order.shots, lambda each: not each.weapons)


@commands.add("default")
def default(session: Session, sending: Sending) -> None:
    """Take the default, in place of anything that you have drafted or sealed."""
    draft = Drafting(session, sending)
    draft.order.ClearField("kind")
    draft.finish()


@commands.add("seal")
def seal(session: Session, sending: Sending) -> None:
    """Send the order that you have drafted with --more."""
    draft = Drafting(session, sending)
    if draft.seat.draft is None:
        raise impossible("order", f"You have drafted nothing for prompt {draft.order.prompt}.")
    draft.finish()
