"""What ends a pass, and the defaults that a player sets in advance."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import A_SLIP, clean_name, fold, suggestion
from starledger.domain.hex.battle_view import BattleView, Unit
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.weapon_kinds import KINDS

MOST_PREFERENCES = 100
MOST_RESERVE = 1_000

_WORDS = (*KINDS, *Box)


def why_wake(battle: BattleView, seat: str, passing: pb.Pass, news: Sequence[pb.Event]) -> str:
    """From public facts alone."""
    if passing.HasField("range") and (cause := _near(battle, seat, battle.ships, passing.range)):
        return cause
    if passing.HasField("seeker_range") and (
        cause := _near(battle, seat, battle.small_units, passing.seeker_range)
    ):
        return cause
    for event in news if passing.launch or passing.damage else ():
        seeker, craft = event.hex.seeker_launched, event.hex.craft_launched
        launcher = seeker.ship or craft.ship
        if passing.launch and _side_of(battle, launcher) not in (None, battle.sides[seat]):
            return f"{launcher} has launched {seeker.seeker or craft.target}"
        field = event.hex.sphere_announced
        if passing.launch and _side_of(battle, field.ship) not in (None, battle.sides[seat]):
            return f"{field.ship} has announced an ESG field"
        hit = event.hex.shield_struck.ship or event.hex.internals_scored.ship
        hit = hit or event.hex.tractor_tried.target or event.hex.transported.target
        if passing.damage and hit and hit in battle.board and battle.ship(hit).seat == seat:
            return f"{hit} has been hit"
    return ""


def _side_of(battle: BattleView, ship: str) -> str | None:
    return battle.ship(ship).side if ship and ship in battle.board else None


def _near(battle: BattleView, seat: str, units: Sequence[Unit], distance: int) -> str:
    mine = [(ship.name, ship.hex) for ship in battle.ships_of(seat)]
    for enemy in (unit for unit in units if unit.side != battle.sides[seat]):
        there = enemy.hex
        for name, here in mine:
            if here.range_to(there) <= distance:
                return f"{enemy.name} is at range {here.range_to(there)} from {name}"
    return ""


def checked_defaults(asked: pb.HexDefaults) -> pb.HexDefaults:
    defaults = copied(asked)
    if len(asked.lose_first) > MOST_PREFERENCES:
        raise over_limit("boxes to lose first", MOST_PREFERENCES, "lose_first")
    defaults.lose_first[:] = [fold(clean_name(each, "lose_first")) for each in asked.lose_first]
    for word in defaults.lose_first:
        # A weapon's name can be anything, on a ship that may not be in play yet.
        is_known = word in _WORDS or word[-1].isdigit()
        if not is_known and (hint := suggestion(word, _WORDS, A_SLIP)):
            raise bad_value("lose_first", f'"{word}" is not a kind of box or weapon.{hint}')
    ties = asked.shield_ties
    if len(set(ties)) < len(ties) or not set(ties) <= set(range(1, 7)):
        raise bad_value("shield_ties", "Shields are numbered 1 to 6, and each is named once.")
    if asked.reserve not in pb.ReserveUse.values():
        raise bad_value("reserve", "The batteries reinforce against internals, always or never.")
    if not 0 <= asked.keep_reserve <= MOST_RESERVE:
        raise bad_value("keep_reserve", f"The charge to keep is from 0 to {MOST_RESERVE:,}.")
    return defaults
