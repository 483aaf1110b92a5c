"""Boarding combat, and who has the ship afterwards."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.fire.weapons import BEAM_DAMAGE, scored
from starledger.domain.thrust.initiative import by_initiative
from starledger.domain.thrust.ships.command import hand_over


class BeatenOff(NamedTuple):
    """Boarders who have left a ship alive, and have yet to reach another."""

    seat: str
    ship: Ship
    size: int


def _sides_aboard(ship: Ship) -> list[str]:
    battle = ship.battle
    return list(dict.fromkeys(map(battle.side_of, by_initiative(battle, ship.parties))))


def strongest(ship: Ship, side: str) -> str:
    battle, parties = ship.battle, ship.parties
    seats = [seat for seat in by_initiative(battle, parties) if battle.side_of(seat) == side]
    return max(seats, key=parties.__getitem__)


def fight_for(battle: Battle, ship: Ship) -> list[BeatenOff]:
    """Rival boarders fight each other first, and the winner takes on the holder."""
    if ship.is_contact:
        return []
    holder, beaten = ship.side, list[BeatenOff]()
    rivals = [side for side in _sides_aboard(ship) if side != holder]
    challenger = strongest(ship, rivals[0]) if rivals else ""
    if len(rivals) > 1:
        beaten += _fight(battle, ship, *rivals[:2])
    if holder and (rivals := [side for side in _sides_aboard(ship) if side != holder]):
        beaten += _fight(battle, ship, rivals[0], holder)
    settle_command(battle, ship, was_fought_for=bool(challenger))
    if challenger and holder and ship.side == holder:
        battle.arena.contested(battle, ship, challenger)
    return beaten


def settle_command(battle: Battle, ship: Ship, *, was_fought_for: bool) -> None:
    if (commander := _commander(ship, was_fought_for=was_fought_for)) != ship.seat:
        hand_over(battle, ship, commander)


def _commander(ship: Ship, *, was_fought_for: bool) -> str:
    """A ship's own crew can fly it with every party away, until boarders come."""
    sides = _sides_aboard(ship)
    if not ship.is_prize and not (was_fought_for and ship.side not in sides):
        return ship.seat
    if ship.side in sides:
        return ship.seat if ship.seat in ship.parties else strongest(ship, ship.side)
    return strongest(ship, sides[0]) if len(sides) == 1 else ""


def _fight(battle: Battle, ship: Ship, *sides: str) -> list[BeatenOff]:
    """The attacker rolls first."""
    beaten: list[BeatenOff] = []
    while all(strengths := [ship.parties_of(side) for side in sides]):
        by_beam_dice = battle.house.beam_dice_boarding
        scores, losses = (_beam_round if by_beam_dice else _totals_round)(battle, strengths)
        clash = pb.Clash(ship=ship.name)
        results = zip(sides, strengths, scores, scores[::-1], losses, strict=True)
        for side, parties, score, theirs, loss in results:
            escapes = _may_escape(ship, side) and _is_rout(score, theirs)
            lost = loss // 2 if escapes else loss
            clash.sides.add(
                side=side, parties=parties, score=score, lost=lost, beaten_off=loss - lost
            )
            for _ in range(lost):
                seat = strongest(ship, side)
                battle.set_parties(ship, seat, ship.parties[seat] - 1)
            if escapes:
                beaten += _leave(battle, ship, side)
        battle.tell(fought=clash)
        if battle.house.one_boarding_round:
            break
    return beaten


def _may_escape(ship: Ship, side: str) -> bool:
    """More Thrust lets half of the attackers get away from a rout. Beam dice leave nobody."""
    house = ship.battle.house
    return house.boarders_by_hull and not house.beam_dice_boarding and side != ship.side


def _is_rout(ours: int, theirs: int) -> bool:
    return theirs > 2 * ours


def _leave(battle: Battle, ship: Ship, side: str) -> list[BeatenOff]:
    parties = ship.parties.items()
    leaving = [BeatenOff(seat, ship, n) for seat, n in parties if battle.side_of(seat) == side]
    for each in leaving:
        battle.set_parties(ship, each.seat, 0)
    return leaving


def _totals_round(battle: Battle, strengths: list[int]) -> tuple[list[int], list[int]]:
    """The lower total loses a factor, or every one if the other is more than double."""
    totals = [battle.roll(parties) for parties in strengths]
    losses = [
        parties if _is_rout(ours, theirs) else int(theirs > ours)
        for parties, ours, theirs in zip(strengths, totals, totals[::-1], strict=True)
    ]
    return totals, losses


def _beam_round(battle: Battle, strengths: list[int]) -> tuple[list[int], list[int]]:
    unscreened = BEAM_DAMAGE[0]
    kills = [scored(battle.faces, parties, unscreened, unscreened).total for parties in strengths]
    return kills, list(map(min, strengths, kills[::-1]))
