"""Verifying a record, in a file or in the store."""

from collections.abc import Sequence
from contextlib import suppress

from starledger import v1 as pb
from starledger.app.verifying.examination import Examination
from starledger.app.verifying.leagues import verify_stored_league
from starledger.app.writing.commit_builder import PendingCommits
from starledger.common.league_ids import is_league
from starledger.common.progress import Progress, unheeded
from starledger.common.refusal import Refusal
from starledger.common.signed_heads import leading_to
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import BrokenChain
from starledger.domain.game.snapshot import take_snapshot
from starledger.domain.scoring.audit.bad_event import BadEvent
from starledger.formats.export import DamagedExport, ExportReader
from starledger.store.store import Store


def require_sound(findings: pb.Verification) -> None:
    if not findings.ok:
        message = "This exported game does not verify."
        raise Refusal(pb.REASON_BAD_EXPORT, message, field="file", problems=findings.problems)


def examine_export(
    reader: ExportReader,
    saved_heads: Sequence[pb.Head] = (),
    trusted_key: str = "",
    pending: PendingCommits | None = None,
    progress: Progress = unheeded,
    deep: bool = False,
    signed_heads: Sequence[pb.SignedHead] = (),
) -> Examination:
    """Its commits are added to `pending` as they pass."""
    examination = Examination(reader.game_id, saved_heads, trusted_key, deep, signed_heads)
    game, bad = examination.game, None
    try:
        for commit in reader.commits():
            body = examination.follow(commit)
            if pending is not None:
                pending.add(commit, body, game)
            progress(reader.position, reader.size)
        examination.check_head(reader.signed_head, reader.ending.handovers)
        examination.check_standings(reader.ending)
    except DamagedExport as damage:
        bad = BadEvent(game.events + 1, str(damage))
    except BadEvent as error:
        bad = error
    examination.conclude(bad)
    return examination


def verify_export(
    data: bytes,
    saved_heads: Sequence[pb.Head],
    trusted_key: str,
    progress: Progress = unheeded,
    *,
    deep: bool = False,
    insist: bool = False,
    signed_heads: Sequence[pb.SignedHead] = (),
) -> pb.Verification:
    """`deep` goes as deep as the file allows. To `insist` is to be refused any less."""
    examination = examine_export(
        ExportReader(data), saved_heads, trusted_key, None, progress, deep, signed_heads
    )
    if insist:
        examination.require_depth()
    return examination.findings


def verify_stored(
    store: Store,
    game_id: str,
    public_key: str,
    saved_heads: Sequence[pb.Head] = (),
    deep: bool = False,
    insist: bool = False,
) -> pb.Verification:
    """Play may go on meanwhile. The game is checked up to the head that it had at the start."""
    if is_league(game_id):
        return verify_stored_league(store, game_id, public_key, saved_heads)
    last_commit = store.last_commit(game_id)
    signed = store.signed_head(game_id) or pb.SignedHead()
    examination = Examination(game_id, saved_heads, public_key, deep)
    examination.keeps_secrets = True
    try:
        for commit in store.commits(game_id, 0, max(last_commit, signed.head.commits)):
            examination.follow(commit)
        handovers = leading_to(signed.public_key, game_id, store.handovers.of(game_id))
        examination.check_head(signed, handovers)
    except BadEvent as bad:
        return examination.conclude(bad)
    if not _snapshots_agree(store, examination.game):
        store.drop_snapshots(game_id)
        examination.findings.notices.append("Its snapshots were wrong, and have been thrown away.")
    findings = examination.conclude(None)
    if insist:
        examination.require_depth()
    return findings


def _snapshots_agree(store: Store, replayed: Game) -> bool:
    with suppress(BrokenChain, KeyError):
        loaded = store.load(replayed.id, replayed.commits)
        return take_snapshot(loaded) == take_snapshot(replayed)
    return False
