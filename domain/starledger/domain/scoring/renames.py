"""Telling a change of name from a change of points.

The record pays a renamed player's awards back under the old name, and out again under the new.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.scoring.revisions import AwardKey, key_of


def former_names(events: Iterable[pb.Event], before: Container[str]) -> dict[str, str]:
    """By new name, what each of the players `before` was called. A merger is no rename."""
    former: dict[str, str] = {}
    for renaming in (each.player_renamed for each in events if each.HasField("player_renamed")):
        was = former.pop(renaming.player, renaming.player)
        if was in before and renaming.to not in before:
            former.setdefault(renaming.to, was)
    return former


def real_changes(
    awards: Sequence[tuple[int, pb.Award]], former: Mapping[str, str]
) -> list[tuple[int, pb.Award]]:
    """Those that do more than move points from a player's old name to their new one."""
    renamed = set(former.values())

    def key(award: pb.Award) -> AwardKey:
        fact, player, kind = key_of(award)
        return fact, former.get(player, player), kind

    nets: defaultdict[AwardKey, Decimal] = defaultdict(Decimal)
    for _, award in awards:
        nets[key(award)] += Decimal(award.points)
    return [(n, x) for n, x in awards if nets[key(x)] or key(x)[1] not in renamed]
