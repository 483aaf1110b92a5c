"""Why an award is what it is, for somebody who doubts it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import dropwhile

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.words import count, fold, listed
from starledger.domain.game.basics.rulings import find_ruling
from starledger.domain.game.contracts.scenario import Evidence, Lives, SizeChart
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings, offered_with
from starledger.domain.scenarios.spring_cleaning.size import has_nothing, just_lost, squadron_bpv
from starledger.domain.scenarios.spring_cleaning.size_factors import source_of


def gather(
    card: Scorecard, lives: Lives, award: pb.Award, rulings: Mapping[str, str], chart: SizeChart
) -> Evidence:
    """`card` and `lives` are as they were just before the award's fact."""
    case = _Case(card, lives, award, rulings, chart)
    match award.WhichOneof("working"):
        case "damage":
            case.damage(award.damage)
        case "kill":
            case.kill(award.kill)
        case "stuffing":
            case.sizes(award.stuffing.size)
        case "tough_guy":
            case.tough_guy()
        case "gunner":
            case.gunner(award.gunner)
    case.reasons += [
        f"In this game, {name}={value}." for name, value in sorted(award.values.items())
    ]
    return Evidence(case.reasons, list(dict.fromkeys(case.facts)))


@dataclass
class _Case:
    card: Scorecard
    lives: Lives
    award: pb.Award
    rulings: Mapping[str, str]
    chart: SizeChart
    reasons: list[str] = field(default_factory=list)
    facts: list[int] = field(default_factory=list)

    @property
    def target(self) -> pb.Ship:
        return self.card.ships[fold(self.award.ship)]

    def ruling(self, name: str) -> None:
        value = self.rulings[name]
        options = find_ruling(offered_with(self.chart), name).options
        meaning = next(each.meaning for each in options if each.value == value)
        self.reasons.append(f"Ruling {name}={value}: {meaning}.")

    def cite(self, ship_id: int, *kinds: str) -> None:
        life = self.lives.get(ship_id, ())
        self.facts += [fact.id for fact in life if fact.WhichOneof("happening") in kinds]

    def damage(self, working: pb.DamageWorking) -> None:
        if not self.award.values:
            self.ruling("damage-points")
        elif boxes := {"internal", "shield"}.difference(self.award.values):
            (box,), reading = boxes, self.rulings["damage-points"]
            worth = Rulings.of(self.rulings).values[box]
            self.reasons.append(f"Ruling damage-points={reading} gives {box}={worth}.")
        if working.overkill:
            ship = self.target
            self.reasons.append(
                f"SG.514: {ship.name} had {ship.boxes - ship.marked.internals} of its {ship.boxes} "
                f"boxes left, so {count(working.overkill, 'internal')} did not count."
            )
            self.cite(ship.id, "launch", "hit", "repair")
        if working.HasField("share"):
            self.share(working)
        self.sizes(working.size)

    def share(self, working: pb.DamageWorking) -> None:
        share = working.share
        for noun, whole, got in (
            ("shield boxes", share.total_shields, working.shields),
            ("internals", share.total_internals, working.internals),
        ):
            if whole:
                exact = whole * share.damage / share.total_damage
                self.reasons.append(
                    f"SG.515: {share.damage}/{share.total_damage} of {whole} {noun} "
                    f"is {exact:.2f}, which becomes {got}."
                )
        self.ruling("share-rounding")

    def kill(self, working: pb.KillWorking) -> None:
        self.ruling("small-craft")
        if working.HasField("size"):
            size = working.size
            self.force(self.award.player, size.attacker_bpv, size.attacker_class)
            self.factor(size)

    def sizes(self, size: pb.SizeFactor) -> None:
        self.force(self.award.player, size.attacker_bpv, size.attacker_class)
        target = self.target
        if self.rulings["fleet-size"] == "both":
            self.force(target.controller, size.defender_bpv, size.defender_class)
        else:
            what = "with its squadron at this turn's highest" if target.pf else "alone"
            sized = f"{size.defender_bpv} ({size.defender_class})"
            self.reasons.append(f"SG.52: the target, {target.name}, counts {what}: {sized}.")
            self.cite(target.id, "launch", "capture")
        self.ruling("fleet-size")
        self.factor(size)

    def factor(self, size: pb.SizeFactor) -> None:
        if 100 in (size.attacker_bpv, size.defender_bpv) and 100 in self.chart.up_to:
            self.ruling("bpv-100")
        pairing = f"{size.attacker_class} on {size.defender_class}"
        self.reasons.append(f"{source_of(self.chart)}: {pairing} is x{size.factor}.")

    def force(self, player: str, bpv: int, size_class: str) -> None:
        force, at = self.card.player(player).force, self.award.at
        held, lost = self.card.ships_of(player), just_lost(force, at)
        parts = [f"{ship.name} {ship.bpv}" + _if_captured(ship) for ship in held]
        parts += [f"{ship.name} {ship.bpv} (lost in this impulse)" for ship in lost]
        for ship_id in [ship.id for ship in held] + [ship.id for ship in lost]:
            self.cite(ship_id, "launch", "capture")
        if has_nothing(force):
            parts = [f"what they had as their last ship left, at {Time.of(force.lost_at)}"]
            self.cite_losses(player, force.lost_at.turn)
        elif (missing := squadron_bpv(force, at) - force.pf_bpv) > 0:
            parts.append(f"{missing} more for PFs lost in this turn")
            self.cite_losses(player, at.turn)
        self.reasons.append(f"SG.52: {player}'s size is {bpv} ({size_class}): {listed(parts)}.")

    def cite_losses(self, player: str, turn: int) -> None:
        for ship in self.card.departed.values():
            if ship.controller == player and ship.departure.at.turn == turn:
                life = self.lives[ship.id]
                self.facts += [life[0].id, life[-1].id]

    def tough_guy(self) -> None:
        self.reasons.append(
            "SG.531: every box marked since launch counts, from any source, repaired or not."
        )
        self.ruling("tough-guy")
        self.cite(self.target.id, "launch", "hit")

    def gunner(self, working: pb.GunnerWorking) -> None:
        ship, length = self.target, int(self.rulings["impulses"])
        span = Time.of(self.award.at).impulses_since(Time.of(working.since), length) + 1
        self.reasons.append(
            f"SG.533: the run began at {Time.of(working.since)} with {working.intact} of "
            f"{count(working.weapons, 'weapon')} intact, at least half, and took "
            f"{count(span, 'impulse')} of the {length} allowed."
        )
        self.cite(ship.id, "launch")
        if 2 * (ship.weapons - ship.marked.weapons) < ship.weapons:  # It began before this hit.
            first = ship.gunner_run.first_fact
            run = dropwhile(lambda fact: fact.id != first, self.lives[ship.id])
            self.facts += [fact.id for fact in run if fact.hit.weapons]


def _if_captured(ship: pb.Ship) -> str:
    return " (captured)" if ship.controller != ship.owner else ""
