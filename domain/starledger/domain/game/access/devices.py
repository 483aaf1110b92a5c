"""The keys with which a grant's devices sign their commands."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import changed
from starledger.domain.game.draft import Draft


def with_senders_key(draft: Draft, grant: pb.Grant) -> pb.Grant:
    """The oldest key makes room. Its device is added again if it comes back."""
    if not draft.key or draft.key in grant.keys:
        return grant
    return changed(grant, keys=[*grant.keys, draft.key][-limits.KEYS_OF_A_GRANT :])


def add_device(draft: Draft) -> None:
    """Record a key that its grant lacks, as when a token was copied to another machine."""
    grant = draft.actor.grant
    if draft.key and grant.id and draft.key not in grant.keys:
        grant = with_senders_key(draft, grant)
        draft.actor = changed(draft.actor, grant=grant)
        draft.record(pb.Event(device_added=grant))
