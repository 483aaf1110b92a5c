"""The past as it is now known to have been, with every correction applied."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import islice

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.contracts.scenario import Evidence
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.revisions import AwardKey, key_of
from starledger.domain.scoring.standings import added


def facts_by(ledger: Ledger, time: Time, event: int | None = None) -> int:
    """How many facts had happened by the end of an impulse, or by an event within it."""
    timeline = ledger.timeline
    end = bisect_right(timeline.times, time)
    while event is not None and end and timeline.times[end - 1] == time:
        if (last := timeline.facts[end - 1].id) <= event and last not in timeline.struck:
            break
        end -= 1
    return end - sum(timeline.position(each) < end for each in timeline.struck)


@dataclass
class Scoring:
    """Readers of one ledger share it, so nobody changes it."""

    card: Scorecard = field(default_factory=Scorecard)
    facts: list[pb.Fact] = field(default_factory=list)
    awards: list[pb.Award] = field(default_factory=list)
    ships: dict[int, pb.Ship] = field(default_factory=dict)
    """By id, every ship that was launched, in play or not."""

    @cached_property
    def totals(self) -> dict[str, Decimal]:
        return added({}, self.awards)

    @cached_property
    def by_player(self) -> dict[str, list[pb.Award]]:
        awards: dict[str, list[pb.Award]] = {}
        for award in self.awards:
            awards.setdefault(award.player, []).append(award)
        return awards


def score_afresh(
    ledger: Ledger, facts: int | None = None, rulings: Mapping[str, str] | None = None
) -> Scoring:
    """Score the first so many facts, or all of them, under the game's own rulings or others."""
    return _score(ledger, facts, rulings) if rulings else ledger.recall(_score, facts)


def _score(ledger: Ledger, facts: int | None, rulings: Mapping[str, str] | None = None) -> Scoring:
    scoring = Scoring()
    for _, fact, (outcome, awards) in islice(ledger.retrace(rulings), facts):
        scoring.card.apply(outcome)
        scoring.facts.append(fact)
        scoring.awards += awards
        for ship in outcome.ships[:]:
            scoring.ships[ship.id] = ship
    return scoring


Life = list[tuple[pb.Fact, pb.Ship, Sequence[pb.Award]]]
"""Each fact that changed a ship, with the ship afterwards and the fact's awards."""


def life_of(ledger: Ledger, wanted: Callable[[pb.Ship], bool]) -> Life:
    """That of the last wanted ship to come into play, if any did."""
    life: Life = []
    for card, fact, (outcome, awards) in ledger.retrace():
        for ship in filter(wanted, outcome.ships):
            if ship.id == fact.id:
                life = []
            card.apply(outcome)
            life.append((fact, ledger.scenario.ship_at(card, ship, Time.of(fact.at)), awards))
    return life


def account_for(
    ledger: Ledger, wanted: Collection[AwardKey]
) -> dict[AwardKey, tuple[pb.Award, Evidence]]:
    """The wanted awards that still stand, each with its evidence."""
    scorer, facts, found = ledger.scorer(), {key[0] for key in wanted}, {}
    lives: defaultdict[int, list[pb.Fact]] = defaultdict(list)
    for card, fact, (outcome, awards) in ledger.retrace():
        for award in awards if fact.id in facts else ():
            if key_of(award) in wanted:
                found[key_of(award)] = award, scorer.evidence(card, lives, award)
        if len(found) == len(wanted):
            break
        for ship in outcome.ships[:]:
            lives[ship.id].append(fact)
    return found
