"""A ship's secret energy, equipment and ammunition, in words."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.amounts import amount, figure
from starledger.common.words import count
from starledger.domain.hex.battle_view import Ship, is_ship
from starledger.domain.hex.energy.arming import load_name
from starledger.domain.hex.equipment.spheres import sphere_of
from starledger.domain.hex.fire.recycle import is_defending
from starledger.domain.hex.seekers.racks import has_attacked
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.shuttles.special_shuttles import mission_name


def stores_told(ship: Ship) -> list[pb.LabelledText]:
    held = ship.stores
    warp = [f"{figure(held.reserve_warp)} of it warp"] * bool(amount(held.reserve_warp))
    specific = [f"{each} on #{shield}" for shield, each in enumerate(held.specific, 1) if each]
    lists = {
        "Batteries": [figure(held.battery), *warp] * is_ship(ship),
        "Phaser capacitor": [figure(held.capacitor)],
        "Reinforcement": [f"{held.general} general"] * bool(held.general) + specific,
        "Manoeuvres": [count(held.hets, "high energy turn")] * bool(held.hets)
        + [f"{held.warp_tacs} warp tactical"] * bool(held.warp_tacs)
        + ["1 impulse tactical"] * held.impulse_tac,
        "Speed changes": [f"{c.speed} from impulse {c.impulse}" for c in held.speed_changes],
        "Repairs begun": [f"{box} {points}" for box, points in sorted(held.repair_points.items())],
        "Energy unspent": _present(tractors=held.tractors, transporters=figure(held.transporters)),
        "Negative tractor": [str(held.negative_tractor)] * bool(held.negative_tractor),
        "Probes": _present(left=held.probes, arming=held.probes_arming, ready=held.probes_ready),
        "Guards": held.form.guards[:],
        "Shuttle bay": [_in_the_bay(each) for each in held.shuttles],
    }
    return [pb.LabelledText(label=x, text=", ".join(items)) for x, items in lists.items() if items]


def weapons_told(ship: Ship) -> dict[str, str]:
    """Those that hold any energy or ammunition."""
    held, told = ship.stores, {}
    for name, weapon in ship.design.weapons.items():
        parts = [_charge(held.charges[name])] if name in held.charges else []
        parts += [_magazine(held.magazines[name], weapon)] if name in held.magazines else []
        if weapon.family is Family.ESG and sphere_of(ship, name).forms_at:
            parts.append(f"announced at radius {held.charges[name].radius}")
        if weapon.round and is_defending(ship, weapon) and not has_attacked(ship, weapon):
            parts.append("in defensive mode")
        if parts:
            told[name] = "; ".join(parts)
    return told


def _present(**amounts: int | str) -> list[str]:
    return [f"{name} {value}" for name, value in amounts.items() if value not in (0, "0")]


def _in_the_bay(shuttle: pb.Shuttle) -> str:
    state = "ready" if shuttle.ready else f"{count(shuttle.turns, 'turn')} of arming"
    notes = [mission_name(shuttle.mission), state] if shuttle.mission else []
    notes += [f"{shuttle.damage} damage"] if shuttle.damage else []
    return shuttle.name + (f" ({', '.join(notes)})" if notes else "")


def _charge(charge: pb.Charge) -> str:
    if charge.energy:
        return f"{charge.energy} energy"
    state = "armed" if charge.ready else f"{count(charge.turns, 'turn')} of arming"
    added = f" +{charge.overload}" if charge.overload else ""
    return f"{state}, {load_name(charge.load)}{added}" if charge.load else state


def _load(rack: Weapon, drones: Sequence[str], rounds: int, inactive: int = 0) -> str:
    names = ("torpedo", "torpedoes") if rack.is_plasma_rack else ("anti-drone", "anti-drones")
    parts = {
        " ".join(drones): drones,
        count(rounds, *names): rounds,
        f"{inactive} to activate": inactive,
    }
    return " and ".join(part for part, is_there in parts.items() if is_there)


def _magazine(magazine: pb.Magazine, weapon: Weapon) -> str:
    if weapon.family is Family.RACK:
        load = _load(weapon, magazine.drones, magazine.rounds, magazine.inactive)
        spare = _load(weapon, magazine.reloads, magazine.spare_rounds)
        return f"{load or 'empty'}, {f'reloads {spare}' if spare else 'no reloads'}"
    if weapon.family is Family.PLASMA:
        return "decoy unused" if magazine.rounds else "decoy used"
    return count(magazine.rounds, "charge" if weapon.family is Family.FIGHTER_FUSION else "round")
