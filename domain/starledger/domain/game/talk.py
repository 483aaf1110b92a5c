"""Table talk, which is recorded but does not change the game's state."""

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.common.words import clean_text
from starledger.domain.game.access.roles import PARTICIPANTS, require
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed.orders import require_started, sending_seat


def talk(draft: Draft, asked: pb.Talk) -> None:
    require(draft.actor, PARTICIPANTS, "talk at the table")
    said = pb.Talk(text=clean_text(asked.text, "text", required=True), to_side=asked.to_side)
    if not asked.to_side:
        draft.record(pb.Event(talked=said))
        return
    if draft.game.play is None or draft.game.ended:
        raise impossible("to_side", "This game keeps no secrets, so everybody would hear.")
    seat = sending_seat(draft)
    require_started(draft)  # Until then, sides can change.
    draft.record(pb.Event(talked=pb.Talk(to_side=True)))
    draft.confide(seat, pb.Event(talked=said))
