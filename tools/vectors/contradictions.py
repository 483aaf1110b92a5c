"""Proofs against a server, and files that only look like them."""

from typing import Any

from starledger import v1 as pb
from starledger.common.signed_heads import latest_text
from starledger.domain.game.record.chain import digests
from tests.support.signed_games import server_key
from tools.vectors.manifest import Manifest
from tools.vectors.table import KEY, table, volley


def add_to(vectors: Manifest) -> None:
    def add(verdict: str, name: str, what: str, kept: pb.Head, shown: pb.Head, **rest: Any) -> None:
        heads = {"kept": KEY.sign(kept, 0), "shown": KEY.sign(shown, 0)}
        file = vectors.file(f"{name}.contradiction.json", pb.Contradiction(**heads | rest))
        vectors.expect(verdict, file, what)

    game = table()
    start, other = game.game.head, game.branch()
    game.send("Red", report=volley(6))
    other.send("Red", report=volley(2))
    ours, theirs = game.game.head, other.game.head
    other.send("Red", report=volley(3))
    later, links = other.game.head, [digests(other.commits[-1])]

    add("proved", "two-histories", "Two heads of one length differ.", ours, theirs)
    what = "A longer history has another hash in a kept head's place."
    add("proved", "longer", what, ours, later, hash_instead=theirs.hash, links=links)
    latest = KEY.sign_text(latest_text(start, ours.hash))
    what = "Shown a head, the server signs that the game ends before it."
    add("proved", "rollback", what, ours, start, latest_signature=latest)

    what = "The one head extends the other."
    add("unproved", "extension", what, theirs, later, hash_instead=theirs.hash, links=links)
    what = "It claims another hash, from which the links do not lead to the later head."
    add("unproved", "false-links", what, theirs, later, hash_instead=ours.hash, links=links)
    add("unproved", "earlier", "An earlier head is passed off as a rollback.", ours, start)
    framed = pb.Contradiction(kept=KEY.sign(ours, 0), shown=server_key("stranger").sign(theirs, 0))
    file = vectors.file("two-servers.contradiction.json", framed)
    vectors.expect("unproved", file, "A stranger signs the second history.")
