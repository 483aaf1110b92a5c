"""Boarding parties: a capture where the crew is weak, and otherwise raids on weapons."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.weapons.firepower import firepower
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.ships.boxes import AIDS, CONTROL, Box
from starledger.domain.hex.space.facing import bearing, facing_shields

WAVES = 3
"""The turns of beaming over that a capture may take."""
HOME_GUARD = 0.5
"""The share of its parties that a ship does not spend on raids."""
RISK_FOR_A_RAID, RISK_FOR_A_PRIZE = 8, 20
"""The most fire, in mean damage, to drop a shield in the face of."""


def aboard(situation: Situation, target: Ship) -> int:
    return target.boarders.parties.get(situation.seat, 0)


def is_falling(situation: Situation, target: Ship) -> bool:
    """Whether our boarders outnumber its crew, so that it is worth keeping in one piece."""
    return aboard(situation, target) > target.boarding_parties


def _defence(target: Ship) -> int:
    rooms = sum(bool(target.left(room)) and room not in target.boarders.rooms for room in CONTROL)
    return target.boarding_parties + rooms


def send_parties(situation: Situation, options: Sequence[pb.TransportOption]) -> list[pb.Transport]:
    battle, sent = situation.battle, list[pb.Transport]()
    for option in options:
        ship, target = battle.ship(option.transport.ship), battle.ship(option.transport.target)
        if target.side == ship.side or any(each.ship == ship.name for each in sent):
            continue
        risk = _risk(situation, ship, target)
        if _could_take(situation, ship, target):
            sent += [option.transport] if risk <= RISK_FOR_A_PRIZE else []
        elif target in situation.foes and risk <= RISK_FOR_A_RAID:
            sent += _raids(ship, target, option, sent)
    return sent


def _could_take(situation: Situation, ship: Ship, target: Ship) -> bool:
    """A prize that cannot move would only make its captor count as bigger."""
    to_come = min(ship.boarding_parties, WAVES * ship.left(Box.TRANSPORTER))
    can_move = target.warp or target.left(Box.IMPULSE)
    return bool(can_move) and aboard(situation, target) + to_come > _defence(target)


def _risk(situation: Situation, ship: Ship, target: Ship) -> float:
    """What could come through the shield that must be dropped."""
    shields = facing_shields(ship, target)
    if not all(map(ship.shield_strength, shields)):
        return 0
    facing = (each for each in situation.enemies if shields[0] in facing_shields(ship, each))
    guns = ((firepower(each)[bearing(each, ship)], ship.range_to(each)) for each in facing)
    return sum(by_range[distance] for by_range, distance in guns if distance < len(by_range))


def _raids(
    ship: Ship, target: Ship, option: pb.TransportOption, earlier: Sequence[pb.Transport]
) -> list[pb.Transport]:
    """Each of our ships is offered every weapon, but only one party may go for each."""
    free = set(option.raids) - {each.raid for each in earlier if each.target == target.name}
    spare = ship.boarding_parties - int(HOME_GUARD * ship.design.sheet.boarding_parties)
    weapons = [weapon for weapon in target.weapons if weapon.name in free]
    weapons.sort(key=lambda weapon: -weapon.worth)
    boxes = [weapon.name for weapon in weapons] + [str(aid) for aid in AIDS if aid in free]
    return [
        pb.Transport(ship=ship.name, target=target.name, raid=box)
        for box in boxes[: max(0, min(spare, option.transport.parties))]
    ]
