"""Casting votes, vouching for them, and acting on the count."""

from contextlib import suppress
from decimal import Decimal
from itertools import permutations

from starledger import v1 as pb
from starledger.common.messages import changed
from starledger.common.refusal import Refusal, bad_value, impossible, not_allowed, not_found
from starledger.common.words import fold, listed
from starledger.domain.game.access.roles import (
    OFFICIALS,
    PARTICIPANTS,
    device_of,
    lineage_of,
    player_in,
    require,
    token_of,
)
from starledger.domain.game.disputes.arguing import find_open, settle
from starledger.domain.game.disputes.tally import REJECT, Result, Tally
from starledger.domain.game.disputes.voters import put_to_the_vote
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game


def _open_vote(draft: Draft, number: int, deed: str) -> pb.Dispute:
    require(draft.actor, PARTICIPANTS, deed)
    dispute = find_open(draft, number)
    if not draft.game.by_vote:
        raise not_allowed("In this game the host or referee decides disputes; there is no vote.")
    return dispute


def _witness(game: Game, dispute: pb.Dispute, actor: pb.Actor) -> tuple[pb.Witness, str]:
    """The sender as a witness, and the name of the voter whose original seat they hold, if any."""
    grant = actor.grant
    is_official = not grant.agent and any(
        each.role in OFFICIALS and token_of(each) == token_of(grant)
        for each in game.grants.values()
    )
    if grant.role in OFFICIALS or grant.lent_by:
        grant = player_in(game, actor.seat) or grant
    own = next((seat for seat in dispute.seats if lineage_of(seat) == lineage_of(grant)), None)
    grant = own or grant
    witness = pb.Witness(name=grant.name, device=device_of(grant), official=is_official)
    return witness, own.name if own else ""


def vote(draft: Draft, command: pb.Vote) -> None:
    dispute = _open_vote(draft, command.dispute, "vote")
    sender, own = _witness(draft.game, dispute, draft.actor)
    voter = own or {fold(name): name for name in dispute.voters}.get(fold(draft.actor.seat))
    if voter is None:
        voters = listed(dispute.voters) or "nobody"
        raise not_allowed(f"A vote is cast for somebody who had played by then: {voters}.")
    if command.proposal not in (REJECT, *(each.id for each in dispute.proposals)):
        raise not_found("proposal", f"Dispute {dispute.id} has no proposal {command.proposal}.")
    ballot = pb.Ballot(player=voter, proposal=command.proposal, sender=sender, own=bool(own))
    holder = player_in(draft.game, voter)
    ballot.reissued = bool(holder and holder.reissued and draft.actor.grant.id in draft.game.grants)
    for known in dispute.played_with if own else ():
        if known.player == voter:
            ballot.vouched_by.extend(known.vouched_by)
    for earlier in dispute.ballots:
        if earlier.player == voter and not _may_replace(ballot, earlier):
            raise not_allowed(f"{voter} has voted already, from another device.")
    draft.record(pb.Event(vote_cast=pb.VoteCast(dispute=dispute.id, ballot=ballot)))
    count_votes(draft, dispute.id, closing=False)


def _may_replace(ballot: pb.Ballot, earlier: pb.Ballot) -> bool:
    is_same_hand = ballot.sender.device == earlier.sender.device
    return ballot.own or (not earlier.own and (is_same_hand or not earlier.vouched_by))


def vouch(draft: Draft, command: pb.Vouch) -> None:
    dispute = _open_vote(draft, command.dispute, "vouch for a vote")
    witness, _ = _witness(draft.game, dispute, draft.actor)
    if not command.ballots:
        raise bad_value("ballots", "Say whose vote you vouch for.")
    for seen in command.ballots:
        dispute = draft.game.disputes[dispute.id]
        ballot = next(
            (x for x in dispute.ballots if fold(x.player) == fold(seen.player[:200])), None
        )
        if ballot is None or ballot.proposal != seen.proposal:
            raise impossible("ballots", f'"{seen.player[:40]}" has cast no such vote.')
        if not Tally(dispute).may_vouch(witness, ballot):
            message = "It takes another of the devices that the game began with."
            raise not_allowed(f"{witness.name} cannot vouch for {ballot.player}'s vote. {message}")
        vouched = changed(ballot, vouched_by=[*ballot.vouched_by, witness])
        draft.record(pb.Event(vote_vouched=pb.VoteCast(dispute=dispute.id, ballot=vouched)))
    count_votes(draft, dispute.id, closing=False)


def count_votes(draft: Draft, number: int, *, closing: bool) -> None:
    """Settle a dispute if its votes decide it.

    If the winning remedy can no longer be applied, the deciding vote is refused. At the closing
    time, the dispute is rejected instead.
    """
    dispute = draft.game.disputes[number]
    if (result := _concession(draft, dispute) or Tally(dispute, closing=closing).result()) is None:
        return
    remedy = next((x.remedy for x in dispute.proposals if x.id == result.proposal), pb.Remedy())
    reason = result.reason
    if closing:
        try:
            settle(draft.trial(), dispute, remedy, reason)
        except Refusal as refusal:
            remedy, reason = pb.Remedy(), f"The remedy that won can no longer be applied. {refusal}"
    settle(draft, dispute, remedy, reason)


def _concession(draft: Draft, dispute: pb.Dispute) -> Result | None:
    """In a game of two, a remedy that both vote for passes if it costs the one with a sure vote.

    That is for when the other's vote has been vouched for, but is not from their own device.
    """
    if len(draft.game.card.players) != 2:
        return None
    for giver, taker in permutations(dispute.ballots, 2):
        agree = giver.proposal == taker.proposal != REJECT and taker.vouched_by
        if agree and Tally(dispute).is_certain(giver) and not taker.own:
            remedy = next(each.remedy for each in dispute.proposals if each.id == giver.proposal)
            with suppress(Refusal):
                awards = [x.points_awarded for x in draft.past.correct(remedy, draft.next_number)]
                signs = {giver.player: 1, taker.player: -1}
                gain = sum(signs[x.player] * Decimal(x.points) for x in awards if x.player in signs)
                if gain < 0 and all(x.WhichOneof("change") != "rename" for x in remedy.amendments):
                    return Result(giver.proposal, f"{giver.player} concedes.")
    return None


def recall_older_votes(draft: Draft) -> None:
    """Give each open vote from version 1 of the rules today's voters, and a closing time."""
    game = draft.game
    for was in [each for each in game.disputes.values() if game.by_vote and not each.as_of]:
        remedy = pb.Remedy(amendments=[x for each in was.proposals for x in each.remedy.amendments])
        now = put_to_the_vote(draft, changed(was, ballots=[]), remedy)
        held = {seat.name: seat for seat in was.seats}
        host = next(grant for grant in game.grants.values() if grant.role == pb.ROLE_HOST)
        for ballot in (each for each in was.ballots if each.player in now.voters):
            sender, own = _witness(game, now, pb.Actor(grant=held.get(ballot.player, host)))
            now.ballots.append(changed(ballot, sender=sender, own=own == ballot.player))
        draft.record(pb.Event(vote_recalled=now))
