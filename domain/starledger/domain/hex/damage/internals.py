"""Allocating a volley's internal damage, box by box."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat

from starledger import v1 as pb
from starledger.common.words import fold
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.charts import BY_CHOICE, ENGINES, IN_ORDER, chart_for
from starledger.domain.hex.damage.losses import mark, take_stock
from starledger.domain.hex.fire.recycle import uses_left
from starledger.domain.hex.ships.boxes import TRACKS, WARP, Box
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import Hit
from starledger.domain.hex.space.map import Bearing

BEST_EVERY = 3
CASUALTY_EVERY, BOARDING_PARTIES_FROM = 10, 50
LAST_CREW, LAST_BOARDING_PARTIES = 1, 2


@dataclass
class Volley:
    ship: Ship
    shields: int = 0
    internals: int = 0
    attackers: dict[str, int] = field(default_factory=dict)
    """By player, the damage that they rolled."""
    sources: dict[Bearing, int] = field(default_factory=dict)
    """By bearing, the damage that came from there. With none, any phaser can be hit."""
    from_within: bool = False
    """If so, armour is no help."""

    def bearings(self, internals: int) -> Iterator[Bearing | None]:
        """One for each internal: the largest source's share first, rounded up."""
        left, total = internals, sum(self.sources.values())
        for bearing, damage in sorted(self.sources.items(), key=lambda each: -each[1]):
            share = min(left, -(-internals * damage // total))
            left -= share
            yield from repeat(bearing, share)
        yield from repeat(None, left)


def allocate_volleys(battle: Battle, volleys: Iterable[Volley]) -> None:
    """A ship that is destroyed joins the battle's wrecks."""
    for volley in volleys:
        ship, lost, scored = volley.ship, list[str](), 0
        if volley.internals and ship not in battle.wrecks:
            lost = _Allocation(battle, volley).run()
            scored = len(lost) + (ship in battle.wrecks)
        if volley.shields or volley.internals:
            shared = len(volley.attackers) > 1
            attackers = (
                pb.Attacker(player=player, damage=damage if shared else 0)
                for player, damage in volley.attackers.items()
            )
            weapons = sum(name in ship.design.weapons for name in lost)
            hit = pb.Hit(shields=volley.shields, internals=volley.internals, weapons=weapons)
            hit.ship, hit.overkill = ship.name, volley.internals - scored
            hit.attackers.extend(attackers)
            battle.report(hit=hit)
        if lost and ship not in battle.wrecks:
            take_stock(battle, ship)


class _Allocation:
    def __init__(self, battle: Battle, volley: Volley) -> None:
        self._battle, self._volley, self._ship = battle, volley, volley.ship
        self._damage = battle.damage(volley.ship)
        self._chart = chart_for(volley.ship.design)
        self._lose_first = volley.ship.defaults.lose_first[:]
        self._scored_once: set[tuple[int, int]] = set()
        self._phaser_hits = 0

    def run(self) -> list[str]:
        """Returns the boxes that are lost."""
        battle, ship, volley = self._battle, self._ship, self._volley
        armour = 0 if volley.from_within else min(volley.internals, ship.left(Box.ARMOUR))
        lost, fatal = [str(Box.ARMOUR)] * armour, False
        for box in lost:
            mark(battle, ship, box)
        for bearing in volley.bearings(volley.internals - armour):
            if (hit := self._roll(bearing)) is None:
                fatal = True
                battle.wrecks.append(ship)
                break
            if hit in WARP and (packs := ship.left(Box.PACK)):
                hit = str(Box.PACK)
                mark(battle, ship, hit, min(packs, battle.roll()))
            else:
                mark(battle, ship, hit)
            lost.append(hit)
            self._count_casualties()
        battle.tell(internals_scored=pb.BoxList(ship=ship.name, boxes=lost, fatal=fatal))
        return lost

    def _roll(self, bearing: Bearing | None) -> str | None:
        roll = self._battle.roll(self._chart.dice)
        for column, (system, once) in enumerate(self._chart.rows[roll]):
            if (roll, column) not in self._scored_once and (box := self._box(system, bearing)):
                if once:
                    self._scored_once.add((roll, column))
                return box
        return self._box("Excess", bearing)

    def _box(self, system: str, bearing: Bearing | None) -> str | None:
        left = self._ship.left
        if boxes := IN_ORDER.get(system):
            return next((str(box) for box in boxes if left(box) > (box in TRACKS)), None)
        if boxes := ENGINES.get(system):
            return self._choice(sorted(filter(left, boxes), key=lambda box: -left(box)))
        if boxes := BY_CHOICE.get(system):
            box = self._choice(list(filter(left, boxes)))
            return box or (self._weapon("Weapon", bearing) if system == "Any" else None)
        return self._weapon(system, bearing)

    def _choice(self, boxes: Sequence[Box]) -> str | None:
        chosen = (box for box in self._lose_first if box in boxes)
        return next(chosen, str(boxes[0]) if boxes else None)

    def _weapon(self, system: str, bearing: Bearing | None) -> str | None:
        weapons = [each for each in self._ship.weapons if _takes_hit(each, system, bearing)]
        if not weapons:
            return None
        hits = self._count_hit(system)
        if hits and hits % BEST_EVERY == 0:
            best = max(weapon.worth for weapon in weapons)
            weapons = [weapon for weapon in weapons if weapon.worth == best]
        for word in self._lose_first:
            if named := [each for each in weapons if word in (each.name, fold(each.kind))]:
                weapons = named
                break
        return min(weapons, key=self._value).name

    def _value(self, weapon: Weapon) -> tuple[int, int, int]:
        """From public facts alone, so that the loss gives nothing away."""
        return weapon.worth, uses_left(self._ship, weapon), len(weapon.arc)

    def _count_hit(self, system: str) -> int:
        """Phaser hits are counted in the volley, and the other two over the whole game."""
        match system:
            case "Phaser":
                self._phaser_hits += 1
                return self._phaser_hits
            case "Torp":
                self._damage.torpedo_hits += 1
                return self._damage.torpedo_hits
            case "Drone":
                self._damage.drone_hits += 1
                return self._damage.drone_hits
        return 0

    def _count_casualties(self) -> None:
        damage, sheet = self._damage, self._ship.design.sheet
        damage.internals += 1
        if damage.internals % CASUALTY_EVERY == 0:
            damage.crew += sheet.crew - damage.crew > LAST_CREW
            spare = self._ship.boarding_parties > LAST_BOARDING_PARTIES
            damage.boarding_parties += spare and damage.internals >= BOARDING_PARTIES_FROM


def _takes_hit(weapon: Weapon, system: str, bearing: Bearing | None) -> bool:
    if system == weapon.spec.hit:
        return system != Hit.PHASER or bearing is None or bearing in weapon.arc
    return system in ("Weapon", weapon.mount.group)
