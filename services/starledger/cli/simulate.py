"""Bots play a whole game, with no server."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.app.simulation import Debrief, Entrant, bot_match
from starledger.cli import files, notation, show
from starledger.cli.notation import Rulings
from starledger.cli.offline import PANEL
from starledger.cli.options import Commands
from starledger.cli.terminal import Json, emit, progress, say, table
from starledger.domain.game.clock import Time
from starledger.domain.game.refusal import bad_value
from starledger.domain.game.words import listed
from starledger.domain.scenarios import find_scenario

commands = Commands()

PACINGS = ("live",)
USUAL_FLEETS, USUAL_DRAWS = (2, 3), (6, 1)
"""The players, and the ships of each."""


@commands.add("simulate", PANEL)
def simulate(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="spring-cleaning or fleet-battle.")
    ],
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="Each is a side: 2, or 6 in Spring Cleaning."),
    ] = None,
    ships: Annotated[
        int | None, typer.Option(metavar="N", help="For each player: 3, or 1 in Spring Cleaning.")
    ] = None,
    turns: Annotated[int, typer.Option(metavar="N", help="The most to play.")] = 12,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same game.")] = 1,
    fast_play: Annotated[
        bool,
        typer.Option(
            "--fast-play", help="16 impulses, easy turns and, for fleets, the Cadet form."
        ),
    ] = False,
    pacing: Annotated[
        str, typer.Option(metavar="MODE", help="live: every prompt is answered as it comes.")
    ] = PACINGS[0],
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also export the game.")
    ] = None,
    ruling: Rulings = None,
    json: Json = False,
) -> None:
    """Have bots play a game, with ships from the catalogue."""
    if pacing.lower() not in PACINGS:
        raise bad_value("pacing", f'The pacing is {listed(PACINGS, "or")}, not "{pacing[:100]}".')
    referee = find_scenario(scenario).refereeing
    rulings = {**(referee.fast_play if fast_play else {}), **notation.rulings(ruling)}
    usual_players, usual_ships = USUAL_FLEETS if referee.musters else USUAL_DRAWS
    players = usual_players if players is None else players
    ships = usual_ships if ships is None else ships
    match = bot_match(scenario, rulings, players=players, ships=ships, turns=turns, seed=seed)
    with progress("Playing") as advance:
        match.play(advance)
    if export:
        files.write(export, match.local.export())
    debrief = match.debrief()
    if json:
        emit(_as_json(debrief) | {"seed": seed})
    else:
        if referee.musters:
            _show_fleets(match.entrants)
            say()
        _show_debrief(debrief)


def _fate(ship: pb.Ship, debrief: Debrief) -> str:
    if ship.departure.fate:
        return pb.Fate.Name(ship.departure.fate).removeprefix("FATE_").lower().replace("_", "-")
    if ship.id in debrief.crippled:
        return "crippled"
    return "damaged" if ship.taken.internals else "intact"


def _as_json(debrief: Debrief) -> dict[str, object]:
    ships = [
        {"name": ship.name, "player": ship.owner, "bpv": ship.bpv, "fate": _fate(ship, debrief)}
        for ship in debrief.ships
    ]
    standings = show.standings_json(debrief.score.standings, debrief.score.awards)
    return standings | {
        "event_counts": debrief.event_counts,
        "ships": ships,
        "ending": debrief.ending,
    }


def _show_fleets(entrants: Sequence[Entrant]) -> None:
    fleets = ((each.name, [ship.design for ship in each.ships]) for each in entrants)
    table(
        ["Player", "Navy", ">Ships", ">BPV"],
        (
            (name, designs[0].navy, len(designs), sum(design.bpv for design in designs))
            for name, designs in fleets
        ),
    )


def _show_debrief(debrief: Debrief) -> None:
    def row(ship: pb.Ship) -> list[object]:
        when = f" at {Time.of(ship.departure.at)}" if ship.departure.fate else ""
        hits = ship.taken.shields, ship.taken.internals
        return [ship.name, ship.owner, ship.bpv, *hits, _fate(ship, debrief) + when]

    table(["Ship", "Player", ">BPV", ">Shields hit", ">Internals", "Fate"], map(row, debrief.ships))
    say()
    if debrief.score.awards:
        show.awards(debrief.score.awards)
        say()
    say(f"{debrief.ending}\n")
    show.standings(debrief.score.standings)
