"""When play stops, and for how long."""

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.clock import DAY, Time, later
from starledger.common.deadlines import check_seconds, is_paced
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value
from starledger.domain.game.draft import Draft

USUAL_WINDOW = 4
USUAL_DEADLINE_SECONDS = 2 * DAY
USUAL_PATIENCE = 3
MOST_WAITS, USUAL_OPENING_WAITS = 10, 2


def settle_pacing(draft: Draft, asked: pb.Setup, setup: pb.Setup, turn_length: int) -> None:
    """Check the pacing and deadlines that were `asked` for, and fill them in on `setup`."""
    if asked.pacing not in pb.Pacing.values():
        raise bad_value("pacing", "The pacing is live, windows or breaks.")
    if not setup.refereed:
        if is_paced(asked) or asked.window or asked.deadline_seconds or asked.patience:
            raise bad_value("pacing", "Only a refereed game has a pacing and deadlines.")
        return
    setup.pacing = asked.pacing or pb.PACING_LIVE
    if is_paced(setup):
        try:
            draft.scenario.planner(setup.rulings)
        except Refusal as refusal:
            advice = "Its pacing is live, and it can have deadlines all the same."
            raise bad_value("pacing", f"{refusal} {advice}") from None
    has_windows = setup.pacing == pb.PACING_WINDOWS
    setup.window = asked.window or USUAL_WINDOW * has_windows
    if not 0 <= setup.window <= turn_length * has_windows:
        message = f"Only the pacing windows has a window, of 1 to {turn_length} impulses."
        raise bad_value("window", message)
    setup.deadline_seconds = asked.deadline_seconds or USUAL_DEADLINE_SECONDS * is_paced(setup)
    check_seconds(setup.deadline_seconds, "deadline_seconds", least=0)
    setup.patience = asked.patience or USUAL_PATIENCE
    if not 1 <= setup.patience <= limits.COUNT:
        raise bad_value("patience", f"Patience is from 1 to {limits.COUNT:,} deadlines.")


def window_of(setup: pb.Setup, time: Time) -> tuple[int, int]:
    """The turn, and the window's number within it. With breaks, the whole turn is one window."""
    return time.turn, (time.impulse - 1) // setup.window if setup.window else 0


def has_room_for_window(setup: pb.Setup, start: Time, waits: int, turn_length: int) -> bool:
    """Whether a stop for the window at `start` would keep the turn within `MOST_WAITS`.

    Only a turn's first two windows can lack room, when it had more `waits` than usual before them.
    """
    _, earlier = window_of(setup, start)
    if not setup.window or earlier > 1 or waits - earlier <= USUAL_OPENING_WAITS:
        return True
    return waits + -(-turn_length // setup.window) - earlier <= MOST_WAITS


def allow(wait: pb.Wait, now: Timestamp, seconds: int) -> None:
    """Set a wait's deadline `seconds` from now or, if it is paused, from when it resumes."""
    wait.ClearField("deadline")
    wait.seconds_left = seconds if wait.paused else 0
    if seconds and not wait.paused:
        wait.deadline.CopyFrom(later(now, seconds))


def seconds_left(wait: pb.Wait, now: Timestamp) -> int:
    """The seconds until a wait's deadline, rounded up. It is 0 only if there is no deadline."""
    if not wait.HasField("deadline"):
        return wait.seconds_left
    return max(1, -((now.ToMilliseconds() - wait.deadline.ToMilliseconds()) // 1000))


def waits_so_far(draft: Draft) -> int:
    """How many waits this turn has had."""
    wait = draft.play.wait
    return wait.number if wait.turn == draft.game.clock.turn else 0


def next_wait(draft: Draft, *, again: bool) -> pb.Wait:
    """The wait for new prompts. If they are asked `again`, it keeps any longer time left."""
    wait, so_far = copied(draft.play.wait), waits_so_far(draft)
    wait.prompt, wait.turn = draft.next_number, draft.game.clock.turn
    wait.number = so_far if again and so_far else so_far + 1
    left = seconds_left(wait, draft.now) if again else 0
    allow(wait, draft.now, max(wait.seconds, left))
    return wait
