"""Plans and deadlines, as lines to read. `play_line` adds the time and the full stop."""

from starledger import v1 as pb
from starledger.common.deadlines import duration_told, until_told
from starledger.common.words import listed
from starledger.domain.game.basics.handlers import on
from starledger.domain.game.narration.context import Context, Lines


def _note_told(note: pb.PlanNote) -> str:
    return f"Line {note.line}: {note.text}" if note.line else note.text


def _plan_filed(_: Context, filed: pb.PlanFiled) -> str:
    lines = [line.strip() for line in filed.text.splitlines() if line.strip()]
    plan = "; ".join(lines).replace(":;", ":") or "no steps"
    return " ".join([f"The plan is: {plan}.", *map(_note_told, filed.notes)]).removesuffix(".")


def _timed_out(_: Context, late: pb.TimeOut) -> str:
    return f"The deadline passes, so plans and defaults answer for {listed(late.seats)}"


def _time_given_back(_: Context, outage: pb.GiveBackTime) -> str:
    lost = duration_told(outage.seconds)
    return f"Nobody could reach the game for {lost}, so all that was due is put off as long"


def _deadline_set(context: Context, now: pb.DeadlineSet) -> str:
    until, change = until_told(now.wait), "The substitute gets a whole wait"
    if now.HasField("asked"):
        change = f"{now.by or context.sender} {_deadline_change(now.asked)}"
    return f"{change}{until and f'. The deadline is {until}'}"


def _deadline_change(asked: pb.SetDeadline) -> str:
    if asked.HasField("paused"):
        return "pauses the deadlines" if asked.paused else "lets the deadlines run again"
    if asked.extend:
        return f"extends the deadline by {duration_told(asked.extend)}"
    return f"allows {duration_told(asked.seconds) or 'any time'} for each wait"


PACING_LINES = Lines(
    pb.Event,
    planned=on(pb.Seat, lambda _, x: f"{x.name} files a plan"),
    plan_filed=on(pb.PlanFiled, _plan_filed),
    # The note quotes its line. Its line number is left out, since a filed plan is renumbered.
    plan_noted=on(pb.PlanNote, lambda _, x: f"Of the plan: {x.text}".removesuffix(".")),
    timed_out=on(pb.TimeOut, _timed_out),
    deadline_set=on(pb.DeadlineSet, _deadline_set),
    prompt_reopened=on(pb.OrderSealed, lambda _, x: f"Play waits for {x.seat} again"),
    time_given_back=on(pb.GiveBackTime, _time_given_back),
)
