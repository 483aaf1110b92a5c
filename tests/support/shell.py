"""Typing at the command line."""

import json
import shlex
from typing import NamedTuple


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Shell:
    def __init__(self, run, capsys):
        self._run = run
        self._capsys = capsys

    def attempt(self, line):
        self._capsys.readouterr()
        status = self._run(shlex.split(line))
        return Result(status, *self._capsys.readouterr())

    def __call__(self, line):
        result = self.attempt(line)
        assert result.status == 0, result
        return result.out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def totals(self, line):
        return {player["name"]: player["total"] for player in self.json(line)["players"]}

    def refusal(self, line):
        result = self.attempt(line)
        assert result.status == 1, result
        return result.err

    def refuses(self, causes, before=""):
        """Each line in turn, so that one game serves for them all."""
        for line, cause in causes.items():
            assert cause in self.refusal(f"{before} {line}"), line
