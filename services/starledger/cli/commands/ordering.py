"""The orders that answer any prompt."""

from starledger.cli.drafting import Drafting, Sending
from starledger.cli.options import Commands
from starledger.cli.panels import REFEREED
from starledger.cli.session import Session
from starledger.cli.systems.merging import BOTH
from starledger.common.refusal import impossible

commands = Commands(
    "Answer your prompt. Each order adds to what you have drafted or sealed for it, and replaces "
    "what you said before of the same ship or weapon.",
    REFEREED,
)


@commands.add("default", BOTH)
def default(session: Session, sending: Sending) -> None:
    """Take the default, in place of anything that you have drafted or sealed."""
    draft = Drafting(session, sending)
    draft.order.ClearField("kind")
    draft.finish()


@commands.add("seal", BOTH)
def seal(session: Session, sending: Sending) -> None:
    """Send the order that you have drafted with --more."""
    draft = Drafting(session, sending)
    if draft.seat.draft is None:
        raise impossible("order", f"You have drafted nothing for prompt {draft.order.prompt}.")
    draft.finish()
