"""A hex game's events in the players' words."""

from collections import Counter
from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.game.words import count, listed
from starledger.domain.hex.arming import load_name
from starledger.domain.hex.steering import WORDS

# Each is filled in from the fields of its own message.
_LINES = {
    "speed_announced": "{0.ship} announces speed {0.speed} for the next impulse",
    "speed_changed": "{0.ship} is now at speed {0.speed}",
    "het": "{0.ship} makes a high energy turn to face {0.facing}",
    "tac": "{0.ship} turns on the spot to face {0.facing}",
    "broke_down": "{0.ship} breaks down, and tumbles to face {0.facing}",
    "braked": "{0.ship} brakes too hard, and gets away with it",
    "deceleration_announced": "{0.ship} announces an emergency deceleration",
    "halted": "{0.ship} halts",
    "seeker_launched": "{0.ship} launches {0.seeker}, {0.detail}",
    "seeker_aimed": "{0.seeker} is {0.detail}, and chases {0.target}",
    "seeker_struck": "{0.seeker} ({0.detail}) strikes {0.target} for {0.damage}",
    "seeker_damaged": "{0.seeker} takes {0.damage} damage, and flies on",
    "seeker_lost": "{0.seeker} {0.detail}",
    "exploded": "{0.ship} explodes in {0.hex}, with strength {0.strength}",
    "reserve_spent": "{0.ship} spends {0.energy} from its batteries on {0.item}",
}
_SHIELDS = {pb.SHIELD_LEVEL_MINIMUM: ", minimum shields", pb.SHIELD_LEVEL_OFF: ", shields off"}


def tell(event: pb.Event) -> str:
    match event.WhichOneof("kind"):
        case "hex":
            return _happening(event.hex, event.changes)
        case "mustered":
            ships = event.mustered.hex.ships
            return listed([f"{ship.name} (BPV {ship.design.bpv})" for ship in ships])
        case "order_given":
            return f"The order is: {order_told(event.order_given)}"
        case "overridden":
            return _override(event.overridden.hex)
    return ""


def _happening(event: pb.HexEvent, changes: pb.Changes) -> str:
    match kind := event.WhichOneof("kind"):
        case "powered":
            return _powered(event.powered)
        case "lock_on":
            lock_on = event.lock_on
            result = "gains a" if lock_on.locked else "fails to get a"
            return f"{lock_on.ship} {result} lock-on, with sensor {lock_on.sensor}"
        case "seekers_moved":
            helms = ((each.name, each.helm) for each in changes.pieces if each.HasField("helm"))
            moves = [f"{name} to {helm.hex} facing {helm.facing}" for name, helm in helms]
            return f"Seeking weapons move: {listed(moves)}"
        case "fired":
            return _fired(event.fired)
        case "shield_struck":
            return _shield_struck(event.shield_struck)
        case "internals_scored":
            scored = event.internals_scored
            losses = [f"loses {_boxes(scored.boxes)}"] if scored.boxes else []
            return f"{scored.ship} {', and '.join(losses + ['is destroyed'] * scored.fatal)}"
        case "restored":
            return f"{event.restored.ship} restores {_boxes(event.restored.boxes)}"
        case "form_checked" | "energy_allocated":
            return _tally(
                getattr(event, kind), "will spend" if kind == "form_checked" else "spends"
            )
    return _LINES[kind].format(getattr(event, kind)) if kind in _LINES else "Something happens"


def _powered(powered: pb.Powered) -> str:
    halved = f" (moving {powered.pace})" if powered.pace != powered.speed else ""
    notes = _SHIELDS.get(powered.shields, "") + (
        "" if powered.fire_control else ", fire control off"
    )
    reverse = " in reverse" if powered.reverse else ""
    return f"{powered.ship} is at speed {powered.speed}{halved}{reverse}{notes}"


def _fired(fired: pb.Fired) -> str:
    def shot(result: pb.ShotResult) -> str:
        kind = f"{load_name(result.load)} {result.kind}" if result.load else result.kind
        shift = f", +{result.shift} on the roll" if result.shift else ""
        effect = f"for {result.damage}" if result.damage else "misses"
        return f"{result.weapon} ({kind}{shift}) {effect}"

    effective = f", effective {fired.effective_range}" * (fired.effective_range != fired.range)
    shots = listed([shot(each) for each in fired.shots])
    return f"{fired.ship} fires at {fired.target}, range {fired.range}{effective}: {shots}"


def _shield_struck(struck: pb.ShieldStruck) -> str:
    parts = {
        f"reinforcement stops {struck.absorbed}": struck.absorbed,
        f"{count(struck.boxes, 'box is', 'boxes are')} marked": struck.boxes,
        f"{count(struck.through, 'gets', 'get')} through": struck.through,
    }
    where = f"on shield #{struck.shield}" if struck.shield else "all round"
    effects = listed([words for words, number in parts.items() if number])
    return f"{struck.ship} takes {struck.damage} {where}: {effects}"


def _boxes(boxes: Sequence[str]) -> str:
    return listed([f"{n} {box}" if n > 1 else box for box, n in Counter(boxes).items()])


def _tally(tally: pb.EnergyTally, verb: str) -> str:
    lines = ", ".join(f"{line.item} {line.energy}" for line in tally.lines) or "nothing"
    drawn = f" and {tally.drawn} from its batteries" if tally.drawn not in ("", "0") else ""
    emptied = f". Unpaid, and so emptied: {listed(tally.emptied)}" if tally.emptied else ""
    return f"{tally.ship}, with {tally.output} energy{drawn}, {verb} {tally.used}: {lines}{emptied}"


def manoeuvre_told(manoeuvre: pb.Manoeuvre) -> str:
    if manoeuvre.het:
        return f"make a high energy turn to {manoeuvre.het}"
    return WORDS.get(manoeuvre.steer, "steer")


def order_told(order: pb.Order) -> str:
    activity = order.activity
    parts = [
        *(f"{form.ship} at speed {form.speed}" for form in order.energy.forms),
        *(f"{each.ship} to {manoeuvre_told(each)}" for each in order.move.manoeuvres),
        *(
            f"{each.ship} to guide {each.seeker}" if each.ship else f"release {each.seeker}"
            for each in activity.handovers
        ),
        *(f"{each.ship} to launch {each.weapon} at {each.target}" for each in activity.launches),
        *(f"{each.ship} to decelerate" for each in activity.decelerations),
        *(f"{s.ship} to fire {listed(s.weapons)} at {s.target}" for s in order.fire.shots),
    ]
    return "; ".join(parts) or "the default"


def _override(change: pb.HexOverride) -> str:
    boxes = sorted(change.boxes.items())
    where = f"on shield #{change.shield}" if change.shield else "internally"
    credit = f" by {change.by}" if change.by else ""
    parts = {
        f"put in {change.hex}": change.hex,
        f"turned to {change.facing}": change.facing,
        f"at speed {change.speed}": change.HasField("speed"),
        **{f"{abs(n)} {box} {'marked' if n > 0 else 'restored'}": n for box, n in boxes},
        f"dealt {change.damage} {where}{credit}": change.damage,
        f"captured by {change.captor}": change.captor,
        "destroyed": change.remove == pb.REMOVAL_DESTROYED,
        "disengaged": change.remove == pb.REMOVAL_DISENGAGED,
    }
    return f"rules on {change.unit} ({', '.join(words for words, made in parts.items() if made)})"
