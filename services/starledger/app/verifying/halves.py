"""Verifying a big export on two cores.

Scoring again takes three times as long as replaying. So a second process
replays the start of the file on trust and checks the rest, while this one
checks the start. If the start is bad, the other's findings are never used.
"""

import multiprocessing
import os
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

from starledger import v1 as pb
from starledger.app.verifying.verification import WHOLE_FILE, examine_export
from starledger.app.writing.commit_builder import Progress, unheeded
from starledger.formats.export import ExportReader

WORTH_SPLITTING_BYTES = 4 * 2**20
FIRST_SHARE = 0.62


def verify_export(
    data: bytes,
    saved_heads: Sequence[pb.Head],
    trusted_key: str,
    progress: Progress = unheeded,
    *,
    deep: bool = False,
) -> pb.Verification:
    reader = ExportReader(data)
    if reader.size >= WORTH_SPLITTING_BYTES and (os.cpu_count() or 1) > 1 and not deep:
        with suppress(EOFError, OSError):  # The other process gave up. One will do, and say why.
            return _in_two(data, reader, list(saved_heads), trusted_key, progress)
        reader = ExportReader(data)
    return examine_export(reader, saved_heads, trusted_key, progress=progress, deep=deep).findings


def _in_two(
    data: bytes, reader: ExportReader, heads: list[pb.Head], key: str, progress: Progress
) -> pb.Verification:
    split = int(reader.size * FIRST_SHARE)
    context = multiprocessing.get_context("spawn")
    answers, answerer = context.Pipe(duplex=False)
    other = context.Process(target=_check_the_rest, args=(answerer, data, heads, key, split))
    with answers:
        with answerer:
            other.start()
        try:
            start = examine_export(reader, heads, key, progress=progress, stretch=range(split))
            if start.findings.ok or start.findings.problems:
                return start.findings
            return pb.Verification.FromString(answers.recv_bytes())
        finally:
            other.kill()
            other.join()


def _check_the_rest(
    answerer: Connection, data: bytes, heads: list[pb.Head], key: str, split: int
) -> None:
    # Replaying what nobody has checked yet can fail in any way.
    with suppress(Exception, KeyboardInterrupt):
        rest = examine_export(ExportReader(data), heads, key, stretch=WHOLE_FILE[split:])
        answerer.send_bytes(rest.findings.SerializeToString())
