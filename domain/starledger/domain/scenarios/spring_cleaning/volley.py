"""A volley, and SG.515: splitting its boxes in proportion to each player's damage."""

from collections.abc import Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value, impossible, over_limit
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.form import check_count, checked_boxes, checked_overkill
from starledger.domain.scoring.ships import named_player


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
