"""What a code is an invitation to."""

from starledger import v1 as pb
from starledger.app.caller import Caller, code_digest
from starledger.app.reading import views
from starledger.app.reading.games import Games
from starledger.domain.game.game import Game
from starledger.domain.game.hosting import no_longer_open
from starledger.domain.game.refusal import Refusal, not_found
from starledger.domain.game.roles import holders
from starledger.domain.game.words import fold


def unknown_code() -> Refusal:
    return not_found("code", "No invitation has that code. Check it with the host.")


def _free_seats(game: Game) -> list[str]:
    if game.play and game.play.started:
        return []
    names = game.play.seats if game.play else (each.name for each in game.card.players.values())
    reserved = {fold(each.seat) for each in game.invitations.values()}
    return [name for name in names if not holders(game, name) and fold(name) not in reserved]


class Invitations:
    def __init__(self, games: Games) -> None:
        self._games = games

    def get_invitation(
        self, caller: Caller, request: pb.GetInvitationRequest
    ) -> pb.GetInvitationResponse:
        found = self._games.store.invitation(code_digest(request.code))
        if found is None or (current := self._games.current(found[0])) is None:
            raise unknown_code()
        game = current.game
        if (invitation := game.invitations.get(found[1])) is None:
            raise no_longer_open()
        any_seat = invitation.role == pb.ROLE_SEAT and not invitation.seat
        return pb.GetInvitationResponse(
            invitation=invitation,
            game_id=game.id,
            setup=views.summary(game).setup,
            free_seats=_free_seats(game) if any_seat else (),
            my_grants=self._games.grants(game, caller),
        )
