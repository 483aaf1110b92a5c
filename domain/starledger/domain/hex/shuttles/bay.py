"""Launching and landing shuttles and fighters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, illegal
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Craft, Ship
from starledger.domain.hex.seekers.in_flight import CONTROL_RANGE, can_reach
from starledger.domain.hex.seekers.launching import checked_facing, note_contact, take_channel
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.design import CRAFT
from starledger.domain.hex.ships.systems import (
    Bar,
    require,
    why_idle,
    why_not_in_nebula,
    why_reeling,
)
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.shuttles import weasels
from starledger.domain.hex.shuttles.craft import begin_turn, charge_fusion_beams, top_speed, type_of
from starledger.domain.hex.shuttles.special_shuttles import mission_name, shuttle_named
from starledger.domain.hex.space.map import DIRECTIONS, LETTERS, Direction
from starledger.domain.hex.space.sighting import has_lock_on

BETWEEN_USES = 2
USUAL_TRIGGER = 8
SEEKING = (pb.MISSION_SUICIDE, pb.MISSION_SCATTER_PACK)


class Sortie(NamedTuple):
    """One legal launch."""

    ship: Ship
    shuttle: pb.Shuttle
    facing: Direction
    speed: int
    payload: pb.Payload


def stock_bay(sheet: pb.HexDesign) -> list[pb.Shuttle]:
    """Fighters take their boxes first."""
    types = [each for each in sheet.fighters for _ in range(each.count)]
    fighters = [pb.Shuttle(name=f"fighter{n}", fighter=each) for n, each in enumerate(types, 1)]
    boxes = sheet.boxes.get(Box.SHUTTLE, 0)
    return [*fighters, *(pb.Shuttle(name=f"shuttle{n + 1}") for n in range(boxes))][:boxes]


def why_bay_is_shut(ship: Ship) -> Bar | None:
    """From public facts alone."""
    if not ship.left(Box.SHUTTLE):
        return "shuttles", f"{ship.name} has no shuttle boxes."
    if ship.battle.within(ship.readiness.bay_at, BETWEEN_USES):
        until = ship.battle.time_after(ship.readiness.bay_at, BETWEEN_USES)
        return "shuttles", f"{ship.name}'s bay has just been used, and can next be used at {until}."
    if holder := ship.battle.holder_of(ship):
        return "held-ships", f"{ship.name} cannot use its bay while {holder.name} holds it."
    return why_idle(ship) or why_reeling(ship) or why_not_in_nebula(ship, "shuttles")


def _has_packs(battle: BattleView, shuttle: pb.Shuttle) -> bool:
    return battle.space.booster_packs and not shuttle.packs_dropped


def _targets(ship: Ship) -> list[Ship]:
    enemies = (each for each in ship.battle.ships if each.side != ship.side)
    return [each for each in enemies if has_lock_on(ship, each) and can_reach(ship, each)]


def check_sortie(ship: Ship, asked: pb.CraftLaunch, guiding: dict[str, int]) -> Sortie:
    require(why_bay_is_shut(ship), "ship")
    shuttle = shuttle_named(ship, asked.shuttle)
    payload = pb.Payload(mission=shuttle.mission if shuttle.ready else pb.MISSION_UNSPECIFIED)
    is_weasel = payload.mission == pb.MISSION_WEASEL
    top = top_speed(shuttle, _has_packs(ship.battle, shuttle))
    speed = (
        asked.speed if asked.HasField("speed") else top_speed(shuttle, False) if is_weasel else top
    )
    if not 0 <= speed <= top:
        raise illegal("shuttles", "speed", f"{shuttle.name} can fly at 0 to {top}.")
    if is_weasel and ship.helm.speed > weasels.TOP_SPEED:
        message = f"A weasel works only while its ship's speed is {weasels.TOP_SPEED} or less."
        raise illegal("weasel", "shuttle", message)
    if payload.mission in SEEKING:
        return Sortie(ship, shuttle, _aim(ship, shuttle, asked, payload, guiding), speed, payload)
    if asked.target or asked.trigger or asked.facing.upper() not in ("", *DIRECTIONS):
        message = (
            f"{shuttle.name} is not ready to seek. It takes only a speed, and a facing A to F."
        )
        raise illegal("shuttles", "target", message)
    return Sortie(ship, shuttle, DIRECTIONS.get(asked.facing.upper(), ship.facing), speed, payload)


def _aim(
    ship: Ship,
    shuttle: pb.Shuttle,
    asked: pb.CraftLaunch,
    payload: pb.Payload,
    guiding: dict[str, int],
) -> Direction:
    target = NameLookup(_targets(ship), "an enemy ship with a lock-on").find(asked.target, "target")
    if not 0 <= asked.trigger <= CONTROL_RANGE * bool(shuttle.drones):
        message = f"Only a scatter-pack has a trigger, which is a range up to {CONTROL_RANGE}."
        raise illegal("scatter-pack", "trigger", message)
    take_channel(ship, guiding)
    payload.target, payload.guide, payload.warhead = target.name, ship.name, 2 * shuttle.energy
    payload.drones.extend(shuttle.drones)
    payload.trigger = (asked.trigger or USUAL_TRIGGER) * bool(shuttle.drones)
    return checked_facing(ship, target, asked.facing.upper())


def sortie_options(ship: Ship, guiding: dict[str, int]) -> Iterator[pb.CraftLaunchOption]:
    for shuttle in () if why_bay_is_shut(ship) else ship.stores.shuttles:
        option = pb.CraftLaunchOption(
            launch=pb.CraftLaunch(ship=ship.name, shuttle=shuttle.name),
            mission=shuttle.mission if shuttle.ready else pb.MISSION_UNSPECIFIED,
            top_speed=top_speed(shuttle, _has_packs(ship.battle, shuttle)),
        )
        with suppress(Refusal):
            if option.mission:
                trial = copied(option.launch)
                option.targets.extend(
                    each.name for each in _targets(ship) if option.mission in SEEKING
                )
                trial.target = next(iter(option.targets), "")
                check_sortie(ship, trial, dict(guiding))
            yield option


def launch_craft(battle: Battle, sortie: Sortie) -> None:
    """Only a weasel shows what it is."""
    ship, shuttle, facing, speed, payload = sortie
    kind = "fighter" if shuttle.HasField("fighter") else "shuttle"
    is_weasel = payload.mission == pb.MISSION_WEASEL
    if is_weasel:
        weasels.void_weasel(battle, ship, "launches another")
    if payload.mission == pb.MISSION_SUICIDE:
        note_contact(battle, ship, payload)
    battle.stores(ship).shuttles.remove(shuttle)
    readiness = battle.readiness(ship)
    readiness.bay_at = battle.tick
    if is_weasel:
        readiness.fire_control = readiness.lock_on = False
    looks = pb.Craft(
        seat=ship.seat,
        ship=ship.name,
        design=_as_a_ship(kind, type_of(shuttle)),
        fighter=shuttle.fighter if kind == "fighter" else None,
        launched_at=battle.tick,
        damage=shuttle.damage,
        packs=_has_packs(battle, shuttle),
        weasel=is_weasel,
    )
    name = battle.new_name(kind)
    helm = battle.helm_beside(ship, facing, speed)
    bare = (
        pb.Damage(shields=[0] * 6),
        pb.Readiness(fire_control=True, lock_on=True, unpowered=[0] * 6),
    )
    for part in (looks, helm, *bare):
        battle.umpire.put(name, part)
    battle.umpire.put(name, payload, ship.seat)
    craft = battle.ship(name)
    assert isinstance(craft, Craft)
    for rack in (weapon for weapon in craft.weapons if weapon.family is Family.RACK):
        battle.stores(craft).magazines[rack.name].drones.extend(rack.mount.drones)
    charge_fusion_beams(battle, craft)
    begin_turn(battle, craft, speed)
    what = "wild weasel" if is_weasel else kind
    detail = f"a {what} at speed {speed}, facing {LETTERS[facing]}"
    battle.tell(craft_launched=pb.Dealing(ship=ship.name, target=name, detail=detail))
    if payload.target:
        known = f"a {mission_name(payload.mission)}{' shuttle' * bool(payload.warhead)}"
        aimed = pb.SeekerNews(seeker=name, ship=ship.name, target=payload.target, detail=known)
        battle.confide(ship.seat, seeker_aimed=aimed)


def _as_a_ship(kind: str, squadron: pb.Squadron) -> pb.HexDesign:
    return pb.HexDesign(
        name=kind,
        size_class=CRAFT,
        move_cost="1",
        crew=1,
        shields=[0] * 6,
        sensor=[6],
        scanner=[0],
        damage_control=[0],
        weapons=squadron.weapons,
    )


def why_not_land(craft: Craft, ship: Ship) -> Bar | None:
    if craft.payload.mission:
        return "landing", f"{craft.name} has no pilot, so it cannot land."
    if craft.hex != ship.hex or ship.helm.speed > craft.helm.speed or craft.battle.holder_of(craft):
        return (
            "landing",
            f"To land, {craft.name} must be free, in {ship.name}'s hex, and no slower.",
        )
    if len(ship.stores.shuttles) >= ship.left(Box.SHUTTLE):
        return "landing", f"{ship.name} has no empty shuttle box."
    return why_bay_is_shut(ship)


def landing_options(ships: Sequence[Ship], flying: Sequence[Craft]) -> Iterator[pb.Landing]:
    pairs = ((craft, ship) for craft in flying for ship in ships if craft.hex == ship.hex)
    return (pb.Landing(craft=c.name, ship=s.name) for c, s in pairs if not why_not_land(c, s))


def land_craft(battle: Battle, craft: Craft, ship: Ship) -> None:
    """It keeps its damage, and a fighter is armed again."""
    looks, bay = craft.looks, battle.stores(ship).shuttles
    names = (f"{looks.design.name}{number}" for number in count(1))
    bay.add(
        name=next(name for name in names if all(each.name != name for each in bay)),
        fighter=looks.fighter if craft.is_fighter else None,
        damage=looks.damage,
        packs_dropped=not looks.packs,
    )
    battle.readiness(ship).bay_at = battle.tick
    battle.remove(craft)
    battle.tell(craft_landed=pb.Dealing(ship=ship.name, target=craft.name))
