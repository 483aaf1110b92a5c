"""Checking that two signed heads cannot both be true."""

from starledger import v1 as pb
from starledger.common.hashing import GENESIS, next_hash
from starledger.common.signed_heads import is_genuine, is_signed, latest_text, successors


def flaw_in(proof: pb.Contradiction) -> str:
    """Why it proves nothing against the server. It is empty if the proof holds."""
    kept, shown = proof.kept.head, proof.shown.head
    if not is_genuine(proof.kept) or not is_genuine(proof.shown):
        return "a head's signature is false"
    if kept.game_id != shown.game_id:
        return "its heads are of different games"
    keys = successors(proof.kept.public_key, kept.game_id, proof.handovers)
    if proof.shown.public_key not in keys:
        return "its heads were signed by different servers"
    if shown.commits < kept.commits:
        text = latest_text(shown, kept.hash)
        is_later = is_signed(text, proof.shown.public_key, proof.latest_signature)
        return "" if is_later else "nothing shows that the shorter history was signed later"
    instead = proof.hash_instead or shown.hash
    if len(proof.links) != shown.commits - kept.commits or _end_of(instead, proof) != shown.hash:
        return "its links do not lead to the later head"
    return "" if instead != kept.hash else "the one head extends the other"


def _end_of(start: str, proof: pb.Contradiction) -> str:
    """Empty unless every hash and digest is whole, or bytes could be moved from one to the next."""
    try:
        reached = bytes.fromhex(start)
    except ValueError:
        return ""
    if reached.hex() != start or len(reached) != len(GENESIS):
        return ""
    for link in proof.links:
        if any(len(each) != len(GENESIS) for each in (link.body_digest, *link.envelope_digests)):
            return ""
        reached = next_hash(reached, link.body_digest, link.envelope_digests)
    return reached.hex()
