"""Upgrading a game from an earlier release, which then plays on under today's rules."""

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.disputes.voting import recall_older_votes
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.state.refereed import RefereedState

RULES_VERSION = 2
"""Raised by any release in which some command yields other events than it did."""

CHANGED_COMMANDS = {
    2: {
        *("invite", "accept", "revoke", "seat_bot", "set_deadline", "talk"),
        *("report", "transcribe", "undo", "open_dispute", "propose", "vote", "withdraw"),
    }
}
"""By version, the kinds of command that it may decide differently from the version before."""


def may_differ(kind: str, game: Game) -> bool:
    """Whether today's rules may decide a kind of command differently from the game's version."""
    since = range(game.rules_version + 1, RULES_VERSION + 1)
    # Version 2 can stop at a turn's first window, and any move may run on to that.
    runs_into_a_window = 2 in since and game.created.setup.window and game.play
    # It also keeps a plan's groups of phasers within the capacitor, and any move may follow a plan.
    follows_a_plan = 2 in since and game.play and _has_plans(game, game.play)
    is_changed = any(kind in CHANGED_COMMANDS.get(each, {kind}) for each in since)
    return is_changed or bool(runs_into_a_window or follows_a_plan)


def _has_plans(game: Game, play: RefereedState) -> bool:
    is_paced = game.created.setup.pacing == pb.PACING_BREAKS
    return is_paced or any(locker.parts(pb.Plan) for locker in play.lockers.values())


def bring_up_to_date(draft: Draft) -> None:
    """Record an upgrade, if one is due, ahead of a command. A refusal discards both."""
    if draft.game.rules_version > RULES_VERSION:
        raise Refusal(pb.REASON_TOO_NEW, "Playing this game needs a newer Starledger.")
    if draft.game.events and draft.game.rules_version < RULES_VERSION:
        draft.record(pb.Event(rules_upgraded=pb.RulesUpgraded(rules_version=RULES_VERSION)))
        recall_older_votes(draft)
