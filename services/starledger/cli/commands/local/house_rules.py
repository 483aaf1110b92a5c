"""Rules files: the ready ones, checking one, and getting one out to edit."""

from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.app.queries.rules_files import ready_files, try_rules
from starledger.app.queries.scenario_info import scenario_infos
from starledger.cli import files
from starledger.cli.commands.local.scoring import open_export
from starledger.cli.options import Commands
from starledger.cli.panels import OFFLINE
from starledger.cli.parse.rules_file import RULES_HELP, refusal_of, text_of
from starledger.cli.render import views
from starledger.cli.render.terminal import Json, emit, emit_file, say, table
from starledger.cli.session import Session
from starledger.common import limits
from starledger.common.refusal import not_found
from starledger.common.typed_reports import command_name
from starledger.common.words import listed
from starledger.fileio.exports import looks_like_export

commands = Commands("List, check and copy rules files: a club's variants and scenarios.", OFFLINE)


@commands.add("list")
def list_ready(json: Json = False) -> None:
    """List the files that come with Starledger. `--rules` takes their names."""
    ready = ready_files()
    if json:
        emit({"ready": ready})
    else:
        rows = ((each.name, each.rules.name, each.rules.description) for each in ready)
        table(["Name", "Rules", ""], rows)


@commands.add("check")
def check(
    rules: Annotated[str, typer.Argument(metavar="RULES", help=RULES_HELP)], json: Json = False
) -> None:
    """Say what a file does, or list its problems."""
    answer = try_rules(pb.ReadRulesRequest(file=text_of(rules).encode()))
    if json:
        problems = [
            {"line": x.row or None, "key": x.field, "message": x.message} for x in answer.problems
        ]
        more = {} if problems else {"rules": answer.rules, "scenario": answer.scenario}
        emit({"file": rules, "ok": not problems, "problems": problems, **more})
        raise typer.Exit(bool(problems))
    if answer.problems:
        raise refusal_of(rules, list(answer.problems))
    _describe(answer.rules, answer.scenario)


def _amounts(scenario: pb.ScenarioInfo) -> dict[str, pb.Ruling]:
    return {
        each.name: each for each in (*scenario.rulings, *scenario.play_rulings, *scenario.values)
    }


def _describe(rules: pb.HouseRules, scenario: pb.ScenarioInfo) -> None:
    ways = ["played at a table"] * scenario.table + ["refereed"] * scenario.refereed
    say(f'"{scenario.title}" extends {scenario.name}, and can be {listed(ways, "or")}.')
    say(views.victory_told(scenario.victory))
    say(f"Happenings: {', '.join(map(command_name, scenario.forms))}.")
    usual = _amounts(scenario_infos(scenario.name)[0])
    for name, ruling in _amounts(scenario).items():
        now, was = ruling.options[0].value, usual.get(name, ruling).options[0].value
        if now != was:
            say(f"{name} is {now}, not {was}.")
    if rules.HasField("size"):
        say(f"Its size chart is its own, with {listed(scenario.size.classes)}.")
    if rules.off:
        say(f"Switched off: {listed(rules.off)}.")
    own = (each for each in scenario.values if each.name not in usual)
    for award, value in zip(rules.awards, own, strict=True):
        say(f"{award.rule}, {value.question}.")


@commands.add("show")
def show(
    session: Session,
    source: Annotated[
        str,
        typer.Argument(
            metavar="[NAME_OR_FILE]",
            help="A ready file, or an exported game. Default: the current game, from its server.",
        ),
    ] = "",
) -> None:
    """Print a rules file. Save it with > FILE, to edit."""
    if not source:
        text = session.game().scenario().rules
    elif (path := Path(source)).is_file() and looks_like_export(
        files.read(path, limits.EXPORT_BYTES)
    ):
        text = open_export(path).scenario.house_rules
    else:
        text = text_of(source)
    if not text:
        raise not_found("rules", "That game has no rules file.")
    if session.json:
        emit({"text": text})
    else:
        emit_file(text)
