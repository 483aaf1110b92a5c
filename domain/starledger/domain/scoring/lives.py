"""What befell each ship, as corrected, and the evidence that this gives for an award."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.contracts.scenario import Evidence
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.revisions import AwardKey, key_of

Life = list[tuple[pb.Fact, pb.Ship, Sequence[pb.Award]]]
"""Each fact that changed a ship, with the ship afterwards and the fact's awards."""


def _going_back(ledger: Ledger, end: int) -> Iterator[tuple[pb.Fact, Sequence[pb.Ship]]]:
    """The standing facts before a position, latest first, with the ships that each changed."""
    timeline, judgements = ledger.timeline, ledger.judgements.by_fact
    for fact in reversed(timeline.facts[:end]):
        if fact.id not in timeline.struck:
            yield fact, judgements[fact.id].outcome.ships[:]


def life_of(ledger: Ledger, wanted: Callable[[pb.Ship], bool]) -> Life:
    """That of the last wanted ship to come into play, if any did."""
    launches = (
        ledger.timeline.position(fact.id)
        for fact, ships in _going_back(ledger, len(ledger.timeline.facts))
        if any(ship.id == fact.id and wanted(ship) for ship in ships)
    )
    life: Life = []
    for card, fact, (outcome, awards) in ledger.retrace(next(launches, 0)):
        for ship in filter(wanted, outcome.ships[:]):
            card.apply(outcome)
            life.append((fact, ledger.scenario.ship_at(card, ship, Time.of(fact.at)), awards))
    return life


class _Lives(Mapping[int, Sequence[pb.Fact]]):
    """By ship, the facts that changed it. It looks back only as far as that ship's launch."""

    def __init__(self, ledger: Ledger, start: int) -> None:
        self._earlier = _going_back(ledger, start)
        self._facts: defaultdict[int, deque[pb.Fact]] = defaultdict(deque)

    def add(self, fact: pb.Fact, outcome: pb.Outcome) -> None:
        for ship in outcome.ships[:]:
            self._facts[ship.id].append(fact)

    def _look_back(self, launch: int) -> None:
        for fact, ships in self._earlier:
            for ship in ships:
                self._facts[ship.id].appendleft(fact)
            if fact.id == launch:
                return

    def __getitem__(self, ship_id: int) -> Sequence[pb.Fact]:
        life = self._facts[ship_id]
        if not life or life[0].id != ship_id:
            self._look_back(ship_id)
        return list(life)

    def __iter__(self) -> Iterator[int]:
        self._look_back(0)
        return iter(self._facts)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def account_for(
    ledger: Ledger, wanted: Collection[AwardKey]
) -> dict[AwardKey, tuple[pb.Award, Evidence]]:
    """The wanted awards that still stand, each with its evidence."""
    if missing := ledger.scenario.missing:
        paid = (ledger.paid[key[0]].get(key) for key in wanted)
        return {key_of(award): (award, Evidence([missing])) for award in paid if award}
    scorer, timeline, found = ledger.scorer(), ledger.timeline, {}
    facts = {key[0] for key in wanted} - timeline.struck
    start = min(map(timeline.position, facts), default=len(timeline.facts))
    lives = _Lives(ledger, start)
    for card, fact, (outcome, awards) in ledger.retrace(start):
        for award in awards if fact.id in facts else ():
            if key_of(award) in wanted:
                found[key_of(award)] = award, scorer.evidence(card, lives, award)
        facts.discard(fact.id)
        if not facts:
            break
        lives.add(fact, outcome)
    return found
