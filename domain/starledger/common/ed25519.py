"""Ed25519, for servers and devices alike. libsodium's refuses a key that would fit anything."""

from nacl.bindings import crypto_sign, crypto_sign_open, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError

KEY_BYTES, SIGNATURE_BYTES = 32, 64


class KeyPair:
    def __init__(self, seed: bytes) -> None:
        self.public, self._secret = crypto_sign_seed_keypair(seed)

    def sign(self, text: bytes) -> bytes:
        return crypto_sign(text, self._secret)[:SIGNATURE_BYTES]


def verifies(key: bytes, signature: bytes, text: bytes) -> bool:
    if (len(key), len(signature)) != (KEY_BYTES, SIGNATURE_BYTES):
        return False
    try:
        crypto_sign_open(signature + text, key)
    except BadSignatureError:
        return False
    return True
