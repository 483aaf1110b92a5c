"""Who is ahead."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.points import ZERO, written
from starledger.domain.game.scorecard import Scorecard

Totals = Mapping[str, Decimal]


def added(totals: Totals, awards: Iterable[pb.Award]) -> dict[str, Decimal]:
    sums = dict(totals)
    for award in awards:
        sums[award.player] = sums.get(award.player, ZERO) + Decimal(award.points)
    return sums


def ranked(card: Scorecard, totals: Totals) -> list[pb.Standing]:
    """Best first. Tied players share a rank, and stay in the order in which they joined."""
    standings: list[pb.Standing] = []
    players = sorted(card.players.values(), key=lambda player: -totals.get(player.name, ZERO))
    for place, player in enumerate(players, 1):
        total = written(totals.get(player.name, ZERO))
        tied = standings and standings[-1].total == total
        standings.append(
            pb.Standing(
                rank=standings[-1].rank if tied else place,
                name=player.name,
                player_id=player.player_id,
                total=total,
                left=player.left,
                side=player.side,
            )
        )
    return standings


def winners(standings: Sequence[pb.Standing]) -> list[str]:
    """SG.5: the most points wins. Tied leaders share the win."""
    return [standing.name for standing in standings if standing.rank == 1]


def changes(before: Sequence[pb.Standing], after: Sequence[pb.Standing]) -> list[pb.TotalChange]:
    was = {standing.name: Decimal(standing.total) for standing in before}
    now = {standing.name: Decimal(standing.total) for standing in after}
    return [
        pb.TotalChange(
            name=name,
            before=written(was.get(name, ZERO)),
            after=written(now.get(name, ZERO)),
            change=written(now.get(name, ZERO) - was.get(name, ZERO)),
        )
        for name in now | was
    ]
