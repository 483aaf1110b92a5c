"""Bots play a whole game, with no server."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match, usual_turns
from starledger.cli import files
from starledger.cli.options import Commands
from starledger.cli.panels import OFFLINE
from starledger.cli.parse import notation
from starledger.cli.parse.notation import Impulses, Pacing, Rulings, Window
from starledger.cli.parse.rules_file import Rules
from starledger.cli.render import scores, views
from starledger.cli.render.terminal import Json, emit, notice, progress, say, table
from starledger.common.words import count, listed
from starledger.domain.game.contracts.scenario import Scenario
from starledger.scenarios import SCENARIOS, scenario_for

commands = Commands()


def _number(text: str, default: Callable[[Scenario], int]) -> object:
    defaults = [f"{default(each)} in {name}" for name, each in SCENARIOS.items() if each.bots]
    return typer.Option(metavar="N", help=f"{text}. Default: {listed(defaults)}.")


@commands.add("simulate", OFFLINE)
def simulate(
    rules: Rules,
    scenario: Annotated[
        str,
        typer.Argument(
            metavar="[SCENARIO]",
            help=f"{listed([name for name, x in SCENARIOS.items() if x.bots], 'or')}. "
            "With --rules, the one that they extend.",
        ),
    ] = "",
    players: Annotated[int | None, _number("How many play", lambda x: x.bot_setup.players)] = None,
    ships: Annotated[int | None, _number("For each player", lambda x: x.bot_setup.ships)] = None,
    turns: Annotated[int | None, _number("The most to play", usual_turns)] = None,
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
    if not (scenario or rules.text):
        raise typer.BadParameter("Name a scenario, or give --rules.")
    found = scenario_for(pb.Setup(scenario=scenario, rules=rules.text))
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
        rules=rules.text,
    )
    with progress("Playing") as advance:
        match.play(advance)
    if export:
        files.write(export, match.local.export())
    result = match.result()
    summary = found.bot_setup.summary(result)
    if json:
        more = {"event_counts": result.event_counts, "ships": summary.ships}
        standings = scores.standings_json(result.standings, result.awards)
        emit(standings | more | {"ending": result.ending, "waits": result.waits, "seed": seed})
        return
    for headings, rows in summary.tables:
        table(headings, rows)
        say()
    if result.awards:
        views.awards(result.awards)
        say()
    say(f"{result.ending} Play stopped {count(result.waits, 'time')}.\n")
    views.standings(result.standings)
