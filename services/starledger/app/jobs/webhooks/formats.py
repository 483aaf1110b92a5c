"""The shapes that a post can have, and which one a URL wants."""

import json
import re
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.jobs.webhooks.standard_webhooks import HEADERS, signed_post
from starledger.app.signing import SigningKey
from starledger.common.chat import discord_message, slack_message
from starledger.common.refusal import bad_value

_MESSAGES = {pb.WEBHOOK_FORMAT_DISCORD: discord_message, pb.WEBHOOK_FORMAT_SLACK: slack_message}
_WELL_KNOWN = {
    pb.WEBHOOK_FORMAT_DISCORD: (
        r"(?:canary\.|ptb\.)?discord(?:app)?\.com(?::443)?/api(?:/v[0-9]+)?/webhooks/"
    ),
    pb.WEBHOOK_FORMAT_SLACK: r"hooks\.slack(?:-gov)?\.com(?::443)?/services/",
}


class Post(NamedTuple):
    url: str
    headers: dict[str, str]
    body: bytes


def is_chat(webhook: pb.Webhook) -> bool:
    """Such a receiver checks no signature. Whoever has its URL can post there."""
    return webhook.format in _MESSAGES


def format_for(url: str, asked: pb.WebhookFormat.ValueType) -> pb.WebhookFormat.ValueType:
    """A format that a well-known service would reject is refused now."""
    if asked not in pb.WebhookFormat.values():
        raise bad_value("format", f"There is no format {asked}.")
    for known, pattern in _WELL_KNOWN.items():
        if re.match(f"https://{pattern}", url, re.IGNORECASE):
            service = pb.WebhookFormat.Name(known).rpartition("_")[2].title()
            if asked not in (known, pb.WEBHOOK_FORMAT_UNSPECIFIED):
                raise bad_value("format", f"That URL is {service}'s, which takes its own format.")
            if suffix := re.search("/(slack|github)/?$", url.partition("?")[0]):
                raise bad_value("url", f"Leave /{suffix[1]} off the end of {service}'s URL.")
            return known
    return asked or pb.WEBHOOK_FORMAT_STANDARD


def shown_url(webhook: pb.Webhook) -> str:
    """A chat's URL is a secret, so its last segment and its query are left out."""
    if not is_chat(webhook):
        return webhook.url
    scheme, _, rest = webhook.url.partition("?")[0].rstrip("/").partition("://")
    return f"{scheme}://{rest.rsplit('/', 1)[0]}/..."


def post_of(key: SigningKey, webhook: pb.Webhook, notice: pb.Notice, seconds: int) -> Post:
    """`seconds` is the time of this attempt, since 1970."""
    url = webhook.url
    if not is_chat(webhook):
        return Post(url, *signed_post(key, webhook, notice, seconds))
    # Unless it is told to wait, Discord answers with success for a message that it does not save.
    if webhook.format == pb.WEBHOOK_FORMAT_DISCORD and not re.search("[?&]wait=", url):
        url += "&wait=true" if "?" in url else "?wait=true"
    return Post(url, HEADERS, json.dumps(_MESSAGES[webhook.format](notice.text)).encode())
