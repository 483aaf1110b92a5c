"""Creating, listing and deleting a token's webhooks."""

import re

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.jobs.webhooks.destinations import Destinations
from starledger.app.jobs.webhooks.standard_webhooks import written_secret
from starledger.app.projections.projector import Projector
from starledger.app.reading.games import Games
from starledger.app.wall_clock import wall_clock
from starledger.app.writing.requests import (
    check_request_id,
    request_id_reused,
)
from starledger.common.refusal import not_found
from starledger.domain.game.access.roles import JUDGES, acting_as, require
from starledger.store.outbox import Hook

_WEBHOOK_ID = re.compile(r"[a-z2-7]{16}")


class Webhooks:
    def __init__(self, games: Games, projector: Projector, destinations: Destinations) -> None:
        self._games, self._projector, self._destinations = games, projector, destinations
        self._outbox = games.store.outbox

    def create_webhook(
        self, caller: Caller, request: pb.CreateWebhookRequest
    ) -> pb.CreateWebhookResponse:
        caller.require_token()
        check_request_id(request.request_id)
        if request.game_id:
            game = self._games.live(request.game_id, caller)
            actor = acting_as(game, self._games.grants(game, caller), "")
            if request.all_seats:
                require(actor, JUDGES, "ask for the notices of all seats")
        self._destinations.allowing(request.url)
        new = pb.Webhook(
            id=caller.derive("webhook", request.request_id.encode(), 16),
            url=request.url,
            game_id=request.game_id,
            all_seats=request.all_seats,
            create_time=wall_clock(),
        )
        kept = self._outbox.add(Hook(new, caller.digest))
        if (kept.url, kept.game_id, kept.all_seats) != (new.url, new.game_id, new.all_seats):
            raise request_id_reused()
        return pb.CreateWebhookResponse(webhook=kept, secret=written_secret(self._games.key, kept))

    def list_webhooks(
        self, caller: Caller, request: pb.ListWebhooksRequest
    ) -> pb.ListWebhooksResponse:
        caller.require_token()
        self._projector.catch_up()
        return pb.ListWebhooksResponse(webhooks=self._outbox.webhooks(caller.digest))

    def delete_webhook(
        self, caller: Caller, request: pb.DeleteWebhookRequest
    ) -> pb.DeleteWebhookResponse:
        caller.require_token()
        if not (
            _WEBHOOK_ID.fullmatch(request.id) and self._outbox.remove(request.id, caller.digest)
        ):
            raise not_found("id", f'You have no webhook "{request.id[:40]}".')
        return pb.DeleteWebhookResponse()
