"""Who sent a record's commands, and how many of them they signed."""

from dataclasses import dataclass, field

from starledger import v1 as pb
from starledger.common.people import spoken_for
from starledger.common.words import fold
from starledger.domain.game.access.roles import player_in, token_of
from starledger.domain.game.game import Game


@dataclass
class Account:
    """Of one grant."""

    grant: pb.Grant
    keys: dict[bytes, int] = field(default_factory=dict)
    """Every key that it has had, with the event that added it."""
    unsigned: list[int] = field(default_factory=list)
    """The numbers of the commits."""
    signed: int = 0
    sealed: int = 0
    """Commands whose signatures are in envelopes that this copy lacks."""
    vouched: int = 0
    vouched_openly: int = 0
    """The last event that any signature was made after, and that a public one was."""
    copied: tuple[int, int] = (0, 0)
    """The first and the last event that signed sheets or a signed fork entered."""

    def note_signed(self, seen: int, *, is_secret: bool) -> None:
        self.signed += 1
        self.vouched = max(self.vouched, seen)
        if not is_secret:
            self.vouched_openly = max(self.vouched_openly, seen)


class Senders:
    """Grants are taken from events, and not from what a commit claims of its sender."""

    def __init__(self) -> None:
        self._accounts: dict[int, Account] = {}
        self.too_old = pb.Head()
        """Up to here, the game was played on a release in which nobody could sign."""
        self.usurped: list[pb.CommitBody] = []
        """Commits in which somebody spoke for a seat that another player held."""
        self.new_hosts: list[int] = []
        """The events at which a code from the operator gave somebody the host's place."""

    def note_speaker(self, body: pb.CommitBody, before: Game) -> None:
        actor = body.actor
        if body.command.HasField("accept"):
            offer = before.invitations.get(body.command.accept.invitation)
            self.new_hosts += [actor.grant.id] if offer and offer.replaces else []
        elif (seat := spoken_for(body)) and (own := player_in(before, seat)):
            # A recovery code can bring two tokens' grants together. Then only the key shows it.
            is_own = token_of(own) == token_of(actor.grant) or actor.key in own.keys
            if not is_own and own.id > self.too_old.events:
                self.usurped.append(body)

    def note_grant(self, grant: pb.Grant, event: int) -> None:
        account = self._accounts.setdefault(grant.id, Account(grant))
        for key in grant.keys:
            account.keys.setdefault(key, event)

    def account_of(self, actor: pb.Actor, game: Game) -> Account:
        if (account := self._accounts.get(number := actor.grant.id)) is None:
            account = self._accounts[number] = Account(actor.grant)
        account.grant = game.grants.get(number, account.grant)  # It may have been renamed.
        return account

    def note_copied(self, actor: pb.Actor, first: int, last: int) -> None:
        if actor.key:
            account = self._accounts[actor.grant.id]
            is_settled = account.vouched >= account.copied[1]
            account.copied = first if is_settled else account.copied[0], last

    def people(self) -> list[list[Account]]:
        """The players and officials. One whose seat was given again has several accounts.

        Otherwise a forger would only have to make a new grant in their name.
        """
        people: dict[tuple[int, str, str], list[Account]] = {}
        for account in self._accounts.values():
            grant = account.grant
            if grant.id and not grant.bot and grant.role != pb.ROLE_SPECTATOR:
                people.setdefault((grant.role, fold(grant.name), grant.agent), []).append(account)
        return list(people.values())
