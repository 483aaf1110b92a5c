"""One damage step: what reinforcement and shields stop, and what gets through."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.amounts import Energy
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Ship
from starledger.domain.hex.damage.internals import Volley
from starledger.domain.hex.energy.batteries import Reserve
from starledger.domain.hex.shuttles.craft import harm_craft
from starledger.domain.hex.space.facing import owners_order
from starledger.domain.hex.space.map import Bearing
from starledger.domain.hex.space.terrain import NEBULA_REINFORCEMENT

ALL_SHIELDS = range(6)
HELLBORE, PLASMA = -1, -2
"""In place of a shield, for the two kinds of enveloping damage."""


class Blow(NamedTuple):
    ship: Ship
    shield: int
    damage: int
    player: str = ""
    """Who is credited."""
    bearing: Bearing | None = None
    """Of the firer, off the ship's bow. Otherwise, it comes straight through the shield."""


def land(battle: Battle, blows: Iterable[Blow]) -> list[Volley]:
    """All that reaches one shield is one volley. Its internals are only tallied."""
    groups: dict[tuple[Ship, int], list[Blow]] = {}
    on_craft: dict[Craft, Counter[str]] = {}
    for blow in sorted(blows, key=lambda each: each.shield < 0):
        if blow.damage and isinstance(blow.ship, Craft):
            on_craft.setdefault(blow.ship, Counter())[blow.player] += blow.damage
        elif blow.damage and blow.ship not in battle.wrecks:
            groups.setdefault((blow.ship, blow.shield), []).append(blow)
    for craft, damages in on_craft.items():
        harm_craft(battle, craft, damages)
    return [_land_volley(battle, ship, shield, group) for (ship, shield), group in groups.items()]


def _land_volley(battle: Battle, ship: Ship, shield: int, blows: Sequence[Blow]) -> Volley:
    volley, total = Volley(ship), sum(blow.damage for blow in blows)
    for blow in blows:
        if blow.player:
            volley.attackers[blow.player] = volley.attackers.get(blow.player, 0) + blow.damage
    most = NEBULA_REINFORCEMENT if ship.is_in(pb.TERRAIN_NEBULA) else total
    if shield >= 0:
        _strike(battle, volley, shield, total, most)
        for blow in blows:
            source = 4 * shield if blow.bearing is None else blow.bearing
            volley.sources[source] = volley.sources.get(source, 0) + blow.damage
        return volley
    if absorbed := _use_general(battle, ship, min(total, most)):
        battle.tell(shield_struck=pb.ShieldStruck(ship=ship.name, damage=total, absorbed=absorbed))
    spread = _hellbore_spread if shield == HELLBORE else _plasma_spread
    for each, damage in enumerate(spread(ship, total - absorbed)):
        if damage and (through := _strike(battle, volley, each, damage, most - absorbed)):
            volley.sources[4 * each] = through
    return volley


def _hellbore_spread(ship: Ship, total: int) -> list[int]:
    """The weakest shields each take as much as all the others do together."""
    strength = [ship.shield_strength(each) + ship.stores.specific[each] for each in ALL_SHIELDS]
    weakest_first = sorted(owners_order(ship, ALL_SHIELDS), key=strength.__getitem__)
    weakest = strength.count(min(strength)) % 6
    damage = [0] * 6
    for shield in weakest_first[:weakest]:
        share = (2 * total + weakest + 1) // (2 * (weakest + 1))
        damage[shield] = min(share, total - sum(damage))
    for shield in islice(cycle(weakest_first[weakest:]), total - sum(damage)):
        damage[shield] += 1
    return damage


def _plasma_spread(ship: Ship, total: int) -> list[int]:
    each, remainder = divmod(total, 6)
    extra = owners_order(ship, ALL_SHIELDS)[:remainder]
    return [each + (shield in extra) for shield in ALL_SHIELDS]


def _use_general(battle: Battle, ship: Ship, damage: int) -> int:
    if stopped := min(damage, ship.stores.general):
        battle.stores(ship).general -= stopped
    return stopped


def _strike(battle: Battle, volley: Volley, shield: int, damage: int, most: int) -> int:
    """Reinforcement stops no more than `most`. Returns what gets through."""
    ship = volley.ship
    left = damage - _use_general(battle, ship, min(damage, most))
    raised = shield + 1 not in ship.readiness.dropped
    if specific := min(left, ship.stores.specific[shield] * raised, most - (damage - left)):
        battle.stores(ship).specific[shield] -= specific
        left -= specific
    reserve = Reserve.of(ship)
    left -= _reinforce(reserve, shield, left, most - (damage - left))
    if boxes := min(left, ship.shield_strength(shield)):
        battle.damage(ship).shields[shield] += boxes
    volley.shields += boxes
    volley.internals += left - boxes
    battle.tell(
        shield_struck=pb.ShieldStruck(
            ship=ship.name,
            shield=shield + 1,
            damage=damage,
            absorbed=damage - left,
            boxes=boxes,
            through=left - boxes,
        )
    )
    reserve.settle(battle)
    return left - boxes


def _reinforce(reserve: Reserve, shield: int, damage: int, most: int) -> int:
    """What the batteries stop, as their owner chose in advance. A down shield costs double."""
    ship = reserve.ship
    defaults, strength = ship.defaults, ship.shield_strength(shield)
    if defaults.reserve == pb.RESERVE_USE_NEVER:
        return 0
    wanted = damage if defaults.reserve == pb.RESERVE_USE_ALWAYS else damage - strength
    cost = 1 if strength else 2
    stopped = max(0, min(wanted, most, (reserve.charge - defaults.keep_reserve) // cost))
    if stopped:
        reserve.draw(Energy(stopped * cost), "reinforcement")
    return stopped
