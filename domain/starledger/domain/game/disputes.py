"""Disputes: opening, arguing and deciding them. Play goes on meanwhile."""

from collections import Counter
from collections.abc import Container
from functools import partial

from starledger import v1 as pb
from starledger.domain.game import limits
from starledger.domain.game.draft import Draft
from starledger.domain.game.protocols import Past, Scenario
from starledger.domain.game.refusal import (
    bad_value,
    impossible,
    not_allowed,
    not_found,
    over_limit,
)
from starledger.domain.game.roles import JUDGES, PARTICIPANTS, bots, require
from starledger.domain.game.rulings import find_ruling
from starledger.domain.game.waits import later
from starledger.domain.game.words import clean_text, count, fold, listed

REJECT = 0


def open_dispute(draft: Draft, command: pb.OpenDispute) -> None:
    require(draft.actor, PARTICIPANTS, "open a dispute")
    if len(draft.game.disputes) >= limits.OPEN_DISPUTES:
        raise over_limit("open disputes in a game", limits.OPEN_DISPUTES)
    dispute = pb.Dispute(
        id=draft.next_number,
        opener=draft.actor,
        subject=checked_subject(command.subject, draft.past, draft.scenario),
        reason=clean_text(command.reason, "reason", required=True),
        voters=_voters(draft),
        seats=[
            grant
            for grant in draft.game.grants.values()
            if _by_vote(draft) and grant.role == pb.ROLE_SEAT and not grant.lent_by
        ],
    )
    if _by_vote(draft) and (play := draft.game.play) and play.wait.seconds:
        dispute.closes.CopyFrom(later(draft.now, play.wait.seconds))
    draft.record(pb.Event(dispute_opened=dispute))
    if command.remedy.amendments:
        propose(draft, pb.Propose(dispute=dispute.id, remedy=command.remedy))


def checked_subject(subject: pb.Subject, past: Past, scenario: Scenario) -> pb.Subject:
    match subject.WhichOneof("about"):
        case "fact":
            past.fact(subject.fact)
        case "award":
            past.award(subject.award)
        case "ruling":
            return pb.Subject(ruling=find_ruling(scenario.rulings, subject.ruling).name)
        case _:
            raise bad_value("subject", "A dispute is about a fact, an award or a ruling.")
    return subject


def _voters(draft: Draft) -> list[str]:
    """Fixed now, so that nobody can win a vote by seating friends."""
    if not _by_vote(draft):
        return []
    robots = bots(draft.game)
    everybody = [each for each in draft.game.card.players.values() if each.name not in robots]
    if not everybody:
        raise impossible("subject", "The table decides disputes, and nobody has joined it yet.")
    return [player.name for player in [each for each in everybody if not each.left] or everybody]


def _by_vote(draft: Draft) -> bool:
    return draft.game.created.setup.arbiter == pb.ARBITER_VOTE


def _open(draft: Draft, dispute_id: int) -> pb.Dispute:
    if (dispute := draft.game.disputes.get(dispute_id)) is None:
        numbers = listed([str(number) for number in draft.game.disputes]) or "none"
        raise not_found("dispute", f"No open dispute has the number {dispute_id}. Open: {numbers}.")
    return dispute


def comment(draft: Draft, command: pb.Comment) -> None:
    require(draft.actor, PARTICIPANTS, "comment")
    dispute = _open(draft, command.dispute)
    text = clean_text(command.text, "text", required=True)
    draft.record(pb.Event(comment_made=pb.Comment(dispute=dispute.id, text=text)))


def propose(draft: Draft, command: pb.Propose) -> None:
    require(draft.actor, PARTICIPANTS, "propose a remedy")
    dispute = _open(draft, command.dispute)
    if len(dispute.proposals) >= limits.PROPOSALS:
        raise over_limit("proposals in a dispute", limits.PROPOSALS)
    if not command.remedy.amendments:
        raise bad_value("remedy", "A proposal must change something.")
    check_size(command.remedy)
    trial = draft.past.correct(command.remedy, draft.next_number)
    # Times and names are filled in now, so that it means the same whenever it is decided.
    spelled_out = map(partial(_spelled_out, draft.game.events), command.remedy.amendments, trial)
    proposal = pb.Propose(dispute=dispute.id, remedy=pb.Remedy(amendments=spelled_out))
    draft.record(pb.Event(remedy_proposed=proposal))


def _spelled_out(now: int, asked: pb.Amendment, tried: pb.Event) -> pb.Amendment:
    match asked.WhichOneof("change"):
        case "correct":
            return pb.Amendment(correct=tried.fact_corrected.now, as_of=now)
        case "add":
            amendment = pb.Amendment(add=tried.fact_added)
            amendment.add.fact.id = 0
            return amendment
        case "ruling":
            return pb.Amendment(ruling=tried.ruling_changed)
        case _:
            return asked


def check_size(remedy: pb.Remedy) -> None:
    if len(remedy.amendments) > limits.AMENDMENTS:
        raise over_limit("amendments in a remedy", limits.AMENDMENTS, "remedy")


def able_to_vote(dispute: pb.Dispute, grants: Container[int]) -> list[str]:
    """The voters whose seats have not changed hands. Or a host could vote in their place."""
    unseated = {seat.name for seat in dispute.seats if seat.id not in grants}
    return [voter for voter in dispute.voters if voter not in unseated]


def vote(draft: Draft, command: pb.Vote) -> None:
    require(draft.actor, PARTICIPANTS, "vote")
    dispute = _open(draft, command.dispute)
    if not _by_vote(draft):
        raise not_allowed("In this game the host or referee decides disputes; there is no vote.")
    voter = {fold(name): name for name in dispute.voters}.get(fold(draft.actor.seat))
    if voter is None:
        raise not_allowed(f"A vote is cast for one of these seats: {listed(dispute.voters)}.")
    if voter not in able_to_vote(dispute, draft.game.grants):
        raise not_allowed(f"{voter}'s seat has changed hands since this dispute was opened.")
    remedies = {REJECT: pb.Remedy()} | {each.id: each.remedy for each in dispute.proposals}
    if command.proposal not in remedies:
        raise not_found("proposal", f"Dispute {dispute.id} has no proposal {command.proposal}.")
    ballot = pb.Ballot(player=voter, proposal=command.proposal)
    draft.record(pb.Event(vote_cast=pb.VoteCast(dispute=dispute.id, ballot=ballot)))

    ballots = draft.game.disputes[dispute.id].ballots
    leader, votes = Counter(each.proposal for each in ballots).most_common(1)[0]
    is_late = dispute.HasField("closes") and draft.now.seconds > dispute.closes.seconds
    if 2 * votes > (voters := len(ballots if is_late else dispute.voters)):
        _settle(draft, dispute, remedies[leader], f"By {count(votes, 'vote')} of {voters}.")
    elif is_late or {each.player for each in ballots} >= set(
        able_to_vote(dispute, draft.game.grants)
    ):
        _settle(draft, dispute, remedies[REJECT], "The votes are in, with no majority.")


def decide(draft: Draft, command: pb.Decide) -> None:
    require(draft.actor, JUDGES, "decide a dispute")
    dispute = _open(draft, command.dispute)
    if _by_vote(draft):
        raise not_allowed("In this game disputes are decided by a vote of the table.")
    check_size(command.remedy)
    _settle(draft, dispute, command.remedy, clean_text(command.reason, "reason"))


def _settle(draft: Draft, dispute: pb.Dispute, remedy: pb.Remedy, reason: str) -> None:
    verdict = pb.VERDICT_UPHELD if remedy.amendments else pb.VERDICT_REJECTED
    closed = pb.DisputeClosed(dispute=dispute.id, verdict=verdict, reason=reason)
    draft.record(pb.Event(dispute_closed=closed))
    if remedy.amendments:
        draft.correct(remedy, pb.OCCASION_DISPUTE, dispute.id)


def withdraw(draft: Draft, command: pb.Withdraw) -> None:
    dispute = _open(draft, command.dispute)
    opener, actor = dispute.opener, draft.actor
    if opener.grant.id != actor.grant.id and not (opener.seat and opener.seat == actor.seat):
        raise not_allowed(
            f"Only {opener.seat or opener.grant.name}, who opened it, may withdraw it."
        )
    closed = pb.DisputeClosed(dispute=dispute.id, verdict=pb.VERDICT_WITHDRAWN)
    draft.record(pb.Event(dispute_closed=closed))
