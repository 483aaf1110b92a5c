"""The units of a hex game, and how they lie to each other."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.common.amounts import amount, figure
from starledger.common.words import count, listed
from starledger.domain.game.state.board import Position
from starledger.domain.hex.energy.arming import load_name
from starledger.domain.hex.field import Craft, Field, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.shuttles.craft import type_of
from starledger.domain.hex.shuttles.special_shuttles import mission_name
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import LETTERS, nearest_directions, toward
from starledger.domain.hex.space.sighting import is_fading

_DRONE, _PLASMA, _CRAFT, _OTHER_SHIP = "+", "*", "^", "@"
MEANINGS = {_DRONE: "drone", _PLASMA: "plasma", _CRAFT: "shuttle or fighter"}


def field_of(view: pb.BoardView) -> Field:
    return Field(Position.of(view), HouseRules.of(view.game.setup.rulings))


def is_known(unit: Unit) -> bool:
    """Whether the reader has its secrets."""
    return unit.name in unit.field.lockers.get(unit.seat, ())


def keys(field: Field) -> dict[str, str]:
    """By unit, what stands for it on the map."""
    letters = iter(ascii_lowercase)
    ships = {ship.name: next(letters, _OTHER_SHIP) for ship in field.ships}
    craft = {each.name: _CRAFT for each in field.craft}
    return (
        ships | craft | {each.name: _DRONE if each.is_drone else _PLASMA for each in field.seekers}
    )


def _shield_toward(ship: Ship, other: Unit) -> str:
    """On a boundary both are named, since which is hit can rest on its owner's secret choice."""
    return "/".join(f"#{shield + 1}" for shield in nearest_directions(bearing(ship, other)))


def _speed(unit: Unit) -> str:
    helm = unit.helm
    halved = f" (moves {helm.pace})" if helm.pace != helm.speed else ""
    return f"{helm.speed}{halved}{' astern' * helm.reverse}"


def way_to(viewer: Unit, unit: Unit) -> str:
    distance = viewer.range_to(unit)
    return f"range {distance}" + f", toward {LETTERS[toward(viewer.hex, unit.hex)]}" * bool(
        distance
    )


def whereabouts(ship: Ship) -> str:
    line = f"{ship.name} is in {ship.helm.hex} facing {ship.helm.facing}, at speed {_speed(ship)}."
    if enemies := [each for each in ship.field.ships if each.side != ship.side]:
        enemy = min(enemies, key=ship.range_to)
        if is_ship(ship):
            off = _shield_toward(ship, enemy)
            line += f" {enemy.name} is at range {ship.range_to(enemy)}, off shield {off}."
        else:
            line += f" {enemy.name} is at {way_to(ship, enemy)}."
    return line


def _from(viewer: Ship | None, unit: Ship | Seeker) -> list[object]:
    if viewer is None:
        return []
    if viewer is unit:
        return ["", ""]
    theirs = f" to {_shield_toward(unit, viewer)}" if is_ship(unit) else ""
    return [viewer.range_to(unit), _shield_toward(viewer, unit) + theirs]


def _player(unit: Unit) -> str:
    return unit.seat + (f" ({unit.side})" if unit.side != unit.seat else "")


def _condition(ship: Ship) -> str:
    readiness = ship.readiness
    notes = {
        count(ship.damage.internals, "internal"): ship.damage.internals,
        "crippled": ship.damage.crippled,
        "captured": ship.is_captured,
        "no lock-on": not readiness.lock_on,
        "cloaked": readiness.cloaked and not is_fading(ship),
        f"fading {'out' if readiness.cloaked else 'in'}": is_fading(ship),
        f"tracked by {listed(readiness.tracked_by)}": readiness.tracked_by,
        f"{listed([f'#{each}' for each in sorted(readiness.dropped)])} dropped": readiness.dropped,
        **{
            f"boarded by {count(parties, 'party', 'parties')} of {seat}'s": parties
            for seat, parties in sorted(ship.boarders.parties.items())
        },
        f"{listed(ship.boarders.rooms)} lost to boarders": ship.boarders.rooms,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _flight(craft: Craft) -> str:
    looks = craft.looks
    notes = {
        f"from {looks.ship}": True,
        "wild weasel": looks.weasel,
        "wrecked": looks.wrecked_at,
        f"{looks.damage} of {type_of(looks).damage} damage": looks.damage,
        "booster packs": looks.packs,
    }
    if is_known(craft) and (payload := craft.payload).target:
        notes[f"[secret] {mission_name(payload.mission)}, at {payload.target}"] = True
    return ", ".join(note for note, holds in notes.items() if holds)


def links(unit: Unit) -> Iterator[str]:
    for link in unit.field.links:
        if link.holder == unit.name:
            yield f"holds {link.held} (grip {link.grip})"
        elif link.held == unit.name:
            yield f"held by {link.holder}"


def _learned(unit: Unit) -> Iterator[str]:
    """What the reader's labs and probes have found."""
    known = (locker.parts(pb.Intel).get(unit.name) for locker in unit.field.lockers.values())
    if (intel := next((each for each in known if each is not None), None)) is not None:
        kind = f"type {intel.drone}, " if intel.drone else ""
        yield f"[identified] {kind}{f'at {intel.target}' if intel.target else 'not seeking'}"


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
        remarks = filter(None, (notes, *links(unit), *_learned(unit)))
        return [*first, *_from(viewer, unit), ", ".join(remarks)]

    rows = [
        row(ship, " ".join(str(ship.shield_strength(each)) for each in range(6)), _condition(ship))
        for ship in field.ships
    ]
    rows += [row(craft, "", _flight(craft)) for craft in field.craft]
    rows += [row(seeker, "", _warhead(seeker)) for seeker in field.seekers]
    relative = [">Range", "Facing"] if viewer else []
    table(["", "Unit", "Player", "Hex", "Speed", "Shields 1-6", *relative, ""], rows)
    if viewer:
        say(f"Ranges are from {viewer.name}. Facing is its shield, and then the other's.")


def stores(ship: Ship) -> Iterator[tuple[str, str]]:
    """Its secrets, each with a label."""
    held = ship.stores
    warp = f", of which {figure(held.reserve_warp)} is warp" if amount(held.reserve_warp) else ""
    if is_ship(ship):
        yield "Batteries", f"{figure(held.battery)}{warp}"
    yield "Phaser capacitor", figure(held.capacitor)
    specific = [f"{each} on #{shield}" for shield, each in enumerate(held.specific, 1) if each]
    lists = {
        "Reinforcement": [f"{held.general} general"] * bool(held.general) + specific,
        "Manoeuvres paid for": ["high energy turn"] * held.hets
        + ["warp tactical"] * held.warp_tacs
        + ["impulse tactical"] * held.impulse_tac,
        "Speed changes": [f"{c.speed} from impulse {c.impulse}" for c in held.speed_changes],
        "Repairs begun": [f"{box} {points}" for box, points in sorted(held.repair_points.items())],
        "Energy unspent": _present(tractors=held.tractors, transporters=figure(held.transporters)),
        "Negative tractor": [str(held.negative_tractor)] * bool(held.negative_tractor),
        "Probes": _present(left=held.probes, arming=held.probes_arming, ready=held.probes_ready),
        "Guards": held.form.guards[:],
        "Shuttle bay": [_in_the_bay(each) for each in held.shuttles],
    }
    yield from ((label, ", ".join(items)) for label, items in lists.items() if items)
    for name, weapon in ship.design.weapons.items():
        parts = [_charge(held.charges[name])] if name in held.charges else []
        parts += [_magazine(held.magazines[name], weapon.kind)] if name in held.magazines else []
        if parts:
            yield name, "; ".join(parts)


def _present(**amounts: int | str) -> list[str]:
    return [f"{name} {value}" for name, value in amounts.items() if value not in (0, "", "0")]


def _in_the_bay(shuttle: pb.Shuttle) -> str:
    state = "ready" if shuttle.ready else f"turn {shuttle.turns} of arming"
    notes = [f"{mission_name(shuttle.mission)}, {state}"] if shuttle.mission else []
    notes += [f"{shuttle.damage} damage"] if shuttle.damage else []
    return shuttle.name + (f" ({'; '.join(notes)})" if notes else "")


def _charge(charge: pb.Charge) -> str:
    if charge.energy:
        return f"{charge.energy} energy"
    load = load_name(charge.load) + (f" by {charge.overload}" if charge.overload else "")
    return f"{load}, ready" if charge.ready else f"{load}, turn {charge.turns} of arming"


def _magazine(magazine: pb.Magazine, kind: str) -> str:
    if kind.startswith("rack"):
        return f"{' '.join(magazine.drones) or 'empty'}; reloads {' '.join(magazine.reloads) or 0}"
    if kind.startswith("plasma"):
        return "decoy unused" if magazine.rounds else "decoy used"
    return f"rounds {magazine.rounds}"
