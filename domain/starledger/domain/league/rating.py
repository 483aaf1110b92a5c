"""Ratings, by the Plackett-Luce model of the `openskill` library."""

from functools import lru_cache
from typing import NamedTuple

from starledger import v1 as pb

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

Teams = tuple[tuple[Skill, ...], ...]


@lru_cache(maxsize=4096)
def rated(teams: Teams, places: tuple[int, ...]) -> Teams:
    """The same teams after a game. After a correction, the games before it are remembered."""
    from openskill.models import PlackettLuce  # It is slow to import.

    if len(teams) < 2:
        return teams
    # These are the library's defaults. A later release of it must not move a past table.
    model = PlackettLuce(*NEWCOMER, beta=25 / 6, kappa=0.0001, tau=25 / 300)
    before = [[model.rating(*each) for each in team] for team in teams]
    after = model.rate(before, ranks=list(places))
    return tuple(tuple(Skill(each.mu, each.sigma) for each in team) for team in after)
