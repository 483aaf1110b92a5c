"""The server's Ed25519 key, with which it vouches for the head of each game's chain."""

import hmac
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from starledger import v1 as pb
from starledger.common.ed25519 import KeyPair
from starledger.common.refusal import Refusal, bad_value
from starledger.common.signed_heads import handover_text, head_text, is_genuine
from starledger.fileio import disk


class SigningKey:
    def __init__(self, private_key: Ed25519PrivateKey) -> None:
        self._seed = private_key.private_bytes_raw()
        self._keys = KeyPair(self._seed)
        self.public_key = self._keys.public.hex()

    @classmethod
    def at(cls, path: Path, *, create: bool) -> Self:
        try:
            if create and not path.exists():
                _create(path)
            key = pem.load_pem_private_key(path.read_bytes(), password=None)
        except OSError as error:
            raise bad_value(
                "key", f"The key file {path} cannot be used: {error.strerror}."
            ) from None
        except (ValueError, TypeError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            raise bad_value("key", f"{path} is not an Ed25519 private key in PEM form.")
        return cls(key)

    @classmethod
    def found_at(cls, path: Path, public_key: str) -> Self | None:
        """If the file is there, and has that key."""
        with suppress(Refusal):
            if (key := cls.at(path, create=False)).public_key == public_key:
                return key
        return None

    def sign(self, head: pb.Head, imported_commits: int) -> pb.SignedHead:
        return pb.SignedHead(
            head=head,
            imported_commits=imported_commits,
            public_key=self.public_key,
            signature=self.sign_text(head_text(head, imported_commits)),
        )

    def hand_over(self, new_key: str, game_id: str = "") -> pb.KeyHandover:
        """For one game, or else for all."""
        handover = pb.KeyHandover(old_key=self.public_key, new_key=new_key, game_id=game_id)
        handover.signature = self.sign_text(handover_text(handover))
        return handover

    def sign_text(self, text: bytes) -> str:
        return self._keys.sign(text).hex()

    def made(self, signed: pb.SignedHead) -> bool:
        return signed.public_key == self.public_key and is_genuine(signed)

    @property
    def operator_key(self) -> str:
        return self.secret_for("operator")

    def secret_for(self, purpose: str) -> str:
        return self.derive(purpose).hex()[:32]

    def derive(self, purpose: str) -> bytes:
        """The same on every server that shares this key, and one less secret to keep."""
        return hmac.digest(self._seed, purpose.encode(), "sha256")


def _create(path: Path) -> None:
    """The file appears whole, readable by its owner alone, and never replaces another's."""
    key = Ed25519PrivateKey.generate()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(
            key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        )
        draft.flush()
        disk.sync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
