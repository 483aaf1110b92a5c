"""Where the scenario's text can be read two ways."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from starledger.domain.game.basics.rulings import offer
from starledger.domain.hex.house_rules import TURN_LENGTH

OFFERED = (
    offer(
        "damage-points",
        "What is a box worth? SG.51 and SG.511 disagree with the examples that follow them.",
        {
            "rule-text": "2 for an internal, 1 for a shield box",
            "worked-examples": "1 for an internal, nothing for a shield box",
        },
    ),
    offer(
        "bpv-100",
        "Which class is a BPV of exactly 100? The chart of SG.521 has it in two.",
        {"dd": "DD, the smaller", "cl": "CL, the larger"},
    ),
    offer(
        "share-rounding",
        "How are the shares of a volley rounded? SG.515 does not say what a half becomes.",
        {
            "nearest": "each share on its own, halves up",
            "conserve": "by largest remainder, so that the shares add up",
        },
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
        {"own-size": "yes, with the PF row as defender", "unmultiplied": "no"},
    ),
    offer(
        "tough-guy",
        "Which damage earns the Tough-Guy bonus? SG.531 does not say.",
        {"all-damage": "shield boxes and internals", "internals-only": "internals alone"},
    ),
    TURN_LENGTH,
)


class Rulings(NamedTuple):
    per_shield: int
    per_internal: int
    hundred_is_cl: bool
    share_rounding: str
    defender_counts_fleet: bool
    small_craft_multiplied: bool
    tough_guy_counts_shields: bool
    turn_length: int

    @classmethod
    def of(cls, chosen: Mapping[str, str]) -> Self:
        rule_text = chosen["damage-points"] == "rule-text"
        return cls(
            per_shield=1 if rule_text else 0,
            per_internal=2 if rule_text else 1,
            hundred_is_cl=chosen["bpv-100"] == "cl",
            share_rounding=chosen["share-rounding"],
            defender_counts_fleet=chosen["fleet-size"] == "both",
            small_craft_multiplied=chosen["small-craft"] == "own-size",
            tough_guy_counts_shields=chosen["tough-guy"] == "all-damage",
            turn_length=int(chosen["impulses"]),
        )
