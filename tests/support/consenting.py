"""Doing what needs the players' consent, with their consent."""

from starledger import v1 as pb
from starledger.domain.game.access.roles import player_in


def agree(*seats):
    """Each is a player's own handle on a game, and agrees to whatever it has been asked."""
    for seat in seats:
        state = seat.state()
        names = {grant.name for grant in state.my_grants if grant.role == pb.ROLE_SEAT}
        for request in state.game.requests:
            if names.intersection(request.waiting_for):
                seat.consent(request.id)


def reissued(host, name, *seats):
    """The code for a substitute, once these seats have agreed."""
    code = host.invite(seat=name)
    agree(*seats)
    return code


def all_agree(local):
    """In a game with no server."""
    while request := next(iter(local.game.requests.values()), None):
        player = player_in(local.game, request.waiting_for[-1])
        local.send(player, pb.Command(consent=pb.Consent(request=request.id)))


def admit_referee(local):
    local.send(local.host, pb.Command(invite=pb.Invite(role=pb.ROLE_REFEREE)))
    accept = pb.Accept(invitation=local.game.events, name="Referee")
    all_agree(local)
    return local._write(pb.Actor(), pb.Command(accept=accept)).actor.grant
