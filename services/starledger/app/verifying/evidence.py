"""Holding a file to people's proofs, and finding two signed heads that cannot both be true."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from starledger import v1 as pb
from starledger.app.verifying import summary
from starledger.app.verifying.leagues import verify_league_export
from starledger.app.verifying.verification import verify_export
from starledger.common.contradictions import flaw_in
from starledger.common.progress import Progress, unheeded
from starledger.common.refusal import Refusal, bad_value
from starledger.common.signed_heads import successors
from starledger.domain.game.record.chain import digests
from starledger.formats.export import DamagedExport, ExportReader
from starledger.formats.proofs import Proof


class Evidence:
    """What somebody brings to a check: a server's key, saved heads and contradictions."""

    def __init__(self, proofs: Sequence[Proof], trusted_key: str = "") -> None:
        self.trusted_key = trusted_key
        self.given = [each for each in proofs if isinstance(each, pb.Contradiction)]
        for flaw in filter(None, map(flaw_in, self.given)):
            raise bad_value("head", f"That contradiction proves nothing: {flaw}.")
        heads = [each for each in proofs if isinstance(each, pb.SignedHead)]
        heads += [each.kept for each in self.given]
        self._signed = [each for each in heads if each.signature]
        self._unsigned = [each.head for each in heads if not each.signature]
        self._contradiction = self.given[0] if self.given else _contradiction_among(self._signed)

    def alone(self) -> pb.Verification | None:
        """What it proves with no record, if anything."""
        return self._contradiction and judge(self._contradiction, self.trusted_key)

    def verify(
        self,
        export: bytes,
        more_heads: Sequence[pb.Head] = (),
        progress: Progress = unheeded,
        *,
        deep: bool = True,
        insist: bool = False,
    ) -> pb.Verification:
        heads, signed, key = [*self._unsigned, *more_heads], self._signed, self.trusted_key
        findings = verify_export(
            export, heads, key, progress, deep=deep, insist=insist, signed_heads=signed
        )
        if any(each.game_id != findings.game_id for each in (*heads, *(x.head for x in signed))):
            findings.summary = summary.OTHER_GAME
        proof = self._contradiction
        if not proof and not findings.ok:
            proof = _contradiction_among(signed, export)
        if proof:
            _add_contradiction(findings, proof, key)
        return findings

    def verify_league(self, export: bytes) -> pb.Verification:
        """A signed head also says whose key to expect."""
        heads = [*self._unsigned, *(each.head for each in self._signed)]
        key = self.trusted_key or next((each.public_key for each in self._signed), "")
        return verify_league_export(export, heads, key)


def _contradiction_among(
    heads: Sequence[pb.SignedHead], export: bytes = b""
) -> pb.Contradiction | None:
    """The smallest that there is, between two of the heads or between one and an export's."""
    return next((each for each in _candidates(heads, export) if not flaw_in(each)), None)


def _candidates(heads: Sequence[pb.SignedHead], export: bytes) -> Iterator[pb.Contradiction]:
    commits: list[pb.Commit] = []
    shown, handovers = pb.SignedHead(), list[pb.KeyHandover]()
    with suppress(DamagedExport, Refusal):
        if export and heads:
            reader = ExportReader(export)
            commits = list(reader.commits())
            shown, handovers = reader.signed_head, reader.ending.handovers
    for kept, other in permutations(heads, 2):
        if kept.head.commits == other.head.commits:
            yield _pair(kept, other, handovers)
    for kept in sorted(heads, key=lambda each: -each.head.commits):
        place = kept.head.commits
        if 0 < place <= len(commits) and commits[place - 1].hash.hex() != kept.head.hash:
            proof = _pair(kept, shown, handovers)
            proof.hash_instead = commits[place - 1].hash.hex()
            proof.links.extend(map(digests, commits[place:]))
            yield proof


def _pair(
    kept: pb.SignedHead, shown: pb.SignedHead, handovers: Sequence[pb.KeyHandover]
) -> pb.Contradiction:
    needed = handovers if kept.public_key != shown.public_key else ()
    return pb.Contradiction(kept=kept, shown=shown, handovers=needed)


def judge(proof: pb.Contradiction, trusted_key: str = "") -> pb.Verification:
    """It is never ok: either the proof is false, or the server was."""
    findings = pb.Verification(game_id=proof.kept.head.game_id)
    if flaw := flaw_in(proof):
        findings.summary = f"This file proves nothing against any server: {flaw}."
        findings.problems.add(message=findings.summary, reason=pb.REASON_BAD_SIGNATURE)
    else:
        _add_contradiction(findings, proof, trusted_key)
    return findings


def _add_contradiction(
    findings: pb.Verification, proof: pb.Contradiction, trusted_key: str
) -> None:
    kept, shown, key = proof.kept.head, proof.shown.head, proof.kept.public_key
    findings.ok = False
    findings.ClearField("proved")
    findings.contradiction.CopyFrom(proof)
    findings.summary = (
        f"This is proof that a server signed two histories of game {kept.game_id} "
        "that cannot both be true."
    )
    if shown.commits < kept.commits:
        later = f"Afterwards it signed that the game went no further than event {shown.events}"
    else:
        later = f"It also signed a history up to event {shown.events} that does not include that"
    heir = proof.shown.public_key
    by_heir = f", with the key {heir}, which it had handed over to" if heir != key else ""
    message = f"The key {key} signed the history up to event {kept.events}. {later}{by_heir}."
    findings.problems.add(message=message, event=kept.events, reason=pb.REASON_RECORD_DAMAGED)
    findings.public_key = findings.public_key or key
    if not trusted_key:
        findings.unchecked.append("Whose key that is. `starledger head` prints a server's key.")
    elif heir in successors(trusted_key, kept.game_id, proof.handovers) or key == trusted_key:
        findings.notices.append("That is the server whose key you gave.")
    else:
        findings.notices.append("That is NOT the key that you gave, so it may be another server.")
    findings.unchecked.append("Why it did so. Restoring an older backup has this effect too.")
