"""What somebody with the file, or the database, might do to a record."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg

from starledger import v1 as pb
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import GENESIS, seal
from starledger.domain.game.record.envelopes import opened
from starledger.domain.scoring.standings import ranked
from starledger.formats.export import write_export


def bodies_of(commits):
    return [pb.CommitBody.FromString(commit.body) for commit in commits]


def rechained(bodies):
    """The commits of these bodies, with every number and hash made to fit."""
    commits, events = [], 0
    for number, body in enumerate(bodies, 1):
        body.number, body.first_event = number, events + 1
        events += len(body.events)
        commits.append(seal(commits[-1].hash if commits else GENESIS, body, {}))
    return commits


def exported(commits, key=None, handovers=(), imported=0):
    """A file whose last line agrees with its commits."""
    game = Game(pb.CommitBody.FromString(commits[0].body).game_id)
    for commit in commits:
        game.follow(commit)
    head = key.sign(game.head, imported) if key else pb.SignedHead(head=game.head)
    standings = ranked(game.card, game.totals)
    return b"".join(write_export(commits, head, standings, key and key.sign_text, handovers))


@contextmanager
def database(url, *, unguarded=False):
    """Gives a function that runs SQL directly, and returns any rows."""
    if url.startswith("sqlite"):
        connection = sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None)
        unguard = [
            f"DROP TRIGGER commits_refuses_{verb}" for verb in ("update", "delete", "insert")
        ]
        placeholder = "?"
    else:
        connection = psycopg.connect(url, autocommit=True)
        unguard, placeholder = ["DROP TRIGGER refuse_change ON commits"], "%s"

    def run(statement, *values):
        cursor = connection.execute(statement.replace("?", placeholder), values)
        return cursor.fetchall() if cursor.description else None

    with closing(connection):
        for statement in unguard if unguarded else ():
            run(statement)
        yield run


def resealed(commits, alter):
    """The commits after `alter(body, envelopes by seat)` has seen each, with new hashes."""
    forged = []
    for commit, body in zip(commits, bodies_of(commits), strict=True):
        envelopes = dict(opened(commit, body))
        alter(body, envelopes)
        forged.append(seal(forged[-1].hash if forged else GENESIS, body, envelopes))
    return forged
