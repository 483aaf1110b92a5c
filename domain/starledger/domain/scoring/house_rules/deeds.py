"""What a fact came to, in the terms that a rules file's awards go by."""

from collections.abc import Mapping
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.happenings import value_of
from starledger.common.words import fold
from starledger.domain.game.basics.facts import named_players, named_ship
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scoring.house_rules.awards import numbers_in
from starledger.domain.scoring.volley import split

Numbers = Mapping[str, int]


class Deed(NamedTuple):
    numbers: Numbers
    doers: Mapping[str, Numbers]
    """Whoever did it, each with their share of the numbers."""
    ship: pb.Ship | None = None
    """As it was before."""


def changed_ship(fact: pb.Fact, outcome: pb.Outcome) -> pb.Ship | None:
    """The ship that a fact names or brings into play, as it leaves it."""
    name = fold(named_ship(fact))
    for ship in outcome.ships[:]:
        if fold(ship.name) == name or ship.id == fact.id:
            return ship
    return None


def volley_deed(card: Scorecard, hit: pb.Hit, after: pb.Ship, rounding: str) -> Deed | None:
    """Only the boxes that it marked count, and only an enemy's share of them."""
    ship = card.ships[fold(after.name)]
    was, now = ship.taken, after.taken
    numbers = {
        "shields": now.shields - was.shields,
        "internals": now.internals - was.internals,
        "weapons": now.weapons - was.weapons,
    }
    if not any(numbers.values()):
        return None
    damages: dict[str, int] = {}
    for attacker in hit.attackers[:]:
        name = fold(attacker.player)
        damages[name] = damages.get(name, 0) + (attacker.damage or 1)
    shares = [numbers]
    if len(damages) > 1:
        parts = (split(boxes, list(damages.values()), rounding) for boxes in numbers.values())
        shares = [dict(zip(numbers, each, strict=True)) for each in zip(*parts, strict=True)]
    own_side, doers = side_of(card.player(ship.controller)), {}
    for name, share in zip(damages, shares, strict=False):
        if side_of(player := card.players[name]) != own_side:
            doers[player.name] = share
    return Deed(numbers, doers, ship)


def other_deed(
    card: Scorecard, fact: pb.Fact, form: pb.HappeningForm, after: pb.Ship | None
) -> Deed | None:
    """What befalls a ship was done by whoever hit it last. Else a ship's deed is its player's."""
    name = named_ship(fact)
    ship = card.ships.get(fold(name)) or after
    if name and not ship:  # It had been shot to pieces, and that counted.
        return None
    numbers = {field.name: value_of(fact, field) or 0 for field in numbers_in(form)}
    if doers := list(filter(None, named_players(fact))):
        doers = [card.players.get(fold(each), pb.Player(name=each)).name for each in doers]
    elif ship and form.befalls:
        doers = ship.last_hit_by[:]
    elif ship and (controller := (after or ship).controller):
        doers = [controller]
    return Deed(numbers, dict.fromkeys(doers, numbers), ship)
