"""Signing a store with another key, for which the old one vouches if it can."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.signing import SigningKey
from starledger.app.verifying.verification import verify_stored
from starledger.common.league_ids import noun_for
from starledger.common.refusal import bad_value, impossible
from starledger.common.signed_heads import successors
from starledger.store.handovers import EVERY_GAME
from starledger.store.store import Store, require_existing


class Rekeyed(NamedTuple):
    public_key: str
    damaged: list[str]
    vouched: bool
    """Whether devices that know the old key will take the new one."""


def rekey(
    store_url: str,
    key_path: Path,
    old_key: SigningKey | None = None,
    *,
    usual_place: Path | None = None,
    skip_damaged: bool = False,
) -> Rekeyed:
    """A game that does not verify is never signed.

    With no `old_key`, it is looked for in its `usual_place`. One that turns up later can still
    vouch, for the key that the store has by then.
    """
    from starledger.store.sharing import require_unused  # It is slow to import.

    require_existing(store_url)
    require_unused(store_url)  # A server would go on signing new games with the old key.
    with closing(Store(store_url)) as store:
        signer = store.public_key() or ""
        if not old_key and usual_place:
            old_key = SigningKey.found_at(usual_place, signer)
        if old_key and old_key.public_key != signer and not SigningKey.found_at(key_path, signer):
            raise bad_value("old_key", f"{store.name} is not signed with that old key.")
        heads, damaged = _sound_heads(store, signer, skip_damaged)
        key = SigningKey.at(key_path, create=True)
        former = old_key.public_key if old_key else signer
        handovers = [old_key.hand_over(key.public_key)] if old_key else []
        store.change_key(
            key.public_key,
            [(each, key.sign(each.head, each.imported_commits)) for each in heads],
            handovers if former != key.public_key else [],
        )
        known = successors(former, EVERY_GAME, store.handovers.of(EVERY_GAME))
        return Rekeyed(key.public_key, damaged, key.public_key in known)


def _sound_heads(
    store: Store, signer: str, skip_damaged: bool
) -> tuple[list[pb.SignedHead], list[str]]:
    """With the ids of the games that were left out."""
    heads, damaged = [], []
    for game_id in store.record_ids():
        signed = store.signed_head(game_id)
        if signed and verify_stored(store, game_id, signer).ok:
            heads.append(signed)
        elif skip_damaged:
            damaged.append(game_id)
        else:
            message = (
                f"{noun_for(game_id).title()} {game_id} does not verify, so nothing was signed."
            )
            raise impossible("store", f"{message} Give --skip-damaged to sign the others.")
    return heads, damaged
