"""Something to store."""

from starledger import v1 as pb
from starledger.store.rows import Batch, Credential, IndexedCommit, Request


def batch(game_id, after=None, request=None, body=b'\0"\\\xff'):
    """The store does not look inside a commit."""
    number = after.signed_head.head.commits + 1 if after else 1
    return Batch(
        [IndexedCommit(number, pb.Commit(body=body), number, None)],
        pb.SignedHead(head=pb.Head(game_id=game_id, commits=number)),
        Request(request or f"request {number}", "contents"),
        [Credential("token", number)],
        after and after.signed_head,
    )
