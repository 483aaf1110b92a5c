"""The calls that let people into a game: by an invitation, or by their own recovery code."""

from starledger import v1 as pb
from starledger.app.caller import Caller, code_digest
from starledger.app.reading import views
from starledger.app.reading.games import Current, Games
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.intake import fit_to_store
from starledger.app.writing.requests import Decision
from starledger.app.writing.signatures import Signed
from starledger.app.writing.writer import Writer
from starledger.common.messages import changed
from starledger.common.refusal import Refusal, impossible, not_allowed, not_found
from starledger.common.signed_commands import statement_for
from starledger.common.words import fold
from starledger.domain.game.access.roles import holders, token_of
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.game import Game
from starledger.domain.game.seats.joining import open_invitation, recoverable
from starledger.domain.game.state.scorecard import side_of
from starledger.domain.game.table.slips import query_new_name
from starledger.scenarios import scenario_of
from starledger.store.rows import Credential


def _unknown_code() -> Refusal:
    return not_found("code", "No invitation has that code. Check it with the host.")


def _free_seats(game: Game, invitation: pb.Invitation) -> list[str]:
    """Those that the invitation can claim by name."""
    if invitation.role != pb.ROLE_SEAT or invitation.seat or (game.play and game.play.started):
        return []
    names = game.play.seats if game.play else (each.name for each in game.card.players.values())
    reserved = {fold(each.seat) for each in game.invitations.values()}
    return [name for name in names if not holders(game, name) and fold(name) not in reserved]


def _takes_side(game: Game, invitation: pb.Invitation) -> bool:
    is_for_a_player = invitation.role == pb.ROLE_SEAT and not invitation.seat
    is_pooled = scenario_of(game).victory.by_side
    return is_for_a_player and is_pooled and not game.play and not game.ended


def _fixed_sides(game: Game) -> list[str]:
    fields = (field for form in scenario_of(game).forms for field in form.fields)
    return next((x.choices[:] for x in fields if x.type == pb.FIELD_TYPE_SIDE), [])


def _sides(game: Game) -> list[str]:
    playing = (x for x in game.card.players.values() if x.side or game.card.has_had_a_ship(x.name))
    return list(dict.fromkeys(map(side_of, playing)))


class Joining:
    def __init__(self, games: Games, writer: Writer) -> None:
        self._games, self._writer, self._store = games, writer, games.store

    def _look_up(self, code: str) -> tuple[str, pb.Command]:
        """A code's game, and the command that it stands for."""
        if found := self._store.invitation(code_digest(code)):
            return found[0], pb.Command(accept=pb.Accept(invitation=found[1]))
        if found := self._store.invitation(digest := code_digest(code, "recovery")):
            holders = sorted(self._store.unlocked_by(digest, found[0]))
            return found[0], pb.Command(recover=pb.Recover(holders=holders))
        raise _unknown_code()

    def get_invitation(
        self, caller: Caller, request: pb.GetInvitationRequest
    ) -> pb.GetInvitationResponse:
        game_id, command = self._look_up(request.code)
        if (current := self._games.current(game_id)) is None:
            raise _unknown_code()
        game, summary = current.game, views.summary(current.game)
        reply = pb.GetInvitationResponse(
            game_id=game.id,
            setup=summary.setup,
            scenario_title=summary.scenario_title,
            my_grants=self._games.grants(game, caller),
        )
        if command.HasField("recover"):
            reply.recovers.extend(recoverable(game, command.recover.holders))
        else:
            reply.invitation.CopyFrom(open_invitation(game, command.accept.invitation))
            reply.free_seats.extend(_free_seats(game, reply.invitation))
            if _takes_side(game, reply.invitation):
                fixed = _fixed_sides(game)
                reply.takes_side, reply.sides_are_fixed = True, bool(fixed)
                reply.sides.extend(fixed or _sides(game))
        return reply

    def join_game(self, caller: Caller, request: pb.JoinGameRequest) -> pb.JoinGameResponse:
        caller.require_token()
        signed = Signed(request)
        game_id, bare = self._look_up(request.code)

        def decide(current: Current | None, past: Past) -> Decision:
            if current is None:
                raise _unknown_code()
            game = current.game
            held = {grant.id for grant in self._games.grants(game, caller)}
            builder = CommitBuilder(
                game, scenario_of(game), past, pb.Actor(), request.request_id, signed
            )
            builder.dry_run = request.validate_only
            if bare.HasField("recover"):
                gained = {grant.id for grant in recoverable(game, bare.recover.holders)} - held
                if not gained:
                    raise impossible("code", "That is a recovery code for what you hold already.")
                builder.write(bare)
            else:
                accept = self._acceptance(game, caller, request, bare.accept.invitation)
                accept.holding = min(held, default=0)
                builder.write(fit_to_store(pb.Command(accept=accept)))
                gained = {builder.actor.grant.id}
            return Decision(
                builder.game, builder.pending, [Credential(caller.digest, x) for x in gained]
            )

        receipt = self._writer.submit(game_id, caller, request, decide).result()
        return pb.JoinGameResponse(receipt=receipt, grant=receipt.entries[0].actor.grant)

    def _acceptance(
        self, game: Game, caller: Caller, request: pb.JoinGameRequest, number: int
    ) -> pb.Accept:
        invitation = open_invitation(game, number)
        if invitation.role == pb.ROLE_SEAT and not invitation.seat and not request.confirmed:
            query_new_name(request.name, (x.name for x in game.card.players.values()), "name")
        if request.side and not _takes_side(game, invitation):
            raise impossible("side", "No side is chosen with that code. Join without one.")
        former = self._games.former_seats(game, caller)
        return changed(statement_for(request).command.accept, invitation=number, held_before=former)

    def get_recovery_code(
        self, caller: Caller, request: pb.GetRecoveryCodeRequest
    ) -> pb.GetRecoveryCodeResponse:
        caller.require_token()
        game = self._games.live(request.game_id, caller)
        if not (holders := set(map(token_of, self._games.grants(game, caller)))):
            raise not_allowed("This token holds no grant in this game, so has nothing to recover.")
        code = caller.recovery_code(game.id)
        digest = code_digest(code, "recovery")
        if new := holders.difference(self._store.unlocked_by(digest, game.id)):
            self._store.add_credentials(game.id, [Credential(digest, each) for each in new])
        return pb.GetRecoveryCodeResponse(code=code)
