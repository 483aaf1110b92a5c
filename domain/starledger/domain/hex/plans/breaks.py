"""Breaks: a seat's own reasons to stop play. They use public facts and its own plan alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView, Unit
from starledger.domain.hex.plans.running_plan import RunningPlan
from starledger.domain.hex.plans.writing import break_text, step_text, write_plan


def holding(battle: BattleView, seat: str, plan: pb.Plan, asked: pb.Break) -> dict[str, str]:
    """What it holds for now, each with the words to stop play with."""
    match asked.WhichOneof("condition"):
        case "range":
            ships = [each for each in battle.ships if asked.target in ("", each.name)]
            return _pairs(battle, seat, ships, asked.range)
        case "seeker_range":
            sent = [each for each in battle.small_units if asked.target in ("", each.looks.ship)]
            return _pairs(battle, seat, sent, asked.seeker_range)
        case "impulse" if battle.cursor.turn_begun and battle.now.impulse == asked.impulse:
            return {str(battle.now): f"impulse {asked.impulse} begins"}
        case "dropped":
            return {
                str(index): f'{step.ship} drops "{step_text(step)}"'
                for index, step in enumerate(plan.steps)
                if step.state == pb.STEP_STATE_DROPPED
            }
        case "damage":  # So that a ship is still known as the seat's when a blow destroys it.
            return {ship.name: "" for ship in battle.ships_of(seat)}
    return {}


def _pairs(battle: BattleView, seat: str, units: Sequence[Unit], within: int) -> dict[str, str]:
    side, found = battle.sides[seat], {}
    if enemies := [(unit.name, unit.hex) for unit in units if unit.side != side]:
        for ship in battle.ships_of(seat) or battle.craft_of(seat):
            here = ship.hex
            for name, there in enemies:
                if (apart := here.range_to(there)) <= within:
                    found[f"{ship.name}\n{name}"] = f"{name} is at range {apart} from {ship.name}"
    return found


def _launches(
    battle: BattleView, seat: str, asked: pb.Break, news: Sequence[pb.HexEvent]
) -> Iterator[str]:
    for event in news:
        launcher = event.seeker_launched.ship or event.craft_launched.ship
        launched = event.seeker_launched.seeker or event.craft_launched.target
        sides = {battle.unit(name).side for name in (launcher, launched) if name in battle.helms}
        if sides - {battle.sides[seat]} and asked.target in ("", launcher):
            yield f"{launcher} has launched {launched}"
        ship = event.sphere_announced.ship
        is_hostile = ship in battle.helms and battle.ship(ship).side != battle.sides[seat]
        if is_hostile and asked.target in ("", ship):
            yield f"{ship} has announced an ESG field"


def _blows(asked: pb.Break, news: Sequence[pb.HexEvent]) -> Iterator[str]:
    outside, inside, ships = Counter[str](), Counter[str](), asked.holding[:]
    for event in news:
        outside[event.shield_struck.ship] += event.shield_struck.damage
        inside[event.internals_scored.ship] += len(event.internals_scored.boxes)
        if event.tractor_tried.target in ships:
            yield f"{event.tractor_tried.ship} has a tractor on {event.tractor_tried.target}"
        for beamed in (event.transported, event.raided):
            if beamed.target in ships and beamed.ship not in ships:
                yield f"{beamed.ship} has sent boarders to {beamed.target}"
    for ship, damage in (outside | inside).items():
        if ship in ships and damage >= asked.damage:
            yield f"{ship} has taken {damage} damage"


def review_breaks(running: RunningPlan, news: Sequence[pb.Event]) -> None:
    battle, seat = running.battle, running.seat
    _forget_the_departed(running)
    causes: list[str] = []
    for index, asked in enumerate(running.plan.breaks):
        now, before = holding(battle, seat, running.plan, asked), asked.holding[:]
        if asked.launch or asked.damage:
            told = [event.hex for event in news if event.HasField("hex")]
            causes += _launches(battle, seat, asked, told) if asked.launch else _blows(asked, told)
        else:
            causes += (words for key, words in now.items() if key not in before)
        if list(now) != before:
            running.edit().breaks[index].holding[:] = now
    if causes:
        earlier = filter(None, [running.plan.stopped_by])
        running.edit().stopped_by = "; ".join(dict.fromkeys([*earlier, *causes]))


def _forget_the_departed(running: RunningPlan) -> None:
    for index, asked in reversed(list(enumerate(running.plan.breaks))):
        if asked.target and asked.target not in running.battle.helms:
            text = f'"{break_text(asked)}" is dropped. {asked.target} has left play.'
            running.notes.append(pb.PlanNote(line=asked.line, text=text, dropped=True))
            plan = running.edit()
            del plan.breaks[index]
            plan.text = write_plan(plan)
