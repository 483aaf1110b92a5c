"""Tractor auctions, and rotation at the start of a turn."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import fold, listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Ship, Unit, is_ship
from starledger.domain.hex.energy.batteries import Reserve
from starledger.domain.hex.equipment.jamming import beams_that_work
from starledger.domain.hex.equipment.tractor_towing import rotate
from starledger.domain.hex.equipment.tractors import (
    REACH,
    attach,
    can_resist,
    grip_cost,
    let_go,
    link_between,
    spend_on_tractors,
    tractor_energy,
    why_not_grab,
)
from starledger.domain.hex.space.map import DIRECTIONS, LETTERS

Bids = dict[tuple[str, str, bool], pb.Bid]
"""By the bidder, the other unit, and whether the bidder holds."""


def challenge(battle: Battle, holder: Ship, held: Unit) -> None:
    """A new link must first get through any ECM. Something that cannot resist is then taken."""
    is_new = not link_between(battle, holder.name, held.name)
    if is_new and not beams_that_work(battle, holder, held, "tractor"):
        let_go(battle, holder.name, held.name, "it is jammed")
    elif can_resist(holder, held):
        battle.edit_cursor().contests.add(holder=holder.name, held=held.name)
        battle.tell(tractor_tried=pb.Dealing(ship=holder.name, target=held.name))
    else:
        _auction(battle, holder, held, grip_cost(holder, held), 0)


def reopen_links(battle: Battle) -> None:
    """A link lapses at the start of a turn, unless it is paid for again."""
    if battle.links:
        for link in battle.edit_links():
            link.grip = 0
            battle.edit_cursor().contests.add(holder=link.holder, held=link.held)


def _contests(battle: BattleView) -> list[tuple[Ship, Unit]]:
    live = (
        c for c in battle.cursor.contests if c.holder in battle.board and c.held in battle.board
    )
    return [(battle.ship(contest.holder), battle.unit(contest.held)) for contest in live]


def bidders(battle: BattleView) -> list[tuple[Ship, Unit, bool]]:
    """From public facts alone: each ship that bids, against whom, and whether it holds."""
    sides = [(holder, held, True) for holder, held in _contests(battle)]
    resisting = ((held, holder) for holder, held, _ in sides if can_resist(holder, held))
    return [*sides, *((held, holder, False) for held, holder in resisting if is_ship(held))]


def _shifted(holder: Ship, held: Unit) -> tuple[Unit, Unit]:
    """Of a rotation: the unit that moves, and the one that stays."""
    return (holder, held) if held.size_class < holder.size_class else (held, holder)


def _rotations(holder: Ship, held: Unit) -> list[str]:
    if holder.battle.cursor.turn_begun:
        return []
    mover, anchor = _shifted(holder, held)
    places = {letter: mover.hex.step(direction) for letter, direction in DIRECTIONS.items()}
    return [x for x, place in places.items() if place.label and place.range_to(anchor.hex) <= REACH]


def default_bid(ship: Ship, other: Unit) -> pb.Bid:
    spare = max(0, int(Reserve.of(ship).charge) - ship.defaults.keep_reserve)
    return pb.Bid(ship=ship.name, target=other.name, energy=ship.stores.tractors + spare)


def bid_options(battle: BattleView, seat: str) -> Iterator[pb.BidOption]:
    for ship, other, holds in bidders(battle):
        if ship.seat == seat:
            yield pb.BidOption(
                bid=pb.Bid(ship=ship.name, target=other.name, energy=tractor_energy(ship)),
                holder=holds,
                cost=grip_cost(ship, other) if holds else 1,
                rotations=_rotations(ship, other) if holds else (),
            )


def check_bids(battle: BattleView, seat: str, order: pb.Bidding) -> Bids:
    """Where two ships grab each other, one bid serves for holding and for resisting."""
    offered, bids = list(bid_options(battle, seat)), Bids()
    for bid in order.bids:
        named = fold(bid.ship[:200]), fold(bid.target[:200])
        matches = [
            each for each in offered if (fold(each.bid.ship), fold(each.bid.target)) == named
        ]
        if not matches:
            pairs = listed([f"{each.bid.ship} against {each.bid.target}" for each in offered])
            raise illegal("auction", "bids", f"The bids to make are for {pairs}.")
        first = matches[0]
        if not 0 <= bid.energy <= first.bid.energy:
            raise illegal("auction", "energy", f"{first.bid.ship} can bid 0 to {first.bid.energy}.")
        if bid.rotate and bid.rotate.upper() not in first.rotations:
            message = "A holder rotates when a turn begins, on the map and in reach."
            if first.rotations:
                message += f" It can take {listed(first.rotations, 'or')}."
            raise illegal("rotation", "rotate", message)
        bids |= {(each.bid.ship, each.bid.target, each.holder): bid for each in matches}
    return bids


def hold_auctions(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    bids = {
        (s.name, other.name, holds): default_bid(s, other) for s, other, holds in bidders(battle)
    }
    for seat, order in orders.items():
        bids |= check_bids(battle, seat, order.tractor)

    def grip_bid(contest: tuple[Ship, Unit]) -> int:
        holder, held = contest
        return bids[holder.name, held.name, True].energy // grip_cost(holder, held)

    contests = sorted(_contests(battle), key=grip_bid, reverse=True)
    del battle.edit_cursor().contests[:]
    for holder, held in contests:
        resistance = bids.get((held.name, holder.name, False), pb.Bid())
        _auction(battle, holder, held, bids[holder.name, held.name, True].energy, resistance.energy)
    for holder, held in contests:
        way = bids[holder.name, held.name, True].rotate.upper()
        linked = holder.in_play and held.in_play and link_between(battle, holder.name, held.name)
        if linked and way in _rotations(holder, held):
            rotate(battle, holder, _shifted(holder, held)[0], LETTERS.index(way))


def _auction(battle: Battle, holder: Ship, held: Unit, bid: int, counter_bid: int) -> None:
    """They raise in turn, so the loser spends all that it bid, and the winner only enough."""
    link, cost = link_between(battle, holder.name, held.name), grip_cost(holder, held)
    if link is None and (barred := why_not_grab(holder, held)):
        battle.tell(
            tractor_failed=pb.Dealing(ship=holder.name, target=held.name, detail=barred[1][:-1])
        )
        return
    grip = link.grip if link else 0
    strongest = grip + min(bid, tractor_energy(holder)) // cost
    negative = resistance = 0
    if is_ship(held) and can_resist(holder, held):
        negative = held.stores.negative_tractor
        resistance = negative + min(counter_bid, tractor_energy(held))
        if raised := max(0, min(resistance, strongest) - negative):
            spend_on_tractors(battle, held, raised)
            battle.stores(held).negative_tractor += raised
    final = max(grip, min(strongest, resistance + 1)) if strongest > negative else grip
    spend_on_tractors(battle, holder, (final - grip) * cost)
    if strongest > resistance:
        attach(battle, holder, held, final)
    else:
        let_go(
            battle, holder.name, held.name, "it is outbid" if strongest else "it is not paid for"
        )
