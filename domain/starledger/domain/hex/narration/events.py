"""A hex game's events in the players' words."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from starledger import v1 as pb
from starledger.common.amounts import amount, figure
from starledger.common.words import count, listed
from starledger.domain.hex.energy.arming import load_name
from starledger.domain.hex.energy.form import NOTES
from starledger.domain.hex.equipment.tractors import GRIP_WORDS
from starledger.domain.hex.fire.shots import feedback_from
from starledger.domain.hex.movement.steering import WORDS
from starledger.domain.hex.space.terrain import terrain_name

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
    "tractor_tried": "{0.ship} and {0.target} contest a tractor link",
    "tractor_attached": "{0.ship} holds {0.target} in a tractor, with a grip of {0.number}",
    "tractor_failed": "{0.ship} has no tractor link to {0.target}: {0.detail}",
    "raided": "{0.ship} raids {0.target}'s {0.detail}",
    "craft_launched": "{0.ship} launches {0.target}, {0.detail}",
    "craft_landed": "{0.target} lands on {0.ship}",
    "craft_moved": "{0.target} moves to {0.detail}",
    "craft_damaged": "{0.target} takes {0.number} damage, and flies on",
    "craft_lost": "{0.target} {0.detail}",
    "identified": "{0.target} {0.detail}",
    "web_cast": "{0.ship} casts {0.target}, of strength {0.number}, {0.detail}",
    "web_gone": "{0.target} vanishes",
    "sphere_announced": "{0.ship} announces a field from {0.weapon}, to form at {0.detail}",
    "sphere_formed": "{0.ship}'s {0.weapon} field forms, radius {0.radius}, strength {0.strength}",
    "sphere_struck": (
        "{0.ship}'s {0.weapon} field strikes {0.target} for {0.damage}, and has {0.strength} left"
    ),
    "sphere_fell": "{0.ship}'s {0.weapon} field is gone, for {0.detail}",
    "pulses_lost": "{0.ship}'s {0.detail}. Pulses lost: {0.number}",
    "retuned": "{0.ship} now has {0.ecm} ECM and {0.eccm} ECCM",
    "thwarted": "{0.ship} cannot {0.detail}",
}
# These have a line for a number above 0, and one for 0.
_EITHER = {
    "lock_on_to_cloak": (
        "{0.ship} has a lock-on to the cloaked {0.target}, {0.detail}",
        "{0.ship} has no lock-on to the cloaked {0.target}, {0.detail}",
    ),
    "transported": (
        "{0.ship} beams boarding parties aboard {0.target}: {0.number}",
        "{0.ship} cannot beam aboard {0.target}, for {0.detail}",
    ),
    "uim_tested": ("{0.ship}'s UIM burns out, and {0.detail}", "{0.ship}'s UIM holds"),
    "probed": (
        "{0.ship} identifies {0.target} with {0.detail}",
        "{0.ship} fails to identify {0.target} with {0.detail}",
    ),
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
    return _plainly(kind or "", getattr(event, kind or "powered"))


def _plainly(kind: str, happening: Any) -> str:
    if kind in _EITHER:
        return _EITHER[kind][not happening.number].format(happening)
    if kind in _LINES:
        return _LINES[kind].format(happening)
    tellers: dict[str, Callable[[Any], str]] = {
        "hazard": _hazard,
        "melee": _melee,
        "switched": _switched,
        "beams_rolled": _beams_rolled,
        "engines_burnt": lambda x: f"{x.ship} burns out {_boxes(x.boxes)} by doubling",
        "reserve_spent": _reserve_spent,
    }
    return tellers[kind](happening) if kind in tellers else "Something happens"


def _hazard(hazard: pb.Hazard) -> str:
    what = terrain_name(hazard.terrain)
    if hazard.stuck:
        return f"{hazard.ship} spends a move in its hex, held by {what}"
    if hazard.terrain == pb.TERRAIN_RADIATION:
        return f"{hazard.ship} loses a crew unit to radiation"
    return f"{hazard.ship} meets {what}, for {hazard.damage or 'no'} damage"


def _beams_rolled(rolls: pb.BeamRolls) -> str:
    return (
        f"{rolls.ship} tries {count(rolls.tried, rolls.beam)} against {rolls.target}'s ECM, "
        f"needing {rolls.works_on} or less: {rolls.worked or 'none'} through"
    )


def _melee(melee: pb.Melee) -> str:
    rooms = f", and the {listed(melee.rooms)}" if melee.rooms else ""
    return (
        f"Aboard {melee.ship}, {melee.attackers} of {melee.seat}'s parties fight "
        f"{melee.defenders}: the boarders lose {melee.attackers_lost}, "
        f"and the crew {melee.defenders_lost}{rooms}"
    )


def switch_told(switch: pb.Switch) -> str:
    if switch.system == pb.SYSTEM_SHIELD:
        return f"{'raise' if switch.on else 'drop'} shield #{switch.shield}"
    if switch.system == pb.SYSTEM_BOOSTER_PACKS:
        return "drop its booster packs"
    system = "its cloak" if switch.system == pb.SYSTEM_CLOAK else "fire control"
    return f"turn {system} {'on' if switch.on else 'off'}"


def _switched(switch: pb.Switch) -> str:
    verb, rest = switch_told(switch).split(" ", 1)
    return f"{switch.ship} {verb}s {rest}"


def warfare_told(points: pb.Powered | pb.Circuits) -> list[str]:
    kinds = {"ECM": points.ecm, "ECCM": points.eccm}
    return [f"{number} {kind}" for kind, number in kinds.items() if number]


def _powered(powered: pb.Powered) -> str:
    halved = f" (moving {powered.pace})" if powered.pace != powered.speed else ""
    notes = _SHIELDS.get(powered.shields, "") + (
        "" if powered.fire_control else ", fire control off"
    )
    notes += "".join(f", {each}" for each in warfare_told(powered))
    notes += f", {listed(powered.doubled)} doubled" if powered.doubled else ""
    reverse = " in reverse" if powered.reverse else ""
    return f"{powered.ship} is at speed {powered.speed}{halved}{reverse}{notes}"


def _fired(fired: pb.Fired) -> str:
    def shot(result: pb.ShotResult) -> str:
        kind = f"{load_name(result.load)} {result.kind}" if result.load else result.kind
        kind += f", with {result.aid.upper()}" if result.aid else ""
        shift = f", +{result.shift} on the roll" if result.shift else ""
        if result.pulse:
            kind += f", pulse {result.pulse} of {result.pulses}"
            shift = shift if result.roll else ", locked on"
        effect = f"for {result.damage}" if result.damage else "misses"
        effect += f", less {result.lost}" if result.lost else ""
        return f"{result.weapon} ({kind}{shift}) {effect}"

    effective = f", effective {fired.effective_range}" * (fired.effective_range != fired.range)
    shots = listed([shot(each) for each in fired.shots])
    back = sum(feedback_from(each, fired.range) for each in fired.shots)
    feedback = f". {fired.ship} takes {back} itself, as feedback" if back else ""
    aimed = f"{fired.ship} fires at {fired.target}, range {fired.range}{effective}"
    return f"{aimed}: {shots}{feedback}"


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


def _reserve_spent(spent: pb.ReserveSpent) -> str:
    return f"{spent.ship} spends {figure(spent.energy)} from its batteries on {spent.item}"


def tally_lines(tally: pb.EnergyTally) -> list[tuple[str, str]]:
    return [(line.item.removeprefix(NOTES), figure(line.energy)) for line in tally.lines]


def _tally(tally: pb.EnergyTally, verb: str) -> str:
    lines = ", ".join(map(" ".join, tally_lines(tally))) or "nothing"
    drawn = f" and {figure(tally.drawn)} from its batteries" if amount(tally.drawn) else ""
    emptied = f". Unpaid, and so emptied: {listed(tally.emptied)}" if tally.emptied else ""
    used = figure(tally.used)
    return f"{tally.ship}, with {tally.output} energy{drawn}, {verb} {used}: {lines}{emptied}"


def manoeuvre_told(manoeuvre: pb.Manoeuvre) -> str:
    if manoeuvre.het:
        return f"make a high energy turn to {manoeuvre.het}"
    then = f" and {WORDS.get(manoeuvre.then, 'turn')}" if manoeuvre.then else ""
    return WORDS.get(manoeuvre.steer, "steer") + then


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
        *(
            f"{each.ship} to drop the field of {each.weapon}"
            if each.drop
            else f"{each.ship} to announce {each.weapon} at radius {each.radius}"
            for each in activity.spheres
        ),
        *(f"{each.ship} to decelerate" for each in activity.decelerations),
        *(f"{s.ship} to fire {listed(s.weapons)} at {s.target}" for s in order.fire.shots),
        *(f"{each.craft} at speed {each.speed}" for each in order.energy.throttles),
        *(f"{each.ship} to {switch_told(each)}" for each in activity.switches),
        *(f"{each.ship} to {GRIP_WORDS.get(each.grip)} {each.target}" for each in activity.grabs),
        *(f"{each.ship} to identify {each.target}" for each in activity.probings),
        *(
            f"{t.ship} to {'raid' if t.raid else 'beam parties to'} {t.target}"
            for t in activity.transports
        ),
        *(f"{each.craft} to land on {each.ship}" for each in activity.landings),
        *(f"{each.ship} to launch {each.shuttle}" for each in activity.craft_launches),
        *(f"{each.ship} to change its ECM and ECCM" for each in activity.retunings),
        *(f"{ship} to self-destruct" for ship in activity.self_destructs),
        *(f"{each.ship} to cast web at {each.hex}" for each in order.fire.webs),
        *(f"{bid.ship} to bid {bid.energy} against {bid.target}" for bid in order.tractor.bids),
        *(f"{r.berth} with {listed(r.refits) or 'no refits'}" for r in order.ready.ships),
        *(f"redraw {berth}" for berth in order.redraw.berths),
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
