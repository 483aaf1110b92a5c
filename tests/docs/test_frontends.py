"""The guide's first turn, and the generated reference."""

import re
from pathlib import Path

from starledger import v1 as pb
from starledger.rpc.routes import SERVICES
from tests.docs.test_examples import matches
from tests.support.programs import output_of, require

DOCS = Path(__file__).parents[2] / "docs"
STEP = re.compile(r"^```bash\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
NEXT_STEP = "-- next step --"


def test_the_guide_plays_a_turn_and_prints_what_it_shows(server):
    require("REQUIRE_CURL", "curl", "jq")
    steps, shown = zip(*STEP.findall((DOCS / "frontends.md").read_text()), strict=True)
    script = f"echo {NEXT_STEP}\n".join(steps).replace("http://127.0.0.1:8080", server.site)
    printed = output_of("bash", "-euo", "pipefail", "-c", script).split(NEXT_STEP)
    for expected, found in zip(shown, printed, strict=True):
        assert matches(expected, found), found
    assert next(server.client().games()).clock.turn == 2


def test_the_reference_has_every_call_and_message_and_no_dead_link():
    pages = {page.name: page.read_text() for page in (DOCS / "reference").iterdir()}
    for service in SERVICES:
        for call in service.methods:
            assert f"| `{call.name}` | [{call.input_type.name}]" in pages["README.md"]
    headings = {
        (page, heading.lower())
        for page, text in pages.items()
        for heading in re.findall(r"^## (\w+)", text, re.MULTILINE)
    }
    types = {name.lower() for name in dir(pb) if hasattr(getattr(pb, name), "DESCRIPTOR")}
    assert {name for name in types if "pb2" not in name} <= {heading for _, heading in headings}
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", "".join(pages.values())):
        assert (DOCS / "reference" / target).exists()
        assert not anchor or (target, anchor) in headings


def test_the_reference_gives_a_fields_type_and_comment():
    row = "| `totals` | map from string to string | By player, as decimal text."
    assert row in (DOCS / "reference/game_service.md").read_text()
