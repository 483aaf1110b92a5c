"""An exported game's rows, statistics and report, with no server. It has a client's methods."""

from collections.abc import Iterator
from typing import BinaryIO

from starledger import v1 as pb
from starledger.app.reading.records import record_of
from starledger.app.verifying.verification import examine_export, require_sound
from starledger.common.progress import Progress, unheeded
from starledger.common.refusal import Refusal
from starledger.common.signed_heads import is_genuine
from starledger.domain.data.report.battle_report import battle_report
from starledger.domain.data.selection import facts_meeting, rolls_meeting
from starledger.domain.data.statistics import statistics_of
from starledger.domain.data.tables import all_rows
from starledger.domain.game.game import Game
from starledger.formats.export import ExportReader


def _verified(reader: ExportReader, progress: Progress) -> Game:
    examination = examine_export(reader, progress=progress)
    require_sound(examination.findings)
    return examination.game


def _replayed(reader: ExportReader) -> Game:
    game = Game(reader.game_id)
    for commit in reader.commits():
        game.follow(commit)
    signed = reader.signed_head
    if signed != pb.SignedHead(head=game.head) and not (
        signed.head == game.head and is_genuine(signed)
    ):
        raise Refusal(pb.REASON_BAD_EXPORT, "This file does not lead to its head.", field="file")
    return game


def rows_in(data: bytes | BinaryIO) -> Iterator[pb.DataRows]:
    """The chain, its signature and the totals are checked, which takes little memory or time.

    If anything goes wrong the file is verified in full, to say what.
    """
    reader = ExportReader(data)
    try:
        yield from all_rows(record_of(_replayed(reader), lambda: reader.rewind().commits()))
    except Exception:
        _verified(reader.rewind(), unheeded)
        raise


class ExportedFigures:
    """The file is verified first, since nothing read from a bad one could be believed."""

    def __init__(self, data: bytes, progress: Progress = unheeded) -> None:
        reader = ExportReader(data)
        game = _verified(reader, progress)
        self._record = record_of(game, lambda: reader.rewind().commits())
        self._signed_head = reader.signed_head

    def statistics(self) -> pb.Statistics:
        return statistics_of(self._record)

    def list_facts(self, *, where: pb.FactFilter) -> Iterator[pb.FactView]:
        """The views have only their rows."""
        return (
            pb.FactView(rows=x.facts, awards=x.awards) for x in facts_meeting(self._record, where)
        )

    def rolls(self, player: str, purpose: str, *, weighed: bool) -> Iterator[pb.RollRow]:
        return rolls_meeting(self._record, player, purpose, weighed=weighed)

    def battle_report(
        self, markup: pb.Markup.ValueType, *, site: str
    ) -> pb.GetBattleReportResponse:
        return battle_report(self._record, self._signed_head, markup, site)
