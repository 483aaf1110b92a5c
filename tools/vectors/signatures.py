"""Players' signatures, and the edges of Ed25519 on which libraries differ."""

import json
from collections.abc import Iterator
from hashlib import sha512

from nacl.bindings import crypto_scalarmult_ed25519_base_noclamp

from starledger import v1 as pb
from starledger.common.signed_commands import PREFIX
from starledger.common.signed_heads import head_text
from tests.support.forgery import bodies_of, exported, rechained
from tests.support.signed_games import SignedGame, seed_of
from tools.vectors.manifest import Manifest
from tools.vectors.table import KEY, table, volley, with_last_altered

PRIME = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY = (1).to_bytes(32, "little")


def add_to(vectors: Manifest) -> None:
    def forged(name: str, what: str, game: SignedGame, event: int) -> None:
        vectors.expect("unsound", vectors.export(name, game.export(KEY)), what, event=event)

    game = table()
    first = game.record("Red", pb.Command(report=volley(2)), game.signed("Red", report=volley(6)))
    forged("other-command", "Red signs for 6 shields, and 2 are recorded.", game, first)

    game = table()
    game.take("Red", signed := game.signed("Red", report=volley(6)))
    forged("replayed", "A signed hit is recorded twice.", game, game.take("Red", signed))

    game = table()
    game.take("Red", signed := game.signed("Red", report=volley(6)))
    first = game.take("Blue", signed)
    forged("replayed-by-another", "Red's signed hit is recorded again, as Blue's.", game, first)

    game = table()
    without = game.branch()
    game.send("Red", report=volley(6))
    first = without.take("Blue", game.signed("Blue", report=volley(1)))
    forged("dropped", "A hit is dropped, but Blue signed after seeing it.", without, first)

    game = table()
    signed = game.signed("Red", report=volley(6))
    signed.signature.signature = game.signed("Red", report=volley(7)).signature.signature
    forged("false-signature", "It is the signature of another hit.", game, game.take("Red", signed))

    game = table()
    signed = game.signed("Red", report=volley(6))
    signed.statement.key = IDENTITY
    signed.signature.statement = signed.statement.SerializeToString()
    signed.signature.signature = _times_base(1) + IDENTITY
    forged("weak-key", "A key of order 1, which fits any text.", game, game.take("Red", signed))

    _borrowed(vectors)
    _senders(vectors)
    _edges(vectors)


def _borrowed(vectors: Manifest) -> None:
    game = table()
    blues = game.signed("Blue", report=volley(6))
    first = game.record("Red", blues.statement.command)

    def name_the_key(body: pb.CommitBody) -> None:
        body.actor.key = game.grants["Red"].keys[0]

    def sign_as_blue(body: pb.CommitBody) -> None:
        body.actor.key = blues.statement.key
        body.signature.CopyFrom(blues.signature)

    for name, alter, what in (
        ("foreign-key", sign_as_blue, "A hit in Red's name is signed by Blue's device."),
        ("no-signature", name_the_key, "A commit names Red's key, and has no signature."),
    ):
        file = vectors.export(name, with_last_altered(game, alter))
        vectors.expect("unsound", file, what, event=first)


def _senders(vectors: Manifest) -> None:
    game = table()
    first = game.take("Blue", game.signed("Red", seat="Red", report=volley(6)))
    file = vectors.export("other-seat", game.export(KEY))
    vectors.expect("unsound", file, "A hit is signed for Red's seat, and is Blue's.", event=first)

    game = table()
    first = game.send("Red", seat=" \uff32ED", user="Zoe\u0308  B", report=volley(6))
    file = vectors.export("typed-names", game.export(KEY))
    vectors.expect("sound", file, "A seat and a user are signed as they were typed.")

    altered = with_last_altered(game, lambda body: setattr(body.actor, "user", "Sam"))
    file = vectors.export("other-user", altered)
    vectors.expect("unsound", file, "A hit is signed for one user, and is another's.", event=first)

    game = table()
    game.record("Host", pb.Command(report=volley(6)), game.signed("Host", report=volley(6)), "Red")
    file = vectors.export("usurped", game.export(KEY))
    vectors.expect(
        "sound", file, "The host signs a hit for Red's seat, which is to be pointed out."
    )

    (first_body,) = bodies_of(game.commits[:1])
    first_body.events[0].game_created.rules_version = 1
    file = vectors.export("backdated", exported(rechained([first_body]), KEY))
    vectors.expect("unsound", file, "A signed game claims rules from before signatures.", event=1)


def _edges(vectors: Manifest) -> None:
    game = table()
    signed = game.signed("Red", report=volley(6))
    for name, what, signature in _lax(seed_of("Red"), PREFIX + signed.signature.statement):
        signed.signature.signature, branch = signature, game.branch()
        first = branch.take("Red", signed)
        file = vectors.export(f"{name}-command", branch.export(KEY))
        vectors.expect("unsound", file, f"A command's signature {what}.", event=first)

    *lines, ending = game.export(KEY).splitlines(keepends=True)
    for name, what, signature in _lax(seed_of("server"), head_text(game.game.head, 0)):
        last = json.dumps(json.loads(ending) | {"signature": signature.hex()}).encode()
        file = vectors.export(f"{name}-head", b"".join([*lines, last, b"\n"]))
        vectors.expect("unsound", file, f"The head's signature {what}.", event=1)


def _times_base(scalar: int) -> bytes:
    return crypto_scalarmult_ed25519_base_noclamp(scalar.to_bytes(32, "little"))


def _lax(seed: bytes, text: bytes) -> Iterator[tuple[str, str, bytes]]:
    """Signatures that only the key's owner can make, and that some libraries take."""
    secret = int.from_bytes(sha512(seed).digest()[:32], "little") & (2**254 - 8) | 2**254
    key, nonce = _times_base(secret % ORDER), 7

    def signature(point: bytes, nonce: int, excess: int = 0) -> bytes:
        challenge = int.from_bytes(sha512(point + key + text).digest(), "little")
        return point + ((nonce + challenge * secret) % ORDER + excess).to_bytes(32, "little")

    # Adding the point of order 2 negates both x and y.
    sign, y = divmod(int.from_bytes(_times_base(nonce), "little"), 2**255)
    mixed = ((1 - sign) * 2**255 + PRIME - y).to_bytes(32, "little")
    yield "large-s", "has an S that is not reduced", signature(_times_base(nonce), nonce, ORDER)
    yield "weak-r", "has an R of order 1", signature(IDENTITY, 0)
    yield "mixed-r", "holds only when multiplied by the cofactor", signature(mixed, nonce)
