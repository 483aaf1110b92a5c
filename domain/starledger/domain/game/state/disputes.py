"""How events change an open dispute."""

from collections.abc import Iterable

from starledger import v1 as pb
from starledger.common.messages import changed, copied
from starledger.common.words import fold
from starledger.domain.game.basics.facts import renamed

DISPUTE_EVENTS = (
    *("dispute_opened", "comment_made", "remedy_proposed"),
    *("vote_cast", "vote_vouched", "vote_recalled", "dispute_closed"),
)


def dispute_of(event: pb.Event) -> int:
    """The id of the dispute that one of the `DISPUTE_EVENTS` is about."""
    about = getattr(event, event.WhichOneof("kind") or "")
    return int(about.id if isinstance(about, pb.Dispute) else about.dispute)


def follow_dispute(disputes: dict[int, pb.Dispute], event: pb.Event, number: int) -> None:
    """For a reader of the history, who unlike `Game` keeps a dispute after it has closed."""
    match event.WhichOneof("kind"):
        case "dispute_opened":
            disputes[event.dispute_opened.id] = event.dispute_opened
        case "vote_recalled":
            disputes[event.vote_recalled.id] = event.vote_recalled
        case "remedy_proposed":
            add_proposal(disputes, event.remedy_proposed, number)
        case "vote_cast":
            add_ballot(disputes, event.vote_cast)
        case "vote_vouched":
            add_ballot(disputes, event.vote_vouched)


def add_proposal(disputes: dict[int, pb.Dispute], proposed: pb.Propose, number: int) -> None:
    dispute = disputes[proposed.dispute] = copied(disputes[proposed.dispute])
    dispute.proposals.add(id=number, remedy=proposed.remedy)


def add_ballot(disputes: dict[int, pb.Dispute], cast: pb.VoteCast) -> None:
    """It replaces any earlier ballot for the same player."""
    dispute = disputes[cast.dispute]
    others = [each for each in dispute.ballots if each.player != cast.ballot.player]
    disputes[cast.dispute] = changed(dispute, ballots=[*others, cast.ballot])


def rename_voter(dispute: pb.Dispute, renaming: pb.Renaming) -> pb.Dispute:
    """A dispute with a player renamed. Two merged voters keep the vote of the name that stays."""
    was, now = renaming.player, renaming.to
    is_merged = now in dispute.voters

    def names(each: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(now if name == was else name for name in each))

    def ballots(each: Iterable[pb.Ballot]) -> list[pb.Ballot]:
        kept = (ballot for ballot in each if not (is_merged and ballot.player == was))
        return [changed(x, player=now) if x.player == was else x for x in kept]

    seats = (seat for seat in dispute.seats if not (is_merged and seat.name == was))
    return changed(
        dispute,
        voters=names(dispute.voters),
        starters=names(dispute.starters),
        seats=[changed(seat, name=now) if seat.name == was else seat for seat in seats],
        ballots=ballots(dispute.ballots),
        played_with=ballots(dispute.played_with),
        proposals=[_renamed_in(proposal, renaming) for proposal in dispute.proposals],
    )


def _renamed_in(proposal: pb.Proposal, renaming: pb.Renaming) -> pb.Proposal:
    proposal = copied(proposal)
    for amendment in proposal.remedy.amendments:
        match kind := amendment.WhichOneof("change"):
            case "correct" | "add":
                placed = amendment.add if kind == "add" else amendment.correct
                placed.fact.CopyFrom(renamed(placed.fact, renaming))
            case "adjust" if fold(amendment.adjust.player) == fold(renaming.player):
                amendment.adjust.player = renaming.to
    return proposal
