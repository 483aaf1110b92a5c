"""What terrain, web and the barrier do to the units in them."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.damage.internals import Volley, allocate_volleys
from starledger.domain.hex.damage.shields import Blow, land
from starledger.domain.hex.equipment.cloak import switch_cloak
from starledger.domain.hex.fire.charts import column
from starledger.domain.hex.movement.breakdown import break_down
from starledger.domain.hex.movement.entering_hexes import has_just_arrived, web_strength
from starledger.domain.hex.seekers.in_flight import harm_seeker
from starledger.domain.hex.shuttles.craft import is_crippled, lose_craft

ANY_SPEED = 99
# By the top of each band of speed, the damage for a die of 1 to 6.
ASTEROIDS = {
    6: (0, 0, 0, 0, 0, 0),
    14: (0, 0, 0, 2, 6, 10),
    25: (0, 0, 3, 6, 10, 15),
    ANY_SPEED: (0, 5, 10, 15, 20, 30),
}
# By impulse, the speeds at which dust does a point.
DUST = {
    5: (range(13, 19), range(23, 26), range(29, ANY_SPEED)),
    10: (range(19, 23), range(26, ANY_SPEED)),
    15: (range(9, 13), range(23, ANY_SPEED)),
    20: (range(19, ANY_SPEED),),
    25: (range(13, 19), range(26, ANY_SPEED)),
    30: (range(19, ANY_SPEED),),
}
HEAT_IMPULSES = (4, 12, 20, 28)
HEXES_PER_NEBULA_DAMAGE = 4
"""To a drone."""
WEB_HURTS_SHIPS, WEB_HURTS_SMALL = 12, 20


def _speed(unit: Unit) -> int:
    """A drone or shuttle in a tractor goes only as fast as its holder."""
    if not unit.is_large and (holder := unit.battle.holder_of(unit)):
        return _speed(holder)
    partner = unit.battle.partner_of(unit)
    return max(unit.helm.towed_speed, partner.helm.towed_speed) if partner else unit.helm.speed


def _leading_shield(unit: Unit) -> int:
    return 3 if unit.helm.reverse else 0


def _tell(battle: Battle, unit: Unit, terrain: pb.Terrain.ValueType, damage: int) -> int:
    battle.tell(hazard=pb.Hazard(ship=unit.name, terrain=terrain, damage=damage))
    return damage


def fears_asteroids(unit: Unit) -> bool:
    """Whether they can harm it, at its speed."""
    return any(column(ASTEROIDS, _speed(unit)) or ())


def asteroid_damage(unit: Unit) -> list[int]:
    """For a die of 1 to 6, before any path that it has cleared."""
    faces = column(ASTEROIDS, _speed(unit)) or (0,) * 6
    nimble = isinstance(unit, Ship) and (unit.is_nimble or isinstance(unit, Craft))
    return [faces[max(0, die - nimble)] for die in range(6)]


def _asteroids(battle: Battle, unit: Unit) -> int:
    if not fears_asteroids(unit):
        return 0
    damage = asteroid_damage(unit)[battle.roll() - 1]
    if isinstance(unit, Ship):
        cleared = unit.readiness.clearing
        if (cleared.hex, cleared.tick) == (unit.helm.hex, battle.tick - 1):
            damage = max(0, damage - cleared.damage)
    return _tell(battle, unit, pb.TERRAIN_ASTEROIDS, damage)


def _web(battle: Battle, unit: Unit) -> int:
    """A ship that hits it hard enough may break down."""
    jolt = min(_speed(unit), web_strength(unit))
    sturdy = is_ship(unit) and not unit.design.is_pf
    over = jolt - (WEB_HURTS_SHIPS if sturdy else WEB_HURTS_SMALL)
    if not jolt or (isinstance(unit, Seeker) and not unit.is_drone):
        return 0
    snaps = (
        over >= 0
        and is_ship(unit)
        and battle.roll() >= unit.design.sheet.breakdown - unit.helm.breakdowns
    )
    damage = _tell(battle, unit, pb.TERRAIN_UNSPECIFIED, max(0, over))
    if snaps and is_ship(unit) and unit.helm.broke_down_at != battle.tick:
        break_down(battle, unit)
    return damage


def _damage_to(battle: Battle, unit: Unit) -> Iterator[tuple[int, int]]:
    """Each shield, from 0, and the damage to it."""
    knock, leading, terrain = unit.helm.knock, _leading_shield(unit), battle.terrain.at(unit.hex)
    if knock.tick == battle.tick:
        yield knock.shield - 1, knock.damage
    if pb.TERRAIN_DUST in terrain:
        bands = (b for at, each in DUST.items() if battle.is_impulse(at) for b in each)
        if any(_speed(unit) in band for band in bands):
            yield leading, _tell(battle, unit, pb.TERRAIN_DUST, 1)
    if not has_just_arrived(unit):
        return
    if pb.TERRAIN_ASTEROIDS in terrain:
        yield leading, _asteroids(battle, unit)
    is_drone = isinstance(unit, Seeker) and unit.is_drone
    if pb.TERRAIN_NEBULA in terrain and is_drone and unit.helm.flown % HEXES_PER_NEBULA_DAMAGE == 0:
        yield leading, _tell(battle, unit, pb.TERRAIN_NEBULA, 1)
    if battle.solid_webs:
        yield leading, _web(battle, unit)


def collide(battle: Battle) -> None:
    """One damage step, which scores for nobody. On plasma it counts as phaser damage."""
    if not (battle.terrain.kinds or battle.solid_webs or battle.space.barrier):
        return
    blows = []
    for ship in battle.vessels:
        if isinstance(ship, Craft) and ship.is_in(pb.TERRAIN_NEBULA):
            lose_craft(battle, ship, "is lost in the nebula")
        elif ship not in battle.wrecks:
            if ship.readiness.cloaked and ship.is_in(pb.TERRAIN_NEBULA):
                switch_cloak(battle, ship, on=False)
            blows += [Blow(ship, shield, damage) for shield, damage in _damage_to(battle, ship)]
    for seeker in battle.seekers:
        if damage := sum(damage for _, damage in _damage_to(battle, seeker)):
            harm_seeker(battle, seeker, damage)
    allocate_volleys(battle, land(battle, blows))


def swelter(battle: Battle) -> None:
    """Heat and radiation get in wherever a shield is down or dropped."""
    if not battle.terrain.kinds or not any(map(battle.is_impulse, HEAT_IMPULSES)):
        return
    for craft in battle.craft:
        if craft.is_in(pb.TERRAIN_HEAT) and is_crippled(craft.looks) and not craft.looks.wrecked_at:
            land(battle, [Blow(craft, 0, _tell(battle, craft, pb.TERRAIN_HEAT, 1))])
    for ship in battle.ships:
        if not (down := sum(not ship.shield_strength(shield) for shield in range(6))):
            continue
        if ship.is_in(pb.TERRAIN_RADIATION) and ship.damage.crew < ship.design.sheet.crew:
            battle.damage(ship).crew += 1
            _tell(battle, ship, pb.TERRAIN_RADIATION, 1)
        if ship.is_in(pb.TERRAIN_HEAT):
            internals = _tell(battle, ship, pb.TERRAIN_HEAT, down)
            allocate_volleys(battle, [Volley(ship, internals=internals, from_within=True)])
