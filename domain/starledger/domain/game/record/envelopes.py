"""Putting a commit's secrets into envelopes, and reading them back."""

from collections.abc import Callable, Container, Iterator

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.domain.game.record.chain import BrokenChain

SERVER = ""
"""Used as a seat's name for the server's own secrets, which no player may see."""

SALT_BYTES = 16


def public_form(command: pb.Command) -> pb.Command:
    """A command as the public record has it. A secret one keeps only the fields listed here."""
    match command.WhichOneof("kind"):
        case "order":
            return pb.Command(order=pb.Order(prompt=command.order.prompt))
        case "pass_until":
            return pb.Command(pass_until=pb.Pass())
        case "file_plan":
            return pb.Command(file_plan=pb.Plan())
        case "set_defaults":
            return pb.Command(set_defaults=pb.Defaults())
        case "muster" if command.muster.sealed:
            muster = command.muster
            return pb.Command(muster=pb.Muster(player=muster.player, side=muster.side, sealed=True))
        case "talk" if command.talk.to_side:
            return pb.Command(talk=pb.Talk(to_side=True))
        case "resume":
            return pb.Command(resume=pb.Resume())
    return command


def stuffed(
    command: pb.Command,
    actor: pb.Actor,
    events: dict[str, list[pb.Event]],
    seats: list[str],
    salt: Callable[[int], bytes],
    signature: pb.Signature | None = None,
) -> dict[str, pb.Secrets]:
    """A commit's envelopes. Every seat gets one, so that nobody can tell who had a secret."""
    envelopes = {
        seat: pb.Secrets(salt=salt(SALT_BYTES), events=events.get(seat))
        for seat in (SERVER, *seats)
    }
    if public_form(command) is not command:
        keeper = SERVER if command.WhichOneof("kind") in ("resume", "muster") else actor.seat
        envelopes[keeper].MergeFrom(pb.Secrets(command=command, signature=signature))
    return envelopes


def opened(
    commit: pb.Commit, body: pb.CommitBody, readable: Container[str] | None = None
) -> Iterator[tuple[str, pb.Secrets]]:
    """Each envelope's seat and contents, skipping those that are withheld or not `readable`."""
    for seat, envelope in zip(body.envelope_seats, commit.envelopes, strict=False):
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
