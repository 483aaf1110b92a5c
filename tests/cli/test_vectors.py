"""`starledger verify` gives the verdicts that docs/vectors publishes."""

import json
from pathlib import Path

import pytest

from tests.support.vectors import MANIFEST, VECTORS, name_of


def verdict_in(answer, file):
    if file.endswith(".json"):
        return "proved" if answer.get("contradiction") else "unproved"
    return "sound" if answer["ok"] else "unsound" if answer["game_id"] else "refused"


@pytest.mark.parametrize("vector", MANIFEST, ids=name_of)
def test_verify_gives_the_published_verdict(cli, vector):
    options = [f"--head '{VECTORS / each}'" for each in vector.get("heads", ())]
    options += [f"--public-key {vector['key']}"] if "key" in vector else []
    result = cli.attempt(f"verify '{VECTORS / vector['file']}' {' '.join(options)} --json")
    answer = json.loads(result.out)
    assert verdict_in(answer, vector["file"]) == vector["verify"], answer
    assert result.status == (vector["verify"] != "sound")
    if vector["verify"] == "unsound":
        assert answer["problems"][0]["event"] == vector["event"], answer


def test_the_page_can_be_had_without_a_server(cli):
    assert cli.json("verifier") == {"file": "verifier.html"}
    assert "<title>Check a Starledger game</title>" in Path("verifier.html").read_text()
