"""What follows from a history that a server has shown: a new head to keep, and perhaps alarms."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from google.protobuf.json_format import MessageToJson

from starledger import v1 as pb
from starledger.client.witness import wording
from starledger.client.witness.alarms import Alarm, Kind
from starledger.client.witness.authorship import Scrutiny
from starledger.client.witness.device import Device
from starledger.client.witness.dossier import Dossier, Mark, Pin
from starledger.client.witness.history import History
from starledger.common.contradictions import flaw_in
from starledger.common.signed_heads import successors


class Findings:
    def __init__(self, device: Device, dossier: Dossier) -> None:
        self._device, self._dossier = device, dossier

    def add(
        self, alarm: Alarm, about: pb.SignedHead, proof: pb.Contradiction | None = None
    ) -> None:
        """The evidence is the proof if there is one, and else the head that it is about."""
        game_id, now = self._dossier.game_id, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        alarm = replace(alarm, game_id=game_id, time=now)
        if about.head.commits:
            text = MessageToJson(proof or about, preserving_proto_field_name=True)
            digest = sha256((alarm.text + text).encode()).hexdigest()[:8]
            name = f"{re.sub('[^a-z0-9]', '', game_id)[:40]}-{alarm.kind}-{digest}.json"
            alarm = replace(alarm, proof=text, evidence=self._device.keep_evidence(name, text))
        for dropped in self._dossier.add_alarm(alarm, about):
            with suppress(OSError):
                Path(dropped.evidence).unlink()

    def is_usual_key(self, key: str) -> bool:
        if kept := self._dossier.kept.public_key:
            return key == kept
        return (pin := self._dossier.pin) is None or key == pin.key

    def follow(self, history: History, lost: Sequence[pb.SignedHead] = ()) -> None:
        """Keep its head. It extends every head that was expected but those that are `lost`."""
        dossier, end = self._dossier, history.end
        self._check_key(history)
        known = dossier.kept.head.commits
        if lost:
            intact = self._lose(lost[-1], history)
            dossier.reached = {x: min(n, intact.commits) for x, n in dossier.reached.items()}
            if dossier.kept in lost:
                dossier.go_back_to(intact)
                known = intact.commits or end.head.commits
        scrutiny = Scrutiny(dossier, history.after(known))
        for body, grant in scrutiny.new_devices[:1]:
            notice = Alarm(Kind.NOTICE, wording.new_device(body, grant), event=body.first_event)
            self.add(notice, pb.SignedHead())
        for body, cause in scrutiny.forgeries[:1]:
            self.add_forgery(body, cause, end, len(scrutiny.forgeries) - 1)
        marks = [Mark(step.head, step.body.request_id) for step in history.steps]
        dossier.add_marks([*marks, Mark(end.head)])
        dossier.kept = end
        dossier.unchecked = [
            x for x in dossier.unchecked if x.head not in history and x not in lost
        ]
        for number, about, alarm in dossier.standing():
            # A server that was started on the wrong copy, and then the right one, has lost nothing.
            is_back = {
                Kind.LOSS: about.head in history,
                Kind.KEY: about.public_key == end.public_key,
                Kind.GONE: True,
            }
            if is_back.get(alarm.kind):
                dossier.settle(number)

    def add_forgery(
        self, body: pb.CommitBody, cause: str, end: pb.SignedHead, others: int = 0
    ) -> None:
        self.add(
            Alarm(Kind.FORGERY, wording.forgery(body, cause, others), "", body.first_event), end
        )

    def _check_key(self, history: History) -> None:
        dossier, new = self._dossier, history.end.public_key
        pin, kept = dossier.pin, dossier.kept
        old = kept.public_key or (pin.key if pin else new)
        if not pin or (pin.key != new and old != new):
            dossier.pin_to(new)
        is_return = any(
            alarm.kind == Kind.KEY and about.public_key == new
            for _, about, alarm in (dossier.standing() if old != new else ())
        )
        if old == new or is_return or pin == Pin(new, accepted=True):
            return
        if new in successors(old, dossier.game_id, history.handovers):
            notice = Alarm(Kind.NOTICE, wording.vouched_key(dossier.server, old, new))
            self.add(notice, pb.SignedHead())
        elif kept.public_key:
            self.add(Alarm(Kind.KEY, wording.strange_key(dossier.game_id, old, new)), kept)
        else:
            self.add(Alarm(Kind.NEW_SERVER, wording.new_server(dossier.server, old, new)), kept)

    def _lose(self, lost: pb.SignedHead, history: History) -> pb.Head:
        """Returns the last head before it that the history still has. Empty if none is known."""
        marks = [each for each in self._dossier.marks() if each.head.commits <= lost.head.commits]
        intact = next((x.head for x in reversed(marks) if x.head in history), pb.Head())
        instead = history.after(intact.commits)
        # The first commit that differs was changed. Later ones may only have been moved.
        changed = {x.request_id for x in marks if x.head.commits == intact.commits + 1}
        moved = {step.body.request_id for step in instead} - changed
        told = self._dossier.lines(intact.events, lost.head.events)
        lines = tuple(line.text for line in told if line.request_id not in moved)
        restored = any(x.HasField("game_restored") for step in instead for x in step.body.events)
        text = wording.loss(lost.head, intact, lines, restored=restored and bool(intact.commits))
        event = intact.events + 1 if intact.commits else lost.head.events
        proof = history.against(lost)
        alarm = Alarm(Kind.LOSS, text, event=event, intact=intact.events, lost=lines)
        self.add(alarm, lost, None if flaw_in(proof) else proof)
        return intact
