"""Signing for one token at one server, and replacing a head only with one that extends it."""

import hmac
import logging
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

from starledger import v1 as pb
from starledger.client.errors import StarledgerError, bad_value, is_passing
from starledger.client.origin import Origin
from starledger.client.witness import wording
from starledger.client.witness.alarms import Alarm, Kind
from starledger.client.witness.authorship import claim, misrecorded
from starledger.client.witness.device import Device
from starledger.client.witness.dossier import Dossier, Use
from starledger.client.witness.findings import Findings
from starledger.client.witness.history import History, Inquiry, NotShown
from starledger.common.contradictions import flaw_in
from starledger.common.ed25519 import KeyPair
from starledger.common.signed_commands import SignedRequest, sign, statement_for
from starledger.common.signed_heads import is_genuine, successors

UNCHECKED_BEFORE_A_NOTICE = 10

log = logging.getLogger("starledger.client")


def log_alarm(alarm: Alarm) -> None:
    log.log(logging.WARNING if alarm.kind == Kind.NOTICE else logging.ERROR, "%s", alarm)


def _is_whole(head: pb.Head) -> bool:
    return head.commits > 0 and bool(re.fullmatch("[0-9a-f]{64}", head.hash))


class Witness:
    def __init__(
        self, device: Device, address: str, token: str, on_alarm: Callable[[Alarm], object]
    ) -> None:
        self.device, self._server = device, str(Origin.of(address))
        self._token, self._on_alarm = token, on_alarm
        self._told: set[int] = set()
        self.has_checked = False
        """Whether it has been shown any head."""

    @cached_property
    def _keys(self) -> KeyPair:
        return self.device.keys_for(self._token)

    @cached_property
    def _reader(self) -> str:
        return self._keys.public.hex()

    def _tell(self, alarm: Alarm) -> None:
        try:
            self._on_alarm(alarm)
        except Exception:  # The command that brought it to light may well have been stored.
            log.exception("This could not be passed on: %s", alarm)

    @contextmanager
    def _dossier(self, game_id: str, *, is_shown: bool = False) -> Iterator[Dossier]:
        """Afterwards it tells what this token has not heard, whichever client found that."""
        reader, news = self._reader, []
        try:
            with self.device.dossier(self._server, game_id) as dossier:
                if is_shown and reader not in dossier.readers:
                    dossier.readers[reader] = max((x.number for x in dossier.standing()), default=0)
                yield dossier
                if (heard := dossier.readers.get(reader)) is not None:
                    for number, _, alarm in dossier.standing():
                        # A changed key waits for an answer, so every program is told of it.
                        if number > heard or (alarm.kind == Kind.KEY and number not in self._told):
                            dossier.readers[reader] = max(number, heard)
                            self._told.add(number)
                            news.append(alarm)
        finally:
            trouble, self.device.trouble = self.device.trouble, ""
            for alarm in [Alarm(Kind.NOTICE, trouble)] * bool(trouble) + news:
                self._tell(alarm)

    def expected(self, game_id: str) -> list[pb.SignedHead]:
        """The heads that the game's history must pass through, oldest first."""
        with suppress(sqlite3.Error), self._dossier(game_id) as dossier:
            return dossier.expected
        return []

    def holds_to(self, head: pb.Head) -> bool:
        """Whether a head that was once expected still is, and has not been reported lost."""
        with self._dossier(head.game_id) as dossier:
            return all(
                x.about.head != head for x in dossier.standing() if x.alarm.kind == Kind.LOSS
            )

    def alarms(self, game_id: str = "") -> list[Alarm]:
        """Those that stand, of one game or of all. Notices are left out."""
        return [
            alarm
            for _, alarm in self.device.alarms(self._server)
            if game_id in ("", alarm.game_id) and alarm.kind != Kind.NOTICE and not alarm.settled
        ]

    def hold_to(self, head: pb.Head) -> None:
        """A head that the server gave with no signature."""
        with self._dossier(head.game_id, is_shown=True) as dossier:
            dossier.reach(self._reader, head)
            dossier.unchecked.append(pb.SignedHead(head=head))

    def entropy(self, request_id: str) -> str:
        """To stir the dice with. It is as hard to foresee as the id, and the same in a repeat."""
        label = f"entropy:{request_id}".encode()
        return hmac.digest(self._token.encode(), label, "sha256")[:16].hex()

    def sign(self, request: SignedRequest) -> pb.Statement:
        statement = statement_for(request)
        if statement.game_id:
            with suppress(sqlite3.Error), self._dossier(statement.game_id) as dossier:
                dossier.note_use(self._keys.public, request.request_id, Use())
                for last in dossier.expected[-1:]:
                    statement.seen_commits = last.head.commits
                    statement.seen_hash = bytes.fromhex(last.head.hash)
        request.signature.CopyFrom(sign(statement, self._keys))
        return statement

    def hear(self, game_id: str, entries: Iterable[pb.Entry]) -> None:
        """Keep the latest lines, to be able to say what is lost."""
        with suppress(sqlite3.Error), self._dossier(game_id) as dossier:
            dossier.add_lines(entries)

    def see(
        self,
        head: pb.Head,
        extension: pb.Extension,
        entries: Sequence[pb.Entry] = (),
        *,
        sent: pb.Statement | None = None,
        is_latest: bool = False,
    ) -> Inquiry[None]:
        """Take a head from a reply. Unless `is_latest`, it may be old, as a retry's is."""
        if not _is_whole(head):
            return
        try:
            shown = History(extension.signed_head, extension.commits)
        except NotShown:
            shown = None
        if shown and shown.end.head != head:
            shown = None
        with suppress(sqlite3.Error):
            if shown and sent and sent.command.HasField("create"):
                self._forget_namesake(shown.end)
            with self._dossier(head.game_id, is_shown=True) as dossier:
                dossier.reach(self._reader, head)
                if sent:
                    dossier.note_use(sent.key, sent.request_id, Use())
                lacks_commit = sent and not (shown and shown.steps)
                is_clear = not lacks_commit and self._take(dossier, head, shown, is_latest)
                if is_clear:
                    self._note_reply(dossier, head, shown, entries, sent)
                elif lacks_commit or all(each.head != head for each in dossier.expected):
                    dossier.unchecked.append(shown.end if shown else pb.SignedHead(head=head))
            self.has_checked = True
            if not is_clear:
                history = yield from self._try_to_look(head.game_id)
                with self._dossier(head.game_id) as dossier:
                    proved = history if history and head in history else shown
                    self._note_reply(dossier, head, proved, entries, sent)

    def _forget_namesake(self, new: pb.SignedHead) -> None:
        """An id comes of a token and a request id, so a script gets the same one on a new store."""
        with self._dossier(new.head.game_id) as dossier:
            is_another = dossier.kept.public_key not in ("", new.public_key) and any(
                mark.head.commits == new.head.commits and mark.head != new.head
                for mark in dossier.marks()
            )
        if is_another:
            self.device.forget(self._server, [new.head.game_id])

    def _take(
        self, dossier: Dossier, head: pb.Head, shown: History | None, is_latest: bool
    ) -> bool:
        """Whether that needs no call."""
        findings, kept = Findings(self.device, dossier), dossier.kept.head
        if not is_latest and dossier.has_passed(head):
            return True
        is_usual = shown and not dossier.unchecked and findings.is_usual_key(shown.end.public_key)
        if shown and is_usual and (not kept.commits or shown.extends(kept)):
            findings.follow(shown)
            return True
        return False

    def _note_reply(
        self,
        dossier: Dossier,
        head: pb.Head,
        history: History | None,
        entries: Sequence[pb.Entry],
        sent: pb.Statement | None,
    ) -> None:
        dossier.add_lines(entries)
        if not history or not sent or not dossier.has_passed(head):
            return
        for step in history.after(head.commits - 1)[:1]:
            if not (cause := misrecorded(dossier, sent, step)):
                if step.body.actor.key == sent.key:
                    claim(dossier, step)
            elif all(
                (alarm.kind, alarm.event) != (Kind.FORGERY, step.body.first_event)
                for _, _, alarm in dossier.standing()
            ):
                Findings(self.device, dossier).add_forgery(step.body, cause, history.end)

    def _try_to_look(self, game_id: str) -> Inquiry[History | None]:
        """The caller's own call has succeeded, so a failure only leaves heads for next time."""
        try:
            return (yield from self.look(game_id))
        except StarledgerError as error:
            is_cut_off = is_passing(error) or error.reason in ("", "GAME_NOT_FOUND")
            if not is_cut_off or len(self.expected(game_id)) > UNCHECKED_BEFORE_A_NOTICE:
                kind = Kind.NOTICE if is_cut_off else Kind.UNPROVEN
                self._tell(Alarm(kind, wording.unproven(game_id, error), game_id))
            return None

    def look(self, game_id: str) -> Inquiry[History | None]:
        """Have the server show that its present head extends all that was seen."""
        try:
            while not (history := (yield from self._look_once(game_id))):
                pass
        except NotShown as cause:
            self._tell(Alarm(Kind.UNPROVEN, wording.unproven(game_id, cause), game_id))
            return None
        except sqlite3.Error:
            return None
        self.has_checked = True
        return history

    def _look_once(self, game_id: str) -> Inquiry[History | None]:
        """None if another client of this device has come between."""
        # These are read before the server is asked, so that an honest answer has them all.
        with self._dossier(game_id) as dossier:
            kept, expected = dossier.kept, dossier.expected
            reached = dossier.reached.get(self._reader, 0)
        first = expected[0].head.commits if expected else 0
        history = yield from History.since(game_id, first)
        if lost := [each for each in expected if each.head not in history]:
            with self._dossier(game_id) as dossier:
                marked = (mark.head.commits for mark in dossier.marks())
                first = min([first, history.end.head.commits, *marked])
            history = yield from History.since(game_id, first, lost[-1].head.hash)
            lost = [each for each in expected if each.head not in history]
        if lost and history.stops_short_of(lost[0].head) and self._may_stop(history, reached):
            self._tell(Alarm(Kind.NOTICE, wording.cut_short(history.end.head), game_id))
            with self._dossier(game_id) as dossier:
                dossier.unchecked = [x for x in dossier.unchecked if x.head not in history]
            return history
        with self._dossier(game_id, is_shown=True) as dossier:
            is_overtaken = dossier.kept != kept and dossier.kept.head not in history
            if (lost and dossier.kept != kept) or any(x not in dossier.expected for x in lost):
                return None
            if not is_overtaken:
                Findings(self.device, dossier).follow(history, lost)
            elif dossier.has_passed(history.end.head):
                dossier.unchecked = [x for x in dossier.unchecked if x.head not in history]
            else:
                return None
            dossier.reach(self._reader, history.end.head)
        return history

    def _may_stop(self, history: History, reached: int) -> bool:
        """Only another token of this device can honestly have seen past a former player's view."""
        end = history.end.head
        with self._dossier(end.game_id) as dossier:
            return reached <= end.commits and dossier.hash_after(end.commits) in ("", end.hash)

    def compare(self, game_id: str, theirs: pb.SignedHead) -> Inquiry[None]:
        """Hold the server to a head that it gave somebody else."""
        if theirs.head.game_id != game_id:
            raise _useless(f"it is of another game, {theirs.head.game_id}")
        if not _is_whole(theirs.head) or not is_genuine(theirs):
            raise _useless("its signature is false")
        try:
            history = yield from History.since(game_id, theirs.head.commits, theirs.head.hash)
        except NotShown as cause:
            raise _useless(f"the server did not show its history. {cause}".rstrip(".")) from None
        # If that answer is not of the history that this device is shown, this raises the alarm.
        yield from self.see(history.end.head, pb.Extension(signed_head=history.end), is_latest=True)
        if theirs.head in history:
            return
        if history.end.public_key not in successors(theirs.public_key, game_id, history.handovers):
            raise _useless("it was signed by another server")
        if flaw := flaw_in(proof := history.against(theirs)):
            raise _useless(flaw)
        with self._dossier(game_id) as dossier:
            if all(each.about != theirs for each in dossier.standing()):
                alarm = Alarm(Kind.FORK, wording.fork(theirs.head), event=theirs.head.events)
                Findings(self.device, dossier).add(alarm, theirs, proof)

    def miss(self, game_id: str) -> Inquiry[str]:
        """The server has no such game. Returns what more there is to say, if this token saw it."""
        with suppress(sqlite3.Error):
            with self._dossier(game_id) as dossier:
                if not dossier.expected or self._reader not in dossier.readers:
                    return ""
                last = dossier.expected[-1]
            try:
                yield pb.ListLinksRequest(game_id=game_id, after=last.head.commits, page_size=1)
            except StarledgerError as error:  # Or it is a former player, who can still read it.
                if error.reason == "GAME_NOT_FOUND":
                    return self._note_gone(last)
        return ""

    def _note_gone(self, last: pb.SignedHead) -> str:
        game_id, text = last.head.game_id, wording.gone(last.head.events)
        with self._dossier(game_id) as dossier:
            if all(each.alarm.kind != Kind.GONE for each in dossier.standing()):
                alarm = Alarm(Kind.GONE, f"Game {game_id} is gone. {text}")
                Findings(self.device, dossier).add(alarm, last)
        return text


def _useless(cause: str) -> StarledgerError:
    return bad_value(f"That head proves nothing here: {cause}.", "head")
