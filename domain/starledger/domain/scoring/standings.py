"""Who is ahead."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.points import ZERO, written
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.state.scorecard import Scorecard

Totals = Mapping[str, Decimal]


def added(totals: Totals, awards: Iterable[pb.Award]) -> dict[str, Decimal]:
    sums = dict(totals)
    for award in awards:
        sums[award.player] = sums.get(award.player, ZERO) + Decimal(award.points)
    return sums


def ranks(game: Game) -> list[pb.Standing]:
    return ranked(game.card, game.totals, fewest=game.victory.fewest)


def ranked(card: Scorecard, totals: Totals, *, fewest: bool = False) -> list[pb.Standing]:
    """Best first. Tied players share a rank, and stay in the order in which they joined."""
    standings: list[pb.Standing] = []
    players = list(card.players.values())
    players.sort(key=lambda player: totals.get(player.name, ZERO), reverse=not fewest)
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


def _contenders(card: Scorecard, standings: Sequence[pb.Standing]) -> Sequence[pb.Standing]:
    """Once two sides are playing, whoever has no side, no points and no ship is only looking on."""
    sides = {x.side or x.name for x in standings if x.side or card.has_had_a_ship(x.name)}
    if len(sides) < 2:
        return standings
    return [x for x in standings if (x.side or x.name) in sides or Decimal(x.total)]


def ranked_sides(
    game: Game, scenario: Scenario, players: Sequence[pb.Standing]
) -> list[pb.SideStanding]:
    """Best first, if the scenario pools points.

    Version 1 of the rules ranks each onlooker as a side, and its games keep those ranks.
    """
    if not scenario.victory.by_side:
        return []
    ranking = players if game.rules_version < 2 else _contenders(game.card, players)
    return _ranked_sides(scenario.victory, ranking)


def _succeeds(victory: pb.Victory, total: Decimal) -> bool:
    if not victory.target:
        return True
    margin = (total - Decimal(victory.target)) * (-1 if victory.fewest else 1)
    return margin > 0 if victory.must_exceed else margin >= 0


def _ranked_sides(victory: pb.Victory, standings: Sequence[pb.Standing]) -> list[pb.SideStanding]:
    """Whoever left without taking part is on none."""
    sides: dict[str, list[pb.Standing]] = {}
    for player in standings:
        if player.side or not player.left or Decimal(player.total):
            sides.setdefault(player.side or player.name, []).append(player)
    nets = {side: sum((Decimal(each.total) for each in sides[side]), ZERO) for side in sides}
    sign = -1 if victory.fewest else 1
    return [
        pb.SideStanding(
            rank=1 + sum(sign * other > sign * net for other in nets.values()),
            name=side,
            players=[each.name for each in sides[side]],
            total=written(net),
            succeeded=_succeeds(victory, net),
        )
        for side, net in sorted(nets.items(), key=lambda each: -sign * each[1])
    ]


def winners(scenario: Scenario, card: Scorecard, standings: Sequence[pb.Standing]) -> list[str]:
    """Tied leaders share the win, if they have reached any target.

    A win takes somebody to beat, and somebody who scored. A club's rules may give only penalties,
    and an onlooker does not win by having none.
    """
    is_a_clubs = scenario.base or scenario.package
    standings = _contenders(card, standings) if is_a_clubs else standings
    totals = [Decimal(standing.total) for standing in standings]
    if len(totals) < 2 or not (any(totals) if is_a_clubs else max(totals) > 0):
        return []
    if not scenario.victory.by_side:
        is_won = _succeeds(scenario.victory, totals[0])
        return [each.name for each in standings if each.rank == standings[0].rank and is_won]
    best = (side for side in _ranked_sides(scenario.victory, standings) if side.rank == 1)
    return [player for side in best if side.succeeded for player in side.players]


def finishers(
    scenario: Scenario, card: Scorecard, standings: Sequence[pb.Standing]
) -> list[pb.SideStanding]:
    """Those who contend, best first. Unless points are pooled, each is a side of one."""
    contenders = _contenders(card, standings)
    if not scenario.victory.by_side:
        contenders = [pb.Standing(name=x.name, total=x.total, side=x.name) for x in contenders]
    return _ranked_sides(scenario.victory, contenders)


def changes(
    before: Sequence[pb.Standing],
    after: Sequence[pb.Standing],
    former_names: Mapping[str, str] | None = None,
) -> list[pb.TotalChange]:
    """A player who is renamed has one line, under the new name."""
    former = former_names or {}
    renamed = {old: new for new, old in former.items()}
    was = {renamed.get(each.name, each.name): Decimal(each.total) for each in before}
    now = {each.name: Decimal(each.total) for each in after}
    return [
        pb.TotalChange(
            name=name,
            former_name=former.get(name, ""),
            before=written(was.get(name, ZERO)),
            after=written(now.get(name, ZERO)),
            change=written(now.get(name, ZERO) - was.get(name, ZERO)),
        )
        for name in now | was
    ]


def side_changes(
    scenario: Scenario, before: Sequence[pb.Standing], after: Sequence[pb.Standing]
) -> list[pb.TotalChange]:
    """If the scenario pools points. A player with no side and no points has no line."""
    if not scenario.victory.by_side:
        return []

    def nets(players: Sequence[pb.Standing]) -> list[pb.Standing]:
        sides = _ranked_sides(scenario.victory, [x for x in players if x.side or Decimal(x.total)])
        return [pb.Standing(name=side.name, total=side.total) for side in sides]

    return changes(nets(before), nets(after))
