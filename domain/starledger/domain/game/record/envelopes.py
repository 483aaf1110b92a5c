"""Putting a commit's secrets into envelopes, and reading them back."""

from collections.abc import Callable, Container, Iterator, Sequence

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.common.secret_commands import public_form as public_form
from starledger.domain.game.record.audiences import OLD_TABLE, addresses, is_for_talk
from starledger.domain.game.record.chain import BrokenChain
from starledger.domain.game.record.earlier import as_of

SERVER = ""
"""Used as a seat's name for the server's own secrets, which no player may see."""

SALT_BYTES = 16


class _AllButTalk:
    def __contains__(self, address: object) -> bool:
        return not is_for_talk(str(address))


ALL_BUT_TALK = _AllButTalk()
"""The envelopes that a game's state is made from."""


def stuffed(
    command: pb.Command,
    actor: pb.Actor,
    events: dict[str, list[pb.Event]],
    seats: list[str],
    salt: Callable[[int], bytes],
    signature: pb.Signature | None = None,
) -> dict[str, pb.Secrets]:
    """A commit's envelopes. Every seat gets one, so that nobody can tell who had a secret."""
    audience = list(filter(is_for_talk, events))
    keepers = [SERVER, *seats] if seats or not audience else []
    envelopes = {
        address: pb.Secrets(salt=salt(SALT_BYTES), events=events.get(address))
        for address in (*keepers, *audience)
    }
    if public_form(command) is not command:
        keeper = SERVER if command.WhichOneof("kind") in ("resume", "muster") else actor.seat
        envelopes[audience[0] if audience else keeper].MergeFrom(
            pb.Secrets(command=command, signature=signature)
        )
    return envelopes


def opened(
    commit: pb.Commit, body: pb.CommitBody, readable: Container[str] | None = None
) -> Iterator[tuple[str, pb.Secrets]]:
    """Each envelope's address and contents, skipping those that are withheld or not `readable`."""
    readable = readable and as_of(readable, body.number)
    for seat, envelope in zip(addresses(body), commit.envelopes, strict=False):
        if (readable is None or seat in readable) and (contents := envelope.contents):
            try:
                yield seat, pb.Secrets.FromString(contents)
            except DecodeError:
                raise BrokenChain("an envelope of its commit cannot be decoded") from None


def secret_events(
    commit: pb.Commit, body: pb.CommitBody, readable: Container[str] | None = None
) -> dict[int, list[tuple[str, pb.Event]]]:
    """The secret events with their seats, by the number of the public event that they follow."""
    found: dict[int, list[tuple[str, pb.Event]]] = {}
    for seat, secrets in opened(commit, body, readable):
        for event in secrets.events[:]:
            found.setdefault(event.after, []).append((seat, event))
    return found


def lacks_secrets(commit: pb.Commit, body: pb.CommitBody) -> bool:
    """Talk does not count: a game is whole without it."""
    envelopes = zip(addresses(body), commit.envelopes, strict=True)
    return any(not each.contents and address in ALL_BUT_TALK for address, each in envelopes)


def as_heard(
    commit: pb.Commit, body: pb.CommitBody, readable: Container[str]
) -> tuple[Sequence[pb.Event], dict[int, list[tuple[str, pb.Event]]]]:
    """A commit's events and its `secret_events`, as they are told to a reader.

    Table talk takes the place of its public event. Talk to a side is its speaker's secret.
    """
    secrets = secret_events(commit, body, readable)
    if not body.command.HasField("talk"):
        return body.events, secrets
    events = body.events[:]
    for place, event in enumerate(events):
        if not event.HasField("talked"):
            continue
        number = body.first_event + place
        said = [each for _, each in secrets.pop(number, ())]
        if event.talked.to_side:
            secrets[number] = [(body.actor.seat, each) for each in said]
        elif said or OLD_TABLE not in readable:
            events[place] = pb.Event(talked=said[0].talked if said else pb.Talk())
    return events, secrets
