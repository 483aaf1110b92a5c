"""There is one engine, so a game from an earlier release plays on under today's rules."""

from starledger import v1 as pb
from starledger.domain.game.draft import Draft
from starledger.domain.game.refusal import Refusal
from starledger.domain.game.voting import recall_older_votes

RULES_VERSION = 2
"""Raised by any release in which some command yields other events than it did."""

CHANGED_COMMANDS = {
    2: {
        *("invite", "accept", "revoke", "seat_bot", "set_deadline"),
        *("report", "transcribe", "undo", "open_dispute", "propose", "vote", "withdraw"),
        # Any of these can run on to a turn's first window.
        *("order", "pass_until", "time_out", "override", "retire", "resume"),
    }
}
"""By version, the kinds of command that it may decide otherwise than the one before."""


def may_differ(kind: str, version: int) -> bool:
    """Whether today's rules may decide a kind of command otherwise than that version did."""
    since = range(version + 1, RULES_VERSION + 1)
    return any(kind in CHANGED_COMMANDS.get(each, {kind}) for each in since)


def bring_up_to_date(draft: Draft) -> None:
    """Before a command is decided. If it is refused, the upgrade goes with it."""
    if draft.game.rules_version > RULES_VERSION:
        raise Refusal(pb.REASON_TOO_NEW, "Playing this game needs a newer Starledger.")
    if draft.game.events and draft.game.rules_version < RULES_VERSION:
        draft.record(pb.Event(rules_upgraded=pb.RulesUpgraded(rules_version=RULES_VERSION)))
        recall_older_votes(draft)
