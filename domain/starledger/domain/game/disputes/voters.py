"""Who votes in a dispute, and until when. docs/votes.md gives the reasons."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.clock import DAY, HOUR, MINUTE, later
from starledger.common.messages import changed
from starledger.common.refusal import impossible
from starledger.common.words import listed
from starledger.domain.game.access.roles import device_of
from starledger.domain.game.contracts.scenario import Participation
from starledger.domain.game.draft import Draft

SHORT_VOTE, LONG_VOTE = 15 * MINUTE, 7 * DAY


def put_to_the_vote(draft: Draft, dispute: pb.Dispute, remedy: pb.Remedy) -> pb.Dispute:
    """The dispute with its voters, which are fixed from now on, and its closing time.

    The voters are those who had played by the latest fact that the remedy changes. The subject is
    used only if there is no remedy, so that an opener cannot pick the voters by naming one.
    """
    history = draft.past.participation()
    began = history.began or dispute.id
    as_of = max(began, max(_reach(remedy, dispute), default=_subject_event(draft, dispute)))
    voters = _voters(history, as_of)
    seats = [seat for name in voters if (seat := _first_holder(history, name))]
    starters = _voters(history, began)
    return changed(
        dispute,
        voters=voters,
        seats=seats,
        as_of=as_of,
        began=began,
        ended=history.ended,
        starters=starters,
        official_devices=sorted(history.officials),
        played_with=list(_played_with(history, seats, starters)),
        closes=later(draft.now, SHORT_VOTE if _is_live(draft) else LONG_VOTE),
    )


def require_same_voters(draft: Draft, dispute: pb.Dispute, remedy: pb.Remedy) -> None:
    """Refuse a proposal that would have other voters than the dispute has.

    Otherwise players could vote on what happened before they came, or be left out of a later
    change.
    """
    if moments := {max(dispute.began, x) for x in _reach(remedy, dispute)} - {dispute.as_of}:
        history = draft.past.participation()
        own = set(_voters(history, dispute.as_of))
        for moment in (min(moments), max(moments)):
            if differing := sorted(own.symmetric_difference(_voters(history, moment))):
                names = listed(differing)
                message = f"That goes to other voters, since {names} began to play in between."
                raise impossible("remedy", f"{message} Give each change a dispute of its own.")


def _subject_event(draft: Draft, dispute: pb.Dispute) -> int:
    if dispute.subject.HasField("award"):
        return draft.past.award(dispute.subject.award).fact
    return dispute.subject.fact or dispute.id


def _reach(remedy: pb.Remedy, dispute: pb.Dispute) -> list[int]:
    """For each amendment, the event that it concerns: its fact, or else the dispute itself."""
    return [each.strike or each.correct.fact.id or dispute.id for each in remedy.amendments]


def _voters(history: Participation, as_of: int) -> list[str]:
    robots = {grant.name for grant, _ in history.tenures if grant.bot}
    return [
        name
        for name, first in history.played.items()
        if first <= as_of and (name not in robots or _first_holder(history, name))
    ]


def _first_holder(history: Participation, player: str) -> pb.Grant | None:
    """Whoever held the seat when it was first played, or else the first to hold it after that."""
    for grant, revoked in history.tenures:
        if grant.name == player and not grant.bot and not 0 < revoked < history.played[player]:
            return grant
    return None


def _played_with(
    history: Participation, seats: list[pb.Grant], starters: list[str]
) -> Iterator[pb.Ballot]:
    known = [pb.Witness(name=x.name, device=device_of(x)) for x in seats if x.name in starters]
    known += [pb.Witness(device=device, official=True) for device in sorted(history.officials)]
    for seat in seats:
        if seat.name not in starters and seat.id < history.played[seat.name]:
            reporters = history.reporters.get(seat.name, ())
            yield pb.Ballot(
                player=seat.name, vouched_by=[x for x in known if x.device in reporters]
            )


def _is_live(draft: Draft) -> bool:
    game = draft.game
    is_idle = draft.now.seconds - game.update_time.seconds > HOUR
    return not (game.ended or is_idle or game.by_post)
