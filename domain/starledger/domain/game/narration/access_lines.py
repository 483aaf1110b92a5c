"""Grants, invitations and requests for consent, as lines to read."""

from starledger import v1 as pb
from starledger.common.people import role_name
from starledger.common.phrases import request_told
from starledger.common.words import listed
from starledger.domain.game.basics.handlers import on
from starledger.domain.game.narration.context import Context, Lines


def shared_seats_told(shared: pb.SharedSeats) -> str:
    return f"{shared.agent or 'One token'} holds the seats of {listed(shared.seats)}"


def access_told(access: pb.AccessList) -> str:
    grants = [f"{x.agent or x.name} ({_role(x)}, {x.id})" for x in access.grants]
    offers = [f"for {_offered(x)} ({x.id})" for x in access.invitations]
    return (
        "The game was restored from a backup, which undoes any later revocation or hiding. "
        f"These have access: {listed(grants)}. Open invitations: {listed(offers) or 'none'}. "
        f"{'It is private' if access.private else 'Anybody can read it'}."
    )


def _role(grant: pb.Grant) -> str:
    if grant.agent:
        return f"agent for {grant.name}"
    return "bot" if grant.bot else role_name(grant.role)


def _offered(offer: pb.Invitation) -> str:
    whom = f"{offer.seat}'s seat" if offer.seat else f"a {role_name(offer.role)}"
    return f"{'an agent in ' * bool(offer.lent_by)}{whom}"


def _privacy(_: Context, privacy: pb.SetPrivacy) -> str:
    return f"The game is now {'private' if privacy.private else 'public'}."


def _invited(_: Context, offer: pb.Invitation) -> str:
    if offer.replaces:
        return "The server's operator issues an invitation to take the host's place."
    return f"An invitation is issued for {_offered(offer)}."


def _granted(_: Context, grant: pb.Grant) -> str:
    if grant.lent_by:
        return f"{grant.agent} is let into {grant.name}'s seat, as their agent."
    role = "bot" if grant.bot else role_name(grant.role)
    return f"{grant.name} is admitted as a {role}{grant.agent and ', through '}{grant.agent}."


def _revoked(_: Context, grant: pb.Grant) -> str:
    if grant.lent_by:
        return f"{grant.agent} is no longer {grant.name}'s agent."
    return f"{grant.name}'s access as a {role_name(grant.role)} is revoked."


def _recovered(_: Context, grant: pb.Grant) -> str:
    return f"{grant.name}'s recovery code lets in another device, as a {_role(grant)}."


def _consented(_: Context, given: pb.ConsentGiven) -> str:
    return f"Request {given.request} has the consent of {listed(given.seats)}."


def _closed(_: Context, closed: pb.RequestClosed) -> str:
    outcome = "granted" if closed.granted else "dropped"
    return f"Request {closed.request} is {outcome}. {closed.reason}"


ACCESS_LINES = Lines(
    pb.Event,
    privacy_set=on(pb.SetPrivacy, _privacy),
    invitation_issued=on(pb.Invitation, _invited),
    invitation_closed=on(pb.Invitation, lambda _, x: f"Invitation {x.id} is closed."),
    access_granted=on(pb.Grant, _granted),
    access_revoked=on(pb.Grant, _revoked),
    access_recovered=on(pb.Grant, _recovered),
    device_added=on(pb.Grant, lambda _, x: f"{x.name} signs from a new device, as a {_role(x)}."),
    seats_shared=on(pb.SharedSeats, lambda _, x: f"{shared_seats_told(x)}."),
    consent_asked=on(pb.ConsentRequest, lambda _, x: request_told(x)),
    consent_given=on(pb.ConsentGiven, _consented),
    request_closed=on(pb.RequestClosed, _closed),
    game_restored=on(pb.AccessList, lambda _, x: access_told(x)),
    access_shown=on(pb.AccessList, lambda _, x: access_told(x)),
)
