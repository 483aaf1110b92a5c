"""League points: what a scheme gives for a finish, and how to say so."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple, Self

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.points import ZERO, exact, written
from starledger.common.refusal import bad_value, inside_field, over_limit
from starledger.common.words import listed

DEFAULT_SCHEME = pb.PointsScheme(playing="1", share="6", win="3")
"""From 10 for a win down to 1 for last place, however many play."""

_CENT = Decimal("0.01")
_TERMS = ("playing", "win", "share", "each_beaten")


def _amount(text: str, field: str) -> str:
    amount = exact(text, field)
    if abs(amount) > limits.LEAGUE_POINTS:
        raise over_limit("league points for one thing", limits.LEAGUE_POINTS, field)
    if amount != amount.quantize(_CENT):
        raise bad_value(field, "League points have at most two decimal places.")
    return written(amount)


def checked_scheme(asked: pb.PointsScheme) -> pb.PointsScheme:
    with inside_field("scheme"):
        if len(asked.places) > limits.PLAYERS:
            raise over_limit("places", limits.PLAYERS, "places")
        scheme = pb.PointsScheme(places=[_amount(each, "places") for each in asked.places])
        for term in _TERMS:
            if text := getattr(asked, term):
                setattr(scheme, term, _amount(text, term))
    *amounts, places = Scheme.of(scheme)
    if not any((*amounts, *places)):
        raise bad_value("scheme", "That scheme gives no points for anything.")
    return scheme


class Finish(NamedTuple):
    """Where points are pooled, it counts sides."""

    place: int
    tied: int
    """How many opponents share that place."""
    opponents: int
    won: bool


class Scheme(NamedTuple):
    playing: Decimal
    win: Decimal
    share: Decimal
    each_beaten: Decimal
    places: tuple[Decimal, ...]

    @classmethod
    def of(cls, scheme: pb.PointsScheme) -> Self:
        playing, win, share, each = (Decimal(getattr(scheme, term) or 0) for term in _TERMS)
        return cls(playing, win, share, each, tuple(map(Decimal, scheme.places)))

    def in_words(self) -> str:
        beaten = "shared out by the fraction of opponents beaten"
        said = [
            *(f"{written(x)} for playing" for x in [self.playing] if x),
            *(f"{written(x)} {beaten}" for x in [self.share] if x),
            *(f"{written(x)} for each opponent beaten" for x in [self.each_beaten] if x),
            *(f"{'/'.join(map(written, x))} by place" for x in [self.places] if x),
            *(f"{written(x)} for a win" for x in [self.win] if x),
        ]
        ties = " A tie beats half an opponent." * bool(self.share or self.each_beaten)
        return f"{listed(said)}.{ties}" + " Tied places are pooled." * bool(self.places)


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{suffix or 'th'}"


def _terms(scheme: Scheme, finish: Finish) -> Iterator[tuple[Decimal, str]]:
    place, tied, opponents, won = finish
    beaten = opponents - (place - 1) - Decimal(tied) / 2
    if scheme.playing:
        yield scheme.playing, f"{written(scheme.playing)} for playing"
    if scheme.share and opponents:
        said = f"{written(scheme.share)} x {written(beaten)}/{opponents} opponents beaten"
        yield scheme.share * beaten / opponents, said
    if scheme.each_beaten and opponents:
        said = f"{written(scheme.each_beaten)} x {written(beaten)} beaten"
        yield scheme.each_beaten * beaten, said
    if scheme.places:
        pooled = sum(scheme.places[place - 1 : place + tied], ZERO)
        shared = f"{written(pooled)}/{tied + 1} for sharing {ordinal(place)} place"
        alone = f"{written(pooled)} for {ordinal(place)} place"
        yield pooled / (tied + 1), shared if tied else alone
    if scheme.win and won:
        yield scheme.win, f"{written(scheme.win)} for the win"


@lru_cache(maxsize=4096)
def league_points(scheme: Scheme, finish: Finish) -> tuple[Decimal, str]:
    """To two decimal places, with the arithmetic."""
    terms = list(_terms(scheme, finish))
    exactly = sum((amount for amount, _ in terms), ZERO)
    points = exactly.quantize(_CENT, ROUND_HALF_UP)
    sum_said = " + ".join(said for _, said in terms) or "nothing"
    return points, f"{sum_said} = {written(points)}" + ", rounded" * (points != exactly)
