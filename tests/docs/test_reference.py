"""The generated reference."""

import re

from starledger import v1 as pb
from starledger.rpc.routes import SERVICES
from tests.support.manual import ROOT

DOCS = ROOT / "docs"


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
