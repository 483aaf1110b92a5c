"""Counting a dispute's votes, so that one person with many tokens cannot carry one alone.

Anybody can make up players, and claim or reissue seats. But nobody can add to the devices that the
game began with, so a change needs the support of two of those. A device is an id from `device_of`.
A starter is a voter who had played when the game began. docs/votes.md has the rules.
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
"""The one device that all officials count as, since a host can appoint any number of them."""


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
        """The sets of devices that a change needs support from: two of each, or its only one."""
        dispute = self._dispute
        first = self._present(dispute.starters, dispute.began)
        if len(first) >= VOICES:
            return [first]
        # The game began with one device. It is not enough alone once players have taken up others.
        later = (self._present(dispute.voters, event) for event in (dispute.ended, dispute.id))
        return [first, next((each for each in later if len(each) >= VOICES), first)]

    def _suffice(self, devices: set[int]) -> bool:
        # An official's device may be a player's second one. So once a game has ended, and others
        # could speak, it counts only when the vote closes.
        if self._dispute.ended and not self._closing and len(self._panels[0]) > VOICES:
            devices = devices - {OFFICIALS}
        return all(len(devices & each) >= min(VOICES, len(each)) for each in self._panels)

    def is_certain(self, ballot: pb.Ballot) -> bool:
        """Whether a ballot is from the device that held its seat at the disputed time."""
        return ballot.own and ballot.player in self._certain

    def _is_a_starters(self, ballot: pb.Ballot) -> bool:
        return self.is_certain(ballot) and ballot.player in self._dispute.starters

    def _behind(self, ballot: pb.Ballot) -> set[int]:
        """The devices that support a ballot: those that voted the same way, and its vouchers.

        A starter's ballot is also supported by the vouchers of every ballot that agrees with it.
        """
        alike = [each for each in self._dispute.ballots if each.proposal == ballot.proposal]
        devices = self._devices(each.sender for each in alike)
        for each in alike if self._is_a_starters(ballot) else [ballot]:
            devices |= self._devices(each.vouched_by) | ({OFFICIALS} if each.reissued else set())
        return devices

    def _is_unconfirmed(self, ballot: pb.Ballot) -> bool:
        """Whether a ballot still needs a voucher, because its seat may have changed hands.

        A game that was played on one device has nobody to vouch, so it needs none.
        """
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
        """The outcome of the vote, or None while it stays open."""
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
        """The votes that do not count yet, and that vouching could make count.

        A starter's own vote is usually left out, since it counts once those that agree with it do.
        """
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
