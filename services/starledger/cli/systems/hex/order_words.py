"""The words of orders, both as they are typed and as they are read back."""

import re
from collections.abc import Iterable, Sequence

from starledger import v1 as pb
from starledger.cli.parse import notation
from starledger.common.amounts import figure
from starledger.common.words import count, fold, listed
from starledger.domain.hex.energy.arming import load_name
from starledger.domain.hex.narration.events import switch_told
from starledger.domain.hex.shuttles.special_shuttles import mission_name

STEERS = {
    "straight": pb.STEER_UNSPECIFIED,
    "left": pb.STEER_LEFT,
    "right": pb.STEER_RIGHT,
    "slip-left": pb.STEER_SLIP_LEFT,
    "slip-right": pb.STEER_SLIP_RIGHT,
    "then-left": pb.STEER_THEN_LEFT,
    "then-right": pb.STEER_THEN_RIGHT,
}
LOADS = {load_name(load): load for load in pb.Load.values()}
MISSIONS = {mission_name(mission): mission for mission in pb.Mission.values() if mission}

_DISENGAGE = "disengage"
WAYS = (*STEERS, _DISENGAGE, "het=FACING")

_STEER_WORDS = {steer: word for word, steer in STEERS.items()}
_LATE_TURNS = {word: steer for word, steer in STEERS.items() if word.startswith("then-")}
GRIPS = {
    pb.GRIP_UNSPECIFIED: "tractor",
    pb.GRIP_RELEASE: "release",
    pb.GRIP_BREAK_FREE: "break free of",
}
_SHIELDS = {pb.SHIELD_LEVEL_MINIMUM: "minimum shields", pb.SHIELD_LEVEL_OFF: "shields off"}


def manoeuvre(ship: str, way: str, at_barrier: pb.Steer.ValueType) -> pb.Manoeuvre:
    move, parts = pb.Manoeuvre(ship=ship, at_barrier=at_barrier), fold(way).split("+")
    if parts[-1] == _DISENGAGE:
        move.disengage, parts = True, parts[:-1] or ["straight"]
    first, *rest = parts
    if rest:
        move.then = notation.choice("+".join(rest), _LATE_TURNS, "second turn")
    if match := re.fullmatch("het=(.+)", first):
        move.het = match[1].upper()
    else:
        known = dict.fromkeys(WAYS, pb.STEER_UNSPECIFIED) | STEERS
        move.steer = notation.choice(first, known, "way to move")
    return move


def way_word(move: pb.Manoeuvre) -> str:
    first = f"het={move.het}" if move.het else _STEER_WORDS[move.steer]
    then = [_STEER_WORDS[move.then]] if move.then else []
    return "+".join([first, *then, *[_DISENGAGE] * move.disengage])


def barrier_flags(move: pb.Manoeuvre) -> list[str]:
    return ["--at-barrier", _STEER_WORDS[move.at_barrier]] if move.at_barrier else []


def _by_shield(what: str, amounts: Iterable[int]) -> list[str]:
    return [f"{what} #{shield} by {each}" for shield, each in enumerate(amounts, 1) if each]


def _amount(energy: str | int) -> str:
    return f":{energy}" if energy else ""


def _arming(lines: Sequence[pb.Arming]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for each in lines:
        load = load_name(each.load) + _amount(each.overload or each.energy)
        alike.setdefault(load, []).append(each.weapon)
    return [f"{' '.join(weapons)} {load}" for load, weapons in alike.items()]


def form_words(form: pb.EnergyForm) -> str:
    lines = {
        f"speed {form.speed}{' in reverse' * form.reverse}": True,
        **{f"{each.speed} from impulse {each.impulse}": True for each in form.speed_changes},
        f"braking {form.braking_shortfall} short": form.braking_shortfall,
        count(form.hets, "high energy turn"): form.hets,
        count(form.warp_tacs, "warp tactical manoeuvre"): form.warp_tacs,
        "the impulse tactical manoeuvre": form.impulse_tac,
        "fire control off": form.fire_control_off,
        _SHIELDS.get(form.shields, ""): form.shields,
        f"phasers {figure(form.phasers)}": form.phasers,
        **dict.fromkeys(_arming(form.arming), True),
        f"general reinforcement {form.general_reinforcement}": form.general_reinforcement,
        **dict.fromkeys(_by_shield("reinforce", form.specific_reinforcement), True),
        **dict.fromkeys(_by_shield("repair", form.shield_repairs), True),
        **{f"repair {job.box} by {job.points}": True for job in form.repairs},
        f"tractors {form.tractors}": form.tractors,
        f"transporters {figure(form.transporters)}": form.transporters,
        "cloak": form.cloak,
        count(form.probes, "probe"): form.probes,
        **{
            f"{x.shuttle} {mission_name(x.mission)}{_amount(x.energy)}": True for x in form.shuttles
        },
        f"guards on {' '.join(form.guards)}": form.guards,
        f"recharge {figure(form.recharge)}": form.recharge,
        f"reserve warp {figure(form.reserve_warp)}": form.reserve_warp,
        f"draw {figure(form.battery)} from the batteries": form.battery,
        "SELF-DESTRUCT": form.self_destruct,
    }
    return ", ".join(words for words, is_set in lines.items() if is_set)


def shot_flags(shot: pb.Shot) -> list[str]:
    flags = {
        "--low-power": shot.low_power,
        "--overload": shot.load == pb.LOAD_OVERLOAD and not shot.overload,
        f"--overload-by={shot.overload}": shot.overload,
        "--suicide": shot.load == pb.LOAD_SUICIDE,
        "--direct": shot.direct,
        "--second-option": shot.second_option,
    }
    return [flag for flag, is_set in flags.items() if is_set]


def _launch(launch: pb.SeekerLaunch) -> str:
    load = f" ({launch.drone})" if launch.drone else " (its decoy)" * launch.pseudo
    facing = f", facing {launch.facing}" if launch.facing else ""
    return f"{launch.ship}: launch {launch.weapon}{load} at {launch.target}{facing}"


def _sortie(launch: pb.CraftLaunch) -> str:
    parts = {
        f" at {launch.target}": launch.target,
        f", speed {launch.speed}": launch.HasField("speed"),
        f", facing {launch.facing}": launch.facing,
        f", to open at range {launch.trigger}": launch.trigger,
    }
    details = "".join(words for words, is_set in parts.items() if is_set)
    return f"{launch.ship}: launch {launch.shuttle}{details}"


def _transport(sent: pb.Transport) -> str:
    if sent.raid:
        return f"{sent.ship}: raid {sent.target}'s {sent.raid}"
    return f"{sent.ship}: beam {count(sent.parties or 1, 'party', 'parties')} to {sent.target}"


def _probing(probing: pb.Probing) -> str:
    means = count(probing.labs, "lab") if probing.labs else "a probe"
    return f"{probing.ship}: identify {probing.target} with {means}"


def _web(cast: pb.WebCast) -> str:
    run = f", {cast.length} hexes toward {cast.direction}" if cast.length > 1 else ""
    return f"{cast.ship}: cast {cast.weapon} at {cast.hex}{run}"


def _bid(bid: pb.Bid) -> str:
    rotation = f", and rotate toward {bid.rotate}" if bid.rotate else ""
    return f"{bid.ship}: bid up to {bid.energy} against {bid.target}{rotation}"


def _readied(ship: pb.Readied) -> str:
    name = f", named {ship.name}" if ship.name else ""
    facing = f", facing {ship.facing}" if ship.facing else ""
    return f"{ship.berth}: {listed(ship.refits) or 'no refits'}{facing}{name}"


def order_words(order: pb.Order) -> list[str]:
    activity = order.activity
    return [
        *(f"{form.ship}: {form_words(form)}" for form in order.energy.forms),
        *(f"{each.craft}: speed {each.speed}" for each in order.energy.throttles),
        *(
            " ".join([f"{each.ship}:", way_word(each), *barrier_flags(each)])
            for each in order.move.manoeuvres
        ),
        *(
            f"{each.seeker}: hand to {each.ship}" if each.ship else f"{each.seeker}: release"
            for each in activity.handovers
        ),
        *map(_launch, activity.launches),
        *(f"{each.ship}: decelerate" for each in activity.decelerations),
        *(f"{each.ship}: {switch_told(each)}" for each in activity.switches),
        *(f"{each.ship}: {GRIPS[each.grip]} {each.target}" for each in activity.grabs),
        *map(_probing, activity.probings),
        *map(_transport, activity.transports),
        *(f"{each.craft}: land on {each.ship}" for each in activity.landings),
        *map(_sortie, activity.craft_launches),
        *(f"{ship}: SELF-DESTRUCT" for ship in activity.self_destructs),
        *(
            " ".join([f"{shot.ship}: fire", *shot.weapons, "at", shot.target, *shot_flags(shot)])
            for shot in order.fire.shots
        ),
        *map(_web, order.fire.webs),
        *map(_bid, order.tractor.bids),
        *map(_readied, order.ready.ships),
        *(f"{berth}: draw again" for berth in order.redraw.berths),
    ]
