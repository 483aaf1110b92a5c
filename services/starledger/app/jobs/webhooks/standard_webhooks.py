"""A notice as a signed post, in the Standard Webhooks format."""

import base64
import hmac
import json

from google.protobuf.json_format import MessageToDict

from starledger import v1 as pb
from starledger.app.signing import SigningKey

HEADERS = {"content-type": "application/json", "user-agent": "Starledger"}

_TYPES = {
    pb.NOTICE_KIND_PROMPT: "prompt.opened",
    pb.NOTICE_KIND_GAME_ENDED: "game.ended",
    pb.NOTICE_KIND_CONSENT: "consent.asked",
    pb.NOTICE_KIND_VOTE: "vote.opened",
    pb.NOTICE_KIND_RESTORED: "game.restored",
    pb.NOTICE_KIND_TURN: "turn.began",
    pb.NOTICE_KIND_WAITING: "game.waiting",
    pb.NOTICE_KIND_DISPUTE: "dispute.opened",
}


def _secret(key: SigningKey, webhook: pb.Webhook) -> bytes:
    return key.derive(f"webhook {webhook.id} {webhook.url}")


def written_secret(key: SigningKey, webhook: pb.Webhook) -> str:
    return "whsec_" + base64.b64encode(_secret(key, webhook)).decode()


def signed_post(
    key: SigningKey, webhook: pb.Webhook, notice: pb.Notice, seconds: int
) -> tuple[dict[str, str], bytes]:
    """Its headers and its body. `seconds` is the time of this attempt, since 1970."""
    payload = {
        "type": _TYPES[notice.kind],
        "timestamp": notice.time.ToJsonString(),
        "data": MessageToDict(notice),
    }
    body = json.dumps(payload, separators=(",", ":")).encode()
    signed = f"{notice.id}.{seconds}.".encode() + body
    signature = base64.b64encode(hmac.digest(_secret(key, webhook), signed, "sha256")).decode()
    headers = {
        **HEADERS,
        "webhook-id": notice.id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": f"v1,{signature}",
    }
    return headers, body
