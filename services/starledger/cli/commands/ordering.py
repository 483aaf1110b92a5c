"""The orders that answer any prompt."""

from difflib import get_close_matches
from typing import Annotated, Any

import typer

from starledger.cli.drafting import LINES, Drafting, Sending
from starledger.cli.options import Commands, Group
from starledger.cli.panels import REFEREED
from starledger.cli.session import Session
from starledger.cli.systems.merging import BOTH
from starledger.client import StarledgerError
from starledger.common.refusal import bad_value, impossible


class _Orders(Group):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`order LINE...` is short for `order lines LINE...`. A misspelt command is no line."""
        commands = [*self.commands, *ctx.help_option_names]
        if args and (" " in args[0] or not get_close_matches(args[0], commands, cutoff=0.75)):
            args = [LINES, *args]
        return super().parse_args(ctx, args)


commands = Commands(
    "Answer your prompt. Each order adds to what you have drafted or sealed for it, and replaces "
    "what you said before of the same ship or weapon.",
    REFEREED,
)
commands.info.cls = _Orders


@commands.add(LINES, "Hex games")
def lines(
    session: Session,
    sending: Sending,
    typed: Annotated[list[str], typer.Argument(metavar="LINE...", help="Each in quotes.")],
) -> None:
    """Give an order in the notation of plans. The word "lines" can be left out.

    For example: starledger order "Anvil: fire all at Bolt" "Kiln: fire ph1 at drone-3"
    """
    if not "".join(typed).strip():
        raise bad_value("text", "The order is empty. To take the default, use `order default`.")
    draft = Drafting(session, sending, LINES)
    try:
        draft.send_lines(typed)
    except StarledgerError as error:
        if typed[1:] and not any(" " in each for each in typed):
            error.add_note("Each argument is a line, so put quotes round one of several words.")
        raise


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
