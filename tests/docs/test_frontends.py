"""The guide's first turn."""

import re

from tests.support.manual import matches, text_of
from tests.support.programs import output_of, require

STEP = re.compile(r"^```bash\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
NEXT_STEP = "-- next step --"


def test_the_guide_plays_a_turn_and_prints_what_it_shows(server):
    require("REQUIRE_CURL", "curl", "jq")
    steps, shown = zip(*STEP.findall(text_of("frontends.md")), strict=True)
    script = f"echo {NEXT_STEP}\n".join(steps).replace("http://127.0.0.1:8080", server.site)
    printed = output_of("bash", "-euo", "pipefail", "-c", script).split(NEXT_STEP)
    for expected, found in zip(shown, printed, strict=True):
        assert matches(expected, found), found
    assert next(server.client().games()).clock.turn == 2
