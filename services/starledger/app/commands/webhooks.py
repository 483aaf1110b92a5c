"""Creating, listing and deleting a token's webhooks."""

import re
from operator import attrgetter

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.jobs.webhooks.destinations import Destinations
from starledger.app.jobs.webhooks.formats import format_for, is_chat, shown_url
from starledger.app.jobs.webhooks.standard_webhooks import written_secret
from starledger.app.projections.projector import Projector
from starledger.app.reading.games import Games
from starledger.app.wall_clock import wall_clock
from starledger.app.writing.requests import (
    check_request_id,
    request_id_reused,
)
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, not_found
from starledger.domain.game.access.roles import JUDGES, acting_as, require
from starledger.store.outbox import Hook

_WEBHOOK_ID = re.compile(r"[a-z2-7]{16}")

_terms = attrgetter("url", "game_id", "all_seats", "format", "channel")


def _shown(webhook: pb.Webhook) -> pb.Webhook:
    shown = copied(webhook)
    shown.url = shown_url(webhook)
    return shown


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
            format=format_for(request.url, request.format),
            create_time=wall_clock(),
        )
        is_usual = is_chat(new) and not new.all_seats
        new.channel = request.channel if request.HasField("channel") else is_usual
        if new.channel and new.all_seats:
            raise bad_value("all_seats", "A channel is told who is awaited, and no seat's notices.")
        kept = self._outbox.add(Hook(new, caller.digest))
        if _terms(kept) != _terms(new):
            raise request_id_reused()
        secret = "" if is_chat(kept) else written_secret(self._games.key, kept)
        return pb.CreateWebhookResponse(webhook=_shown(kept), secret=secret)

    def list_webhooks(
        self, caller: Caller, request: pb.ListWebhooksRequest
    ) -> pb.ListWebhooksResponse:
        caller.require_token()
        self._projector.catch_up()
        return pb.ListWebhooksResponse(webhooks=map(_shown, self._outbox.webhooks(caller.digest)))

    def delete_webhook(
        self, caller: Caller, request: pb.DeleteWebhookRequest
    ) -> pb.DeleteWebhookResponse:
        caller.require_token()
        if not (
            _WEBHOOK_ID.fullmatch(request.id) and self._outbox.remove(request.id, caller.digest)
        ):
            raise not_found("id", f'You have no webhook "{request.id[:40]}".')
        return pb.DeleteWebhookResponse()
