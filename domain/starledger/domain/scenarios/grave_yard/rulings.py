"""The choices that change the Grave Yard's score."""

from starledger import v1 as pb
from starledger.domain.game.basics.rulings import offer, offer_value
from starledger.domain.scoring.values import usual_values

OFFERED = (
    offer(
        "insurance",
        "Is one player on each side insured, as in the alternate victory conditions?",
        {
            "off": "no",
            "on": "yes, for a share of their ships' points (usually 25%), past an excess (10%)",
        },
        prominent=True,
    ),
)
_PERCENT = pb.AmountRange(most=100)
VALUES = (
    offer_value("prize-share", "The share of a prize's points that it earns.", 1),
    offer_value("loss-share", "The share of a lost privateer's points that it costs.", 1),
    offer_value("insurance-pays", "The percentage of a fleet's cost that is paid.", 25, _PERCENT),
    offer_value("insurance-excess", "It pays once over this percentage is lost.", 10, _PERCENT),
)
USUAL = usual_values(VALUES)
