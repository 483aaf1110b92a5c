"""Boarding combat at the end of a turn, and capture."""

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.equipment.cloak import switch_cloak
from starledger.domain.hex.ships.boxes import CONTROL, Box

# For a die of 1 to 6, the casualty points that 1 to 10 boarding parties cause.
CASUALTIES = (
    (0, 0, 0, 0, 1, 1, 1, 1, 1, 1),
    (0, 0, 1, 1, 1, 1, 1, 2, 2, 2),
    (0, 1, 1, 1, 2, 2, 2, 2, 3, 3),
    (0, 1, 1, 2, 2, 2, 3, 3, 4, 4),
    (1, 1, 2, 2, 3, 3, 4, 4, 5, 5),
    (1, 1, 2, 2, 3, 4, 4, 5, 5, 6),
)
GROUP = 10
ROOM_POINTS, SECURITY_POINTS = 2, 3
MOST_SECURITY_BONUS = 2


def casualty_charts(parties: int, bonus: int = 0) -> list[list[int]]:
    """For each group that they roll as, the casualty points for a die of 1 to 6."""
    tens, rest = divmod(parties, GROUP)
    groups = [GROUP] * tens + [rest] * bool(rest)
    return [[CASUALTIES[min(5, die + bonus)][group - 1] for die in range(6)] for group in groups]


def security_bonus(ship: Ship) -> int:
    stations = 0 if Box.SECURITY in ship.boarders.rooms else ship.left(Box.SECURITY)
    return min(MOST_SECURITY_BONUS, stations)


def _casualties(battle: Battle, parties: int, bonus: int = 0) -> int:
    return sum(chart[battle.roll() - 1] for chart in casualty_charts(parties, bonus))


def _rooms_held(ship: Ship) -> list[Box]:
    """In the order in which they are given up. Each kind of control box is one room."""
    taken = ship.boarders.rooms
    return [room for room in reversed(CONTROL) if ship.left(room) and room not in taken]


def fight_boarders(battle: Battle) -> None:
    """The boarders of each seat fight the crew in turn, and not each other."""
    for ship in battle.ships:
        for seat in battle.sides:
            if ship.boarders.parties.get(seat) and battle.sides[seat] != ship.side:
                _fight(battle, ship, seat)


def _fight(battle: Battle, ship: Ship, seat: str) -> None:
    attackers, defenders = ship.boarders.parties[seat], ship.boarding_parties
    points = _casualties(battle, attackers)
    melee = pb.Melee(ship=ship.name, seat=seat, attackers=attackers, defenders=defenders)
    melee.attackers_lost = min(attackers, _casualties(battle, defenders, security_bonus(ship)))
    _take_losses(ship, points, melee)
    boarders = battle.umpire.edit(ship.name, pb.Boarders)
    boarders.parties[seat] -= melee.attackers_lost
    boarders.rooms.extend(melee.rooms)
    battle.damage(ship).boarding_parties += melee.defenders_lost
    if not boarders.parties[seat]:
        del boarders.parties[seat]
    if not boarders.parties:
        del boarders.rooms[:]
    battle.tell(melee=melee)
    if seat in ship.boarders.parties and not _rooms_held(ship) and not ship.boarding_parties:
        capture(battle, ship, seat)


def _take_losses(ship: Ship, points: int, melee: pb.Melee) -> None:
    rooms = [(room, ROOM_POINTS) for room in _rooms_held(ship)]
    if ship.defaults.give_ground:
        spare = rooms[:-1]
        if ship.left(Box.SECURITY) and Box.SECURITY not in ship.boarders.rooms:
            spare.append((Box.SECURITY, SECURITY_POINTS))
        for room, cost in spare:
            if points >= cost:
                points -= cost
                melee.rooms.append(room)
    melee.defenders_lost = min(points, melee.defenders)
    points -= melee.defenders_lost
    for room, cost in rooms:
        if room not in melee.rooms and points >= cost:
            points -= cost
            melee.rooms.append(room)


def capture(battle: Battle, ship: Ship, seat: str) -> None:
    """The boarders of the captor's side become its garrison."""
    battle.hand_over(ship, seat)
    boarders = battle.umpire.edit(ship.name, pb.Boarders)
    friends = [each for each in sorted(boarders.parties) if battle.sides[each] == ship.side]
    garrison = sum(boarders.parties.pop(each) for each in friends)
    del boarders.rooms[:], battle.stores(ship).form.guards[:]
    battle.damage(ship).boarding_parties = ship.design.sheet.boarding_parties - garrison
    readiness = battle.readiness(ship)
    readiness.fire_control = readiness.lock_on = False
    battle.report(capture=pb.Seizure(player=seat, ship=ship.name))
    if ship.readiness.cloaked:
        switch_cloak(battle, ship, on=False)
