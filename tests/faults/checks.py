"""What must hold afterwards. Each check yields a sentence for each thing that is wrong."""

from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple

from starledger import v1 as pb

SERVERS_OWN = ("bot ", "deadline ", "outage ")
"""How the ids begin of the requests that servers send themselves."""


class Seen(NamedTuple):
    """An event, as any reader must see it."""

    number: int
    request_id: str
    time: int
    digest: bytes

    @classmethod
    def of(cls, entry):
        digest = sha256(entry.event.SerializeToString(deterministic=True)).digest()
        return cls(entry.number, entry.request_id, entry.time.ToNanoseconds(), digest)


class Answer(NamedTuple):
    """One answer to a request: a receipt or, with no head, a refusal."""

    request_id: str
    head: pb.Head | None = None
    events: tuple[Seen, ...] = ()
    """A receipt lists only the first of a great many."""

    @classmethod
    def of(cls, request_id, receipt):
        return cls(request_id, receipt.head, tuple(map(Seen.of, receipt.entries)))


def commands(record, answers):
    """The record has just what was acknowledged, once, and what the servers sent themselves."""
    by_request = defaultdict(list)
    for event in record:
        by_request[event.request_id].append(event)
    for request_id, head, events in answers:
        stored = by_request.get(request_id, [])
        if head is None:
            if stored:
                yield f"{request_id} was refused, but is stored."
        elif tuple(stored[: len(events)]) != events and not set(events) <= set(stored):
            yield f"{request_id} was acknowledged at event {events[0].number}, and is lost."
        elif [x.number for x in stored] != list(range(events[0].number, head.events + 1)):
            yield f"{request_id} was applied twice: it has events {[x.number for x in stored]}."
    for request_id in by_request.keys() - {each.request_id for each in answers}:
        if not request_id.startswith(SERVERS_OWN):
            yield f"{request_id} is stored, but nobody had an answer to it."
        elif len({each.time for each in by_request[request_id]}) > 1:
            yield f"{request_id} was applied twice."


def watcher(record, seen, who="A watcher"):
    """Only the first thing wrong, since all that follows is out of step."""
    for due, event in enumerate(seen, 1):
        if event.number > due:
            yield f"{who} had a gap: event {event.number} came when {due} was due."
        elif event.number < due:
            yield f"{who} saw event {event.number} again, when {due} was due."
        elif due > len(record) or event != record[due - 1]:
            yield f"{who} saw an event {due} that is not the record's."
        else:
            continue
        return
    if len(seen) < len(record):
        yield f"{who} saw only {len(seen)} of {len(record)} events."


def feed_order(stored, orders):
    """Each is a list of games' ids with event numbers: as in the log, and as readers had them."""
    for order in orders:
        for logged, read in zip(stored, order, strict=False):
            if logged != read:
                yield f"A reader of the feed had {read} where the log has {logged}."
                break


def projections(kept, rebuilt):
    """Each is the rows of every table, by its name."""
    for table, rows in rebuilt.items():
        if missing := rows - kept[table]:
            yield f"{table} lacked {missing.total()} of a rebuild's rows: {next(iter(missing))}"
        if extra := kept[table] - rows:
            yield f"{table} had {extra.total()} rows that a rebuild has not: {next(iter(extra))}"


def verification(findings):
    if not findings.ok:
        yield f"It does not verify: {findings.problems[0].message}"
    yield from (f"Not all is signed: {each.text}" for each in findings.senders if each.unsigned)
