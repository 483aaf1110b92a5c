"""Verifying a record, in a file or in the store, and saying who vouches for it."""

from collections.abc import Sequence
from contextlib import suppress

from starledger import v1 as pb
from starledger.app.verifying.saved_heads import SavedHeads, add_losses
from starledger.app.writing.commit_builder import PendingCommits
from starledger.common.progress import Progress, unheeded
from starledger.common.refusal import Refusal, impossible
from starledger.common.signed_heads import is_genuine, is_signed, standings_text
from starledger.common.words import count
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import BrokenChain
from starledger.domain.game.snapshot import take_snapshot
from starledger.domain.scoring.audit.bad_event import BadEvent
from starledger.domain.scoring.audit.replay import Auditor
from starledger.domain.scoring.standings import ranked
from starledger.formats.export import DamagedExport, Ending, ExportReader
from starledger.scenarios import find_scenario
from starledger.store.store import Store


class Examination:
    """Each step raises BadEvent at the first thing wrong, since nothing after it can be trusted."""

    def __init__(
        self, game_id: str, saved_heads: Sequence[pb.Head], trusted_key: str, deep: bool
    ) -> None:
        self.auditor = Auditor(game_id, find_scenario, deep=deep)
        self._deep = deep
        self.game = self.auditor.game
        self.findings = pb.Verification(game_id=game_id)
        self._saved = SavedHeads(saved_heads)
        self._trusted_key = trusted_key

    def follow(self, commit: pb.Commit) -> pb.CommitBody:
        body = self.auditor.follow(commit)
        self._saved.meet(self.game)
        return body

    def check_head(self, signed: pb.SignedHead) -> None:
        game, head, end = self.game, signed.head, self.game.events + 1
        if not game.commits or head.commits > game.commits:
            raise BadEvent(end, "it is missing, though the head says that the record goes on")
        if head.commits < game.commits:
            raise BadEvent(min(head.events + 1, end), "it comes after the head of the record")
        if head != game.head:
            raise BadEvent(
                self._saved.anchor.events + 1, "from here on, the record does not lead to its head"
            )
        self._saved.end(game)
        self._check_signature(signed)

    def _check_signature(self, signed: pb.SignedHead) -> None:
        findings, doubtful = self.findings, self._saved.anchor.events + 1
        if signed == pb.SignedHead(head=signed.head):
            findings.trust = pb.TRUST_UNSIGNED
        elif is_genuine(signed):
            trusted = signed.public_key == self._trusted_key
            findings.trust = pb.TRUST_TRUSTED if trusted else pb.TRUST_SELF_SIGNED
            findings.public_key = signed.public_key
        else:
            raise BadEvent(doubtful, "nothing from here on is vouched for: the signature is false")
        if self._trusted_key and findings.trust != pb.TRUST_TRUSTED:
            cause = "nothing from here on is vouched for: the trusted key did not sign the head"
            raise BadEvent(doubtful, cause)
        if findings.trust != pb.TRUST_TRUSTED and self._saved.anchor.events < self.game.events:
            findings.unchecked.append(
                f"Whether the history from event {doubtful} on was rewritten with new hashes. "
                "That takes the server's public key, or a head saved earlier."
            )
        if signed.imported_commits:
            findings.unchecked.append(
                f"Where the first {count(signed.imported_commits, 'commit')} came from. "
                "The signer imported them from a file."
            )

    def check_standings(self, ending: Ending) -> None:
        game, key, signature = self.game, ending.signed_head.public_key, ending.standings_signature
        if ending.standings != {each.name: each.total for each in ranked(game.card, game.totals)}:
            raise DamagedExport(
                "the standings on the file's last line are not the sum of its awards"
            )
        text = standings_text(game.head, ending.standings)
        if signature and not is_signed(text, key, signature):
            raise DamagedExport("the signature of the standings on the file's last line is false")
        if key and not signature:
            self.findings.notices.append(
                "The standings on its last line are not signed, but are the sum of its awards."
            )

    def conclude(self, bad: BadEvent | None) -> pb.Verification:
        findings = self.findings
        findings.ok = bad is None
        findings.events = bad.number - 1 if bad else self.game.events
        if bad:
            findings.problems.add(
                message=str(bad), event=bad.number, reason=pb.REASON_RECORD_DAMAGED
            )
        else:
            self._note_limits()
        add_losses(findings, self._saved.problems)
        return findings

    def _note_limits(self) -> None:
        findings = self.findings
        if self.game.incomplete:
            findings.unchecked.append("The secrets of other seats, which this copy lacks.")
        self._note_depth()
        if differing := self.auditor.newer_scorer_differences():
            awards = count(differing, "award")
            findings.notices.append(f"Today's scorer would differ from this game's on {awards}.")

    def _note_depth(self) -> None:
        game, unchecked = self.game, self.findings.unchecked
        if self._deep and game.incomplete:
            message = "A deep check needs every secret. Export the game again once it has ended."
            raise impossible("deep", message)
        if rolls := self.auditor.rolls.unchecked:
            unchecked.append(f"{count(rolls, 'roll')}, since the seed is secret until the end.")
        if older := self.auditor.under_older_rules:
            unchecked.append(
                f"Whether the events of {count(len(older), 'command')} follow from them, the first "
                f"at event {older[0]}. Older rules decided them otherwise than today's would, so "
                "that takes the release that they were played on."
            )
        if game.play and not self._deep:
            unchecked.append("Whether each event follows from the orders. A deep check does that.")
        if game.play and game.created.HasField("parent"):
            unchecked.append("Whether the position that it began from is really its parent's.")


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
) -> Examination:
    """Its commits are added to `pending` as they pass."""
    examination = Examination(reader.game_id, saved_heads, trusted_key, deep)
    game, bad = examination.game, None
    try:
        for commit in reader.commits():
            body = examination.follow(commit)
            if pending is not None:
                pending.add(commit, body, game)
            progress(reader.position, reader.size)
        examination.check_head(reader.signed_head)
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
) -> pb.Verification:
    reader = ExportReader(data)
    return examine_export(reader, saved_heads, trusted_key, progress=progress, deep=deep).findings


def verify_stored(
    store: Store,
    game_id: str,
    public_key: str,
    saved_heads: Sequence[pb.Head] = (),
    deep: bool = False,
) -> pb.Verification:
    """Play may go on meanwhile. The game is checked up to the head that it had at the start."""
    last_commit = store.last_commit(game_id)
    signed = store.signed_head(game_id) or pb.SignedHead()
    examination = Examination(game_id, saved_heads, public_key, deep)
    try:
        for commit in store.commits(game_id, 0, max(last_commit, signed.head.commits)):
            examination.follow(commit)
        examination.check_head(signed)
    except BadEvent as bad:
        return examination.conclude(bad)
    if not _snapshots_agree(store, examination.game):
        store.drop_snapshots(game_id)
        examination.findings.notices.append("Its snapshots were wrong, and have been thrown away.")
    return examination.conclude(None)


def _snapshots_agree(store: Store, replayed: Game) -> bool:
    with suppress(BrokenChain, KeyError):
        loaded = store.load(replayed.id, replayed.commits)
        return take_snapshot(loaded) == take_snapshot(replayed)
    return False
