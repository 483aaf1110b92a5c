"""Finding commands in a device's name that it did not send."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.client.witness.dossier import Dossier, Place, Use
from starledger.client.witness.history import Step
from starledger.common.messages import changed
from starledger.common.people import spoken_for
from starledger.common.secret_commands import public_form
from starledger.common.signed_commands import FalseSignature, check_commit, statement_in

_UNSIGNED = (
    "It is unsigned, so it came from a script that has your token, or from the server's operator."
)
_USURPED = "It was sent for your seat, under somebody else's grant."
_CONTINUING = ("transcribe", "set_clock", "resume")
"""A sheet or a fork may take several commits, and only the first has the signature."""


def _is_long(statement: pb.Statement) -> bool:
    return bool(statement.sheet) or statement.command.create.HasField("parent")


def _continues(body: pb.CommitBody) -> bool:
    return body.command.WhichOneof("kind") in _CONTINUING and not body.HasField("signature")


def _is_secret(body: pb.CommitBody) -> bool:
    command = body.command
    return (public := public_form(command)) is not command and public == command


def _opened(step: Step) -> Iterator[pb.Secrets]:
    for envelope in step.commit.envelopes:
        if envelope.contents and sha256(envelope.contents).digest() == envelope.digest:
            try:
                yield pb.Secrets.FromString(envelope.contents)
            except DecodeError:
                continue


def _as_sent(step: Step) -> pb.CommitBody | pb.Secrets:
    """Whichever has the whole command and its signature, of what this reader may open."""
    body = step.body
    opened = _opened(step) if _is_secret(body) else ()
    return next((each for each in opened if public_form(each.command) == body.command), body)


def _grants_in(body: pb.CommitBody) -> Iterator[pb.Grant]:
    """The sender's, as far as the commit tells."""
    recovered = (each.access_recovered for each in body.events)
    return (grant for grant in (body.actor.grant, *recovered) if grant.id)


def claim(dossier: Dossier, step: Step) -> None:
    """From a commit that this device signed, it answers for the grant."""
    is_joining = step.body.command.WhichOneof("kind") in ("accept", "recover")
    for grant in _grants_in(step.body):
        keys = [key.hex() for key in grant.keys]
        is_player = is_joining and grant.role == pb.ROLE_SEAT and not grant.lent_by
        place = Place(step.head.commits, step.body.actor.key.hex(), keys, grant.name * is_player)
        dossier.places.setdefault(str(grant.id), place)


def misrecorded(dossier: Dossier, sent: pb.Statement, step: Step) -> str:
    """How the commit of a receipt differs from what was sent, or nothing."""
    body, found = step.body, _as_sent(step)
    before = pb.Head(commits=step.head.commits - 1, hash=dossier.hash_after(step.head.commits - 1))
    if before.hash and not step.follows(before):
        return "The server gave it as a receipt, and it is not in the game's history."
    if sent.command.HasField("erase") and step.shuts_out:  # A former player gets no later head.
        return ""
    if body.request_id != sent.request_id:
        return "The server gave it as the receipt for another command."
    is_withheld = found is body and _is_secret(body)
    if is_withheld and sent.command.WhichOneof("kind") == body.command.WhichOneof("kind"):
        return ""
    if _is_long(sent) and _continues(body):
        return ""
    try:
        # A retry may be answered with a commit that was first sent unsigned, or from elsewhere.
        check_commit(changed(sent, key=body.actor.key), body, found.command)
    except FalseSignature:
        return "It is not the command that you sent."
    return ""


class Scrutiny:
    """Of commits that are new to a device, in their order."""

    def __init__(self, dossier: Dossier, steps: Iterable[Step]) -> None:
        self._dossier = dossier
        self.forgeries: list[tuple[pb.CommitBody, str]] = []
        self.new_devices: list[tuple[pb.CommitBody, pb.Grant]] = []
        for step in steps:
            self._examine(step)
            self._follow_seats(step.body)

    def _follow_seats(self, body: pb.CommitBody) -> None:
        for event in body.events:
            for grant, place in self._dossier.places.items():
                if grant == str(event.access_revoked.id):
                    place.seat = ""
                elif place.seat == event.player_renamed.player:
                    place.seat = event.player_renamed.to

    def _examine(self, step: Step) -> None:
        body, places = step.body, self._dossier.places
        key = body.actor.key.hex()
        is_own = self._dossier.is_own(key)
        held = [grant for grant in _grants_in(body) if str(grant.id) in places]
        if not is_own and not held:
            seat = spoken_for(body)
            if seat and any(x.seat == seat and key not in x.keys for x in places.values()):
                self.forgeries.append((body, _USURPED))
            return
        is_recovery = body.command.HasField("recover")
        if not key and not is_recovery:
            self.forgeries.append((body, _UNSIGNED))
        elif key and (fault := self._fault(step, is_own)):
            self.forgeries.append((body, fault))
        elif is_own:
            claim(self._dossier, step)
        elif is_recovery or any(key not in places[str(grant.id)].keys for grant in held):
            self.new_devices.append((body, held[0]))
            for grant in held:
                places[str(grant.id)].admit(key)

    def _fault(self, step: Step, is_own: bool) -> str:
        dossier, body, found, number = self._dossier, step.body, _as_sent(step), step.head.commits
        request = body.actor.key, body.request_id
        earlier, was_sent = dossier.use_of(*request), dossier.was_sent(*request)
        if earlier and earlier.commit:
            if earlier != Use(number - 1, may_go_on=True) or not _continues(body):
                return "It repeats one that was sent only once."
        elif found.HasField("signature"):
            try:
                check_commit(statement := statement_in(found.signature), body, found.command)
            except FalseSignature as cause:
                return f"Its signature {cause}."
            dossier.note_use(*request, Use(number, _is_long(statement)))
            return ""
        else:
            # It may be in an envelope that is closed to us, or in a commit before the first shown.
            may_be_hidden = (found is body and _is_secret(body)) or _continues(body)
            if not may_be_hidden or (is_own and not was_sent):
                return "It names a key, and has no signature."
        dossier.note_use(*request, Use(number, body.command.HasField("transcribe")))
        return ""
