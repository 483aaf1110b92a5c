"""What damage would score, by asking the game's scorer about the facts that it would cause."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import pairwise

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Scorer
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.hex.battle_view import BattleView, Craft, Ship
from starledger.domain.hex.ships.boxes import AIDS, INTERIOR, TRACKS, Box
from starledger.domain.hex.shuttles.craft import damage_to_kill
from starledger.domain.hex.space.facing import facing_shields


def add_payoffs(
    options: pb.HexOptions, battle: BattleView, scorer: Scorer, card: Scorecard
) -> None:
    """For every target of every shot. It goes by public facts alone."""
    payoffs: dict[tuple[str, str], pb.Payoff] = {}
    vessels = {each.name: each for each in battle.vessels}

    @cache  # A seat's ships mostly face a target's same shield, or one as strong.
    def steps(seat: str, target: str, shields: int) -> list[pb.PayoffStep]:
        return [*_steps(seat, vessels[target], shields, scorer, card)]

    def fill_in(payoff: pb.Payoff, ship: Ship, target: Ship) -> None:
        shields = 0
        if not isinstance(target, Craft):
            shield = max(facing_shields(target, ship), key=target.shield_strength)
            payoff.shield, shields = shield + 1, target.shield_strength(shield)
        payoff.steps.extend(steps(ship.seat, target.name, shields))

    for option in options.shots:
        for aimed in option.targets:
            ship, target = pair = option.shot.ship, aimed.target
            if pair not in payoffs:
                payoffs[pair] = options.payoffs.add(ship=ship, target=target)
                if target in vessels:
                    fill_in(payoffs[pair], vessels[ship], vessels[target])
            aimed.expected_points = points_for(payoffs[pair], aimed.expected_damage)


def points_for(payoff: pb.Payoff, damage: float) -> float:
    steps = [pb.PayoffStep(), *payoff.steps]
    for low, high in pairwise(steps):
        if low.damage <= damage < high.damage:
            part = (damage - low.damage) / (high.damage - low.damage)
            return low.points + part * (high.points - low.points)
    return steps[-1].points


def _steps(
    seat: str, target: Ship, shields: int, scorer: Scorer, card: Scorecard
) -> Iterator[pb.PayoffStep]:
    """There is one wherever the worth of more damage can change."""
    results = _kill(seat, target) if isinstance(target, Craft) else _hits(seat, target, shields)
    now = target.battle.now.message()
    for damage, facts in results:
        for fact in facts:
            fact.at.CopyFrom(now)
        yield pb.PayoffStep(damage=damage, points=_points(seat, facts, scorer, card))


def _kill(seat: str, craft: Craft) -> Iterator[tuple[int, list[pb.Fact]]]:
    kill = pb.Kill(player=seat)
    if not craft.looks.wrecked_at:
        fact = pb.Fact(fighter=kill) if craft.is_fighter else pb.Fact(shuttle=kill)
        yield damage_to_kill(craft), [fact]


def _hits(seat: str, target: Ship, shields: int) -> Iterator[tuple[int, list[pb.Fact]]]:
    crippling, fatal = _internals_to_cripple(target), _internals_to_kill(target)
    for internals in sorted({0, 1, crippling - 1, crippling, fatal - 1, fatal}):
        if shields or internals:
            hit = pb.Hit(ship=target.name, shields=shields, internals=internals)
            hit.attackers.add(player=seat)
            facts = [pb.Fact(hit=hit)]
            if internals >= crippling:
                facts.append(pb.Fact(crippled=pb.Loss(ship=target.name)))
            if internals >= fatal:
                facts.append(pb.Fact(destroyed=pb.Loss(ship=target.name)))
            yield shields + internals, facts


def _internals_to_cripple(ship: Ship) -> int:
    """Through its armour, and down to half of its interior."""
    spare = ship.left(*INTERIOR) + len(ship.weapons) - ship.design.interior // 2
    return max(1, ship.left(Box.ARMOUR) + spare)


def _internals_to_kill(ship: Ship) -> int:
    """At most. The last box of a track is never marked."""
    boxes = sum(max(0, ship.left(box) - (box in TRACKS)) for box in Box if box not in AIDS)
    return boxes + len(ship.weapons) + 1


def _points(seat: str, facts: Sequence[pb.Fact], scorer: Scorer, card: Scorecard) -> float:
    card, points = card.copy(), Decimal()
    for fact in facts:
        # A scenario may not know the fact, and a dispute can set the score at odds with the board.
        with suppress(Refusal):
            outcome, awards = scorer.judge(card, fact)
            card.apply(outcome)
            points += sum(Decimal(award.points) for award in awards if award.player == seat)
    return float(points)
