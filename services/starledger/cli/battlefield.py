"""The units of a hex game, and how they lie to each other."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase

from starledger import v1 as pb
from starledger.cli.terminal import say, table
from starledger.domain.game.board import Position
from starledger.domain.hex.arming import load_name
from starledger.domain.hex.facing import bearing
from starledger.domain.hex.field import Field, Seeker, Ship, Unit
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.map import nearest_directions

_DRONE, _PLASMA, _OTHER_SHIP = "+", "*", "@"


def field_of(view: pb.BoardView) -> Field:
    return Field(Position.of(view), HouseRules.of(view.game.setup.rulings))


def is_known(unit: Unit) -> bool:
    """Whether the reader has its secrets."""
    return unit.name in unit.field.lockers.get(unit.seat, ())


def keys(field: Field) -> dict[str, str]:
    """By unit, what stands for it on the map."""
    letters = iter(ascii_lowercase)
    ships = {ship.name: next(letters, _OTHER_SHIP) for ship in field.ships}
    return ships | {each.name: _DRONE if each.is_drone else _PLASMA for each in field.seekers}


def _shield_toward(ship: Ship, other: Unit) -> str:
    """On a boundary both are named, since which is hit can rest on its owner's secret choice."""
    return "/".join(f"#{shield + 1}" for shield in nearest_directions(bearing(ship, other)))


def _speed(unit: Unit) -> str:
    helm = unit.helm
    halved = f" (moves {helm.pace})" if helm.pace != helm.speed else ""
    return f"{helm.speed}{halved}{' astern' * helm.reverse}"


def whereabouts(ship: Ship) -> str:
    line = f"{ship.name} is in {ship.helm.hex} facing {ship.helm.facing}, at speed {_speed(ship)}."
    if enemies := [each for each in ship.field.ships if each.side != ship.side]:
        enemy = min(enemies, key=ship.range_to)
        off = _shield_toward(ship, enemy)
        line += f" {enemy.name} is at range {ship.range_to(enemy)}, off shield {off}."
    return line


def _from(viewer: Ship | None, unit: Ship | Seeker) -> list[object]:
    if viewer is None:
        return []
    if viewer is unit:
        return ["", ""]
    theirs = f" to {_shield_toward(unit, viewer)}" if isinstance(unit, Ship) else ""
    return [viewer.range_to(unit), _shield_toward(viewer, unit) + theirs]


def _player(unit: Unit) -> str:
    return unit.seat + (f" ({unit.side})" if unit.side != unit.seat else "")


def _condition(ship: Ship) -> str:
    notes = {
        f"{ship.damage.internals} internals": ship.damage.internals,
        "crippled": ship.damage.crippled,
        "captured": ship.is_captured,
        "no lock-on": not ship.readiness.lock_on,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _warhead(seeker: Seeker) -> str:
    looks = seeker.looks
    notes = [] if seeker.is_drone else [f"{'enveloping ' * looks.enveloping}{looks.kind}"]
    notes += [f"strength {looks.warhead}"] if looks.warhead else []
    notes += [f"{looks.damage} damage"] if looks.damage else []
    if is_known(seeker):
        payload = seeker.payload
        what = f"type {payload.drone}" if payload.drone else "decoy" if payload.pseudo else "real"
        guide = f", guided by {payload.guide}" if payload.guide else ""
        notes.append(f"[secret] {what}, at {payload.target}{guide}")
    return ", ".join(notes)


def list_units(field: Field, viewer: Ship | None, key: Mapping[str, str]) -> None:
    def row(unit: Ship | Seeker, shields: str, notes: str) -> list[object]:
        place = f"{unit.helm.hex} {unit.helm.facing}"
        first = [key[unit.name], unit.name, _player(unit), place, _speed(unit), shields]
        return [*first, *_from(viewer, unit), notes]

    rows = [
        row(ship, " ".join(str(ship.shield_strength(each)) for each in range(6)), _condition(ship))
        for ship in field.ships
    ]
    rows += [row(seeker, "", _warhead(seeker)) for seeker in field.seekers]
    relative = [">Range", "Facing"] if viewer else []
    table(["", "Unit", "Player", "Hex", "Speed", "Shields 1-6", *relative, ""], rows)
    if viewer:
        say(f"Ranges are from {viewer.name}. Facing is its shield, and then the other's.")


def stores(ship: Ship) -> Iterator[tuple[str, str]]:
    """Its secrets, each with a label."""
    held = ship.stores
    warp = f", of which {held.reserve_warp} is warp" if held.reserve_warp not in ("", "0") else ""
    yield "Batteries", f"{held.battery or 0}{warp}"
    yield "Phaser capacitor", held.capacitor or "0"
    specific = [f"{each} on #{shield}" for shield, each in enumerate(held.specific, 1) if each]
    lists = {
        "Reinforcement": [f"{held.general} general"] * bool(held.general) + specific,
        "Manoeuvres paid for": ["high energy turn"] * held.hets
        + ["warp tactical"] * held.warp_tacs
        + ["impulse tactical"] * held.impulse_tac,
        "Speed changes": [f"{c.speed} from impulse {c.impulse}" for c in held.speed_changes],
        "Repairs begun": [f"{box} {points}" for box, points in sorted(held.repair_points.items())],
    }
    yield from ((label, ", ".join(items)) for label, items in lists.items() if items)
    for name, weapon in ship.design.weapons.items():
        parts = [_charge(held.charges[name])] if name in held.charges else []
        parts += [_magazine(held.magazines[name], weapon.kind)] if name in held.magazines else []
        if parts:
            yield name, "; ".join(parts)


def _charge(charge: pb.Charge) -> str:
    load = load_name(charge.load) + (f" by {charge.overload}" if charge.overload else "")
    return f"{load}, ready" if charge.ready else f"{load}, turn {charge.turns} of arming"


def _magazine(magazine: pb.Magazine, kind: str) -> str:
    if kind.startswith("rack"):
        return f"{' '.join(magazine.drones) or 'empty'}; reloads {' '.join(magazine.reloads) or 0}"
    if kind.startswith("plasma"):
        return "decoy unused" if magazine.rounds else "decoy used"
    return f"rounds {magazine.rounds}"
