"""Ratings, by the Plackett-Luce model of the `openskill` library."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from starledger import v1 as pb

if TYPE_CHECKING:
    from openskill.models import PlackettLuceRating

METHOD = (
    "Ratings come from openskill's Plackett-Luce model, game by game in the order of play. "
    "A rating is mu less three times sigma, and starts at 0 in each table. "
    "A side is a team, and a guest or a bot is rated as a newcomer."
)


class Skill(NamedTuple):
    mu: float
    sigma: float

    def view(self) -> pb.Rating:
        value = round(self.mu - 3 * self.sigma, 2) or 0.0  # Never "-0.0".
        return pb.Rating(value=value, mu=round(self.mu, 2), sigma=round(self.sigma, 2))


NEWCOMER = Skill(25, 25 / 3)


class _Spent(list[list["PlackettLuceRating"]]):
    """Ratings that are not needed again. The library's copy of them would be most of its work."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Ratings:
    """Everybody's skill, as games are taken in the order of play."""

    def __init__(self) -> None:
        from openskill.models import PlackettLuce  # It is slow to import.

        # These are the library's defaults. A later release of it must not move a past table.
        self._model = PlackettLuce(*NEWCOMER, beta=25 / 6, kappa=0.0001, tau=25 / 300)
        self._of: dict[int, PlackettLuceRating] = {}

    def rate(self, teams: Sequence[Sequence[int]], places: list[int]) -> dict[int, Skill]:
        """Each person's skill after a game. Person 0 is a newcomer every time."""
        known, newcomer = self._of, self._model.rating
        rated: list[list[PlackettLuceRating]] = _Spent(
            [[known.get(person) or newcomer() for person in team] for team in teams]
        )
        if len(teams) > 1:
            rated = self._model.rate(rated, ranks=[*places])
        after = {}
        for team, ratings in zip(teams, rated, strict=True):
            for person, rating in zip(team, ratings, strict=True):
                if person:
                    known[person], after[person] = rating, Skill(rating.mu, rating.sigma)
        return after
