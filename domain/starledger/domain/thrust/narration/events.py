"""A Full Thrust game's events in the players' words."""

from collections.abc import Callable
from typing import Any

from starledger import v1 as pb
from starledger.common.phrases import track_told
from starledger.common.words import count, listed
from starledger.domain.thrust.fire.plasma_bolts import WEAKENED
from starledger.domain.thrust.narration.orders import order_told, override_told
from starledger.domain.thrust.ships.design import BRIDGE
from starledger.domain.thrust.space.geometry import Point

# Each is filled in from the fields of its own message.
_LINES = {
    "vanished": "{0.ship} cloaks",
    "shrouded": "{0.ship} raises its vapour shroud",
    "jamming": "{0.ship} has its ECM on",
    "scanned": "{0.ship} scans {0.target}, with a result of {0.amount}",
    "identified": "{0.ship}'s sheet is shown: {0.cause}",
    "group_landed": "{0.ship} lands on {0.target}",
    "attack_declared": "{0.ship} attacks {0.target}",
    "spent": "{0.ship} {0.cause}",
    "arc_rolled": "{0.target} lies between two of {0.ship}'s arcs, and counts as in {0.cause}",
    "held_back": "{0.seat}{0.ship} {0.cause}",
    "foiled": "{0.ship} cannot do as it was told: {0.cause}",
}


def tell(event: pb.Event) -> str:
    match event.WhichOneof("kind"):
        case "thrust" if kind := event.thrust.WhichOneof("kind"):
            happening = getattr(event.thrust, kind)
            return _LINES[kind].format(happening) if kind in _LINES else _TELLERS[kind](happening)
        case "mustered":
            return listed([_privateer(ship) for ship in event.mustered.thrust.ships])
        case "order_given":
            return f"The order is: {order_told(event.order_given)}"
        case "overridden":
            return override_told(event.overridden.thrust)
    return ""


def _privateer(ship: pb.Privateer) -> str:
    kind = ship.design.name
    facts = [kind] * (not ship.name.startswith(kind)) + [count(ship.design.points, "point")]
    return f"{ship.name} ({', '.join(facts + ['a tug'] * ship.tug)})"


def _where(passage: pb.Passage) -> str:
    if not passage.HasField("velocity"):
        return f"{Point.of(passage.at)}, facing {passage.course}"
    return track_told(passage)


def _flew(passage: pb.Passage) -> str:
    if passage.target:
        how = f"is towed by {passage.target}"
    elif not passage.HasField("velocity"):
        how = "flies"
    else:
        how = {"": "drifts", "-": "flies straight on"}.get(passage.move, f"flies {passage.move}")
    return f"{passage.ship} {how} to {_where(passage)}"


def reading_told(reading: pb.Reading) -> str:
    facts = [f"mass {reading.mass}"]
    if reading.HasField("thrust"):
        facts += [f"thrust {reading.thrust}", count(reading.screens, "screen")]
    return listed(facts + [system.name for system in reading.systems])


def _launched(deed: pb.Deed) -> str:
    kind = f", of {deed.cause} fighters" * bool(deed.cause)
    return f"{deed.ship} launches {deed.target}, {deed.amount} strong{kind}"


def _defended(deed: pb.Deed) -> str:
    firer = f"{deed.ship}, with {listed(deed.systems)}," if deed.systems else deed.ship
    if deed.cause == WEAKENED:
        classes = count(deed.amount, "class", "classes") if deed.amount else "nothing"
        return f"{firer} takes {classes} off {deed.target}"
    return f"{firer} shoots down {deed.amount or 'none'} of {deed.target}"


def _shot(deed: pb.Deed) -> str:
    if not deed.target:
        return f"{deed.ship} fires {listed(deed.systems)}"
    if deed.target == deed.ship:
        return f"A wave gun's charge of {deed.amount} goes into {deed.ship} itself"
    firer = f"{deed.ship}'s {deed.systems[0]}" if deed.systems else deed.ship
    result = f"hits {deed.target} for {deed.amount}" if deed.amount else f"misses {deed.target}"
    return f"{firer} {result}" + f", with its {deed.cause}" * bool(deed.cause)


def _harmed(harm: pb.Harm) -> str:
    losses = [f"{harm.armour} armour"] * bool(harm.armour) + [f"{harm.hull} hull"] * bool(harm.hull)
    losses += [count(harm.crew, "crew factor")] * bool(harm.crew)
    losses += [count(harm.parties, "boarding factor")] * bool(harm.parties)
    return (
        f"{harm.ship} loses {listed(losses) or 'nothing more'}, and has {harm.hull_left} hull left"
    )


def _checked(deed: pb.Deed) -> str:
    lost = listed(deed.systems) or "nothing"
    return f"{deed.ship} takes the threshold check for row {deed.amount}, and loses {lost}"


def _crossed(deed: pb.Deed) -> str:
    boarders = count(deed.amount, "boarding factor")
    return f"{deed.seat} sends {boarders} from {deed.ship} to {deed.target}"


def _fought(clash: pb.Clash) -> str:
    sides = (
        f"{each.side} scores {each.score} with {each.parties} and loses {each.lost or 'none'}"
        + f", with {each.beaten_off} beaten off" * bool(each.beaten_off)
        for each in clash.sides
    )
    return f"Boarders fight aboard {clash.ship}: {'; '.join(sides)}"


def _withdrew(deed: pb.Deed) -> str:
    boarders = count(deed.amount, "boarding factor")
    if deed.target:
        return f"{deed.seat} brings {boarders} back from {deed.ship} to {deed.target}"
    return f"{deed.seat} has no ship alongside {deed.ship}, and loses {boarders} more"


def _morale(deed: pb.Deed) -> str:
    if not deed.amount:
        return f"{deed.ship} keeps its nerve"
    running = f", for {deed.amount} failures running" * (deed.amount > 1)
    return f"{deed.ship} calls off its attack on {deed.target}{running}"


def _repair(deed: pb.Deed, result: str) -> str:
    parties = count(deed.amount, "party", "parties")
    return f"{deed.ship} {result} its {listed(deed.systems)}, with {parties}"


def _core_news(deed: pb.Deed) -> str:
    system, turns = listed(deed.systems), count(deed.amount, "turn")
    if deed.cause:
        return f"{deed.ship}'s {system.replace('-', ' ')} {deed.cause}"
    if system == BRIDGE:
        return f"{deed.ship} is out of control for {turns if deed.amount else 'the whole game'}"
    return f"{deed.ship}'s life support will fail in {turns}"


_TELLERS: dict[str, Callable[[Any], str]] = {
    "arrived": lambda each: f"{each.ship} enters at {_where(each)}",
    "initiative_rolled": lambda each: f"The order of initiative is {', then '.join(each.order)}",
    "flew": _flew,
    "reappeared": lambda each: f"{each.ship} reappears at {_where(each)}",
    "sighted": lambda each: f"Sensors show of {each.ship}: {reading_told(each.reading)}",
    "salvo_launched": lambda each: f"{each.ship} launches {each.target} at {Point.of(each.at)}",
    "group_launched": _launched,
    "defended": _defended,
    "shot": _shot,
    "harmed": _harmed,
    "knocked_out": lambda each: f"{each.ship} loses its {listed(each.systems)} {each.cause}",
    "wave_charged": lambda x: f"{x.ship}'s {listed(x.systems)} has a charge of {x.amount}",
    "threshold_checked": _checked,
    "crossed": _crossed,
    "fought": _fought,
    "withdrew": _withdrew,
    "morale_rolled": _morale,
    "mended": lambda each: _repair(each, "repairs"),
    "repair_failed": lambda each: _repair(each, "fails to repair"),
    "core_news": _core_news,
}
