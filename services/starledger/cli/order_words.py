"""The words of orders, both as they are typed and as they are read back."""

import re
from collections.abc import Iterable, Mapping, Sequence

from starledger import v1 as pb
from starledger.cli import notation
from starledger.domain.game.words import count, fold
from starledger.domain.hex.arming import load_name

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
ALL = "all"

_SHIELDS = {pb.SHIELD_LEVEL_MINIMUM: "minimum shields", pb.SHIELD_LEVEL_OFF: "shields off"}


def manoeuvre(ship: str, way: str) -> pb.Manoeuvre:
    if match := re.fullmatch("het=(.+)", fold(way)):
        return pb.Manoeuvre(ship=ship, het=match[1].upper())
    steer = notation.choice(way, {**STEERS, "het=FACING": pb.STEER_UNSPECIFIED}, "way to move")
    return pb.Manoeuvre(ship=ship, steer=steer)


def way_word(move: pb.Manoeuvre) -> str:
    words = {steer: word for word, steer in STEERS.items()}
    return f"het={move.het}" if move.het else words[move.steer]


def group(word: str, kinds: Mapping[str, str]) -> list[str] | None:
    """The weapons that a word such as "photons" or "all" covers. None if it is not such a word.

    `kinds` is by weapon.
    """
    if (word := fold(word)) in kinds:
        return None
    covered = [
        name
        for name, kind in kinds.items()
        if {word, word.removesuffix("s")}
        & {ALL, kind, kind.rpartition("-")[0] or kind, name.rstrip("0123456789")}
    ]
    return covered if covered or word == ALL else None


def _by_shield(what: str, amounts: Iterable[int]) -> list[str]:
    return [f"{what} #{shield} by {each}" for shield, each in enumerate(amounts, 1) if each]


def _arming(lines: Sequence[pb.Arming]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for each in lines:
        load = load_name(each.load) + (f":{each.overload}" if each.overload else "")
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
        f"phasers {form.phasers}": form.phasers,
        **dict.fromkeys(_arming(form.arming), True),
        f"general reinforcement {form.general_reinforcement}": form.general_reinforcement,
        **dict.fromkeys(_by_shield("reinforce", form.specific_reinforcement), True),
        **dict.fromkeys(_by_shield("repair", form.shield_repairs), True),
        **{f"repair {job.box} by {job.points}": True for job in form.repairs},
        f"recharge {form.recharge}": form.recharge,
        f"reserve warp {form.reserve_warp}": form.reserve_warp,
        f"draw {form.battery} from the batteries": form.battery,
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


def order_words(order: pb.Order) -> list[str]:
    activity = order.activity
    return [
        *(f"{form.ship}: {form_words(form)}" for form in order.energy.forms),
        *(f"{each.ship}: {way_word(each)}" for each in order.move.manoeuvres),
        *(
            f"{each.seeker}: hand to {each.ship}" if each.ship else f"{each.seeker}: release"
            for each in activity.handovers
        ),
        *map(_launch, activity.launches),
        *(f"{each.ship}: decelerate" for each in activity.decelerations),
        *(
            " ".join([f"{shot.ship}: fire", *shot.weapons, "at", shot.target, *shot_flags(shot)])
            for shot in order.fire.shots
        ),
    ]
