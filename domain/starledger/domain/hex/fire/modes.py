"""The ways in which a weapon can be fired, besides as it is armed."""

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.hex.energy.arming import STANDARD, load_name
from starledger.domain.hex.fire.shots import OVERLOADED
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import DISRUPTOR, KINDS, Family

LOW_POWER = KINDS["phaser-3"]


def raised_loads(weapon: Weapon) -> list[pb.Load.ValueType]:
    """The loads that the batteries can raise it to."""
    if weapon.family is Family.PPD:
        return []
    return [load for load in OVERLOADED if load in weapon.spec.charts]


def has_low_power(weapon: Weapon) -> bool:
    return weapon.spec.shot > LOW_POWER.shot


def suited(weapon: Weapon, shot: pb.Shot) -> pb.Shot:
    """A shot of this weapon alone, in those of the other's modes that it has."""
    is_raised, envelops = shot.load in raised_loads(weapon), weapon.spec.envelops
    return pb.Shot(
        weapons=[weapon.name],
        low_power=shot.low_power and has_low_power(weapon),
        load=shot.load if is_raised else STANDARD,
        overload=shot.overload if is_raised and weapon.family is Family.PHOTON else "",
        direct=shot.direct and envelops,
        second_option=shot.second_option and envelops,
        uim=shot.uim and weapon.spec is DISRUPTOR,
    )


def check_mode(what: str, weapon: Weapon, shot: pb.Shot) -> None:
    family = weapon.family
    if weapon.fires_as.family is Family.RACK:
        raise illegal("launch", "weapons", f"{what} is a rack. Drones are launched before fire.")
    if family is Family.ESG:
        raise illegal("esg", "weapons", f"{what} is an ESG. Its field is announced before fire.")
    wrong = {
        "low_power": (shot.low_power and not has_low_power(weapon), "as a phaser-3"),
        "load": (shot.load and shot.load not in raised_loads(weapon), f"as {load_name(shot.load)}"),
        "overload": (shot.overload and not (shot.load and family is Family.PHOTON), "by amount"),
        "direct": (shot.direct and not weapon.spec.envelops, "in direct mode"),
        "second_option": (shot.second_option and not weapon.spec.envelops, "second"),
        "uim": (shot.uim and weapon.spec is not DISRUPTOR, "with a UIM"),
    }
    for field, (is_wrong, way) in wrong.items():
        if is_wrong:
            message = f"{what}, a {weapon.kind}, cannot fire {way}. Give it a shot of its own."
            raise illegal(weapon.spec.rule, field, message)
