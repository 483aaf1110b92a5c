"""Getting a game to the prompt that a test is about."""

import pytest

BLUE = "--profile blue"
REF = "--profile ref"


def asked(cli, who=""):
    prompt = cli.json(f"prompt {who}")["prompt"]
    return prompt and not prompt["prompt"]["answered"] and prompt["prompt"]["question"]


def run_to(cli, question, who=""):
    """Everybody takes the default until this player is asked that."""
    for _ in range(40):
        if (theirs := asked(cli, who)) == f"QUESTION_{question}":
            return
        other = "" if who else BLUE
        cli(f"order default {who if theirs or not asked(cli, other) else other}")
    pytest.fail(f"Nobody was asked for {question}.")


def tried(cli, line):
    return cli.json(f"order {line} --dry-run")["order"]


def overrule(cli, change):
    return cli(f"override {change} --reason 'For the example' {REF}")


def events(cli):
    return cli.json("board")["game"]["events"]


def standing(cli, who=""):
    return [line.strip() for line in cli.json(f"plan {who}")["plan"]["text"].splitlines()[1:]]


def impulse(cli):
    return cli.json("prompt")["clock"]["impulse"]
