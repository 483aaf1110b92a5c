"""Disputes: opening, arguing and deciding them. Play goes on meanwhile."""

from functools import partial

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value, impossible, not_allowed, not_found, over_limit
from starledger.common.words import clean_text, listed
from starledger.domain.game.access.hosting import close_reservations, take_back
from starledger.domain.game.access.roles import (
    JUDGES,
    PARTICIPANTS,
    lineage_of,
    player_in,
    require,
    token_of,
)
from starledger.domain.game.basics.rulings import find_ruling
from starledger.domain.game.contracts.scenario import Past, Scenario
from starledger.domain.game.disputes.voters import put_to_the_vote, require_same_voters
from starledger.domain.game.draft import Draft

OPEN_TO_FORMER_SEATS = ("open_dispute", "comment", "propose", "vote", "vouch", "withdraw")
"""What a revoked seat can still send in a vote game, so that a host cannot silence a voter."""


def open_dispute(draft: Draft, command: pb.OpenDispute) -> None:
    require(draft.actor, PARTICIPANTS, "open a dispute")
    subject = command.subject if command.subject.WhichOneof("about") else pb.Subject(other=True)
    if subject.HasField("other") and not command.remedy.amendments:
        message = "A dispute is about a fact, an award or a ruling, or else comes with a remedy."
        raise bad_value("subject", message)
    dispute = pb.Dispute(
        id=draft.next_number,
        opener=draft.actor,
        subject=checked_subject(subject, draft.past, draft.scenario),
        reason=clean_text(command.reason, "reason", required=True),
    )
    if draft.game.by_vote:
        dispute = put_to_the_vote(draft, dispute, command.remedy)
        if not dispute.voters:
            raise impossible("subject", "The table decides disputes, and nobody has played yet.")
    _require_a_voice(draft, dispute)
    _require_room(draft, dispute)
    draft.record(pb.Event(dispute_opened=dispute))
    if command.remedy.amendments:
        propose(draft, pb.Propose(dispute=dispute.id, remedy=command.remedy))


def put_to_the_table(draft: Draft, amendment: pb.Amendment, reason: str) -> None:
    """In a vote game, open a dispute for a change that an official would otherwise just make."""
    open_dispute(draft, pb.OpenDispute(reason=reason, remedy=pb.Remedy(amendments=[amendment])))


def checked_subject(subject: pb.Subject, past: Past, scenario: Scenario) -> pb.Subject:
    match subject.WhichOneof("about"):
        case "fact":
            past.fact(subject.fact)
        case "award":
            past.award(subject.award)
        case "ruling":
            return pb.Subject(ruling=find_ruling(scenario.choices(), subject.ruling).name)
        case _:
            return pb.Subject(other=True)
    return subject


def _require_a_voice(draft: Draft, dispute: pb.Dispute) -> None:
    grant = draft.actor.grant
    is_voter = lineage_of(grant) in map(lineage_of, dispute.seats)
    if grant.id not in draft.game.grants and not is_voter:
        raise not_allowed(f"{grant.name}'s seat was revoked, and this token has no vote in that.")


def _require_room(draft: Draft, dispute: pb.Dispute) -> None:
    """Refuse a dispute past the limit, unless it is the only one of a voter who began the game.

    So nobody can block the others by filling the limit.
    """
    others, token = draft.game.disputes.values(), token_of(draft.actor.grant)
    starters = {token_of(seat) for seat in dispute.seats if seat.name in dispute.starters}
    is_owed = token in starters and all(token_of(each.opener.grant) != token for each in others)
    if len(others) >= limits.OPEN_DISPUTES and not is_owed:
        raise over_limit("open disputes in a game", limits.OPEN_DISPUTES)


def find_open(draft: Draft, number: int) -> pb.Dispute:
    if (dispute := draft.game.disputes.get(number)) is None:
        numbers = listed([str(each) for each in draft.game.disputes]) or "none"
        raise not_found("dispute", f"No open dispute has the number {number}. Open: {numbers}.")
    _require_a_voice(draft, dispute)
    return dispute


def comment(draft: Draft, command: pb.Comment) -> None:
    require(draft.actor, PARTICIPANTS, "comment")
    dispute = find_open(draft, command.dispute)
    text = clean_text(command.text, "text", required=True)
    draft.record(pb.Event(comment_made=pb.Comment(dispute=dispute.id, text=text)))


def propose(draft: Draft, command: pb.Propose) -> None:
    require(draft.actor, PARTICIPANTS, "propose a remedy")
    dispute = find_open(draft, command.dispute)
    if len(dispute.proposals) >= limits.PROPOSALS:
        raise over_limit("proposals in a dispute", limits.PROPOSALS)
    if not command.remedy.amendments:
        raise bad_value("remedy", "A proposal must change something.")
    check_size(command.remedy)
    trial = draft.past.correct(command.remedy, draft.next_number)
    if draft.game.by_vote:
        require_same_voters(draft, dispute, command.remedy)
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
        case "rename":
            return pb.Amendment(rename=tried.player_renamed)
        case "merge":
            return pb.Amendment(merge=tried.player_renamed)
        case "remove":
            return pb.Amendment(remove=tried.player_removed)
        case _:
            return asked


def check_size(remedy: pb.Remedy) -> None:
    if len(remedy.amendments) > limits.AMENDMENTS:
        raise over_limit("amendments in a remedy", limits.AMENDMENTS, "remedy")


def decide(draft: Draft, command: pb.Decide) -> None:
    require(draft.actor, JUDGES, "decide a dispute")
    dispute = find_open(draft, command.dispute)
    if draft.game.by_vote:
        raise not_allowed("In this game disputes are decided by a vote of the table.")
    check_size(command.remedy)
    settle(draft, dispute, command.remedy, clean_text(command.reason, "reason"))


def settle(draft: Draft, dispute: pb.Dispute, remedy: pb.Remedy, reason: str) -> None:
    verdict = pb.VERDICT_UPHELD if remedy.amendments else pb.VERDICT_REJECTED
    closed = pb.DisputeClosed(dispute=dispute.id, verdict=verdict, reason=reason)
    draft.record(pb.Event(dispute_closed=closed))
    if not remedy.amendments:
        return
    last, game = remedy.amendments[-1], draft.game
    # A player who is removed, or merged into one who has a device, gives up their seat.
    is_spare = last.remove or player_in(game, last.merge.to)
    spare = player_in(game, last.remove or last.merge.player) if is_spare else None
    draft.correct(remedy, pb.OCCASION_DISPUTE, dispute.id)
    if spare:
        take_back(draft, spare)
    if last.remove:
        close_reservations(draft, last.remove)


def withdraw(draft: Draft, command: pb.Withdraw) -> None:
    """Withdraw a dispute. Except in a vote game, so may whoever now holds the opener's seat."""
    dispute = find_open(draft, command.dispute)
    opener, actor = dispute.opener, draft.actor
    is_opener = lineage_of(opener.grant) == lineage_of(actor.grant)
    is_same_seat = opener.seat and opener.seat == actor.seat
    if draft.game.by_vote:
        is_same_seat = is_same_seat and token_of(opener.grant) == token_of(actor.grant)
    if not is_opener and not is_same_seat:
        raise not_allowed(
            f"Only {opener.seat or opener.grant.name}, who opened it, may withdraw it."
        )
    closed = pb.DisputeClosed(dispute=dispute.id, verdict=pb.VERDICT_WITHDRAWN)
    draft.record(pb.Event(dispute_closed=closed))
