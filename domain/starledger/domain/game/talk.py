"""Talk, and erasing it. The record shows who spoke, and an envelope has what they said."""

from starledger import v1 as pb
from starledger.common.refusal import impossible, not_allowed, not_found
from starledger.common.words import clean_text
from starledger.domain.game.access.roles import PARTICIPANTS, heir_to, holders, require
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.record.audiences import Audience, is_erasable
from starledger.domain.game.refereed.orders import require_started, sending_seat


def talk(draft: Draft, asked: pb.Talk) -> None:
    require(draft.actor, PARTICIPANTS, "talk at the table")
    said = pb.Talk(text=clean_text(asked.text, "text", required=True), to_side=asked.to_side)
    hearers = _side(draft) if asked.to_side else draft.game.grants.values()
    audience = {draft.actor.grant.id, *(grant.id for grant in hearers if not grant.bot)}
    draft.record(pb.Event(talked=pb.Talk(to_side=asked.to_side)))
    draft.confide(Audience(asked.to_side, audience).address, pb.Event(talked=said))


def _side(draft: Draft) -> list[pb.Grant]:
    if draft.game.play is None or draft.game.ended:
        message = "Sides talk apart only while a refereed game is being played."
        raise impossible("to_side", message)
    seat = sending_seat(draft)
    require_started(draft)  # Until then, sides can change.
    return [grant for mate in draft.play.team_of(seat) for grant in holders(draft.game, mate)]


def is_author(game: Game, grant: pb.Grant, message: pb.CommitBody) -> bool:
    """A player answers for what their agent said, too."""
    author, own = message.actor.grant, heir_to(grant) if grant.id in game.grants else {grant.id}
    return bool(grant.id) and not own.isdisjoint((author.id, author.lent_by))


def erase(draft: Draft, asked: pb.Erase) -> None:
    assert draft.commit_holding, "Whoever erases must be able to look back."
    message = draft.commit_holding(asked.event) if 0 < asked.event <= draft.game.events else None
    if not message or not message.events[asked.event - message.first_event].HasField("talked"):
        raise not_found("event", f"Nothing was said at event {asked.event}.")
    if not is_erasable(message):
        raise impossible(
            "event",
            "That was said under version 1 of the rules, which made talk a part of the commit "
            "itself, so it cannot be erased.",
        )
    if not asked.as_operator and not is_author(draft.game, draft.actor.grant, message):
        raise not_allowed("Only whoever said it may erase it, or the operator, acting as such.")
    draft.record(pb.Event(talk_erased=pb.TalkErased(event=asked.event, commit=message.number)))
