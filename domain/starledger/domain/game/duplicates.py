"""A happening that seems to have been reported twice."""

from starledger import v1 as pb


def duplicate_line(twin: pb.DuplicateSuspected, earlier: str) -> str:
    """`earlier` is the first report as the log tells it, if the event holds it."""
    what = f'"{earlier}"' if earlier else f"event {twin.earlier}"
    return (
        f"This looks like {what}, which {twin.earlier_reporter} has reported already. "
        "Both count: if they are one volley, undo one."
    )
