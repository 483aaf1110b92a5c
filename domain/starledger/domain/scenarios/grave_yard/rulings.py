"""The choices that change the Grave Yard's score."""

from starledger.domain.game.basics.rulings import offer

OFFERED = (
    offer(
        "insurance",
        "Is one player on each side insured, as in the alternate victory conditions?",
        {
            "off": "no",
            "on": "yes, for 25% of their ships' points once over 10% of their hull is lost",
        },
    ),
)
