"""Who holds a grant or sent a command, in words."""

from collections.abc import Collection

from starledger import v1 as pb
from starledger.common.words import fold


def role_name(role: pb.Role.ValueType) -> str:
    if not role or role not in pb.Role.values():
        return "stranger"
    return "player" if role == pb.ROLE_SEAT else pb.Role.Name(role).removeprefix("ROLE_").lower()


def seats_held(held: Collection[pb.Grant]) -> dict[str, pb.Grant]:
    """By their folded names, in the order in which they were taken."""
    seats = (grant for grant in held if grant.role == pb.ROLE_SEAT)
    return {fold(grant.name): grant for grant in sorted(seats, key=lambda grant: grant.id)}


def spoken_for(body: pb.CommitBody) -> str:
    """The seat that a command was sent for under some other grant, if only its player may do so."""
    grant, seat = body.actor.grant, body.actor.seat
    if grant.role == pb.ROLE_REFEREE:
        return seat if body.command.WhichOneof("kind") in ("vote", "vouch") else ""
    return "" if (grant.role, grant.name) == (pb.ROLE_SEAT, seat) else seat


def who(actor: pb.Actor) -> str:
    name = actor.grant.name or "the server"
    notes = [f"for {actor.seat}" * (actor.seat not in ("", name)), relayed(actor)]
    return f"{name} ({', '.join(filter(None, notes))})" if any(notes) else name


def relayed(actor: pb.Actor) -> str:
    """How a command came, if not straight from the holder of its grant."""
    user, agent = actor.user and f"from {actor.user}", actor.grant.agent
    return " ".join(filter(None, [user, agent and f"through {agent}"]))
