"""Plans and deadlines, as lines to read."""

from starledger import v1 as pb
from starledger.common.deadlines import duration_told, until_told
from starledger.common.words import listed


def _note_told(note: pb.PlanNote) -> str:
    return f"Line {note.line}: {note.text}" if note.line else note.text


def pacing_line(kind: str | None, event: pb.Event, sender: pb.Grant) -> str:
    """Without its full stop."""
    match kind:
        case "planned":
            return f"{event.planned.name} files a plan"
        case "order_given" if event.order_given.HasField("plan"):
            return "The order is a new plan"
        case "plan_filed":
            lines = [line.strip() for line in event.plan_filed.text.splitlines() if line.strip()]
            plan = "; ".join(lines).replace(":;", ":") or "no steps"
            notes = map(_note_told, event.plan_filed.notes)
            return " ".join([f"The plan is: {plan}.", *notes]).removesuffix(".")
        case "plan_noted":
            # It quotes its line. A filed plan is written out afresh, so its numbers have moved.
            return f"Of the plan: {event.plan_noted.text}".removesuffix(".")
        case "timed_out":
            late = listed(event.timed_out.seats)
            return f"The deadline passes, so plans and defaults answer for {late}"
        case "deadline_set":
            now = event.deadline_set
            until, change = until_told(now.wait), "The substitute gets a whole wait"
            if now.HasField("asked"):
                change = f"{now.by or sender.name} {_deadline_change(now.asked)}"
            return f"{change}{until and f'. The deadline is {until}'}"
        case "prompt_reopened":
            return f"Play waits for {event.prompt_reopened.seat} again"
        case "time_given_back":
            lost = duration_told(event.time_given_back.seconds)
            return f"Nobody could reach the game for {lost}, so all that was due is put off as long"
    return ""


def _deadline_change(asked: pb.SetDeadline) -> str:
    if asked.HasField("paused"):
        return "pauses the deadlines" if asked.paused else "lets the deadlines run again"
    if asked.extend:
        return f"extends the deadline by {duration_told(asked.extend)}"
    return f"allows {duration_told(asked.seconds) or 'any time'} for each wait"
