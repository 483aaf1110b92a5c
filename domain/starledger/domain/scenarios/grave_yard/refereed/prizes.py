"""A prize is taken, fought for, lost, and woken turn by turn."""

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.refereed.deck import card_of
from starledger.domain.scenarios.grave_yard.refereed.rulings import YardRules
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.ships.command import hand_over
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.ships.troops import troops

LOCK_OUT_DICE = 3
_LAST_NEWS = 4
"""The fire controls of the last row that brings anything else."""


def _tell(battle: Battle, **happening: pb.Stirring) -> None:
    battle.umpire.record(pb.Event(grave_yard=pb.GraveYardEvent(**happening)))  # type: ignore[arg-type]


def roll_for_automaton(battle: Battle, ship: Ship, seat: str) -> None:
    card = card_of(ship)
    if card and card.automaton and not ship.part(pb.Salvage).HasField("automaton"):
        roll = battle.roll()
        waking.rouse(battle.edit(ship, pb.Salvage), battle.now.turn, battle.side_of(seat), roll)
        battle.report(automaton=pb.Rousing(ship=ship.name, player=seat, roll=roll))


def change_hands(battle: Battle, ship: Ship, was: str) -> None:
    salvage, turn = battle.edit(ship, pb.Salvage), battle.now.turn
    if ship.seat == ship.name:
        salvage.ClearField("hold")
        return
    if not ship.seat:
        waking.leave_empty(salvage, turn)
    elif ship.side != battle.side_of(was):
        waking.take(salvage, turn, ship.side)
    battle.umpire.put(ship.name, waking.allowance_in(salvage, turn))
    if ship.seat:
        battle.report(board=pb.Seizure(player=ship.seat, ship=ship.name))
    else:
        battle.report(abandon=pb.Loss(ship=ship.name))


def contest(battle: Battle, ship: Ship, seat: str) -> None:
    if ship.is_prize:
        waking.contest(battle.edit(ship, pb.Salvage), battle.now.turn)
        battle.report(contest=pb.Seizure(player=seat, ship=ship.name))


def wake(battle: Battle, rules: YardRules) -> None:
    """At the start of a turn."""
    turn = battle.now.turn
    for ship in (ship for ship in battle.ships if ship.has(pb.Salvage)):
        salvage = ship.part(pb.Salvage)
        if waking.is_awake(salvage, turn) and ship.seat != ship.name:
            crew = troops(ship.design, battle.house, ship.condition.hull)
            battle.set_parties(ship, ship.name, crew)
            hand_over(battle, ship, ship.name)
        if waking.is_locked_out(salvage) and waking.row_in(salvage, turn) >= waking.WEAPONS_ROW:
            _try_the_lock(battle, ship, rules)
        _allow(battle, ship, waking.allowance_in(ship.part(pb.Salvage), turn))


def _try_the_lock(battle: Battle, ship: Ship, rules: YardRules) -> None:
    ones = battle.faces(LOCK_OUT_DICE).count(1)
    if ones >= (LOCK_OUT_DICE if rules.unlock_takes_all else 1):
        battle.edit(ship, pb.Salvage).unlocked = True
        battle.report(unlock=pb.Loss(ship=ship.name))
    else:
        _tell(battle, still_locked=pb.Stirring(ship=ship.name))


def _allow(battle: Battle, ship: Ship, allowance: pb.Allowance) -> None:
    before = ship.allowance
    if allowance == before:
        return
    is_news = allowance.weapons != before.weapons or allowance.firecons <= max(
        _LAST_NEWS, sum(system.kind == Kind.FIRECON for system in ship.design.systems)
    )
    battle.umpire.put(ship.name, allowance)
    if is_news:
        _tell(
            battle, stirred=pb.Stirring(ship=ship.name, allowance=waking.allowance_told(allowance))
        )
