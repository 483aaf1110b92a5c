"""Shuttles and fighters in flight: their speed, their damage and their loss."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.amounts import spelled
from starledger.common.refusal import illegal
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Craft, Ship
from starledger.domain.hex.energy.batteries import capacitor_size
from starledger.domain.hex.ships.weapon_kinds import FUSION_CHARGES, Family

SHUTTLE = pb.Squadron(speed=6, damage=6, weapons=[pb.Mount(name="ph1", kind="phaser-3", arc="360")])
TOP_SPEED = 30


def type_of(craft: pb.Craft | pb.Shuttle) -> pb.Squadron:
    return craft.fighter if craft.HasField("fighter") else SHUTTLE


def is_crippled(craft: pb.Craft | pb.Shuttle) -> bool:
    return 3 * craft.damage >= 2 * type_of(craft).damage


def top_speed(craft: pb.Craft | pb.Shuttle, packs: bool) -> int:
    return min(TOP_SPEED, type_of(craft).speed * (1 + packs)) // (1 + is_crippled(craft))


def set_craft_speed(battle: Battle, craft: Craft, speed: int) -> None:
    helm = battle.helm(craft)
    helm.speed = min(speed, top_speed(craft.looks, craft.looks.packs))
    helm.pace = battle.house.halved(helm.speed)


def _fastest(craft: Craft) -> int:
    """It gains at most half its top speed in a turn."""
    top = top_speed(craft.looks, craft.looks.packs)
    return min(top, craft.helm.speed + -(-top // 2))


def _flying(battle: BattleView, seat: str) -> list[Craft]:
    return [each for each in battle.craft_of(seat) if not each.looks.wrecked_at]


def throttle_options(battle: BattleView, seat: str) -> Iterator[pb.ThrottleOption]:
    for craft in _flying(battle, seat):
        bare = min(_fastest(craft), top_speed(craft.looks, packs=False))
        yield pb.ThrottleOption(craft=craft.name, top_speed=_fastest(craft), without_packs=bare)


def check_throttles(battle: BattleView, seat: str, order: pb.Allocation) -> dict[str, int]:
    mine = NameLookup(_flying(battle, seat), f"one of {seat}'s shuttles or fighters")
    named = mine.find_each([each.craft for each in order.throttles], "craft")
    for craft, throttle in zip(named, order.throttles, strict=True):
        if not 0 <= throttle.speed <= _fastest(craft):
            message = f"This turn {craft.name} can fly at 0 to {_fastest(craft)}."
            raise illegal("shuttles", "speed", message)
    return {craft.name: each.speed for craft, each in zip(named, order.throttles, strict=True)}


def begin_turn(battle: Battle, craft: Craft, speed: int) -> None:
    """Its phasers need no energy form."""
    battle.stores(craft).capacitor = spelled(capacitor_size(craft))
    if speed != craft.helm.speed:
        set_craft_speed(battle, craft, speed)
        battle.tell(speed_changed=pb.SpeedNotice(ship=craft.name, speed=speed))


def charge_fusion_beams(battle: Battle, craft: Craft) -> None:
    """As it is launched, or crippled: then it has none."""
    for beam in (each for each in craft.weapons if each.family is Family.FIGHTER_FUSION):
        charges = 0 if is_crippled(craft.looks) else FUSION_CHARGES
        battle.stores(craft).magazines[beam.name].rounds = charges


def require_pilot(ship: Ship) -> None:
    if isinstance(ship, Craft) and ship.payload.mission:
        raise illegal("special-shuttles", "ship", f"{ship.name} has no pilot to use its weapons.")


def lose_craft(battle: Battle, craft: Craft, cause: str, damage: int = 0) -> None:
    battle.remove(craft)
    battle.tell(craft_lost=pb.Dealing(target=craft.name, number=damage, detail=cause))


def _is_boosted(craft: Craft) -> bool:
    return craft.helm.speed > top_speed(craft.looks, packs=False)


def damage_to_kill(craft: Craft) -> int:
    left = type_of(craft.looks).damage - craft.looks.damage
    return -(-left // (1 + _is_boosted(craft)))


def harm_craft(battle: Battle, craft: Craft, damages: Mapping[str, int]) -> None:
    """`damages` is by player, or "". Packs that are on double it.

    SG.513: the kill goes to the enemy who did the most in this step.
    """
    if not craft.in_play or craft.looks.wrecked_at:
        return
    boosted = _is_boosted(craft)
    damage, looks = sum(damages.values()) * (1 + boosted), battle.craft_looks(craft)
    looks.damage += damage
    if looks.damage < type_of(looks).damage:
        set_craft_speed(battle, craft, min(craft.helm.speed, top_speed(looks, boosted)))
        if is_crippled(looks):
            charge_fusion_beams(battle, craft)
        battle.tell(craft_damaged=pb.Dealing(target=craft.name, number=damage))
        return
    kind = "fighter" if craft.is_fighter else "shuttle"
    if looks.weasel:
        looks.wrecked_at = battle.tick
        set_craft_speed(battle, craft, 0)
        detail = "is destroyed, and its wreck still draws fire"
        battle.tell(craft_lost=pb.Dealing(target=craft.name, number=damage, detail=detail))
    else:
        lose_craft(battle, craft, "is destroyed", damage)
    enemies = [player for player in damages if player and battle.sides[player] != craft.side]
    if enemies:
        battle.report(**{kind: pb.Kill(player=max(enemies, key=damages.__getitem__))})
