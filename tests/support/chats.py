"""What Discord and Slack would show for a body, by their documented fields and limits.

Each check fails for one that they would reject, or that would mention, format, link or unfurl.
"""

import json
import re

_DISCORD_FIELDS = {
    "content",
    "username",
    "avatar_url",
    "tts",
    "embeds",
    "allowed_mentions",
    "flags",
}
_SUPPRESS_EMBEDS = 4
_DISCORD_ESCAPE = r"\\([^0-9A-Za-z\s])"
_DISCORD_ACTS_ON = (
    r"[*_~`|\[<\\]|https?://|discord\.gg/|@(everyone|here)|:[a-z]\w*:|^ *([#>]|-# |[-+] |[0-9]+\. )"
)
_SLACK_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def _as_seen(text):
    return text.replace("\N{ZERO WIDTH SPACE}", "")


def shown_by_discord(body):
    message = json.loads(body)
    assert message.keys() <= _DISCORD_FIELDS
    assert message["allowed_mentions"] == {"parse": []}
    assert message["flags"] == _SUPPRESS_EMBEDS
    content = message["content"]
    assert 0 < _length(content) <= 2_000
    assert not re.search(_DISCORD_ACTS_ON, re.sub(_DISCORD_ESCAPE, "%", content), re.MULTILINE)
    return _as_seen(re.sub(_DISCORD_ESCAPE, r"\1", content))


def shown_by_slack(body):
    message = json.loads(body)
    for switch in ("mrkdwn", "link_names", "unfurl_links", "unfurl_media"):
        assert message.pop(switch) is False
    text = message.pop("text")
    plain = {"type": "plain_text", "text": text, "emoji": False}
    assert message == {"blocks": [{"type": "section", "text": plain}]}
    assert 0 < _length(text) <= 3_000
    assert not re.search("[<>]|&(?!lt;|gt;|amp;)|@(channel|here|everyone)", text)
    return _as_seen(re.sub("&[a-z]+;", lambda found: _SLACK_ENTITIES[found[0]], text))
