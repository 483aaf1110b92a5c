"""The points of a Full Thrust table, as they are typed and shown."""

import re
from math import dist

from starledger import v1 as pb
from starledger.common.phrases import point_told
from starledger.common.refusal import bad_value

_NUMBER = r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)"


def distance(text: str, what: str) -> float:
    if not re.fullmatch(_NUMBER, text.strip()):
        raise bad_value(what, f'The {what} is a number of MU, like -12 or 4.5, not "{text[:40]}".')
    return float(text)


def point_in(text: str) -> pb.Spot | None:
    match = re.fullmatch(rf"\(?({_NUMBER}),({_NUMBER})\)?", text.replace(" ", ""))
    return pb.Spot(x=float(match[1]), y=float(match[2])) if match else None


def spot_told(spot: pb.Spot) -> str:
    return point_told(spot.x, spot.y)


def between(one: pb.Spot, other: pb.Spot) -> float:
    return dist((one.x, one.y), (other.x, other.y))
