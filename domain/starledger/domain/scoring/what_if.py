"""What the score would be otherwise. Nothing here is stored."""

from collections.abc import Iterator
from decimal import Decimal

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.points import ZERO
from starledger.common.refusal import Refusal
from starledger.domain.game.basics.rulings import alternatives
from starledger.domain.scoring.corrections import Trial, amend
from starledger.domain.scoring.ledger import Effect, Ledger
from starledger.domain.scoring.renames import former_names
from starledger.domain.scoring.revisions import key_of
from starledger.domain.scoring.standings import added, changes, ranked, ranks, winners

_UNUSED_EVENT = 2 * limits.EVENTS_WITH_ACCESS
"""The number of a fact that is only imagined. It stays the same as the game goes on."""


def standings_after(ledger: Ledger, trial: Trial) -> list[pb.Standing]:
    totals = added(ledger.game.totals, trial.rescoring.differences)
    return ranked(trial.rescoring.card, totals, fewest=trial.scenario.victory.fewest)


def _effect(ledger: Ledger, remedy: pb.Remedy) -> Effect:
    """If it has been weighed before, only the facts that have come since are scored."""
    events, timeline, changed, scorer, _ = amend(ledger, remedy, _UNUSED_EVENT)
    key, facts = remedy.SerializeToString(), timeline.facts
    known = ledger.effects.get(key)
    # Without an amendment facts are only added, so if its last is in place then so are the rest.
    if known and known.amendments == events and _last(facts, known.facts) == known.last_fact:
        unscored = range(known.facts, max(known.facts + 1, changed.stop))
        rescoring, moved = ledger.rescore(timeline, unscored, scorer, known.card), known.moved
    else:
        rescoring, moved = ledger.rescore(timeline, changed, scorer), {}
    moved = added(moved, rescoring.differences)
    effect = Effect(events, len(facts), _last(facts, len(facts)), rescoring.card, moved)
    ledger.effects[key] = effect
    return effect


def _last(facts: list[pb.Fact], among_first: int) -> int:
    return facts[among_first - 1].id if among_first else 0


def _ruled(choice: pb.RulingChoice) -> pb.Remedy:
    return pb.Remedy(amendments=[pb.Amendment(ruling=choice)])


def weigh_rulings(ledger: Ledger) -> Iterator[pb.RulingEffect]:
    """Each other reading of the text, tried alone."""
    now = ranks(ledger.game)
    for ruling in ledger.scenario.rulings:
        if ruling.shapes_play:
            continue
        for choice in alternatives(ruling, ledger.scenario.in_force(ledger.game)):
            effect = _effect(ledger, _ruled(choice))
            totals = ledger.game.totals
            moved = {name: totals.get(name, ZERO) + x for name, x in effect.moved.items()}
            then = ranked(effect.card, totals | moved, fewest=ledger.game.victory.fewest)
            leaders = winners(ledger.scenario, effect.card, then)
            yield pb.RulingEffect(
                ruling=choice,
                winners=leaders,
                changes_winner=set(leaders) != set(winners(ledger.scenario, ledger.game.card, now)),
                players=changes(now, then),
            )


def at_stake(ledger: Ledger, dispute: pb.Dispute) -> dict[str, Decimal]:
    """For each player, the furthest that a dispute could move their total.

    That is by any of its proposals. Until it has one, it is by the loss of the
    disputed fact or award, or by another value of the disputed ruling.
    """
    subject = dispute.subject
    if dispute.proposals:
        remedies = [proposal.remedy for proposal in dispute.proposals]
    elif subject.HasField("fact"):
        remedies = [pb.Remedy(amendments=[pb.Amendment(strike=subject.fact)])]
    elif subject.HasField("ruling"):
        # Another rules file may have come since, which lacks it.
        disputed_rulings = (x for x in ledger.scenario.choices() if x.name == subject.ruling)
        in_force = ledger.scenario.in_force(ledger.game)
        remedies = [_ruled(x) for each in disputed_rulings for x in alternatives(each, in_force)]
    else:
        disputed = ledger.award(subject.award)
        fact = ledger.timeline.fact(disputed.fact)
        award = ledger.paid.get(fact.id, {}).get(key_of(disputed))
        return {award.player: -Decimal(award.points)} if award else {}

    stakes: dict[str, Decimal] = {}
    players = {each.name for each in ledger.game.card.players.values()}
    for remedy in remedies:
        try:
            effect = _effect(ledger, remedy)
        except Refusal:
            continue  # Another correction got there first, so it has nothing left to change.
        moved = effect.moved.copy()
        for new, old in former_names(effect.amendments, players).items():
            moved[old] = moved.get(old, ZERO) + moved.pop(new, ZERO)
        for player, points in moved.items():
            stakes[player] = max(stakes.get(player, ZERO), points, key=Decimal.copy_abs)
    return stakes
