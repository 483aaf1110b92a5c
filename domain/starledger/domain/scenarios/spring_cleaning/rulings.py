"""Where the scenario's text can be read two ways."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from starledger import v1 as pb
from starledger.domain.game.basics.rulings import offer, offer_value
from starledger.domain.game.contracts.scenario import SizeChart
from starledger.domain.hex.house_rules import TURN_LENGTH
from starledger.domain.scenarios.spring_cleaning.size_factors import (
    CHART,
    Chart,
    beside_100,
    chart_for,
)
from starledger.domain.scoring.values import Values, usual_values
from starledger.domain.scoring.volley import ROUNDINGS


def offered_with(chart: SizeChart) -> tuple[pb.Ruling, ...]:
    """The same rulings for any chart, in the names of its classes."""
    smaller, larger = beside_100(chart)
    hundred = {"dd": f"{smaller}, the smaller", "cl": f"{larger}, the larger"}
    if smaller == larger:
        hundred = dict.fromkeys(hundred, f"{smaller}, since the rules file's chart has no doubt")
    return (
        offer(
            "damage-points",
            "What is a box worth? SG.51 and SG.511 disagree with the examples that follow them.",
            {
                "rule-text": "2 for an internal, 1 for a shield box",
                "worked-examples": "1 for an internal, nothing for a shield box",
            },
            prominent=True,
        ),
        offer(
            "bpv-100",
            "Which class is a BPV of exactly 100? The chart of SG.521 has it in two.",
            hundred,
        ),
        offer(
            "share-rounding",
            "How are the shares of a volley rounded? SG.515 does not say what a half becomes.",
            ROUNDINGS,
        ),
        offer(
            "fleet-size",
            "Whose ships are totalled? SG.52 does not say.",
            {
                "both": "each side counts everything that it controls",
                "attacker-only": "the defender counts the target alone, or its squadron if a PF",
            },
        ),
        offer(
            "small-craft",
            "Is a shuttle or fighter kill multiplied? SG.513 gives it no size.",
            {"own-size": f"yes, with the {chart.classes[0]} row as defender", "unmultiplied": "no"},
        ),
        offer(
            "tough-guy",
            "Which damage earns the Tough-Guy bonus? SG.531 does not say.",
            {"all-damage": "shield boxes and internals", "internals-only": "internals alone"},
        ),
        TURN_LENGTH,
    )


OFFERED = offered_with(CHART)
VALUES = (
    offer_value("internal", "Basic points for an internal. It outranks damage-points.", 2),
    offer_value("shield", "Basic points for a shield box. It outranks damage-points.", 1),
    offer_value("shuttle", "Basic points for a shuttle.", 1),
    offer_value("fighter", "Basic points for a fighter.", 2),
    offer_value("tough-guy-box", "The Tough-Guy bonus for each box taken.", 1),
    offer_value("gunner-share", "The Legendary Gunner bonus, as a share of the BPV.", "0.5"),
    offer_value("stuffing-share", "The share of a stuffed ship's BPV that is multiplied.", 1),
)
_RULE_TEXT = usual_values(VALUES)
_WORKED_EXAMPLES = _RULE_TEXT | {"internal": 1, "shield": 0}


class Rulings(NamedTuple):
    values: Values
    chart: Chart
    share_rounding: str
    defender_counts_fleet: bool
    small_craft_multiplied: bool
    tough_guy_counts_shields: bool
    turn_length: int

    @classmethod
    def of(cls, chosen: Mapping[str, str], chart: SizeChart = CHART) -> Self:
        rule_text = chosen["damage-points"] == "rule-text"
        return cls(
            values=Values(_RULE_TEXT if rule_text else _WORKED_EXAMPLES, chosen),
            chart=_chart_under(chart, chosen),
            share_rounding=chosen["share-rounding"],
            defender_counts_fleet=chosen["fleet-size"] == "both",
            small_craft_multiplied=chosen["small-craft"] == "own-size",
            tough_guy_counts_shields=chosen["tough-guy"] == "all-damage",
            turn_length=int(chosen["impulses"]),
        )


def _chart_under(chart: SizeChart, chosen: Mapping[str, str]) -> Chart:
    return chart_for(chart, chosen["bpv-100"] == "cl")


def class_of(chart: SizeChart, chosen: Mapping[str, str], bpv: int) -> str:
    return chart.classes[_chart_under(chart, chosen).size_class(bpv)]
