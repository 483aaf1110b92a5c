"""Deadlines: changing them, and what happens when one passes."""

from starledger import v1 as pb
from starledger.common.deadlines import check_seconds, is_paced
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value, impossible
from starledger.domain.game.access.roles import JUDGES, bots, people_seated, require
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed.leaving import end_if_agreed
from starledger.domain.game.refereed.running import finish_wait
from starledger.domain.game.refereed.seat_changes import change_seat
from starledger.domain.game.refereed.waits import allow, seconds_left
from starledger.domain.game.table.reporting import require_play


def set_deadline(draft: Draft, asked: pb.SetDeadline) -> None:
    require(draft.actor, JUDGES, "change the deadlines")
    require_play(draft)
    wait, left = copied(draft.play.wait), seconds_left(draft.play.wait, draft.now)
    match asked.WhichOneof("change"):
        case "paused":
            if asked.paused == wait.paused:
                state = "paused already" if wait.paused else "not paused"
                raise impossible("paused", f"The deadlines are {state}.")
            wait.paused = asked.paused
            # Resuming allows at least a quarter of a wait, so that it cannot catch a player out.
            left = left and max(left, 0 if wait.paused else wait.seconds // 4)
        case "extend":
            if not left:
                raise impossible("extend", "There is no deadline to extend.")
            check_seconds(asked.extend, "extend", least=1)
            check_seconds(left := left + asked.extend, "extend", least=1)
        case "seconds":
            check_seconds(asked.seconds, "seconds", least=is_paced(draft.game.created.setup))
            wait.seconds, left = asked.seconds, asked.seconds if draft.play.prompts else 0
        case _:
            raise bad_value(
                "set_deadline", "Say whether to pause, to extend, or how long to allow."
            )
    allow(wait, draft.now, left)
    by = draft.actor.grant.name if draft.granted_request else ""
    draft.record(pb.Event(deadline_set=pb.DeadlineSet(asked=asked, wait=wait, by=by)))


def time_out(draft: Draft, asked: pb.TimeOut) -> None:
    require_play(draft)
    play, umpire = draft.play, Umpire(draft)
    if not play.prompts or asked.prompt != play.wait.prompt:
        raise Refusal(pb.REASON_STALE_PROMPT, f"Prompt {asked.prompt} is not open.", field="prompt")
    deadline = play.wait.deadline
    if not play.wait.HasField("deadline") or draft.now.ToNanoseconds() < deadline.ToNanoseconds():
        raise impossible("prompt", "Its deadline has not passed.")
    late = play.waiting_for
    umpire.record(pb.Event(timed_out=pb.TimeOut(prompt=asked.prompt, seats=late)))
    for seat in (play.seats[name] for name in late if name not in bots(draft.game)):
        if not seat.away and seat.missed >= draft.game.created.setup.patience:
            change_seat(umpire, seat.name, pb.SEAT_NEWS_AWAY, away=True)
    if people_seated(draft.game):
        end_if_agreed(draft, umpire)
    if not draft.game.ended:
        finish_wait(draft, umpire)
