import pytest

from starledger.common.refusal import Refusal
from tests.support.manual import rules_of

HEX = ("hex-rules.md", "spring-cleaning-rules.md")
THRUST = ("thrust-rules.md", "grave-yard-rules.md")


def _in_force(pages):
    return {row.name.split()[0] for row in rules_of(*pages) if row.status != "absent"}


ROWS = {
    **dict.fromkeys(("hex", "fleet_battle", "spring_cleaning"), _in_force(HEX)),
    **dict.fromkeys(("thrust", "grave_yard"), _in_force(THRUST)),
}


@pytest.fixture(autouse=True)
def _a_refusal_cites_a_rule_that_its_reader_can_look_up(request, monkeypatch):
    """Every refusal that a rule system's tests provoke is held to that system's pages."""
    cited, make = set(), Refusal.__init__

    def noted(refusal, *arguments, **options):
        make(refusal, *arguments, **options)
        cited.add(refusal.rule)

    monkeypatch.setattr(Refusal, "__init__", noted)
    yield
    for folder in ROWS.keys() & request.path.relative_to(request.config.rootpath).parts:
        assert cited - {""} - ROWS[folder] == set()
