"""What a refereed Grave Yard lets its host choose, besides Full Thrust's own house rules."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from starledger.domain.game.basics.rulings import offer
from starledger.domain.thrust import house_rules

_LIMITS = (300, 400, 500, 600, 800, 1000, 1250, 1500, 2000, 3000, 5000)

OFFERED = (
    offer(
        "points-limit",
        "How many points of ships may each side bring?",
        {"none": "as many as the players agree"} | {str(n): f"at most {n}" for n in _LIMITS},
        play=True,
        prominent=True,
    ),
    offer(
        "spacing",
        "How far apart do the derelicts start?",
        {str(gap): f"{gap} MU" for gap in (6, 2, 3, 4, 8, 10, 12)},
        play=True,
    ),
    offer(
        "automaton-five",
        'Whom does an automaton that rolls 5 attack, as "all other forces"?',
        {"everybody": "everybody but itself", "others": "everybody but the side that boarded it"},
        play=True,
    ),
    offer(
        "lock-out",
        "Which roll of three dice breaks the weapons lock-out?",
        {"any": "a 1 on any of them", "all": "a 1 on all three"},
        play=True,
    ),
    *house_rules.OFFERED,
)


class YardRules(NamedTuple):
    points_limit: int
    """0 for none."""
    spacing: int
    five_spares_boarders: bool
    unlock_takes_all: bool

    @classmethod
    def of(cls, rulings: Mapping[str, str]) -> Self:
        return cls(
            points_limit=int(rulings["points-limit"].replace("none", "0")),
            spacing=int(rulings["spacing"]),
            five_spares_boarders=rulings["automaton-five"] == "others",
            unlock_takes_all=rulings["lock-out"] == "all",
        )
