"""Turning this process into a later release, whose scorers and rules need new rulings."""

from dataclasses import replace

from starledger.domain.game.basics.rulings import offer
from starledger.domain.game.lifecycle import upgrades
from starledger.scenarios import SCENARIOS

TIPS = offer("tips", "Are tips scored?", {"no": "They are not.", "yes": "They are."})
FOG = offer("fog", "Is there fog?", {"no": "None.", "yes": "Some."}, play=True)


def _reading(name, function, place=0):
    def read(*arguments):
        assert arguments[place][name] in ("no", "yes")
        return function(*arguments)

    return read


def add_rulings(monkeypatch):
    for name, scenario in SCENARIOS.items():
        if not scenario.referee:
            continue
        referee, briefing = scenario.referee, scenario.referee.briefing
        later = replace(
            scenario,
            rulings=(*scenario.rulings, TIPS),
            scorers={version: _reading("tips", x) for version, x in scenario.scorers.items()},
            referee=referee._replace(
                rulings=(*referee.rulings, FOG),
                rules=_reading("fog", referee.rules),
                seals_fleets=_reading("fog", referee.seals_fleets),
                briefing=briefing._replace(sightings=_reading("fog", briefing.sightings, 1)),
            ),
        )
        monkeypatch.setitem(SCENARIOS, name, later)


def grow_the_rules(monkeypatch):
    """Returns their new version."""
    add_rulings(monkeypatch)
    monkeypatch.setattr(upgrades, "RULES_VERSION", upgrades.RULES_VERSION + 1)
    return upgrades.RULES_VERSION
