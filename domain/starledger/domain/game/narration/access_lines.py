"""Grants, invitations and requests for consent, as lines to read."""

from starledger import v1 as pb
from starledger.common.people import role_name
from starledger.common.phrases import request_told
from starledger.common.words import listed


def shared_seats_told(shared: pb.SharedSeats) -> str:
    return f"{shared.agent or 'One token'} holds the seats of {listed(shared.seats)}"


def access_told(access: pb.Access) -> str:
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


def access_line(kind: str, event: pb.Event) -> str:
    return _grants(kind, event) or _safeguards(kind, event)


def _grants(kind: str, event: pb.Event) -> str:
    match kind:
        case "privacy_set":
            return f"The game is now {'private' if event.privacy_set.private else 'public'}."
        case "invitation_issued" if event.invitation_issued.replaces:
            return "The server's operator issues an invitation to take the host's place."
        case "invitation_issued":
            return f"An invitation is issued for {_offered(event.invitation_issued)}."
        case "invitation_closed":
            return f"Invitation {event.invitation_closed.id} is closed."
        case "access_granted":
            grant = event.access_granted
            if grant.lent_by:
                return f"{grant.agent} is let into {grant.name}'s seat, as their agent."
            role = "bot" if grant.bot else role_name(grant.role)
            return (
                f"{grant.name} is admitted as a {role}{grant.agent and ', through '}{grant.agent}."
            )
        case "seats_shared":
            return f"{shared_seats_told(event.seats_shared)}."
        case "access_revoked" if event.access_revoked.lent_by:
            grant = event.access_revoked
            return f"{grant.agent} is no longer {grant.name}'s agent."
        case "access_revoked":
            grant = event.access_revoked
            return f"{grant.name}'s access as a {role_name(grant.role)} is revoked."
    return ""


def _safeguards(kind: str, event: pb.Event) -> str:
    match kind:
        case "access_recovered":
            grant = event.access_recovered
            return f"{grant.name}'s recovery code lets in another device, as a {_role(grant)}."
        case "consent_asked":
            return request_told(event.consent_asked)
        case "consent_given":
            given = event.consent_given
            return f"Request {given.request} has the consent of {listed(given.seats)}."
        case "request_closed":
            closed = event.request_closed
            outcome = "granted" if closed.granted else "dropped"
            return f"Request {closed.request} is {outcome}. {closed.reason}"
        case "game_restored" | "access_shown":
            return access_told(getattr(event, kind))
    return ""
