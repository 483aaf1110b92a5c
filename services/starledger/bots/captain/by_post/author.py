"""Putting the officers' steps together into one plan."""

from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.bots.captain.by_post.errands import errands
from starledger.bots.captain.by_post.plotting import courses, pivots, plotted_moves
from starledger.bots.captain.by_post.spheres import fields
from starledger.bots.captain.by_post.standing_fire import attacks, defences
from starledger.bots.captain.intents import Intent, intent_of
from starledger.bots.captain.marines import is_falling
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.weapons.firepower import FARTHEST
from starledger.domain.hex.battle_view import Craft, Ship, is_ship
from starledger.domain.hex.fire.charts import OVERLOAD_RANGE
from starledger.domain.hex.plans.steps import MOST_CHARACTERS, MOST_STEPS
from starledger.domain.hex.plans.writing import lifted, write_plan

FORESIGHT = 8
"""The impulses for which moves are plotted against an enemy. After that a course does better."""
TARGETS = 2
HEAVY_BLOW = 15


def write_a_plan(situation: Situation, setup: pb.Setup) -> pb.Plan:
    battle, seat, last = situation.battle, situation.seat, _next_stop(situation, setup) - 1
    intents = {ship: intent_of(situation, ship) for ship in battle.ships_of(seat)}
    soon = min(last, battle.now.impulse + battle.house.scaled(FORESIGHT) - 1)
    until = {ship.name: last if intent.goal else soon for ship, intent in intents.items()}
    intents |= {x: _sortie(situation, x) for x in battle.craft_of(seat) if _is_piloted(x)}
    steps = {ship.name: list(_standing(situation, ship, each)) for ship, each in intents.items()}
    for step in (*pivots(situation), *plotted_moves(situation, until)):
        steps[step.ship].append(step)
    breaks = [] if setup.window else list(_breaks(situation, intents, last))
    return _within_limits(steps, breaks)


def _next_stop(situation: Situation, setup: pb.Setup) -> int:
    """With breaks it is the middle of the turn, where all the bots' breaks make one wait."""
    now, length = situation.battle.now.impulse, situation.battle.house.turn_length
    window = setup.window or length // 2
    return min(length + 1, now + window - (now - 1) % window)


def _is_piloted(craft: Craft) -> bool:
    return not craft.is_seeking and not craft.looks.weasel


def _sortie(situation: Situation, craft: Craft) -> Intent:
    return Intent(min(situation.foes, key=craft.range_to, default=None))


def _standing(situation: Situation, ship: Ship, intent: Intent) -> Iterator[pb.PlanStep]:
    """The most needed first."""
    foes = [x for x in situation.foes if ship.range_to(x) <= FARTHEST]
    foes = sorted((x for x in foes if not is_falling(situation, x)), key=ship.range_to)
    foes = sorted(foes, key=lambda foe: foe is not intent.quarry)[:TARGETS]
    yield from courses(intent)
    if is_ship(ship):
        yield from defences(ship)
    if not ship.is_captured:
        yield from attacks(situation, ship, foes)
        yield from fields(situation, ship, foes)
    if is_ship(ship):
        yield from errands(situation, ship, foes)


def _breaks(situation: Situation, intents: Mapping[Ship, Intent], last: int) -> Iterator[pb.Break]:
    if last < situation.battle.house.turn_length:
        yield pb.Break(impulse=last + 1)
    yield pb.Break(damage=HEAVY_BLOW)
    rammers = dict.fromkeys(x.quarry for x in intents.values() if x.quarry)
    for foe in [each for each in rammers if each.design.generators][:TARGETS]:
        yield pb.Break(launch=True, target=foe.name)
    quarries = [(ship, x.quarry) for ship, x in intents.items() if x.quarry and x.is_attack]
    if quarries and all(ship.range_to(foe) > OVERLOAD_RANGE for ship, foe in quarries):
        nearest = min(quarries, key=lambda pair: pair[0].range_to(pair[1]))[1]
        yield pb.Break(range=OVERLOAD_RANGE, target=nearest.name)


def _within_limits(
    steps: Mapping[str, Sequence[pb.PlanStep]], breaks: Sequence[pb.Break]
) -> pb.Plan:
    """A big fleet's ships each lose their last steps."""
    ranked = []
    for number, (ship, own) in enumerate(steps.items()):
        for rank, step in enumerate(own):
            step.ship = ship
            ranked.append((rank, number, lifted(step)))
    kept = sorted(ranked, key=lambda each: each[:2])[:MOST_STEPS]
    while True:
        by_ship = (step for *_, step in sorted(kept, key=lambda each: each[1]))
        if len(text := write_plan(pb.Plan(steps=by_ship, breaks=breaks))) <= MOST_CHARACTERS:
            return pb.Plan(text=text)
        kept.pop()
