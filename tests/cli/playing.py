"""Getting a game to the prompt that a test is about."""

import pytest

BLUE = "--profile blue"


def asked(cli, who=""):
    prompt = cli.json(f"prompt {who}")["prompt"]
    return prompt and not prompt["prompt"]["answered"] and prompt["prompt"]["question"]


def run_to(cli, question, who=""):
    """Everybody takes the default until this player is asked that."""
    for _ in range(40):
        if asked(cli, who) == f"QUESTION_{question}":
            return
        waited_for = next(each for each in (who, "", BLUE) if asked(cli, each))
        cli(f"order default {waited_for}")
    pytest.fail(f"Nobody was asked for {question}.")


def tried(cli, line):
    return cli.json(f"order {line} --dry-run")["order"]
