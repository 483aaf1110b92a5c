"""There is one engine, so a game from an earlier release plays on under today's rules."""

from starledger import v1 as pb
from starledger.domain.game.draft import Draft
from starledger.domain.game.refusal import Refusal

RULES_VERSION = 1
"""Raised by any release in which some command yields other events than it did."""


def bring_up_to_date(draft: Draft) -> None:
    """Before a command is decided. If it is refused, the upgrade goes with it."""
    if draft.game.rules_version > RULES_VERSION:
        raise Refusal(pb.REASON_TOO_NEW, "Playing this game needs a newer Starledger.")
    if draft.game.events and draft.game.rules_version < RULES_VERSION:
        draft.record(pb.Event(rules_upgraded=pb.RulesUpgraded(rules_version=RULES_VERSION)))
