"""Plain text as the body of a post to Discord or Slack.

Any of it may be a user's. None can mention anybody, or make markup, a link or a preview.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

DISCORD_LENGTH = 2_000
SLACK_LENGTH = 3_000
"""Of a section's text."""

_SUPPRESS_EMBEDS = 1 << 2
_DISCORD_MARKUP = re.compile(
    r"[\\*_~`|\[\]<>#/]"
    r"|(?<![0-9]):(?=\S)|:(?=[^\s0-9])"  # An emoji or a URL, and not a time of day.
    r"|^[^\S\n]*(?:[-+]|[0-9]+\.)(?=\s|#)",  # A list, or small print.
    re.MULTILINE,
)


def _unaddressed(text: str) -> str:
    """Programs that take these shapes do not all obey their switches, and act on @channel."""
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def _for_discord(text: str) -> str:
    return _DISCORD_MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", _unaddressed(text))


def _for_slack(text: str) -> str:
    return _unaddressed(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _fitted(text: str, escaped: Callable[[str], str], limit: int) -> str:
    """It is cut before it is escaped, so no escape is cut in half. An emoji may count as two."""

    def fits(candidate: str) -> bool:
        return len(escaped(candidate).encode("utf-16-le")) <= 2 * limit

    if fits(text):
        return escaped(text)
    kept = bisect_left(range(limit), True, key=lambda length: not fits(text[: length + 1] + "…"))
    return escaped(text[:kept] + "…")


def discord_message(text: str) -> dict[str, Any]:
    return {
        "content": _fitted(text, _for_discord, DISCORD_LENGTH),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def slack_message(text: str) -> dict[str, Any]:
    """The block is what is shown, and `text` is for notifications."""
    fitted = _fitted(text, _for_slack, SLACK_LENGTH)
    plain = {"type": "plain_text", "text": fitted, "emoji": False}
    return {
        "text": fitted,
        "blocks": [{"type": "section", "text": plain}],
        **dict.fromkeys(("mrkdwn", "link_names", "unfurl_links", "unfurl_media"), False),
    }
