"""Counting a dispute's votes, so that one person with many tokens is still one voice.

Anybody can make up players, and claim or reissue seats. What nobody can make up afterwards is
the devices that the game began with, so a change needs two of those behind it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import count, listed
from starledger.domain.game.access.roles import device_of

REJECT = 0
VOICES = 2
"""The fewest votes, and the fewest devices, that can change the record."""
OFFICIALS = 0
"""Their devices all count as this one, since a host can appoint any number."""


class Result(NamedTuple):
    proposal: int
    reason: str


class Tally:
    def __init__(self, dispute: pb.Dispute, *, closing: bool = False) -> None:
        self._dispute, self._closing = dispute, closing
        self._seats = {seat.name: self._device(device_of(seat)) for seat in dispute.seats}
        self._certain = {seat.name for seat in dispute.seats if seat.id <= dispute.as_of}
        self._panels = self._find_panels()

    def _device(self, device: int, official: bool = False) -> int:
        return OFFICIALS if official or device in self._dispute.official_devices else device

    def _devices(self, witnesses: Iterable[pb.Witness]) -> set[int]:
        return {self._device(each.device, each.official) for each in witnesses}

    def _present(self, players: Iterable[str], event: int) -> set[int]:
        seats = (x for x in self._dispute.seats if x.name in players and x.id <= event)
        return {OFFICIALS, *(self._seats[seat.name] for seat in seats)}

    def _find_panels(self) -> list[set[int]]:
        """Two devices of each must be behind a change, or its only one."""
        dispute = self._dispute
        first = self._present(dispute.starters, dispute.began)
        if len(first) >= VOICES:
            return [first]
        # The game began with one device. It is not enough alone once players have taken up others.
        later = (self._present(dispute.voters, event) for event in (dispute.ended, dispute.id))
        return [first, next((each for each in later if len(each) >= VOICES), first)]

    def _suffice(self, devices: set[int]) -> bool:
        # A host may have played on a second device. A final result gets time for others to speak.
        if self._dispute.ended and not self._closing and len(self._panels[0]) > VOICES:
            devices = devices - {OFFICIALS}
        return all(len(devices & each) >= min(VOICES, len(each)) for each in self._panels)

    def is_certain(self, ballot: pb.Ballot) -> bool:
        """Whether it is from the device that played the seat by the time of what is disputed."""
        return ballot.own and ballot.player in self._certain

    def _is_a_starters(self, ballot: pb.Ballot) -> bool:
        return self.is_certain(ballot) and ballot.player in self._dispute.starters

    def _behind(self, ballot: pb.Ballot) -> set[int]:
        """Those who vote alike, and those who vouch for it or, if it is a starter's, for them."""
        alike = [each for each in self._dispute.ballots if each.proposal == ballot.proposal]
        devices = self._devices(each.sender for each in alike)
        for each in alike if self._is_a_starters(ballot) else [ballot]:
            devices |= self._devices(each.vouched_by) | ({OFFICIALS} if each.reissued else set())
        return devices

    def _is_unconfirmed(self, ballot: pb.Ballot) -> bool:
        """A seat in new hands takes a player's word. With one device, there is nobody to ask."""
        vouchers = self._devices(ballot.vouched_by) - (set() if ballot.own else {OFFICIALS})
        is_one_device = self._suffice(self._devices([ballot.sender]))
        return not (self.is_certain(ballot) or vouchers or is_one_device)

    def _counts(self, ballot: pb.Ballot) -> bool:
        if self._is_a_starters(ballot) and ballot.proposal == REJECT:
            return True
        return not self._is_unconfirmed(ballot) and self._suffice(self._behind(ballot))

    def may_vouch(self, witness: pb.Witness, ballot: pb.Ballot) -> bool:
        spoken = self._devices([ballot.sender, *ballot.vouched_by])
        return self._devices([witness]) <= self._panels[-1] - spoken

    def result(self) -> Result | None:
        """None while the vote stays open."""
        ballots, voters = self._dispute.ballots, len(self._dispute.voters)
        counted = [ballot for ballot in ballots if self._counts(ballot)]
        cast = [ballot for ballot in ballots if self._counts(ballot) or self._is_a_starters(ballot)]
        leader, votes = _lead(counted)
        among = len(cast) if self._closing else voters
        if 2 * votes > among and (votes >= VOICES or leader == REJECT):
            of = f"of the {among} that count" if self._closing else f"of {among}"
            return Result(leader, f"By {count(votes, 'vote')} {of}.")
        if self._closing:
            ignored = [ballot.player for ballot in ballots if ballot not in cast]
            aside = f" Nobody vouched enough for {listed(ignored)}." * bool(ignored)
            return Result(REJECT, f"The vote closed with no majority of two or more.{aside}")
        if len(cast) == voters and _lead(cast)[1] < max(VOICES, voters // 2 + 1):
            return Result(REJECT, "The votes are in, with no majority.")
        return None

    def uncounted(self) -> Iterator[pb.UncountedVote]:
        """Those that a vouch could help. A starter's own counts once the others alike do."""
        ballots, at_the_close = self._dispute.ballots, Tally(self._dispute, closing=True)
        for ballot in ballots:
            alike = [each for each in ballots if each.proposal == ballot.proposal]
            share_a_device = len(alike) > 1 and all(map(self._is_a_starters, alike))
            if not self._counts(ballot) and (share_a_device or not self._is_a_starters(ballot)):
                yield self._explained(ballot, counts_later=at_the_close._counts(ballot))

    def _explained(self, ballot: pb.Ballot, *, counts_later: bool) -> pb.UncountedVote:
        name, is_unconfirmed = ballot.player, self._is_unconfirmed(ballot)
        spoken = self._devices([ballot.sender, *ballot.vouched_by])
        helpful = self._panels[-1] - (spoken if is_unconfirmed else self._behind(ballot))
        players = [x for x, device in self._seats.items() if device in helpful and x != name]
        officials = OFFICIALS in helpful and not counts_later and (ballot.own or not is_unconfirmed)
        if counts_later:
            text = f"{name}'s vote will count when the vote closes."
        elif is_unconfirmed:
            text = (
                f"{name}'s vote does not count yet: it is not from the device that they played on."
            )
        else:
            text = f"{name}'s vote does not count yet: too few who began the game are behind it."
        if who := listed([*players, *["an official"] * officials], "or"):
            text += f" {who[0].upper()}{who[1:]} can vouch for it."
        elif not ballot.own and not counts_later:
            text += " Only that device, or its recovery code, can cast it."
        return pb.UncountedVote(ballot=ballot, text=text, players=players, officials=officials)


def _lead(ballots: list[pb.Ballot]) -> tuple[int, int]:
    votes = Counter(ballot.proposal for ballot in ballots)
    return votes.most_common(1)[0] if votes else (REJECT, 0)


def yet_to_vote(dispute: pb.Dispute) -> list[str]:
    voted = {ballot.player for ballot in dispute.ballots}
    return [voter for voter in dispute.voters if voter not in voted]
