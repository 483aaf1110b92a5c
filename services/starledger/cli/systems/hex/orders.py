"""The orders that answer a prompt."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Aim, Sending, ShipName, Target, drop
from starledger.cli.options import Commands, Many, flag
from starledger.cli.parse import notation
from starledger.cli.session import Session
from starledger.cli.systems.hex.drafting import HexDrafting
from starledger.cli.systems.hex.energy import Lines
from starledger.cli.systems.hex.order_words import WAYS, manoeuvre
from starledger.cli.systems.hex.tallies import tallies
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import fold, listed
from starledger.domain.hex.ships.weapon_groups import ALL

commands = Commands()

_SIDES = {"left": pb.STEER_LEFT, "right": pb.STEER_RIGHT}


@commands.add("energy")
def energy(
    session: Session,
    lines: Lines,
    sending: Sending,
    ship: ShipName = "",
    again: Annotated[bool, flag("--again", "The nearest legal form to last turn's.")] = False,
) -> None:
    """Fill in a ship's energy form, or give a shuttle or fighter its --speed.

    Shields, fire control and heavy weapons are paid for unless you say otherwise.
    What is left goes to the phasers, then to speed, then to the batteries.
    """
    draft = HexDrafting(session, sending, "energy")
    flying = [each.craft for each in draft.asked.hex.throttles]
    if (ship := fold(ship) if fold(ship) in flying else draft.ship(ship)) in flying:
        _throttle(draft, ship, lines)
        return

    def add_up(form: pb.EnergyForm) -> pb.EnergyTally:
        return tallies(draft.check(pb.Order(energy=pb.Allocation(forms=[form]))))[0]

    defaults = {each.ship: each for each in draft.asked.default_order.energy.forms}
    if (default := defaults.get(ship)) is None:
        raise impossible("ship", f"{ship} has no energy to allocate.")
    options = next(each for each in draft.asked.hex.energy if each.ship == ship)
    speed = draft.field.ship(ship).helm.speed
    if not again:
        form = lines.form(default, options, draft.kinds(ship), speed, add_up)
    elif lines == Lines():
        form = options.like_last_turn if options.HasField("like_last_turn") else default
    else:
        raise bad_value("again", "Give either --again or the lines of a form.")
    drop(draft.order.energy.forms, lambda each: fold(each.ship) == fold(ship))
    draft.order.energy.forms.append(form)
    draft.finish()


def _throttle(draft: HexDrafting, craft: str, lines: Lines) -> None:
    if lines.speed is None or lines != Lines(speed=lines.speed):
        raise bad_value("speed", f"{craft} has no energy form. Give it a --speed, and no more.")
    drop(draft.order.energy.throttles, lambda each: fold(each.craft) == craft)
    draft.order.energy.throttles.add(craft=craft, speed=lines.speed)
    draft.finish()


@commands.add("move")
def move(
    session: Session,
    sending: Sending,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[SHIP] WAY...", help=f"{listed(WAYS, 'or')}."),
    ],
    at_barrier: Annotated[
        str, typer.Option(metavar="left|right", help="Default: toward the middle.")
    ] = "",
) -> None:
    """Steer a ship, or turn a stopped one. For several: move Anvil left Bolt straight.

    Join two ways with +, as in left+then-left for a shuttle, or right+disengage.
    """
    bounce = pb.STEER_UNSPECIFIED
    if at_barrier:
        bounce = notation.choice(at_barrier, _SIDES, "turn at the barrier")
    draft = HexDrafting(session, sending, "move")
    words = ["", *words] if len(words) == 1 else words
    if len(words) % 2:
        raise bad_value("move", "Write each ship and then its way, like Anvil slip-left.")
    for name, way in zip(words[::2], words[1::2], strict=True):
        _steer(draft.order.move, manoeuvre(draft.ship(name), way, bounce))
    draft.finish()


def _steer(order: pb.Movement, given: pb.Manoeuvre) -> None:
    drop(order.manoeuvres, lambda each: fold(each.ship) == fold(given.ship))
    order.manoeuvres.append(given)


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
) -> None:
    """Fire weapons at one target.

    "all" is whatever can harm it, but for plasma bolts.
    """
    if suicide and (overload or overload_by):
        raise bad_value("load", "Give either --overload or --suicide.")
    draft = HexDrafting(session, sending, "fire")
    ship, named = draft.ship_and_weapons(aim.words or ())
    options = [each for each in draft.asked.hex.shots if each.shot.ship == ship]
    raised = pb.LOAD_OVERLOAD if overload or overload_by else pb.LOAD_UNSPECIFIED
    harmed = (at.target for each in options for at in each.targets if at.expected_damage)
    shot = pb.Shot(
        ship=ship,
        target=draft.target(aim.target, harmed),
        low_power=low_power,
        load=pb.LOAD_SUICIDE if suicide else raised,
        overload=overload_by,
        direct=direct,
        second_option=second_option,
    )
    kinds = draft.kinds(ship)
    able = [weapon for each in options if _suits(each, shot) for weapon in each.shot.weapons]
    if ALL in map(fold, named):  # A bolt throws away half of a torpedo.
        casting = {each.weapon for each in draft.order.fire.webs if each.ship == ship}
        able = [w for w in able if not kinds[w].startswith("plasma") and w not in casting]
    shot.weapons.extend(draft.weapons(ship, named, able, f"harm {shot.target}"))
    _make_room(draft.order.fire, shot, options)
    drop(draft.order.fire.webs, lambda each: each.ship == ship and each.weapon in shot.weapons)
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
    (ship, named), order = draft.ship_and_rest(words or ()), draft.order.fire
    able = [each.cast.weapon for each in draft.asked.hex.webs if each.cast.ship == ship]
    if len(casters := named or able) != 1:
        advice = (
            f"Name one caster: {listed(able, 'or')}." if able else f"{ship} can cast no web now."
        )
        raise bad_value("weapon", advice)
    weapon = fold(casters[0])
    options = [each for each in draft.asked.hex.shots if each.shot.ship == ship]
    _make_room(order, pb.Shot(ship=ship, weapons=[weapon]), options)
    drop(order.webs, lambda each: (each.ship, each.weapon) == (ship, weapon))
    order.webs.add(ship=ship, weapon=weapon, hex=place, direction=direction, length=length)
    draft.finish()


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
    draft = HexDrafting(session, sending, "bid")
    ship, bids = draft.ship(" ".join(words[:-1])), draft.order.tractor.bids
    offered = (each.bid.target for each in draft.asked.hex.bids if each.bid.ship == ship)
    target = draft.target(target, offered)
    drop(bids, lambda each: (each.ship, each.target) == (ship, target))
    bids.add(ship=ship, target=target, energy=notation.number(words[-1], "bid"), rotate=rotate)
    draft.finish()
