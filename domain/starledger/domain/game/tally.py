"""Counting a dispute's votes, so that one person with many tokens is still one voice.

Anybody can make up players, and claim or reissue seats. What nobody can make up afterwards is
the devices on which the starters began the game, so a change needs two of those behind it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.roles import device_of
from starledger.domain.game.words import count, listed

REJECT = 0
VOICES = 2
"""The fewest votes, and the fewest devices, that can change the record."""


class Result(NamedTuple):
    proposal: int
    reason: str


class Tally:
    def __init__(self, dispute: pb.Dispute) -> None:
        self._dispute = dispute
        self._seats = {seat.name: seat for seat in dispute.seats}
        self._starters = [seat for seat in dispute.seats if seat.name in dispute.starters]
        early = [seat for seat in self._starters if seat.id <= dispute.began]
        # At a table that began with fewer devices, the officials saw who was who. They
        # are not enough alone once a starter has taken up a device.
        self._needs_official = len(set(map(device_of, early))) < VOICES
        self._panels = [early, self._starters] if self._needs_official else [early]

    def _is_certain(self, ballot: pb.Ballot) -> bool:
        """Whether it is from the device that played the seat by the time of what is disputed."""
        return ballot.own and self._seats[ballot.player].id <= self._dispute.as_of

    def _suffice(self, witnesses: Iterable[pb.Witness], proposal: int) -> bool:
        """Of two players, the one who would lose by a remedy is enough for it."""
        witnesses = list(witnesses)
        devices = {each.device for each in witnesses}
        favoured = next((x.favours for x in self._dispute.proposals if x.id == proposal), "")
        panels = [{device_of(x) for x in each if x.name != favoured} for each in self._panels]
        return all(len(devices & each) >= min(VOICES, len(each)) for each in panels) and (
            not self._needs_official or any(each.official for each in witnesses)
        )

    def _behind(self, ballot: pb.Ballot) -> list[pb.Witness]:
        """A starter's own vote also has behind it whoever vouched for those alike."""
        alike = [each for each in self._dispute.ballots if each.proposal == ballot.proposal]
        is_a_starters = self._is_certain(ballot) and ballot.player in self._dispute.starters
        vouched = alike if is_a_starters else [ballot]
        return [*(x.sender for x in alike), *(x for each in vouched for x in each.vouched_by)]

    def _is_backed(self, ballot: pb.Ballot) -> bool:
        return self._suffice(self._behind(ballot), ballot.proposal)

    def _is_cast(self, ballot: pb.Ballot) -> bool:
        """Whether it is known to be its player's. With one device, nobody else could say."""
        is_confirmed = ballot.vouched_by or self._suffice([ballot.sender], REJECT)
        return self._is_certain(ballot) or bool(is_confirmed and self._is_backed(ballot))

    def _counts(self, ballot: pb.Ballot) -> bool:
        return self._is_cast(ballot) and (ballot.proposal == REJECT or self._is_backed(ballot))

    def may_vouch(self, witness: pb.Witness, ballot: pb.Ballot) -> bool:
        is_known = witness.device in map(device_of, self._panels[-1])
        has_spoken = witness.device in (x.device for x in (ballot.sender, *ballot.vouched_by))
        return (is_known or (self._needs_official and witness.official)) and not has_spoken

    def result(self, *, closing: bool) -> Result | None:
        """None while the vote stays open."""
        voters = len(self._dispute.voters)
        cast = [ballot for ballot in self._dispute.ballots if self._is_cast(ballot)]
        leader, votes = _lead([ballot for ballot in cast if self._counts(ballot)])
        among = len(cast) if closing else voters
        if 2 * votes > among and (votes >= VOICES or leader == REJECT):
            of = f"of the {among} cast" if closing else f"of {among}"
            return Result(leader, f"By {count(votes, 'vote')} {of}.")
        if closing:
            return Result(REJECT, "The vote closed with no majority of two or more.")
        if len(cast) == voters and _lead(cast)[1] < max(VOICES, voters // 2 + 1):
            return Result(REJECT, "The votes are in, with no majority.")
        return None

    def uncounted(self) -> Iterator[pb.UncountedVote]:
        """Those that a vouch could help. A certain one waits only for others to vote alike."""
        ballots = self._dispute.ballots
        for ballot in ballots:
            is_alone = sum(each.proposal == ballot.proposal for each in ballots) == 1
            if not self._counts(ballot) and not (self._is_certain(ballot) and is_alone):
                yield self._explained(ballot)

    def _explained(self, ballot: pb.Ballot) -> pb.UncountedVote:
        behind = self._behind(ballot)
        is_doubted = not self._is_certain(ballot) and not ballot.vouched_by
        devices = {each.device for each in ([ballot.sender] if is_doubted else behind)}
        others = (seat for seat in self._panels[-1] if seat.name != ballot.player)
        players = [seat.name for seat in others if device_of(seat) not in devices]
        lacks_official = not any(
            each.official for each in ([ballot.sender] if is_doubted else behind)
        )
        officials = self._needs_official and lacks_official
        if is_doubted:
            cause = f"it is not from the device that {ballot.player} played on"
        else:
            cause = "too few of those who began the game stand behind it"
        who = listed([*players, *["an official"] * officials], "or")
        advice = f" {who[0].upper()}{who[1:]} can vouch for it." if who else ""
        text = f"{ballot.player}'s vote does not count yet: {cause}.{advice}"
        return pb.UncountedVote(ballot=ballot, text=text, players=players, officials=officials)


def _lead(ballots: list[pb.Ballot]) -> tuple[int, int]:
    votes = Counter(ballot.proposal for ballot in ballots)
    return votes.most_common(1)[0] if votes else (REJECT, 0)


def yet_to_vote(dispute: pb.Dispute) -> list[str]:
    voted = {ballot.player for ballot in dispute.ballots}
    return [voter for voter in dispute.voters if voter not in voted]
