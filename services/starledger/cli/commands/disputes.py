"""Opening, arguing and deciding disputes."""

from textwrap import indent
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands, Many
from starledger.cli.panels import ARGUMENTS
from starledger.cli.parse.remedies import Changes
from starledger.cli.render import reminders, story, views
from starledger.cli.render.terminal import emit, notice, say, table
from starledger.cli.session import Session
from starledger.client import Game
from starledger.common.people import who
from starledger.common.phrases import subject_line
from starledger.common.refusal import bad_value, impossible, not_found
from starledger.common.typed_reports import values
from starledger.common.words import listed

commands = Commands("Dispute a fact, an award or a ruling, and settle it.", ARGUMENTS)

Number = Annotated[int, typer.Argument(metavar="[DISPUTE]", help="Default: the only open one.")]
ProposalNumber = Annotated[int, typer.Option("--proposal", help="Default: the only one.")]
For = Annotated[
    str, typer.Option("--for", metavar="PLAYER", help="Speak for a player with no device.")
]
Reason = Annotated[str, typer.Option(help="Why.")]


def _find(game: Game, number: int, *, open_only: bool = True) -> pb.DisputeView:
    known = list(game.disputes(open_only=open_only or not number))
    found = [view for view in known if number in (0, view.dispute.id)]
    if len(found) == 1:
        return found[0]
    if found:
        raise bad_value(
            "dispute", f"Say which dispute: {listed([str(v.dispute.id) for v in found], 'or')}."
        )
    which = f"{'open ' if open_only else ''}dispute {number}" if number else "open dispute"
    raise not_found("dispute", f"There is no {which}.")


def _stale_told(view: pb.DisputeView, proposal: int) -> str:
    return f"Proposal {proposal} can no longer be applied. {view.stale_proposals[proposal]}"


def _proposal(view: pb.DisputeView, number: int) -> pb.Proposal:
    dispute, stale = view.dispute, view.stale_proposals
    live = [proposal for proposal in dispute.proposals if proposal.id not in stale]
    found = [proposal for proposal in live if number in (0, proposal.id)]
    if len(found) == 1:
        return found[0]
    if not dispute.proposals:
        raise not_found("proposal", f"Dispute {dispute.id} has no remedy yet. Propose one.")
    if number in stale or not live:
        raise impossible("proposal", _stale_told(view, number if number in stale else max(stale)))
    numbers = listed([str(proposal.id) for proposal in live], "or")
    raise bad_value("proposal", f"Say which remedy: --proposal {numbers}.")


def _remedy(
    session: Session, view: pb.DisputeView, proposal: int, changes: Changes
) -> list[pb.Amendment]:
    return changes.amendments(session) or list(_proposal(view, proposal).remedy.amendments)


def _subject(game: Game, about: str) -> pb.Subject:
    if not about.isdigit():
        return pb.Subject(ruling=about)
    number = values.number(about, "event")
    if number and any(game.history(after=number - 1, until=number, kinds=["award"])):
        return pb.Subject(award=number)
    return pb.Subject(fact=game.fact(number).fact.id)


@commands.add("open")
def open_dispute(
    session: Session,
    changes: Changes,
    about: Annotated[
        str,
        typer.Argument(
            help="A fact's or an award's number, or a ruling's name. "
            "With a remedy, you can give the reason alone."
        ),
    ],
    reason: Annotated[str | None, typer.Argument(help="Why.")] = None,
    seat: For = "",
) -> None:
    """Open a dispute, perhaps with a remedy. Play goes on."""
    if reason is None and about.isdigit():
        raise typer.BadParameter(f"Give a reason after {about}.")
    game = session.game()
    subject, reason = (None, about) if reason is None else (_subject(game, about), reason)
    remedy = pb.Remedy(amendments=changes.amendments(session))
    opening = pb.OpenDispute(subject=subject, reason=reason, remedy=remedy)
    session.send(pb.Command(open_dispute=opening), seat=seat)


@commands.add("list")
def list_disputes(session: Session) -> None:
    """List the game's disputes."""
    found = list(session.game().disputes())
    if session.json:
        emit({"disputes": found})
    elif found:
        table([">Dispute", "Opened by", "About", "Reason", "Verdict"], map(_row, found))
        for view in found:
            _say_how_the_vote_stands(view, session.flags)
    else:
        notice("Nothing has been disputed.")


def _say_how_the_vote_stands(view: pb.DisputeView, flags: str) -> None:
    if lines := list(reminders.of_vote(view, flags)):
        say("\n".join(["", *lines]))


def _follow_up(session: Session, dispute: int, receipt: pb.Receipt) -> None:
    """After a vote or a vouch. What it offers is for others to type."""
    if not session.json and not any(x.event.HasField("dispute_closed") for x in receipt.entries):
        _say_how_the_vote_stands(_find(session.game(), dispute, open_only=False), "")


def _row(view: pb.DisputeView) -> list[object]:
    dispute = view.dispute
    verdict = (
        pb.Verdict.Name(view.verdict).removeprefix("VERDICT_").lower() if view.verdict else "open"
    )
    return [dispute.id, who(dispute.opener), subject_line(dispute.subject), dispute.reason, verdict]


@commands.add("show")
def show_dispute(session: Session, number: Number = 0) -> None:
    """Show everything that was said and decided in a dispute."""
    view = _find(session.game(), number, open_only=False)
    if session.json:
        emit(view)
        return
    for entry in view.trail:
        story.numbered(entry.number, f"{entry.text}  [{views.signature(entry)}]")
    for entry in view.changes:
        story.numbered(entry.number, entry.text)
    for offer in view.dispute.proposals:
        for text in filter(None, (each.rules for each in offer.remedy.amendments)):
            say(f"\nThe rules file of proposal {offer.id}:\n{indent(text.expandtabs(), '    ')}")
    if view.verdict:
        say(f"\nIt was closed by {view.closed_by}.")
    for proposal in sorted(view.stale_proposals):
        say(f"\n{_stale_told(view, proposal)}")
    _say_how_the_vote_stands(view, session.flags)


@commands.add("comment")
def comment(
    session: Session,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[DISPUTE] TEXT", help="Default: the only open dispute."),
    ],
    seat: For = "",
) -> None:
    """Comment on an open dispute."""
    number = values.number(words.pop(0), "dispute") if words[0].isdigit() else 0
    said = pb.Comment(dispute=_find(session.game(), number).dispute.id, text=" ".join(words))
    session.send(pb.Command(comment=said), seat=seat)


@commands.add("propose")
def propose(session: Session, changes: Changes, number: Number = 0, seat: For = "") -> None:
    """Offer a remedy."""
    game = session.game()
    remedy = pb.Remedy(amendments=changes.amendments(session))
    proposal = pb.Propose(dispute=_find(game, number).dispute.id, remedy=remedy)
    session.send(pb.Command(propose=proposal), seat=seat)


@commands.add("preview")
def preview(
    session: Session, changes: Changes, number: Number = 0, proposal: ProposalNumber = 0
) -> None:
    """Show what a remedy would do, award by award."""
    game = session.game()
    difference = game.what_if(*_remedy(session, _find(game, number), proposal, changes))
    if session.json:
        emit(difference)
    else:
        views.difference(difference)
        views.would_win(difference.winners, game.standings().winners)


@commands.add("uphold")
def uphold(
    session: Session,
    changes: Changes,
    number: Number = 0,
    proposal: ProposalNumber = 0,
    reason: Reason = "",
) -> None:
    """As host or referee, apply the proposed remedy or one of your own."""
    game = session.game()
    view = _find(game, number)
    remedy = pb.Remedy(amendments=_remedy(session, view, proposal, changes))
    decision = pb.Decide(dispute=view.dispute.id, remedy=remedy, reason=reason)
    session.send(pb.Command(decide=decision))


@commands.add("reject")
def reject(session: Session, number: Number = 0, reason: Reason = "") -> None:
    """As host or referee, let the record stand."""
    dispute = _find(session.game(), number).dispute
    session.send(pb.Command(decide=pb.Decide(dispute=dispute.id, reason=reason)))


@commands.add("vote")
def vote(
    session: Session,
    uphold: Annotated[
        bool, typer.Option("--uphold/--reject", help="Back a remedy, or the record.")
    ],
    number: Number = 0,
    proposal: ProposalNumber = 0,
    seat: For = "",
) -> None:
    """Vote, in a game where the table decides."""
    view = _find(session.game(), number)
    dispute, choice = view.dispute, _proposal(view, proposal).id if uphold else 0
    reply = session.send(pb.Command(vote=pb.Vote(dispute=dispute.id, proposal=choice)), seat=seat)
    _follow_up(session, dispute.id, reply.receipt)


@commands.add("vouch")
def vouch(
    session: Session,
    words: Annotated[
        Many,
        typer.Argument(
            metavar="[DISPUTE] [PLAYER]...",
            help="Default: the only open dispute, and every vote that you can vouch for.",
        ),
    ] = None,
    seat: For = "",
) -> None:
    """Confirm that votes which do not count yet were really cast by their players."""
    game, players = session.game(seat), words or []
    number = values.number(players.pop(0), "dispute") if players and players[0].isdigit() else 0
    view = _find(game, number)
    if not players and not view.uncounted:
        raise not_found("ballots", f"No vote in dispute {view.dispute.id} needs vouching for.")
    receipt = game.vouch(view.dispute.id, *players)
    session.tell(pb.SubmitCommandResponse(receipt=receipt))
    _follow_up(session, view.dispute.id, receipt)


@commands.add("withdraw")
def withdraw(session: Session, number: Number = 0, seat: For = "") -> None:
    """Take back your own dispute."""
    dispute = _find(session.game(), number).dispute
    session.send(pb.Command(withdraw=pb.Withdraw(dispute=dispute.id)), seat=seat)
