"""The order in which ships move, within an impulse."""

from itertools import groupby

from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Craft, Ship
from starledger.domain.hex.movement.high_energy_turns import why_no_het
from starledger.domain.hex.movement.steering import current_turn_mode


def _rank(ship: Ship) -> tuple[int, int, int]:
    """Two ships that are linked move in one wave, that of the earlier."""
    pair = (each for each in (ship, ship.battle.partner_of(ship)) if isinstance(each, Ship))
    return min(
        (2 if isinstance(x, Craft) else x.is_nimble, x.helm.pace, -current_turn_mode(x))
        for x in pair
        if x.is_due_to_move
    )


def plan_waves(battle: Battle) -> None:
    """Ships go before nimble ships, and those before craft. Then the slower, and the clumsier.

    Units of one side that come next to each other share a wave, since they hide nothing from
    each other. Ships that could only make a high energy turn go with the first.
    """
    flying = (each for each in battle.craft if not battle.holder_of(each))
    due = [each for each in (*battle.ships, *flying) if each.is_due_to_move]
    waves = list[list[Ship]]()
    for _, equals in groupby(sorted(due, key=_rank), _rank):
        wave = list(equals)
        if waves and len({ship.side for ship in (*waves[-1], *wave)}) == 1:
            wave = waves.pop() + wave
        waves.append(wave)
    if idle := [ship for ship in battle.ships if not ship.is_due_to_move and not why_no_het(ship)]:
        waves[:1] = [idle + (waves[0] if waves else [])]
    cursor = battle.edit_cursor()
    for wave in waves:
        cursor.waves.add(ships=[ship.name for ship in wave])


def next_wave(battle: BattleView) -> list[Ship]:
    names = battle.cursor.waves[0].ships[:] if battle.cursor.waves else ()
    return [battle.ship(name) for name in names if name in battle.board]
