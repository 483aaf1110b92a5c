"""What ends a pass, or stops it."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.common.words import listed
from starledger.domain.game.contracts.rules import Need
from starledger.domain.thrust.battle_view import BattleView, Unit

_CHANCES = {
    pb.QUESTION_MISSILES: "could launch a salvo",
    pb.QUESTION_SORTIES: "could attack or land",
    pb.QUESTION_BROADSIDE: "could fire",
    pb.QUESTION_BOARDING: "could send boarders",
}
"""The questions whose default is to let a chance go by."""


def needs(prompt: pb.Prompt) -> Iterator[Need]:
    if chance := _CHANCES.get(prompt.question):
        # A seat is asked to fire once for each ship, with fewer units each time.
        key = " ".join((chance, *prompt.units))
        yield Need(key, pb.PassStop(cause=f"{listed(prompt.units)} {chance}"))


def why_wake(battle: BattleView, seat: str, passing: pb.Pass, news: Sequence[pb.Event]) -> str:
    """From public facts alone."""
    ships, craft = battle.visible_ships, (*battle.salvos, *battle.groups)
    if passing.HasField("range") and (cause := _near(battle, seat, ships, passing.range)):
        return cause
    if passing.HasField("seeker_range") and (
        cause := _near(battle, seat, craft, passing.seeker_range)
    ):
        return cause
    for event in news if passing.launch or passing.damage else ():
        thrust = event.thrust
        launched = Unit(battle, thrust.group_launched.target or thrust.salvo_launched.target)
        if passing.launch and _is_hostile(launched, seat):
            return f"{launched.name} has been launched"
        hit = battle.ship(thrust.harmed.ship or thrust.crossed.target)
        if passing.damage and hit.seat == seat and thrust.crossed.seat != seat:
            return f"{hit.name} has been {'hit' if thrust.harmed.ship else 'boarded'}"
    return ""


def _is_hostile(unit: Unit, seat: str) -> bool:
    return bool(unit.seat) and unit.side != unit.battle.sides[seat]


def _near(battle: BattleView, seat: str, units: Sequence[Unit], distance: int) -> str:
    for enemy in (unit for unit in units if _is_hostile(unit, seat)):
        for ship in battle.ships_of(seat):
            if ship.is_within(distance, enemy):
                return f"{enemy.name} is {ship.range_to(enemy):.1f} MU from {ship.name}"
    return ""
