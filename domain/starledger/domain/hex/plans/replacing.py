"""Taking out of an order whatever a newer one says again."""

from collections import Counter
from typing import Any

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.words import fold
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.fire.recycle import uses_left
from starledger.domain.hex.roster import own_vessels
from starledger.domain.hex.seekers.launching import pellets_in

_SUBJECTS = {
    "forms": ("ship",),
    "throttles": ("craft",),
    "manoeuvres": ("ship",),
    "handovers": ("seeker",),
    "launches": ("ship", "weapon"),
    "spheres": ("ship", "weapon"),
    "decelerations": ("ship",),
    "switches": ("ship", "system", "shield"),
    "retunings": ("ship",),
    "grabs": ("ship", "target"),
    "probings": ("ship", "target"),
    "transports": ("ship", "target", "raid"),
    "landings": ("craft",),
    "craft_launches": ("ship",),
    "bids": ("ship", "target"),
}
"""For each list in an order, the fields that say what one of its parts is about."""


def without(battle: BattleView, seat: str, older: pb.Order, newer: pb.Order) -> pb.Order:
    """Both are legal, and for the same prompt."""
    kept, kind = copied(older), newer.WhichOneof("kind")
    if kind == "fire":
        _free_weapons(battle, seat, kept.fire, newer.fire)
    elif kind:
        for listing, parts in getattr(newer, kind).ListFields():
            said = {_subject(battle, seat, listing.name, each) for each in parts}
            earlier = getattr(getattr(kept, kind), listing.name)
            for place in reversed(range(len(earlier))):
                if _subject(battle, seat, listing.name, earlier[place]) in said:
                    del earlier[place]
    return kept


def _subject(battle: BattleView, seat: str, listing: str, part: Any) -> tuple[str, ...]:
    values = [part] if isinstance(part, str) else [getattr(part, x) for x in _SUBJECTS[listing]]
    if isinstance(part, pb.SeekerLaunch) and not part.pseudo:
        ship = own_vessels(battle, seat).find(part.ship, "ship")
        values += [part.target] if pellets_in(ship, ship.weapon(part.weapon)) else []
    return tuple(fold(str(each)) for each in values)


def _free_weapons(battle: BattleView, seat: str, older: pb.Fire, newer: pb.Fire) -> None:
    """A weapon with a shot to spare, like a phaser-G, stays in the older order too."""
    ships = own_vessels(battle, seat)
    used = Counter((x.ship, weapon) for x in newer.shots for weapon in x.weapons)
    used.update((each.ship, each.weapon) for each in newer.webs)

    def is_kept(ship_name: str, weapon_name: str) -> bool:
        ship = ships.find(ship_name, "ship")
        weapon = ship.weapon(weapon_name)
        used[ship.name, weapon.name] += 1
        return used[ship.name, weapon.name] <= uses_left(ship, weapon)

    for place, shot in reversed(list(enumerate(older.shots))):
        shot.weapons[:] = [each for each in shot.weapons if is_kept(shot.ship, each)]
        if not shot.weapons:
            del older.shots[place]
    for place, cast in reversed(list(enumerate(older.webs))):
        if not is_kept(cast.ship, cast.weapon):
            del older.webs[place]
