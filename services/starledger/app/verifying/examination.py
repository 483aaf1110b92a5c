"""Following one record to its head, and saying what that shows and who vouches for it."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.app.verifying import summary
from starledger.app.verifying.saved_heads import SavedHeads, add_losses
from starledger.app.verifying.signers import add_signers
from starledger.common.package_fault import PackageFault
from starledger.common.refusal import Refusal, impossible
from starledger.common.signed_heads import (
    handover_text,
    is_genuine,
    is_signed,
    standings_text,
    successors,
)
from starledger.common.words import count
from starledger.domain.game.lifecycle import upgrades
from starledger.domain.scoring.audit.bad_event import BadEvent, Uncheckable
from starledger.domain.scoring.audit.replay import Auditor
from starledger.domain.scoring.standings import ranks
from starledger.formats.export import DamagedExport, Ending
from starledger.scenarios import scenario_named


class _OtherKey(BadEvent):
    """The record is not signed by the server that the checker knows."""


def _verdict(bad: BadEvent) -> str:
    if isinstance(bad, Uncheckable):
        return summary.package_failed_at(bad.number)
    return summary.NOT_THAT_SERVERS if isinstance(bad, _OtherKey) else summary.wrong_at(bad.number)


class Examination:
    """Each step raises BadEvent at the first thing wrong, since nothing after it can be trusted."""

    def __init__(
        self,
        game_id: str,
        saved_heads: Sequence[pb.Head],
        trusted_key: str,
        deep: bool,
        signed_heads: Sequence[pb.SignedHead] = (),
    ) -> None:
        """`signed_heads` are saved heads, known to be genuine, that also pin the key."""
        self.auditor = Auditor(game_id, scenario_named, deep=deep)
        self.game = self.auditor.game
        self.findings = pb.Verification(game_id=game_id)
        self.keeps_secrets = False
        """Whether the record has envelopes that whoever reads the findings may not open."""
        self._saved = SavedHeads([*saved_heads, *(each.head for each in signed_heads)])
        self._signed_heads = signed_heads
        self._trusted_key = trusted_key
        self._standings_signed = False

    def follow(self, commit: pb.Commit) -> pb.CommitBody:
        body = self.auditor.follow(commit)
        self._saved.meet(self.game)
        return body

    def check_head(self, signed: pb.SignedHead, handovers: Sequence[pb.KeyHandover] = ()) -> None:
        game, head, end = self.game, signed.head, self.game.events + 1
        if not game.commits or head.commits > game.commits:
            raise BadEvent(end, "it is missing, though the head says that the record goes on")
        if head.commits < game.commits:
            raise BadEvent(min(head.events + 1, end), "it comes after the head of the record")
        if head != game.head:
            raise BadEvent(self._doubtful, "from here on, the record does not lead to its head")
        self._saved.end(game)
        self._check_signature(signed)
        if not all(is_signed(handover_text(x), x.old_key, x.signature) for x in handovers):
            raise BadEvent(end, "the signature of a handover from one key to the next is false")
        self._check_signer(signed, handovers)
        self._note_provenance(signed)

    @property
    def _doubtful(self) -> int:
        """The first event that no saved head covers."""
        return self._saved.anchor.events + 1

    def _check_signature(self, signed: pb.SignedHead) -> None:
        if signed == pb.SignedHead(head=signed.head):
            self.findings.trust = pb.TRUST_UNSIGNED
        elif is_genuine(signed):
            self.findings.trust, self.findings.public_key = pb.TRUST_SELF_SIGNED, signed.public_key
        else:
            cause = "nothing from here on is vouched for: the signature is false"
            raise BadEvent(self._doubtful, cause)

    def _check_signer(self, signed: pb.SignedHead, handovers: Sequence[pb.KeyHandover]) -> None:
        findings, key = self.findings, signed.public_key
        expected = [(self._trusted_key, 0)] if self._trusted_key else []
        expected += [(each.public_key, each.head.commits) for each in self._signed_heads]
        for known, commits in expected:
            if key in successors(known, self.game.id, handovers):
                findings.trust = pb.TRUST_TRUSTED
                note = f"The key {known} has handed over to this one." if key != known else ""
            elif not commits:
                cause = "nothing from here on is vouched for: the trusted key did not sign the head"
                raise _OtherKey(min(self._doubtful, self.game.events), cause)
            elif commits <= signed.imported_commits and not self._saved.problems:
                note = (
                    "It is a copy that another server imported. Your head is from the key "
                    f"{known}, which did not hand the game over, and vouches for no more than that."
                )
            else:
                by = f"the key {key}" if key else "nobody"
                raise _OtherKey(
                    min(self._doubtful, self.game.events),
                    f"this record is signed by {by}, but your head by the key {known}, "
                    "which has not handed the game over",
                )
            if note and note not in findings.notices:
                findings.notices.append(note)

    def _note_provenance(self, signed: pb.SignedHead) -> None:
        unchecked = self.findings.unchecked
        if self.findings.trust != pb.TRUST_TRUSTED and self._doubtful <= self.game.events:
            unchecked.append(
                f"Whether the history from event {self._doubtful} on was rewritten with new "
                "hashes. That takes the server's public key, or a head saved earlier."
            )
        if signed.imported_commits:
            unchecked.append(
                f"Where the first {count(signed.imported_commits, 'commit')} came from. "
                "The signer imported them from a file."
            )

    def check_standings(self, ending: Ending) -> None:
        game, key, signature = self.game, ending.signed_head.public_key, ending.standings_signature
        if ending.standings != {each.name: each.total for each in ranks(game)}:
            raise DamagedExport(
                "the standings on the file's last line are not the sum of its awards"
            )
        text = standings_text(game.head, ending.standings)
        if signature and not is_signed(text, key, signature):
            raise DamagedExport("the signature of the standings on the file's last line is false")
        self._standings_signed = bool(signature)
        if key and not signature:
            self.findings.notices.append(
                "The standings on its last line are not signed, but are the sum of its awards."
            )

    def conclude(self, bad: BadEvent | None) -> pb.Verification:
        findings = self.findings
        findings.ok = bad is None
        findings.events = bad.number - 1 if bad else self.game.events
        if bad:
            message = " ".join([str(bad), *self._other_version()])
            findings.problems.add(
                message=message, event=bad.number, reason=pb.REASON_RECORD_DAMAGED
            )
            findings.summary = _verdict(bad)
        else:
            self._describe()
        add_losses(findings, self._saved.problems)
        return findings

    @property
    def _missing(self) -> str:
        return self.auditor.scenario.missing if self.auditor.scenario else ""

    def _other_version(self) -> Iterator[str]:
        played, used = (
            self.game.created.package,
            self.auditor.scenario and self.auditor.scenario.package,
        )
        if used and played.name and used.version != played.version:
            yield (
                f"It was played with the package {played.name} {played.version}, "
                f"and checked with version {used.version}."
            )

    def require_depth(self) -> None:
        """For somebody who will not have less than a deep check."""
        if self.findings.ok and self._missing:
            raise Refusal(pb.REASON_MISSING_PACKAGE, self._missing, field="deep")
        if self.findings.ok and self.game.rules_version > upgrades.RULES_VERSION:
            raise Refusal(pb.REASON_TOO_NEW, "A deep check of this game needs a newer Starledger.")
        if self.findings.ok and self.game.incomplete:
            message = "A deep check needs every secret. Export the game again once it has ended."
            raise impossible("deep", message)

    def _describe(self) -> None:
        findings, auditor, game = self.findings, self.auditor, self.game
        findings.deep = auditor.deep and not (auditor.undecided or auditor.under_older_rules)
        is_suspect = add_signers(findings, auditor, discreet=self.keeps_secrets and not game.ended)
        if self._missing:
            findings.missing_package.CopyFrom(game.created.package)
        findings.notices.extend(self._other_version())
        findings.proved.extend(self._proved())
        findings.unchecked.extend(self._unchecked())
        findings.notices.extend(self._newer_scorer())
        is_anchored = self._saved.anchor.commits == game.commits
        findings.summary = summary.sound(
            game, findings, self._gap(), is_anchored=is_anchored, is_suspect=is_suspect
        )

    def _newer_scorer(self) -> Iterator[str]:
        try:
            if differing := self.auditor.newer_scorer_differences():
                awards = count(differing, "award")
                yield f"Today's scorer would differ from this game's on {awards}."
        except PackageFault as fault:
            yield f"Today's scorer could not be compared with this game's. {fault}"

    def _gap(self) -> str:
        game, auditor = self.game, self.auditor
        if auditor.undecided and game.rules_version > upgrades.RULES_VERSION:
            return "it claims newer rules than this Starledger has"
        if auditor.undecided and game.play and game.ended:
            return "it lacks secrets that the end of the game should have opened"
        return "today's rules decide some of it otherwise" if auditor.under_older_rules else ""

    def _proved(self) -> Iterator[str]:
        findings, rolls = self.findings, self.auditor.rolls.checked
        yield "Each commit follows from the one before, up to the head."
        if self._standings_signed:
            yield "The key that signed the head signed the standings too."
        if events := self._saved.anchor.events:
            yield f"Up to event {events}, it is the history of a head saved earlier."
        if not self._missing:
            yield "Every award is what the game's scorer gives."
        if rolls:
            yield f"The seed that was promised beforehand gives its {count(rolls, 'roll')}."
        if findings.deep and not self.auditor.signatures.senders.usurped:
            yield "Every command was its sender's to give, and the rules give the same events."
        if signed := findings.signed_commands:
            commands = count(findings.commands, "command")
            yield f"The sender's own device signed {signed} of its {commands}."

    def _unchecked(self) -> Iterator[str]:
        game, auditor = self.game, self.auditor
        if self._missing:
            yield f"Whether its awards are what its scorer gives. {self._missing}"
        if game.incomplete:
            yield "The secrets of other seats, which this copy lacks."
        if game.erasures:
            yield f"What was said in {count(game.erasures, 'erased message')}."
        if rolls := auditor.rolls.unchecked:
            yield f"{count(rolls, 'roll')}, since the seed is secret until the end."
        if older := auditor.under_older_rules:
            yield (
                f"{_whether_they_follow(older)} Older rules decided them otherwise than today's "
                "would, so that takes the release that they were played on."
            )
        if undecided := auditor.undecided:
            need = "that package" if self._missing else "every secret, as in an ended game's export"
            if game.rules_version > upgrades.RULES_VERSION:
                need = "a newer Starledger"
            yield f"{_whether_they_follow(undecided)} That takes {need}."
        if not auditor.deep:
            when = ", once the game has ended" if game.play and not game.ended else ""
            yield f"Whether each event follows from its command. A deep check does that{when}."
        if game.play and game.created.HasField("parent"):
            yield "Whether the position that it began from is really its parent's."


def _whether_they_follow(firsts: Sequence[int]) -> str:
    commands = count(len(firsts), "command")
    return f"Whether the events of {commands} follow from them, the first at event {firsts[0]}."
