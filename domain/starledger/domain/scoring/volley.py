"""A volley, and SG.515: splitting its boxes in proportion to each player's damage."""

from collections.abc import Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value, impossible, over_limit
from starledger.common.words import count, fold
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.form import check_count, checked_boxes, checked_overkill
from starledger.domain.scoring.ships import in_play, named_player

ROUNDINGS = {
    "nearest": "each share on its own, halves up",
    "conserve": "by largest remainder, so that the shares add up",
}


class Volley(NamedTuple):
    """A hit that is filled in properly. Most facts are hits, and a message is slow to read."""

    fact: int
    at: pb.GameTime
    ship: str
    damages: dict[str, int]
    """By player, in the order of their first entries."""
    shields: int
    internals: int
    weapons: int
    overkill: int


def read_volley(card: Scorecard, fact: pb.Fact) -> Volley:
    hit, damages = fact.hit, dict[str, int]()
    shields, internals, weapons = checked_boxes(hit)
    attackers = hit.attackers[:]
    if len(attackers) > limits.ATTACKERS:
        raise over_limit("attackers in a volley", limits.ATTACKERS, "attackers")
    for attacker in attackers:
        name, damage = named_player(card, attacker.player).name, attacker.damage
        check_count(damage, "damage")
        if len(attackers) > 1 and not damage:
            raise bad_value(
                "damage", f"In a shared volley, {name} needs a damage above 0.", "SG.515"
            )
        damages[name] = damages.get(name, 0) + damage
    if 0 < (stated := sum(damages.values())) < shields + internals:
        message = f"{stated} damage cannot mark {shields + internals} boxes."
        raise impossible("damage", message, "SG.515")
    overkill = hit.overkill and checked_overkill(hit)
    return Volley(fact.id, fact.at, hit.ship, damages, shields, internals, weapons, overkill)


def target_of(card: Scorecard, volley: Volley) -> pb.Ship | None:
    """A copy. Fire is simultaneous, so a ship that went in this impulse is None, and no fault."""
    gone = card.departed.get(fold(volley.ship))
    if gone and gone.departure.at == volley.at:
        return None
    ship = in_play(card, volley.ship)
    if volley.weapons and ship.HasField("weapons"):
        left = ship.weapons - ship.marked.weapons
        if volley.weapons > left:
            message = f"{ship.name} has {count(left, 'weapon')} left, so it cannot lose"
            raise impossible("weapons", f"{message} {volley.weapons}.")
    return ship


def counted(ship: pb.Ship, volley: Volley) -> tuple[int, bool]:
    """SG.514: the internals up to and including any that destroys the ship, and whether one did."""
    internals = volley.internals - volley.overkill
    if ship.HasField("boxes") and ship.marked.internals + internals >= ship.boxes:
        return ship.boxes - ship.marked.internals, True
    return internals, False


def mark(ship: pb.Ship, volley: Volley, internals: int) -> None:
    for boxes in (ship.marked, ship.taken):
        boxes.shields += volley.shields
        boxes.internals += internals
        if volley.weapons:
            boxes.weapons += min(volley.weapons, internals)


def shares_of(
    volley: Volley, internals: int, rounding: str
) -> list[tuple[str, tuple[int, int], pb.Share | None]]:
    """Each player with their shield boxes and internals and, if it was shared, the working."""
    if len(volley.damages) < 2:
        return [(player, (volley.shields, internals), None) for player in volley.damages]
    damages = list(volley.damages.values())
    boxes = zip(
        split(volley.shields, damages, rounding), split(internals, damages, rounding), strict=True
    )
    workings = (
        pb.Share(
            damage=damage,
            total_damage=sum(damages),
            total_shields=volley.shields,
            total_internals=internals,
            rounding=rounding,
        )
        for damage in damages
    )
    return list(zip(volley.damages, boxes, workings, strict=True))


def split(boxes: int, damages: Sequence[int], rounding: str) -> list[int]:
    total = sum(damages)
    if rounding == "nearest":
        return [(2 * boxes * damage + total) // (2 * total) for damage in damages]

    shares = [boxes * damage // total for damage in damages]
    # Largest remainder first, then the larger damage; the sort is stable, so then the earlier.
    claims = sorted(range(len(damages)), key=lambda i: (-(boxes * damages[i] % total), -damages[i]))
    for index in claims[: boxes - sum(shares)]:
        shares[index] += 1
    return shares


def look_alike(one: pb.Fact, other: pb.Fact) -> bool:
    """The same boxes on one ship at about one time, or one player's fire counted twice."""
    a, b = one.hit, other.hit
    if not a.ship or fold(a.ship) != fold(b.ship):
        return False
    same_boxes = a.shields == b.shields and a.internals == b.internals
    if one.at == other.at:
        return same_boxes or _same_firer(a, b)
    return same_boxes and _same_firer(a, b)


def _same_firer(one: pb.Hit, other: pb.Hit) -> bool:
    ours, theirs = ({fold(each.player) for each in hit.attackers} for hit in (one, other))
    return bool(ours & theirs) or ours == theirs
