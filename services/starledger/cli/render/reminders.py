"""Saying what waits on people's answers, and what to type."""

from collections.abc import Iterator
from shlex import quote

from starledger import v1 as pb
from starledger.cli.render.waits import time_left
from starledger.common.deadlines import time_told
from starledger.common.people import seats_held
from starledger.common.words import listed

# In each of these, `flags` ends the commands that are offered.


def seats_asked(request: pb.ConsentRequest, state: pb.GetGameResponse) -> list[str]:
    """Those of the reader's seats that have yet to answer."""
    held = (grant.name for grant in seats_held(state.my_grants).values())
    return [seat for seat in held if seat in request.waiting_for]


def how_to_answer(request: int, flags: str) -> Iterator[str]:
    yield f"  To agree:  starledger allow {request}{flags}"
    yield f"  To refuse: starledger refuse {request}{flags}"


def how_to_vote(dispute: int, flags: str) -> Iterator[str]:
    yield f"  For the change: starledger dispute vote {dispute} --uphold{flags}"
    yield f"  Against it:     starledger dispute vote {dispute} --reject{flags}"


def of_request(request: pb.ConsentRequest, state: pb.GetGameResponse, flags: str) -> Iterator[str]:
    """Nothing, unless the reader is asked."""
    is_agent = any(grant.agent for grant in state.my_grants)
    silence = "drops it" if request.lapses else "counts as consent"
    for seat in seats_asked(request, state):
        yield (
            f"{request.sender.grant.name} asks to {request.purpose}. "
            f"{seat} has {time_left(request.closes)} to answer, and silence {silence}."
        )
        yield from how_to_answer(request.id, f" --for {quote(seat)}" * is_agent + flags)


def of_receipt(receipt: pb.Receipt, flags: str) -> Iterator[str]:
    """For the sender of a command that has only put a question to others."""
    for event in (entry.event for entry in receipt.entries):
        if request := event.consent_asked.id:
            yield f"Nothing has changed yet. To take it back: starledger refuse {request}{flags}"
        elif event.dispute_opened.HasField("closes"):
            yield "Nothing changes unless the table votes for it."
            yield from how_to_vote(event.dispute_opened.id, flags)
            yield "  An official adds --for PLAYER, to vote for somebody who has no device."


def of_vote(view: pb.DisputeView, flags: str) -> Iterator[str]:
    """Nothing, unless it is an open vote."""
    dispute = view.dispute
    if view.verdict or not dispute.HasField("closes"):
        return
    closes = f"{time_told(dispute.closes)}, in {time_left(dispute.closes)}"
    yield f"The vote on dispute {dispute.id} closes at {closes}."
    if view.yet_to_vote:
        yield f"Yet to vote: {listed(view.yet_to_vote)}."
    for each in view.uncounted:
        yield each.text
        if each.players or each.officials:
            yield f"  starledger dispute vouch {dispute.id} {quote(each.ballot.player)}{flags}"
