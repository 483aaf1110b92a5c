"""Bots play a whole game, with no server."""

from pathlib import Path
from typing import Annotated

import typer

from starledger.app.offline.simulation import bot_match
from starledger.cli import files
from starledger.cli.options import Commands
from starledger.cli.panels import OFFLINE
from starledger.cli.parse import notation
from starledger.cli.parse.notation import Impulses, Pacing, Rulings, Window
from starledger.cli.render import scores, views
from starledger.cli.render.summaries import DEBRIEFS
from starledger.cli.render.terminal import Json, emit, notice, progress, say
from starledger.common.words import count, listed
from starledger.scenarios import SCENARIOS, find_scenario

commands = Commands()


@commands.add("simulate", OFFLINE)
def simulate(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help=f"{listed(list(SCENARIOS), 'or')}.")
    ],
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="2, or 6 in Spring Cleaning. In the Grave Yard they form two sides."
        ),
    ] = None,
    ships: Annotated[
        int | None, typer.Option(metavar="N", help="For each player: 3, or 1 in Spring Cleaning.")
    ] = None,
    turns: Annotated[
        int | None, typer.Option(metavar="N", help="The most to play: 12, or 30 in the Grave Yard.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same game.")] = 1,
    fast_play: Annotated[
        bool,
        typer.Option(
            "--fast-play", help="On hexes: 16 impulses, easy turns and, for fleets, the Cadet form."
        ),
    ] = False,
    pacing: Pacing = "",
    window: Window = 0,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also export the game.")
    ] = None,
    ruling: Rulings = None,
    impulses: Impulses = "",
    json: Json = False,
) -> None:
    """Have bots play a game, with ships from the catalogue."""
    found = find_scenario(scenario)
    quicker = found.refereeing.fast_play if fast_play else {}
    if fast_play and not quicker:
        notice(f"{found.title} has no fast-play rules, so --fast-play changes nothing.")
    rulings = {**quicker, **notation.rulings(ruling, impulses)}
    match = bot_match(
        scenario,
        rulings,
        players=players,
        ships=ships,
        turns=turns,
        seed=seed,
        pacing=notation.pacing(pacing, window),
        window=window,
    )
    with progress("Playing") as advance:
        match.play(advance)
    if export:
        files.write(export, match.local.export())
    debrief, telling = match.debrief(), DEBRIEFS[found.name]
    score = debrief.score
    if json:
        more = {"event_counts": debrief.event_counts, "ships": telling.ships(debrief)}
        standings = scores.standings_json(score.standings, score.awards)
        emit(standings | more | {"ending": debrief.ending, "waits": debrief.waits, "seed": seed})
        return
    telling.show(match.entrants, debrief)
    say()
    if score.awards:
        views.awards(score.awards)
        say()
    say(f"{debrief.ending} Play stopped {count(debrief.waits, 'time')}.\n")
    views.standings(score.standings)
