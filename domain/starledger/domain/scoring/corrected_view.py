"""The past as it is now known to have been, with every correction applied."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.contracts.scenario import Evidence
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.revisions import AwardKey, key_of


def facts_by(ledger: Ledger, time: Time, event: int | None = None) -> int:
    """How many facts had happened by the end of an impulse, or by an event within it."""
    facts = [fact for fact in ledger.timeline.standing() if Time.of(fact.at) <= time]
    while facts and event is not None and Time.of(facts[-1].at) == time and facts[-1].id > event:
        facts.pop()
    return len(facts)


@dataclass
class Scoring:
    card: Scorecard = field(default_factory=Scorecard)
    facts: list[pb.Fact] = field(default_factory=list)
    awards: list[pb.Award] = field(default_factory=list)
    ships: dict[int, pb.Ship] = field(default_factory=dict)
    """By id, every ship that was launched, in play or not."""


def score_afresh(
    ledger: Ledger, facts: int | None = None, rulings: Mapping[str, str] | None = None
) -> Scoring:
    """Score the first so many facts, or all of them."""
    scoring = Scoring()
    for _, fact, (outcome, awards) in islice(ledger.retrace(rulings), facts):
        scoring.facts.append(fact)
        scoring.card.apply(outcome)
        scoring.awards += awards
        scoring.ships.update((ship.id, ship) for ship in outcome.ships)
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
    scorer, found = ledger.scorer(), {}
    lives: defaultdict[int, list[pb.Fact]] = defaultdict(list)
    for card, fact, (outcome, awards) in ledger.retrace():
        for award in awards:
            if key_of(award) in wanted:
                found[key_of(award)] = award, scorer.evidence(card, lives, award)
        if len(found) == len(wanted):
            break
        for ship in outcome.ships:
            lives[ship.id].append(fact)
    return found
