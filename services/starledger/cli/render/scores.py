"""Standings and awards, as JSON and for spreadsheets."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from starledger import v1 as pb
from starledger.cli.render.terminal import as_dict
from starledger.common.clock import Time
from starledger.fileio.spreadsheet import Cell, write_csv


def _side_json(side: pb.SideStanding) -> dict[str, object]:
    return as_dict(side) | {"total": Decimal(side.total)}


def standings_json(result: pb.Standings, awards: Iterable[pb.AwardView]) -> dict[str, object]:
    theirs = defaultdict(list)
    for view in awards:
        theirs[view.award.player].append(award_json(view))
    players = [
        {
            "name": player.name,
            **({"side": player.side} if player.side else {}),
            "rank": player.rank,
            "total": Decimal(player.total),
            "at_stake": [
                {"dispute": s.dispute, "points": Decimal(s.points)} for s in player.stakes
            ],
            "awards": theirs[player.name],
        }
        for player in result.players
    ]
    final = result.stage == pb.STAGE_FINAL
    return {
        "players": players,
        **({"sides": [*map(_side_json, result.sides)]} if result.sides else {}),
        "winners": result.winners[:],
        "events": result.events,
        "provisional": result.provisional,
        "final": final,
    }


def award_json(view: pb.AwardView) -> dict[str, object]:
    award = view.award
    return {
        "event": view.event or None,
        "fact": award.fact,
        "turn": award.at.turn,
        "impulse": award.at.impulse,
        "player": award.player,
        "rule": award.rule,
        "points": Decimal(award.points),
        "explanation": view.explanation,
    }


def standings_csv(result: pb.Standings) -> str:
    verdicts = ("no", "yes") if result.victory.target else ("", "")
    sides = {
        name: (side.name, side.rank, Decimal(side.total), verdicts[side.succeeded])
        for side in result.sides
        for name in side.players
    }
    header = ["rank", "player", "points"]
    header += ["side", "side_rank", "side_points", "succeeded"] if sides else []
    return write_csv(
        header, ([p.rank, p.name, Decimal(p.total), *sides.get(p.name, ())] for p in result.players)
    )


def awards_csv(views: Iterable[pb.AwardView]) -> str:
    def row(view: pb.AwardView) -> list[Cell]:
        award = view.award
        source = view.event or None, award.fact, *Time.of(award.at), award.player, award.ship
        return [*source, award.rule, Decimal(award.points), view.explanation]

    header = ["event", "fact", "turn", "impulse", "player", "ship", "rule", "points", "explanation"]
    return write_csv(header, map(row, views))
