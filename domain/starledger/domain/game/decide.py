"""From a command to its events."""

from collections.abc import Callable
from typing import Any

from starledger import v1 as pb
from starledger.domain.game import (
    creating,
    deadlines,
    disputes,
    hosting,
    joining,
    limits,
    lots,
    mustering,
    refereeing,
    seating,
    table,
    talk,
    upgrades,
)
from starledger.domain.game.draft import Draft
from starledger.domain.game.facts import kind_of
from starledger.domain.game.refusal import Refusal, bad_value, impossible, over_limit
from starledger.domain.game.words import check_name

_DECIDERS: dict[str, Callable[[Draft, Any], None]] = {
    "create": creating.create,
    "invite": hosting.invite,
    "accept": joining.accept,
    "revoke": hosting.revoke,
    "set_privacy": hosting.set_privacy,
    "report": table.report,
    "transcribe": table.transcribe,
    "set_clock": table.set_clock,
    "undo": table.undo,
    "end": table.end,
    "open_dispute": disputes.open_dispute,
    "comment": disputes.comment,
    "propose": disputes.propose,
    "vote": disputes.vote,
    "decide": disputes.decide,
    "withdraw": disputes.withdraw,
    "muster": mustering.muster,
    "start": mustering.start,
    "resume": mustering.resume,
    "order": refereeing.order,
    "pass_until": refereeing.pass_until,
    "set_defaults": refereeing.set_defaults,
    "override": refereeing.override,
    "agree": seating.agree,
    "retire": seating.retire,
    "seat_bot": seating.seat_bot,
    "balance": seating.balance,
    "fetch_dice": lots.fetch_dice,
    "draw_lots": lots.draw_lots,
    "talk": talk.talk,
    "file_plan": refereeing.file_plan,
    "set_deadline": deadlines.set_deadline,
    "time_out": deadlines.time_out,
}

# A full game can still be brought to a final result.
_CLOSING = ("end", "vote", "decide", "withdraw")
_AT_A_TABLE = ("report", "transcribe", "set_clock", "undo", "draw_lots")


def decide(draft: Draft, command: pb.Command) -> None:
    """Check a command against the rules and record its events in the draft, or refuse it."""
    if (kind := command.WhichOneof("kind")) is None:
        raise bad_value("command", "The command is empty, or is one that this server lacks.")
    if draft.game.incomplete:
        message = "This copy of the game lacks its secrets, so it can be read but not played on."
        raise Refusal(pb.REASON_READ_ONLY, message)
    upgrades.bring_up_to_date(draft)
    if draft.game.play and kind in _AT_A_TABLE and not _is_setting_up(draft, command):
        message = "In a refereed game the server says what happened. Send orders, or dispute it."
        raise impossible("command", message)
    if draft.actor.user:
        check_name(draft.actor.user, "user")
    _DECIDERS[kind](draft, getattr(command, kind))
    if draft.game.events > limits.EVENTS and kind not in _CLOSING:
        raise over_limit("events in a game", limits.EVENTS)


def _is_setting_up(draft: Draft, command: pb.Command) -> bool:
    """Until the start, players make declarations, and a fork copies its parent's facts."""
    is_declaration = kind_of(command.report) in draft.scenario.declarations
    return not draft.play.started and (is_declaration or draft.game.created.HasField("parent"))
