"""Replaying a league while deciding each of its commands again."""

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.record.chain import BrokenChain
from starledger.domain.league.decide import RULES_VERSION, decide
from starledger.domain.league.draft import Draft
from starledger.domain.league.league import League
from starledger.domain.scoring.audit.bad_event import BadEvent

_MAKE_THEIR_SENDER = ("found", "accept")


def audit_commit(league: League, commit: pb.Commit) -> pb.LeagueCommitBody:
    """Follow the next commit, if its events are what its command comes to."""
    first = league.events + 1
    try:
        body = league.open(commit)
        if body.rules_version != RULES_VERSION:
            raise BadEvent(
                first, "its rules are not those of this Starledger, which may be too old"
            )
        draft = Draft(league, _sender(league, body), body.sighting)
        decide(draft, body.command)
        if draft.events != body.events[:] or draft.sender != body.sender:
            raise BadEvent(first, "it is not what its command comes to")
    except BrokenChain as broken:
        raise BadEvent(first, str(broken)) from None
    except Refusal as refusal:
        raise BadEvent(first, f"its command is refused: {refusal.message.rstrip('.')}") from None
    except ValueError:
        raise BadEvent(first, "what it says of a game is malformed") from None
    league.move_head(commit, body)
    return body


def _sender(league: League, body: pb.LeagueCommitBody) -> pb.Organiser:
    """Who was an organiser before the command. The operator can only invite, and restore."""
    command, kind = body.command, body.command.WhichOneof("kind")
    if not league.events and kind != "found":
        raise BadEvent(1, "the league has not been started")
    is_operators = kind == "restore" or (kind == "issue" and not command.issue.read_only)
    if kind in _MAKE_THEIR_SENDER or (is_operators and not body.sender.id):
        return pb.Organiser()
    if league.organisers.get(body.sender.id) != body.sender:
        raise BadEvent(league.events + 1, "its sender was not an organiser")
    return body.sender
