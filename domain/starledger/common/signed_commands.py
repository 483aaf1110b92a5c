"""What a device signs, and how anybody checks that a commit is what was signed."""

from hashlib import sha256

from google.protobuf.message import DecodeError, Message

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.ed25519 import KeyPair, verifies
from starledger.common.messages import copied
from starledger.common.words import fold, tidy

PREFIX = b"starledger-command-1 "

ADDED_BY_THE_SERVER = frozenset(
    {
        *("Accept.invitation", "Accept.holding", "Accept.held_before"),
        *("Commission.design", "Privateer.design", "CardShips.designs"),
        *("Deal.points", "Deal.mass", "Deal.thrust", "Deal.tug"),
    }
)
"""Fields that the server may fill in, where the sender left them out."""

REPLACED_BY_THE_SERVER = frozenset(
    {
        *("Undo.same_seat", "Muster.sealed", "Deal.label", "ArenaSetup.without_catalogue"),
        *("Commission.catalogue", "Privateer.catalogue", "CardShips.catalogue"),
    }
)
"""Fields that the server sets, or clears once it has looked them up in its catalogue."""

EXTENDED_BY_THE_SERVER = frozenset({"ArenaSetup.designs", "GraveYardSetup.cards"})
"""Lists to which the server adds from its catalogue."""

BEGUN_BY_THE_SERVER = frozenset({"Start.arena", "Start.grave_yard"})
"""Messages that hold those lists, and count as empty where the sender left them out."""


class FalseSignature(Exception):
    """Its words go on from "the signature", as in "the signature is false"."""


SignedRequest = (
    pb.SubmitCommandRequest
    | pb.CreateGameRequest
    | pb.ForkGameRequest
    | pb.JoinGameRequest
    | pb.ImportSheetRequest
)


def statement_for(request: SignedRequest) -> pb.Statement:
    """What stands for a request. The sender adds their key and, if it names a game, their head."""
    statement = pb.Statement(request_id=request.request_id)
    command = statement.command
    match request:
        case pb.SubmitCommandRequest():
            command.CopyFrom(request.command)
            statement.game_id = request.game_id
            statement.seat, statement.user = request.seat, request.user
            if request.HasField("seen_clock"):
                statement.seen_clock.CopyFrom(request.seen_clock)
        case pb.CreateGameRequest():
            command.create.setup.CopyFrom(request.setup)
        case pb.ForkGameRequest():
            command.create.parent.game_id = request.game_id
        case pb.JoinGameRequest():
            said = ("name", "player_id", "entropy", "agent", "user", "side")
            command.accept.CopyFrom(pb.Accept(**{name: getattr(request, name) for name in said}))
        case pb.ImportSheetRequest():
            command.transcribe.SetInParent()
            statement.game_id = request.game_id
    if sheet := getattr(request, "sheet", b""):
        statement.sheet = sha256(sheet).digest()
    return statement


def sign(statement: pb.Statement, keys: KeyPair) -> pb.Signature:
    statement.key = keys.public
    encoded = statement.SerializeToString()
    return pb.Signature(statement=encoded, signature=keys.sign(PREFIX + encoded))


def statement_in(signature: pb.Signature) -> pb.Statement:
    """What was signed, if the key that it names did sign it."""
    encoded = signature.statement
    try:
        statement = pb.Statement.FromString(encoded)
    except DecodeError:
        raise FalseSignature("is over something that is not a Statement") from None
    statement.DiscardUnknownFields()
    if statement.ByteSize() != len(encoded):
        raise FalseSignature("is over a statement with an unknown or a repeated field")
    if not verifies(statement.key, signature.signature, PREFIX + encoded):
        raise FalseSignature("was not made by the key that it names")
    return statement


def check_commit(statement: pb.Statement, body: pb.CommitBody, command: pb.Command) -> None:
    """`command` is the whole of the commit's, from its envelope if it is secret.

    Whether the key is the sender's, and whether the head was ever the game's, is for the caller.
    """
    if statement.key != body.actor.key:
        raise FalseSignature("is by another key than its commit names")
    founds_or_joins = statement.command.WhichOneof("kind") in ("create", "accept")
    if statement.request_id != body.request_id or (
        statement.game_id != body.game_id and not founds_or_joins
    ):
        raise FalseSignature("is for another request")
    if not _is_as_signed(statement, command):
        raise FalseSignature("is for another command than was recorded")
    if not _is_for_sender(statement, body):
        raise FalseSignature("is for another seat or user than its commit names")


def _is_for_sender(statement: pb.Statement, body: pb.CommitBody) -> bool:
    """With no seat named, the server finds it. Erasing is recorded as the message's author."""
    seat = "" if body.command.HasField("erase") else fold(statement.seat)
    user = statement.user or body.command.accept.user
    return seat in ("", fold(body.actor.seat)) and tidy(user) == body.actor.user


def _is_as_signed(statement: pb.Statement, recorded: pb.Command) -> bool:
    signed = statement.command
    match signed.WhichOneof("kind"), recorded.WhichOneof("kind"):
        case "accept", "recover":  # A sender cannot tell which kind of code they have.
            return True
        case "transcribe", "transcribe":  # It is the sheet that was signed.
            return True
        case "create", "create" if statement.sheet or signed.create.HasField("parent"):
            return signed.create.parent.game_id == recorded.create.parent.game_id
        case ("report" | "set_clock") as kind, _ if statement.HasField("seen_clock"):
            signed = copied(signed)
            at = signed.report.at if kind == "report" else signed.set_clock
            at.turn, at.impulse = Time.of(statement.seen_clock).completing(at.turn, at.impulse)
    return _follows(signed, recorded)


def _follows(signed: Message, recorded: Message) -> bool:
    """Whether two messages are equal, but for what the server may fill in."""
    if signed == recorded:
        return True
    given = {field for field, _ in signed.ListFields()}
    for field in given.union(field for field, _ in recorded.ListFields()):
        name = f"{signed.DESCRIPTOR.name}.{field.name}"
        if name in REPLACED_BY_THE_SERVER or (name in ADDED_BY_THE_SERVER and field not in given):
            continue
        ours, theirs = getattr(signed, field.name), getattr(recorded, field.name)
        if name in EXTENDED_BY_THE_SERVER:
            theirs = theirs[: len(ours)]
        if field.message_type is None or field.message_type.GetOptions().map_entry:
            is_same = ours == theirs
        elif field.is_repeated:
            is_same = len(ours) == len(theirs) and all(map(_follows, ours, theirs))
        else:
            is_same = _follows(ours, theirs)
        is_in_one = field.has_presence and (field in given) != recorded.HasField(field.name)
        if not is_same or (is_in_one and name not in BEGUN_BY_THE_SERVER):
            return False
    return True
