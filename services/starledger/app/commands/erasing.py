"""Erasing a message, which its author may do even after leaving the game."""

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.games import Current, Games, no_such_game
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.requests import Decision
from starledger.app.writing.signatures import UNSIGNED, Signed
from starledger.common.refusal import impossible
from starledger.common.words import clean_name, fold
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.game import Game
from starledger.domain.game.talk import is_author
from starledger.scenarios import scenario_of


def erase(
    games: Games,
    caller: Caller,
    request: pb.SubmitCommandRequest,
    current: Current | None,
    past: Past,
) -> Decision:
    if (asked := request.command.erase).as_operator:
        caller.require_operator("erasing what somebody else said")
    if current is None:
        raise no_such_game(request.game_id)
    game, actor, signed = current.game, pb.Actor(), Signed(request)
    number = games.commit_holding(game.id, asked.event)
    commit = games.commit(game.id, number) if number else pb.Commit()
    message = pb.CommitBody.FromString(commit.body)
    if asked.as_operator:
        signed = UNSIGNED  # The operator has no grant for a key to sign under.
    elif not (actor := _author(games, game, caller, request, message)).HasField("grant"):
        games.admit(game.id, current, caller)
    signed.require_seen_head(games, current)
    builder = CommitBuilder(game, scenario_of(game), past, actor, request.request_id, signed)
    builder.commit_holding = lambda event: message
    builder.write(request.command)
    if not commit.envelopes[-1].contents:
        raise impossible("event", "That has been erased already, or was never on this server.")
    return Decision(builder.game, builder.pending)


def _author(
    games: Games,
    game: Game,
    caller: Caller,
    request: pb.SubmitCommandRequest,
    message: pb.CommitBody,
) -> pb.Actor:
    """An agent that names one of its seats has only that seat's powers, since its users differ."""
    held = games.grants(game, caller)
    is_for_another = request.seat and fold(request.seat[:200]) != fold(message.actor.seat)
    if is_for_another and any(grant.agent for grant in held):
        return pb.Actor()
    for grant in (*held, *games.places(game, caller).revoked):
        if is_author(game, grant, message):
            seat = grant.name if grant.role == pb.ROLE_SEAT else ""
            user = request.user and clean_name(request.user, "user")
            return pb.Actor(grant=grant, seat=seat, user=user)
    return pb.Actor()
