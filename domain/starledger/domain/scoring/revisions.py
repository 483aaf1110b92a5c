"""The difference between two scorings, as awards."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.points import written

AwardKey = tuple[int, str, str]
"""What stays the same when an award is corrected: its fact, its player and its kind."""

Worth = dict[AwardKey, pb.Award]
"""Awards at what they are now worth."""


def kind_of_award(award: pb.Award) -> str:
    kind = award.WhichOneof("working") or ""
    return f"{kind} {award.rule}" if kind == "custom" else kind


def key_of(award: pb.Award) -> AwardKey:
    return award.fact, award.player, kind_of_award(award)


def keyed(awards: Iterable[pb.Award]) -> Worth:
    return {key_of(award): award for award in awards}


def pay(worth: Worth, award: pb.Award) -> None:
    """Note an award, or a correction of one."""
    if not award.HasField("revision"):
        worth[key_of(award)] = award
    elif award.revision.after:
        revised = worth[key_of(award)] = copied(award)
        revised.points = award.revision.after
        revised.ClearField("revision")
    else:
        del worth[key_of(award)]


def differences(
    paid: Mapping[AwardKey, pb.Award], due: Mapping[AwardKey, pb.Award]
) -> Iterator[pb.Award]:
    """The awards that turn what was paid into what is due."""
    for key, award in due.items():
        before = paid[key].points if key in paid else ""
        if before != award.points:
            yield _revised(award, before, award.points)
    for key, award in paid.items():
        if key not in due:
            yield _revised(award, award.points, "")


def _revised(award: pb.Award, before: str, after: str) -> pb.Award:
    difference = copied(award)
    difference.points = written(Decimal(after or 0) - Decimal(before or 0))
    difference.revision.CopyFrom(pb.Revision(before=before, after=after))
    return difference
