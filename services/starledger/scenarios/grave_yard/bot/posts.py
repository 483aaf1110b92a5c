"""The chance of having a ship once the boarding is over, by how many parties are aboard."""

from math import erf
from typing import NamedTuple

from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.boarding import defenders_only
from starledger.scenarios.grave_yard.bot.situation import Situation

RAID_TURNS = 3.5
"""Enemy boarders who are further off than this are no threat yet."""
_RAID_NOW, _RAID_SOON, _RAID_ON_A_PRIVATEER_SOON = 0.8, 0.1, 0.35
"""The chances that they come. They prefer a privateer whose parties are all away."""
_SWING = 2
"""A privateer that changes hands is a loss to one side and a prize to the other."""
_STRANDED = 0.3
"""What is left of the worth of a prize that only a tug can bring home."""
_TOTALS_ODDS, _BEAM_DICE_ODDS = (1.6, 0.3), (1.1, 0.5)
"""How much a lead in numbers is worth, and how a larger fight wears that down."""


class Post(NamedTuple):
    stake: float
    """In points."""
    garrison: int
    """Our parties aboard."""
    enemies: int
    raiders: int
    """The enemy's parties that may yet come."""
    raid_chance: float
    kept_empty: bool
    """Whether it stays ours with nobody aboard."""
    beam_dice: bool

    def wins(self, parties: int, enemies: int) -> float:
        """A curve that fits the odds of a fight to the finish."""
        if not enemies:
            return float(parties > 0 or self.kept_empty)
        if not parties:
            return 0
        steepness, spread = _BEAM_DICE_ODDS if self.beam_dice else _TOTALS_ODDS
        return (1 + erf(steepness * (parties - enemies) / (parties + enemies) ** spread)) / 2

    def worth(self, parties: int) -> float:
        now, raided = (self.wins(parties, self.enemies + more) for more in (0, self.raiders))
        return self.stake * (now + self.raid_chance * (raided - now))


def post_of(situation: Situation, ship: Ship) -> Post:
    side, tug = situation.side, ship.tug
    is_towed = tug is not None and tug.side == side
    stake = situation.points(ship) * (1 - situation.waking_risk(ship))
    if not ship.is_prize:
        stake *= _SWING if ship.seat in situation.battle.sides else 1
    elif not is_towed and not (situation.drive_rating(ship) and not ship.condition.core_dumped):
        stake *= _STRANDED
    if is_towed and situation.waking_risk(ship):
        stake = 0  # Boarders would only wake it.
    return Post(
        stake,
        ship.parties_of(side),
        situation.enemy_parties(ship),
        *_raiders(situation, ship),
        kept_empty=is_towed or (ship.side == side and not ship.is_prize),
        beam_dice=situation.battle.house.beam_dice_boarding,
    )


def _raiders(situation: Situation, ship: Ship) -> tuple[int, float]:
    now, soon = [0], [0]
    for enemy in situation.hostiles:
        spare = situation.enemy_parties(enemy) - enemy.is_prize - defenders_only(enemy)
        if spare > 0 and enemy != ship and enemy.seat != enemy.name:
            turns = situation.turns_to_match(enemy, ship)
            if not turns:
                now.append(spare)
            elif not enemy.is_prize and turns < min(RAID_TURNS, situation.turns_on_the_table(ship)):
                soon.append(spare)
    if any(now):  # Most of them have more than one ship to choose from.
        return max(*now, *soon, sum(now) // 2), _RAID_NOW
    return max(soon), _RAID_SOON if ship.is_prize else _RAID_ON_A_PRIVATEER_SOON
