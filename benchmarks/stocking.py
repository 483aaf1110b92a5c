"""Putting table games straight into a store, which is much quicker than playing them."""

from benchmarks.workload import nth_hit
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.client import facts
from starledger.store.rows import Batch, Credential, Request


def table_game(game_id: str, events: int, key: SigningKey, host: Caller) -> Batch:
    """Two ships, and then a commit for each scored hit. It has no snapshots."""
    builder = CommitBuilder.found(game_id, pb.Create(setup=pb.Setup(title="Benchmark")), "new")
    for player in ("Red", "Blue"):
        builder.write(pb.Command(report=facts.launch(player, f"{player} One", 140)))
    hits = 0
    while builder.game.events < events:
        builder.write(pb.Command(report=nth_hit(hits)))
        hits += 1
    held = [Credential(host.digest, builder.actor.grant.id)]
    return Batch(builder.pending.commits, key.sign(builder.game.head, 0), Request("new", ""), held)
