"""The charts that the rules go by, and the rulings on offer. They need no server."""

from collections.abc import Sequence
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.app.queries.charts import tables_for
from starledger.app.queries.scenario_info import described, scenario_infos
from starledger.cli.options import Commands, flag
from starledger.cli.panels import OFFLINE
from starledger.cli.parse.rules_file import Rules
from starledger.cli.render.terminal import Json, as_dict, emit, say, table
from starledger.common.refusal import not_found
from starledger.common.words import fold, suggestion
from starledger.domain.game.basics.rulings import defaults
from starledger.scenarios import scenario_for

commands = Commands()

_NUMBERS = ("number", "amount", None)

Scenario = Annotated[str, typer.Option(metavar="NAME", help="Only this scenario's.")]


@commands.add("rules", OFFLINE)
def charts(
    rules: Rules,
    name: Annotated[
        str, typer.Argument(help="Like hex/phaser-1, or a part such as phaser. Default: list them.")
    ] = "",
    scenario: Scenario = "",
    json: Json = False,
) -> None:
    """Show the charts and tables that the rules go by."""
    request = pb.ListTablesRequest(scenario=scenario, rules=rules.text)
    tables = _matching(tables_for(request), fold(name))
    if json:
        emit({"tables": tables})
    elif not name:
        table(["Name", "Table"], ((each.name, each.title) for each in tables))
    else:
        for index, each in enumerate(tables):
            say("\n" * bool(index) + f"{each.title} ({each.name})\n")
            _show(each)


def _matching(tables: Sequence[pb.RulesTable], name: str) -> list[pb.RulesTable]:
    exact = [each for each in tables if name in (each.name, each.name.partition("/")[2])]
    if found := exact or [each for each in tables if name in each.name]:
        return found
    hint = suggestion(name.rpartition("/")[2], (x.name.partition("/")[2] for x in tables))
    raise not_found("name", f'There is no table called "{name[:40]}".{hint}')


def _show(chart: pb.RulesTable) -> None:
    headings = [
        ">" * all(row.cells[index].WhichOneof("value") in _NUMBERS for row in chart.rows) + x.title
        for index, x in enumerate(chart.columns)
    ]
    table(headings, ([cell.text for cell in row.cells] for row in chart.rows))
    if chart.note:
        say(f"\n{chart.note}")


@commands.add("rulings", OFFLINE)
def rulings(
    rules: Rules,
    scenario: Scenario = "",
    in_full: Annotated[bool, flag("--all", "Explain every one, not just the main ones.")] = False,
    json: Json = False,
) -> None:
    """List the rulings that a table can choose among, and the values that it can change."""
    setup = pb.Setup(scenario=scenario, rules=rules.text)
    scenarios = [described(scenario_for(setup))] if setup.rules else scenario_infos(scenario)
    if json:
        emit(
            {
                each.name: [
                    as_dict(ruling) | {"refereed_only": ruling in each.play_rulings}
                    for ruling in (*each.rulings, *each.play_rulings, *each.values)
                ]
                for each in scenarios
            }
        )
        return
    for index, each in enumerate(scenarios):
        gap = "\n\n" if index else ""
        say(f"{gap}{each.title} ({each.name}). The first value of each is the default.")
        _list_rulings(each, in_full)


def _list_rulings(scenario: pb.ScenarioInfo, in_full: bool) -> None:
    offered = sorted((*scenario.rulings, *scenario.play_rulings), key=lambda x: not x.prominent)
    folded = [each for each in offered if not (each.prominent or in_full)]
    for ruling in (each for each in offered if each not in folded):
        say(f"\n{ruling.question}{' [refereed games only]' * (ruling not in scenario.rulings)}")
        for option in ruling.options:
            older = " [as in games older than this ruling]" * (option.value == ruling.unrecorded)
            say(f"  {f'{ruling.name}={option.value}':<31} {option.meaning}{older}")
        if ruling.HasField("amount"):
            say(f"  or any from {ruling.amount.least:,} to {ruling.amount.most:,}")
    if folded:
        usual = ", ".join(f"{name}={value}" for name, value in defaults(folded).items())
        say(f"\nSeldom changed, and explained by --all: {usual}.")
    if scenario.values:
        say("\nValues:")
    for value in scenario.values:
        say(f"  {f'{value.name}={value.options[0].value}':<31} {value.question}")
