"""Who has access to a game: inviting people, shutting them out, and hiding it."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import (
    Refusal,
    bad_value,
    impossible,
    not_allowed,
    not_found,
    over_limit,
)
from starledger.common.words import fold
from starledger.domain.game.access.roles import (
    HOSTS,
    JUDGES,
    STRONGEST_FIRST,
    holders,
    lineage_of,
    require,
    seat_named,
    seats_with_secrets,
    shared_seats,
    token_of,
)
from starledger.domain.game.draft import Draft


def admit(draft: Draft, grant: pb.Grant) -> None:
    """Record a new grant for the sender, and make it the actor of this command."""
    if len(draft.game.grants) >= limits.GRANTS:
        raise over_limit("grants in a game", limits.GRANTS)
    grant.id, seat = draft.next_number, grant.name if grant.role == pb.ROLE_SEAT else ""
    draft.actor = pb.Actor(grant=grant, seat=seat, user=draft.actor.user)
    draft.record(pb.Event(access_granted=grant))
    if seat and (shared := shared_seats(draft.game).get(grant.holder)):
        draft.record(pb.Event(seats_shared=shared))


def invite(draft: Draft, command: pb.Invite) -> None:
    if command.agent:
        _invite_agent(draft, command)
        return
    is_substitution = command.seat and draft.game.play
    require(draft.actor, JUDGES if is_substitution else HOSTS, "invite people")
    if command.role not in STRONGEST_FIRST:
        raise bad_value("role", "The invitation does not say which role it offers.")
    if command.seat and command.role != pb.ROLE_SEAT:
        raise bad_value("seat", "Only an invitation to play can name a seat.")
    offer = pb.Invitation(role=command.role)
    if command.seat:
        offer.resumes = _stranded_in(draft, seat_named(draft.game, command.seat))
        offer.seat = vacate(draft, command.seat)
    elif command.role == pb.ROLE_REFEREE:
        offer.shows.extend(seats_with_secrets(draft.game))
    else:
        offer.reusable = command.role in (pb.ROLE_SEAT, pb.ROLE_SPECTATOR)
    _offer(draft, offer)


def _stranded_in(draft: Draft, seat: str) -> int:
    """The `lineage_of` a seat whose holder has had no token since the game was imported, or 0."""
    for grant in holders(draft.game, seat):
        if grant.id <= draft.imported_events and not grant.lent_by and not grant.bot:
            return lineage_of(grant)
    return max((offer.resumes for offer in reservations(draft, seat)), default=0)


def reissue_host(draft: Draft, command: pb.ReissueHost) -> None:
    """Invite somebody to replace the first host, who stays until the code is used."""
    grants, invitations = draft.game.grants, draft.game.invitations
    for earlier in [offer for offer in invitations.values() if offer.replaces]:
        draft.record(pb.Event(invitation_closed=earlier))
    host = min(grant.id for grant in grants.values() if grant.role == pb.ROLE_HOST)
    offer = pb.Invitation(id=draft.next_number, role=pb.ROLE_HOST, replaces=host)
    draft.record(pb.Event(invitation_issued=offer))


def _offer(draft: Draft, offer: pb.Invitation) -> None:
    if len(draft.game.invitations) >= limits.INVITATIONS:
        raise over_limit("open invitations in a game", limits.INVITATIONS)
    offer.id = draft.granted_request or draft.next_number
    draft.record(pb.Event(invitation_issued=offer))


def _invite_agent(draft: Draft, command: pb.Invite) -> None:
    own = draft.actor.grant
    if own.role != pb.ROLE_SEAT or own.lent_by:
        raise not_allowed("Only a seat's own player may let an agent into it.")
    if command.role not in (pb.ROLE_UNSPECIFIED, pb.ROLE_SEAT) or command.seat:
        raise bad_value("agent", "An agent is let into the sender's own seat, and no other role.")
    if len(holders(draft.game, own.name)) > limits.AGENTS_IN_A_SEAT:
        raise over_limit("agents in a seat", limits.AGENTS_IN_A_SEAT)
    close_reservations(draft, own.name)
    _offer(draft, pb.Invitation(role=pb.ROLE_SEAT, seat=own.name, lent_by=own.id))


def vacate(draft: Draft, name: str) -> str:
    seat = seat_named(draft.game, name)
    for grant in holders(draft.game, seat):
        if not grant.lent_by:
            take_back(draft, grant)
    close_reservations(draft, seat)
    return seat


def take_back(draft: Draft, grant: pb.Grant) -> None:
    if grant.bot and draft.game.ended:
        raise impossible(
            "seat", f"{grant.name} ended the game as a bot, and the records need that."
        )
    draft.record(pb.Event(access_revoked=grant))
    for lent in [each for each in draft.game.grants.values() if each.lent_by == grant.id]:
        draft.record(pb.Event(access_revoked=lent))
    for offer in [each for each in draft.game.invitations.values() if each.lent_by == grant.id]:
        draft.record(pb.Event(invitation_closed=offer))


def reservations(draft: Draft, seat: str) -> list[pb.Invitation]:
    return [each for each in draft.game.invitations.values() if fold(each.seat) == fold(seat)]


def close_reservations(draft: Draft, seat: str) -> None:
    for invitation in reservations(draft, seat):
        draft.record(pb.Event(invitation_closed=invitation))


def no_longer_open() -> Refusal:
    return not_found("code", "That invitation has been used or taken back.")


def revoke(draft: Draft, command: pb.Revoke) -> None:
    grants = draft.game.grants
    if not _is_own_loan(draft, command.id):
        require(draft.actor, HOSTS, "take back access")
    if invitation := draft.game.invitations.get(command.id):
        draft.record(pb.Event(invitation_closed=invitation))
    elif grant := grants.get(command.id):
        if [each.id for each in grants.values() if each.role == pb.ROLE_HOST] == [grant.id]:
            raise impossible("id", "That is the game's only host. Invite another first.")
        take_back(draft, grant)
    else:
        raise not_found("id", f"No grant or open invitation has the number {command.id}.")


def _is_own_loan(draft: Draft, number: int) -> bool:
    """Whether it is an agent's grant or code, and the sender is its player or that agent."""
    game, sender = draft.game, draft.actor.grant
    loan = game.grants.get(number) or game.invitations.get(number)
    if loan is None or not loan.lent_by:
        return False
    lender = game.grants[loan.lent_by]
    is_theirs = draft.actor.seat == lender.name and token_of(sender) == token_of(lender)
    return is_theirs or sender.id == number


def set_privacy(draft: Draft, command: pb.SetPrivacy) -> None:
    require(draft.actor, HOSTS, "hide or show the game")
    draft.record(pb.Event(privacy_set=command))
