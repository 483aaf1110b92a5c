"""Who votes in a dispute, and until when. docs/disputes.md gives the reasons."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.domain.game.clock import later
from starledger.domain.game.draft import Draft
from starledger.domain.game.facts import changed
from starledger.domain.game.protocols import Participation
from starledger.domain.game.refusal import impossible
from starledger.domain.game.roles import device_of
from starledger.domain.game.waits import DAY, HOUR, MINUTE, is_by_post
from starledger.domain.game.words import listed

SHORT_VOTE, LONG_VOTE = 15 * MINUTE, 7 * DAY


def put_to_the_vote(draft: Draft, dispute: pb.Dispute, remedy: pb.Remedy) -> pb.Dispute:
    """The dispute with its voters, which are fixed from now on, and its closing time."""
    history = draft.past.participation()
    began = history.began or dispute.id
    as_of = max(began, min([_subject_event(draft, dispute), *_reach(remedy)]))
    voters = _voters(history, as_of)
    seats = [seat for name in voters if (seat := _first_holder(history, name))]
    starters = _voters(history, began)
    return changed(
        dispute,
        voters=voters,
        seats=seats,
        as_of=as_of,
        began=began,
        starters=starters,
        played_with=list(_played_with(history, seats, starters)),
        closes=later(draft.now, SHORT_VOTE if _is_live(draft) else LONG_VOTE),
    )


def require_same_voters(draft: Draft, dispute: pb.Dispute, remedy: pb.Remedy) -> None:
    """Or a dispute about something new would let newcomers vote on what they never saw."""
    as_of = max(dispute.began, min(_reach(remedy), default=dispute.as_of))
    if as_of < dispute.as_of:
        then = _voters(draft.past.participation(), as_of)
        if newer := [voter for voter in dispute.voters if voter not in then]:
            message = f"That remedy reaches back to before {listed(newer)} played."
            raise impossible("remedy", f"{message} Open a dispute of its own.")


def _subject_event(draft: Draft, dispute: pb.Dispute) -> int:
    match dispute.subject.WhichOneof("about"):
        case "fact":
            return dispute.subject.fact
        case "award":
            return draft.past.award(dispute.subject.award).fact
        case "ruling":
            return 0
    return dispute.id


def _reach(remedy: pb.Remedy) -> Iterator[int]:
    """The events that a remedy changes. 0 stands for the whole game."""
    for amendment in remedy.amendments:
        if amendment.WhichOneof("change") in ("ruling", "rename", "merge", "remove"):
            yield 0
        elif fact := amendment.strike or amendment.correct.fact.id:
            yield fact


def _voters(history: Participation, as_of: int) -> list[str]:
    robots = {grant.name for grant, _ in history.tenures if grant.bot}
    return [
        name
        for name, launch in history.launched.items()
        if launch <= as_of and (name not in robots or _first_holder(history, name))
    ]


def _first_holder(history: Participation, player: str) -> pb.Grant | None:
    """Whoever held the seat at its first launch, or else the first to hold it after that."""
    for grant, revoked in history.tenures:
        if grant.name == player and not grant.bot and not 0 < revoked < history.launched[player]:
            return grant
    return None


def _played_with(
    history: Participation, seats: list[pb.Grant], starters: list[str]
) -> Iterator[pb.Ballot]:
    for seat in seats:
        if seat.name not in starters and seat.id < history.launched[seat.name]:
            reporters = history.reporters.get(seat.name, ())
            witnesses = [
                pb.Witness(name=other.name, device=device_of(other))
                for other in seats
                if other.name in starters and device_of(other) in reporters
            ]
            yield pb.Ballot(player=seat.name, vouched_by=witnesses)


def _is_live(draft: Draft) -> bool:
    game = draft.game
    is_idle = draft.now.seconds - game.update_time.seconds > HOUR
    return not (game.ended or is_idle or is_by_post(game))
