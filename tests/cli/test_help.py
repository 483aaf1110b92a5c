import pytest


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
