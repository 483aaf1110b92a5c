"""A happening that seems to have been reported twice."""

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.draft import Draft

WITHIN_IMPULSES = 2
"""The clock may move on while the second reporter is still typing."""


def twin_of(draft: Draft, fact: pb.Fact) -> pb.DuplicateSuspected | None:
    """The latest recent fact that this one seems to repeat, if any.

    Another device's report need only look alike. The sender's own must have the same figures.
    """
    now, turn_length = Time.of(fact.at), draft.scorer.turn_length
    for earlier, at, reporter in reversed(draft.game.recent):
        is_near = abs(now.impulses_since(at, turn_length)) <= WITHIN_IMPULSES
        if not (is_near if turn_length else now == at):
            continue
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
    """Whether two hits have the same boxes and attackers. Other happenings have neither."""
    figures = [
        (hit.shields, hit.internals, {each.player for each in hit.attackers})
        for hit in (one.hit, other.hit)
    ]
    return figures[0] == figures[1]
