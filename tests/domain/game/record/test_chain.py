from hashlib import sha256

import pytest

from starledger import v1 as pb
from starledger.domain.game.record.chain import GENESIS, BrokenChain, seal, unseal, withhold


@pytest.fixture
def commit():
    secrets = {seat: pb.Secrets(salt=seat.encode() + bytes(16)) for seat in ("", "Red", "Blue")}
    return seal(GENESIS, pb.CommitBody(game_id="test", number=1), secrets)


def test_the_hash_is_as_documented(commit):
    digests = b"".join(sha256(envelope.contents).digest() for envelope in commit.envelopes)
    assert commit.hash == sha256(bytes(32) + sha256(commit.body).digest() + digests).digest()


def test_a_copy_without_other_peoples_envelopes_still_verifies(commit):
    copy = withhold(commit, {"Red"})
    assert [bool(envelope.contents) for envelope in copy.envelopes] == [False, True, False]
    assert unseal(GENESIS, copy).game_id == "test"


def test_an_envelope_cannot_be_changed_or_dropped(commit):
    commit.envelopes[1].contents += b"\x00"
    with pytest.raises(BrokenChain, match="envelope"):
        unseal(GENESIS, commit)
    del commit.envelopes[1]
    with pytest.raises(BrokenChain, match="does not follow"):
        unseal(GENESIS, commit)
