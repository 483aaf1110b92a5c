"""Putting table games straight into a store, which is much quicker than playing them."""

from benchmarks.workload import nth_hit
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.app.writing.commit_builder import Scribe
from starledger.client import facts
from starledger.store.rows import Batch, Credential, Request


def table_game(game_id: str, events: int, key: SigningKey, host: Caller) -> Batch:
    """Two ships, and then a commit for each scored hit. It has no snapshots."""
    scribe = Scribe.found(game_id, pb.Create(setup=pb.Setup(title="Benchmark")), "new")
    for player in ("Red", "Blue"):
        scribe.write(pb.Command(report=facts.launch(player, f"{player} One", 140)))
    hits = 0
    while scribe.game.events < events:
        scribe.write(pb.Command(report=nth_hit(hits)))
        hits += 1
    held = [Credential(host.digest, scribe.actor.grant.id)]
    return Batch(scribe.pages.commits, key.sign(scribe.game.head, 0), Request("new", ""), held)
