"""A happening that seems to have been reported twice."""

from starledger import v1 as pb
from starledger.domain.game.draft import Draft


def twin_of(draft: Draft, fact: pb.Fact) -> pb.DuplicateSuspected | None:
    """One device may well report two volleys that are alike, but seldom two that are the same."""
    for earlier, reporter in reversed(draft.game.recent):
        is_anothers = reporter.id != draft.actor.grant.id
        if draft.scorer.look_alike(earlier, fact) and (is_anothers or _same(earlier, fact)):
            return pb.DuplicateSuspected(
                fact=fact.id,
                earlier=earlier.id,
                earlier_reporter=reporter.name,
                earlier_fact=earlier,
            )
    return None


def _same(one: pb.Fact, other: pb.Fact) -> bool:
    """For two that look alike: whether they have the same boxes and the same attackers."""
    figures = [
        (hit.shields, hit.internals, {each.player for each in hit.attackers})
        for hit in (one.hit, other.hit)
    ]
    return figures[0] == figures[1]
