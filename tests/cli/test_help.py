import pytest

from starledger.cli.commands import INDEX
from starledger.cli.main import parser
from starledger.scenarios import SCENARIOS


@pytest.mark.parametrize("command", ["", "serve", "standings", "report", "order fire"])
def test_help_shows_no_value_after_a_flag(cli, command):
    text = cli(f"{command} --help")
    assert ("--help" in text, "<bool>" in text) == (True, False)


def test_help_shows_the_value_that_an_option_takes(cli):
    assert "--at POINT" in " ".join(cli("standings --help").split())


@pytest.mark.parametrize(("command", "shown"), [("verify", "--head HEAD"), ("plan", "[LINE...]")])
def test_help_names_what_may_be_repeated_and_not_its_python_type(cli, command, shown):
    text = " ".join(cli(f"{command} --help").split())
    assert (shown in text, "list[" in text) == (True, False)


def test_the_index_has_every_command_in_the_order_of_help():
    assert " ".join(INDEX.values()).split() == list(parser().commands)


def test_a_misspelt_command_gets_a_suggestion(cli):
    assert "Did you mean 'standings'" in cli.attempt("standngs").err
    assert "Did you mean 'fire'" in cli.attempt("order fir").err


def test_help_names_every_scenario(cli):
    text = cli("new --help")
    assert [name for name in SCENARIOS if name not in text] == []


def test_help_lists_a_group_under_its_heading(cli):
    at_the_table = cli("--help").partition("At the table")[2].partition("Reading")[0]
    assert "Report a happening" in at_the_table
