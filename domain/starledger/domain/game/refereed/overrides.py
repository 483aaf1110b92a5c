"""Changing the board for a rule that Starledger lacks: a referee alone, or all the players."""

from starledger import v1 as pb
from starledger.common.refusal import impossible, not_allowed
from starledger.common.words import clean_text, listed
from starledger.domain.game.access.roles import bots, is_own_seat
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed.orders import require_started
from starledger.domain.game.refereed.running import run_on
from starledger.domain.game.table.reporting import require_play


def checked(draft: Draft, asked: pb.Override) -> pb.Override:
    """Only the public board is read, so a refusal tells a player no secret."""
    sender = draft.actor.grant
    if sender.role != pb.ROLE_REFEREE:
        if any(each.role == pb.ROLE_REFEREE for each in draft.game.grants.values()):
            raise not_allowed("Only a referee may override the rules, in a game that has one.")
        if sender.role != pb.ROLE_SEAT:
            raise not_allowed("Only a referee may override the rules, or a player ask the others.")
    require_play(draft)
    require_started(draft)
    change = draft.rules.check_override(draft.game.public, asked, draft.play.seats)
    change.reason = clean_text(asked.reason, "reason", required=True)
    change.asked_by = sender.name if sender.role == pb.ROLE_SEAT else ""
    change.agreed_by[:] = must_agree(draft, sender)
    return change


def purpose(draft: Draft, asked: pb.Override) -> str:
    """The player's own words come last, so that they cannot pass for what it does."""
    change = checked(draft, asked)
    told = draft.scenario.refereeing.tell(pb.Event(overridden=change))
    shown = listed(draft.rules.shown_by(draft.game.public, change))
    return f'make an override, which {told}{shown and f", and so shows {shown}"}: "{change.reason}"'


def require_no_surprise(draft: Draft, request: pb.ConsentRequest) -> None:
    """A ship may have cloaked since its captain agreed. The asker's own words are no warning."""
    change = checked(draft, request.command.override)
    warned = request.purpose.removesuffix(f'"{change.reason}"')
    for secret in draft.rules.shown_by(draft.game.public, change):
        if secret not in warned:
            raise impossible("override", f"It would now show {secret}.")


def must_agree(draft: Draft, sender: pb.Grant) -> list[str]:
    """Every other person's seat that is still in the game, even one that is away or empty."""
    if sender.role == pb.ROLE_REFEREE:
        return []
    game = draft.game
    seats = (name for name, seat in draft.play.seats.items() if not seat.left)
    return [x for x in seats if x not in bots(game) and not is_own_seat(game, x, sender)]


def override(draft: Draft, asked: pb.Override) -> None:
    change, umpire = checked(draft, asked), Umpire(draft)
    umpire.record(pb.Event(overridden=change))
    if not draft.dry_run:
        draft.rules.override(umpire, change)
        run_on(draft, umpire)
