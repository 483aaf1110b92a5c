"""What there is to say of a unit. Every frontend and the situation report show these words."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.words import count, listed
from starledger.domain.hex.battle_view import BattleView, Craft, Dock, Seeker, Ship, Unit
from starledger.domain.hex.fire.aids import jammed_until
from starledger.domain.hex.narration.events import warfare_told
from starledger.domain.hex.narration.fields import field_notes
from starledger.domain.hex.shuttles.craft import type_of
from starledger.domain.hex.shuttles.special_shuttles import mission_name
from starledger.domain.hex.space.map import HEXES
from starledger.domain.hex.space.sighting import built_in_ecm, is_fading
from starledger.domain.hex.space.terrain import terrain_name


def is_known(unit: Unit) -> bool:
    """Whether the reader has its secrets."""
    return unit.name in unit.battle.lockers.get(unit.seat, ())


def place(unit: Unit) -> str:
    helm = unit.helm
    if isinstance(unit, Dock):
        return helm.hex
    halved = f" (moves {helm.pace})" * (helm.pace != helm.speed)
    return f"{helm.hex} facing {helm.facing}, speed {helm.speed}{halved}{' astern' * helm.reverse}"


def shields(ship: Ship) -> list[int]:
    return [ship.shield_strength(each) for each in range(6)]


def contents(battle: BattleView, label: str) -> list[str]:
    """What a ship would meet in a hex."""
    return [
        *(dock.name for dock in battle.docks if dock.helm.hex == label),
        *(name for name, web in battle.board.parts(pb.Web).items() if label in web.hexes),
        *(terrain_name(x) for x in pb.Terrain.values() if x in battle.terrain.at(HEXES[label])),
    ]


def notes(unit: Unit) -> Iterator[str]:
    """What everybody can tell."""
    if isinstance(unit, Craft | Seeker):
        yield from _holding(_flight(unit) if isinstance(unit, Craft) else _warhead(unit))
    elif isinstance(unit, Ship):
        yield from _holding(_condition(unit))
        yield from field_notes(unit)
        yield from (f"in {each}" for each in contents(unit.battle, unit.helm.hex))
    for link in unit.battle.links:
        if link.holder == unit.name:
            yield f"holds {link.held} (grip {link.grip})"
        elif link.held == unit.name:
            yield f"held by {link.holder}"


def secrets(unit: Unit) -> list[str]:
    """Of a small unit: what its owner knows, or else what the reader's labs have found."""
    if not isinstance(unit, Craft | Seeker):
        return []
    if is_known(unit):
        payload = unit.payload
        return _holding(
            {
                f"type {payload.drone}": payload.drone,
                "decoy": payload.pseudo,
                mission_name(payload.mission): payload.mission and payload.target,
                f"chasing {payload.target}": payload.target,
                f"guided by {payload.guide}": payload.guide,
            }
        )
    for locker in unit.battle.lockers.values():
        if (intel := locker.parts(pb.Intel).get(unit.name)) is not None:
            quarry = f"chasing {intel.target}" if intel.target else "not seeking"
            return ["identified", *[f"type {intel.drone}"] * bool(intel.drone), quarry]
    return []


def _holding(phrases: Mapping[str, object]) -> list[str]:
    return [phrase for phrase, holds in phrases.items() if holds]


def _condition(ship: Ship) -> dict[str, object]:
    readiness, boarders = ship.readiness, ship.boarders
    jammed = [name for name in sorted(readiness.jammed) if jammed_until(ship, name)]
    is_blind = ship.battle.cursor.turn_begun and not readiness.lock_on
    return {
        count(ship.damage.internals, "internal"): ship.damage.internals,
        "crippled": ship.damage.crippled,
        f"taken from {ship.battle.board.parts(pb.HexShip)[ship.name].owner}": ship.is_captured,
        "uncontrolled": readiness.uncontrolled,
        f"{listed(jammed)} jammed": jammed,
        "no lock-on" if readiness.fire_control else "fire control off": is_blind,
        **dict.fromkeys(warfare_told(readiness.circuits), True),
        f"{built_in_ecm(ship)} built-in ECM": built_in_ecm(ship),
        f"{listed(readiness.doubled)} doubled": readiness.doubled,
        "no longer nimble": ship.design.nimble and not ship.is_nimble,
        "cloaked": readiness.cloaked and not is_fading(ship),
        f"fading {'out' if readiness.cloaked else 'in'}": is_fading(ship),
        f"tracked by {listed(readiness.tracked_by)}": readiness.tracked_by,
        f"{listed([f'#{each}' for each in sorted(readiness.dropped)])} dropped": readiness.dropped,
        **{
            f"boarded by {count(parties, 'party', 'parties')} of {seat}'s": parties
            for seat, parties in sorted(boarders.parties.items())
        },
        f"{listed(boarders.rooms)} lost to boarders": boarders.rooms,
    }


def _flight(craft: Craft) -> dict[str, object]:
    looks = craft.looks
    return {
        f"from {looks.ship}": True,
        "wild weasel": looks.weasel,
        "wrecked": looks.wrecked_at,
        f"{looks.damage} of {type_of(looks).damage} damage": looks.damage,
        "booster packs": looks.packs,
    }


def _warhead(seeker: Seeker) -> dict[str, object]:
    looks = seeker.looks
    return {
        f"{'enveloping ' * looks.enveloping}{looks.kind}": not seeker.is_drone,
        f"strength {looks.warhead}": looks.warhead,
        f"from {looks.ship}": True,
        f"{looks.damage} damage": looks.damage,
    }
