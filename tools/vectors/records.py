"""Chains, heads, keys and standings."""

import gzip
import json
from pathlib import Path

from starledger import v1 as pb
from starledger.common.signed_heads import handover_text, standings_text
from starledger.domain.game.record.chain import withhold
from tests.support.signed_games import server_key
from tools.vectors.manifest import Manifest
from tools.vectors.table import KEY, table, volley, with_last_altered

RELEASED = Path("tests/releases/0.1.0/archives/spring-cleaning-table-finished.starledger.gz")


def add_to(vectors: Manifest) -> None:
    _histories(vectors)
    _last_lines(vectors)
    _keys(vectors)
    _talk(vectors)
    _invented_damage(vectors)
    old = vectors.file("release-0.1.0.starledger.gz", gzip.decompress(RELEASED.read_bytes()))
    vectors.expect("sound", old, "A game in version 1 of the format, with no signed command.")


def _histories(vectors: Manifest) -> None:
    game = table()
    early, other, start = KEY.sign(game.game.head, 0), game.branch(), game.branch()
    first = game.send("Red", report=volley(6))
    late, whole = game.game.head, game.export(KEY)
    honest = vectors.export("table", whole)
    heads = [
        vectors.file("early.head.json", early),
        vectors.file("late.head.json", KEY.sign(late, 0)),
        vectors.file("late.head", f"table:{late.commits}:{late.events}:{late.hash}\n".encode()),
    ]
    vectors.expect("sound", honest, "A table game in which every command is signed.")
    vectors.expect("sound", honest, "With its heads and its key.", heads=heads, key=KEY.public_key)

    other.record("Red", pb.Command(report=volley(2)))
    rewritten = vectors.export("rewritten", other.export(KEY))
    vectors.expect("sound", rewritten, "The last hit is replaced by a smaller, unsigned one.")
    what = "That rewrite, with heads from before and after the true hit."
    vectors.expect("unsound", rewritten, what, heads=heads[:2], event=first)
    shorter = vectors.export("rolled-back", start.export(KEY))
    what = "The last hit is gone, but somebody has its head."
    vectors.expect("unsound", shorter, what, heads=heads[2:], event=first)

    *lines, commit, ending = whole.splitlines(keepends=True)
    changed = json.loads(commit) | {"body": json.loads(other.export(KEY).splitlines()[-2])["body"]}
    for name, rest, what in (
        ("changed", [json.dumps(changed).encode(), b"\n", ending], "A body changes, not its hash."),
        ("missing", [ending], "The last commit is cut out, and the head is left."),
        ("cut-short", [commit[:100]], "The file ends within its last commit."),
    ):
        vectors.expect("unsound", vectors.export(name, b"".join(lines + rest)), what, event=first)
    newer = vectors.export("newer", lines[0].replace(b'"version":2', b'"version":99'))
    vectors.expect("refused", newer, "A version of the format that is yet to come.")


def _last_lines(vectors: Manifest) -> None:
    game = table()
    *lines, ending = game.export(KEY).splitlines(keepends=True)

    def add(name: str, what: str, event: int, **changes: object) -> None:
        last = json.dumps(json.loads(ending) | changes).encode()
        file = vectors.export(name, b"".join([*lines, last, b"\n"]))
        vectors.expect("unsound", file, what, event=event)

    end, flattering = game.game.events + 1, {"Red": "100", "Blue": "0"}
    signature = KEY.sign_text(standings_text(game.game.head, flattering))
    what = "The server signs standings that are not the sum of the awards."
    add("false-standings", what, end, standings=flattering, standings_signature=signature)
    what = "True standings, with the signature of others."
    add("false-standings-signature", what, end, standings_signature=signature)
    add("false-head-signature", "The head has the signature of another.", 1, signature=signature)


def _keys(vectors: Manifest) -> None:
    game, new = table(), server_key("new server")
    handover = pb.KeyHandover(old_key=KEY.public_key, new_key=new.public_key)
    handover.signature = KEY.sign_text(handover_text(handover))
    rekeyed = vectors.export("rekeyed", game.export(new, handovers=[handover]))
    vectors.expect("sound", rekeyed, "The known key vouches for a new one.", key=KEY.public_key)

    swapped = vectors.export("swapped-key", game.export(new))
    what = "A new key signs, and the known one has not vouched for it."
    vectors.expect("unsound", swapped, what, key=KEY.public_key, event=1)
    handover.signature = new.sign_text(handover_text(handover))
    file = vectors.export("false-handover", game.export(new, handovers=[handover]))
    vectors.expect(
        "unsound", file, "The new key signs its own handover.", event=game.game.events + 1
    )


def _talk(vectors: Manifest) -> None:
    game = table()
    said, place = game.send("Red", talk={"text": "Ring me later."}), game.game.commits - 1
    game.send("Blue", talk={"text": "Good shot."})
    game.send("Red", erase={"event": said})
    commits = list(game.commits)
    commits[place] = withhold(commits[place], ())
    file = vectors.export("erased", game.export(KEY, commits))
    vectors.expect("sound", file, "Of two messages, one was erased by its author.")


def _invented_damage(vectors: Manifest) -> None:
    game = table()
    signed = game.signed("Red", report=volley(6))
    first = game.record("Red", pb.Command(report=volley(20)), signed)
    forged = with_last_altered(game, lambda body: body.command.CopyFrom(signed.statement.command))
    what = "Red signs for 6 shields, and the events give 20. That takes the rules to see."
    file = vectors.export("invented-damage", forged)
    vectors.expect("unsound", file, what, event=first, without_rules="sound")
