"""Scoring a sheet and replaying an export, with no server."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from starledger.app.offline.files import ExportedGame, Score, score_sheet
from starledger.cli import files
from starledger.cli.options import Commands
from starledger.cli.panels import OFFLINE
from starledger.cli.parse import notation
from starledger.cli.parse.notation import Impulses, Rulings, When
from starledger.cli.parse.rules_file import OtherRules, Rules
from starledger.cli.render import scores, views
from starledger.cli.render.terminal import Json, emit, emit_file, one_form, progress, say, warn
from starledger.common import limits
from starledger.common.refusal import bad_value

commands = Commands()


class Listing(StrEnum):
    STANDINGS = "standings"
    AWARDS = "awards"


Csv = Annotated[Listing | None, typer.Option(help="Print one of these for a spreadsheet.")]
ExportFile = Annotated[Path, typer.Argument(metavar="FILE", help="An exported game.")]


def _print(score: Score, json: bool, csv: Listing | None) -> None:
    if json:
        emit(scores.standings_json(score.standings, score.awards))
    elif csv is Listing.STANDINGS:
        emit_file(scores.standings_csv(score.standings))
    elif csv is Listing.AWARDS:
        emit_file(scores.awards_csv(score.awards))
    else:
        views.awards(score.awards)
        say()
        views.standings(score.standings)


def open_export(file: Path) -> ExportedGame:
    data = files.read(file, limits.EXPORT_BYTES)
    with progress("Verifying") as advance:
        return ExportedGame(data, advance)


@commands.add("score", OFFLINE)
def score(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="CSV, .xlsx or .ods.")],
    rules: Rules,
    scenario: Annotated[str, typer.Option(metavar="NAME", help="Such as a package's.")] = "",
    ruling: Rulings = None,
    impulses: Impulses = "",
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also export the game.")
    ] = None,
    csv: Csv = None,
    json: Json = False,
) -> None:
    """Score a sheet: as Spring Cleaning, as another scenario or by a rules file."""
    one_form(json, "--csv", csv)
    rulings = notation.rulings(ruling, impulses)
    data = files.read(sheet, limits.SHEET_BYTES)
    for what, source in (("sheet", sheet), ("rules", Path(rules.rules or sheet))):
        if export and export.exists() and source.exists() and export.samefile(source):
            raise bad_value("export", f"The export would replace the {what}. Name another file.")
    title = "".join(filter(str.isprintable, sheet.stem))[:80].strip("- ") or "Score sheet"
    with progress("Scoring") as advance:
        scored = score_sheet(data, title, rulings, advance, rules.text, scenario)
    warn(scored.notices)
    if export:
        files.write(export, scored.export())
    _print(scored.score(), json, csv)


@commands.add("replay", OFFLINE)
def replay(
    file: ExportFile,
    when: When,
    rules: OtherRules,
    ruling: Rulings = None,
    csv: Csv = None,
    json: Json = False,
) -> None:
    """Replay an exported game, to any point and under any rules and rulings."""
    one_form(json, "--csv", csv)
    point, rulings = when.point, notation.rulings(ruling)
    _print(open_export(file).replay(point, rulings, rules.replacement), json, csv)


@commands.add("sheet", OFFLINE)
def sheet(file: ExportFile, json: Json = False) -> None:
    """Print an exported game, as corrected, as a clean score sheet."""
    text = open_export(file).sheet()
    if json:
        emit({"sheet": text})
    else:
        emit_file(text)
