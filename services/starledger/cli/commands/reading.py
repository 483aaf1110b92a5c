"""Reading a game, now or at any point."""

import sys
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands, Many
from starledger.cli.panels import READING
from starledger.cli.parse import notation
from starledger.cli.parse.notation import When
from starledger.cli.render import fleets, scores, story, views
from starledger.cli.render.terminal import emit, emit_file, notice, one_form, say, table
from starledger.cli.render.waits import pacing_told
from starledger.cli.session import Session
from starledger.common.clock import Time
from starledger.common.people import role_name
from starledger.common.phrases import request_told
from starledger.common.typed_reports import values
from starledger.common.words import count, listed

commands = Commands()

Csv = Annotated[bool, typer.Option("--csv", help="Print it for a spreadsheet.")]
After = Annotated[int, typer.Option(metavar="EVENT", help="Start after this event.")]
Routine = Annotated[
    bool, typer.Option("--all", help="Also a refereed game's prompts, orders and clock.")
]


@commands.add("standings", READING)
def standings(session: Session, when: When, csv: Csv = False) -> None:
    """Show who is ahead."""
    one_form(session.json, "--csv", csv)
    game, point = session.game(), when.point
    result = game.standings(point)
    if session.json:
        if not point.WhichOneof("place"):
            point.event = result.events  # Play may go on between the two calls.
        emit(scores.standings_json(result, game.awards(point)))
    elif csv:
        emit_file(scores.standings_csv(result))
    else:
        views.standings(result)


@commands.add("awards", READING)
def awards(session: Session, when: When, player: str = "", csv: Csv = False) -> None:
    """List every award, with its rule and arithmetic."""
    one_form(session.json, "--csv", csv)
    found = list(session.game().awards(when.point, player=player))
    if session.json:
        emit({"awards": [scores.award_json(view) for view in found]})
    elif csv:
        emit_file(scores.awards_csv(found))
    elif found:
        views.awards(found)
    else:
        notice("No points have been awarded.")


def _holder(grant: pb.Grant) -> str:
    return f"{grant.name}, by the agent {grant.agent}" if grant.agent else grant.name


def _offer(invitation: pb.Invitation) -> str:
    return (
        f"{invitation.seat} (open invitation{' for an agent' * bool(invitation.lent_by)})".strip()
    )


def _rulings_told(setup: pb.Setup, scenario: pb.ScenarioInfo) -> str:
    """The main ones, and any other that a new game would not have."""
    minor = (each for each in (*scenario.rulings, *scenario.play_rulings) if not each.prominent)
    usual = {(each.name, each.options[0].value) for each in minor}
    shown = [f"{name}={value}" for name, value in sorted(setup.rulings.items() - usual)]
    if folded := len(setup.rulings) - len(shown):
        shown.append(f"{folded} as usual")
    return f"Rulings: {listed(shown) or 'none'}."


@commands.add("status", READING)
def status(session: Session, when: When) -> None:
    """Show the game's rulings, clock and people."""
    state = session.game().state(when.point)
    if session.json:
        emit(state)
        return
    game, setup = state.game, state.game.setup
    privacy = "private" if setup.private else "public"
    say(f'"{setup.title}" ({game.game_id}): {views.STAGES[game.stage]}, {privacy}.')
    if game.rules_id:
        say(f'Its rules are "{game.scenario_title}". `starledger house-rules show` prints them.')
    if setup.refereed:
        limit = f", of at most {count(setup.turn_limit, 'turn')}" if setup.turn_limit else ""
        say(f"It is a refereed {setup.scenario} game{limit}. `starledger board` shows it.")
    if paced := pacing_told(
        setup, game.wait.seconds if game.wait.prompt else setup.deadline_seconds
    ):
        say(paced)
    if game.HasField("parent"):
        say(f"Forked from {game.parent.game_id} at event {game.parent.event}.")
    if game.reopened:
        say(f"It had ended, and was reopened at event {game.reopened}.")
    if game.restored:
        say(f"It was restored from a backup at event {game.restored}.")
    say(f"The clock shows {Time.of(game.clock)}, after {game.events} events.")
    say(_rulings_told(setup, session.game().scenario()))
    arbiter = "a vote of the table" if setup.arbiter == pb.ARBITER_VOTE else "the host or referee"
    disputes = listed([str(number) for number in game.open_disputes]) or "none"
    say(f"Disputes are decided by {arbiter}. Open: {disputes}.")
    for grant in state.my_former_seats:
        say(f"Your seat as {grant.name} was revoked. You can still dispute, and vote on, its play.")
    for request in game.requests:
        say(request_told(request))
    say()
    people = [
        (
            grant.id,
            role_name(grant.role),
            _holder(grant) + (" (you)" if grant in state.my_grants else ""),
        )
        for grant in state.grants
    ]
    offers = [(i.id, role_name(i.role), _offer(i)) for i in state.invitations]
    table([">Number", "Role", "Who"], people + offers)


@commands.add("fleet", READING)
def fleet(
    session: Session,
    when: When,
    everything: Annotated[bool, typer.Option("--all", help="Also those that left play.")] = False,
) -> None:
    """List the ships in play, with their damage and what each prize may use."""
    ships = list(session.game().ships(when.point, include_departed=everything))
    if session.json:
        emit({"ships": ships})
    elif ships:
        fleets.show(ships)
    else:
        notice("No ship is in play.")


@commands.add("ship", READING)
def ship(
    session: Session,
    name: Annotated[str, typer.Argument(help="Its name, or #ID for an earlier one.")],
) -> None:
    """Tell one ship's whole story, as corrected."""
    which = values.number(name[1:], "id") if name[:1] == "#" and name[1:].isdigit() else name
    steps = list(session.game().ship_history(which))
    if session.json:
        emit({"steps": steps})
        return
    for step in steps:
        story.numbered(step.fact.fact.id, step.fact.text)
        for award in step.awards:
            story.numbered(0, f"  {award.explanation}")
    say()
    last = steps[-1].ship  # The clock may have changed it since.
    fleets.show([next((each for each in session.game().ships() if each.id == last.id), last)])


@commands.add("history", READING)
def history(
    session: Session,
    player: str = "",
    ship: str = "",
    kind: Annotated[
        Many, typer.Option(help="Like hit, award, fact, dispute or correction.")
    ] = None,
    after: After = 0,
    until: Annotated[int, typer.Option(metavar="EVENT", help="Stop at this event.")] = 0,
    who: Annotated[bool, typer.Option("--who", help="Say who sent each, and when.")] = False,
    routine: Routine = False,
) -> None:
    """List the game's events, with the secret ones that you may see."""
    game = session.game()
    entries = list(
        game.history(after=after, until=until, player=player, ship=ship, kinds=notation.items(kind))
    )
    if session.json:
        emit({"entries": entries})
        return
    hidden = story.ROUTINE if not (routine or kind) and game.state().game.setup.refereed else ()
    told = [story.tell(each, hidden, f"  [{views.signature(each)}]" * who) for each in entries]
    if not any(told):
        notice("No event matches.")


@commands.add("watch", READING)
def watch(session: Session, after: After = 0, routine: Routine = False) -> None:
    """Follow the game live, until Ctrl-C. With --json, each message is a line."""
    game = session.game().state().game  # It fails at once if nobody answers.
    hidden = story.ROUTINE if game.setup.refereed and not routine else ()
    for message in session.patient_client.game(game.game_id).watch(after):
        if session.json:
            emit(message)
        elif message.HasField("entry"):
            story.tell(message.entry, hidden)
            sys.stdout.flush()
        elif message.HasField("caught_up"):
            notice("Caught up. Waiting for more.")
        if message.HasField("caught_up") or message.entry.event.HasField("consent_asked"):
            session.tell_of_requests()
