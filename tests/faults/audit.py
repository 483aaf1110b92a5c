"""When play has stopped: gathering what the checks compare."""

import random

from starledger import v1 as pb
from starledger.client.transport.blocking import finish
from tests.faults import checks
from tests.faults.checks import Seen
from tests.faults.play import HOST
from tests.faults.stores import Sqlite
from tests.faults.wires import Wire

SAVED_HEADS = 20


class Audit:
    def __init__(self, store, callers, load, receiver):
        self._store, self._callers, self._load = store, callers, load
        self._watchers, self._feed_readers = load.watchers, load.feed_readers
        self._receiver = receiver
        self._tally, self.dice = callers.tally, random.Random(0)

    def _ask(self, request, first=None):
        return self._callers.ask(request, HOST, self.dice, first)

    def findings(self):
        """The servers that lived through it say how things stand, and then a new one is asked."""
        games = sorted(self._callers.answers)
        warm = {x: [self._standings(x, y) for y in self._callers.servers.up()] for x in games}
        club = self._load.club
        tables = [club.table(each) for each in self._callers.servers.up()]
        self._callers.servers.leave_one_new()
        yield from (f"The league: {x}" for x in club.findings(tables))
        for game_id in games:
            yield from (f"Game {game_id}: {x}" for x in self._game(game_id, warm[game_id]))
        stored = {game_id for (game_id,) in self._store.sql("SELECT game_id FROM heads")}
        yield from (f"Nobody was told of game {x}." for x in stored.difference(games, [club.id]))
        yield from checks.feed_order(self._logged(), (x.order for x in self._feed_readers))
        yield from self._projections()
        yield from (f"A device was told: {x}" for x in self._callers.alarms if x.kind != "notice")

    def _logged(self):
        """From the rows themselves. Each request of the run is one run of rows."""
        place = "rowid" if isinstance(self._store, Sqlite) else "notification_id"
        select = f"SELECT state FROM commits WHERE originator_id != ? ORDER BY {place}"
        rows = self._store.sql(select, self._load.club.id)
        bodies = (pb.CommitBody.FromString(pb.Commit.FromString(x).body) for (x,) in rows)
        return [(x.game_id, x.first_event + n) for x in bodies for n in range(len(x.events))]

    def _standings(self, game_id, server=None):
        return self._ask(pb.GetStandingsRequest(game_id=game_id), server).standings

    def _record(self, game_id):
        request, record = pb.ListEventsRequest(game_id=game_id, page_size=1000), []
        while True:
            page = self._ask(request)
            record += map(Seen.of, page.entries)
            if not page.next_page_token:
                return record
            request.page_token = page.next_page_token

    def _game(self, game_id, warm):
        record, answers = self._record(game_id), self._callers.answers[game_id]
        yield from checks.commands(record, answers)
        for each in self._watchers[game_id]:
            yield from checks.watcher(record, each.seen)
        for each in self._feed_readers:
            yield from checks.watcher(record, each.seen[game_id], "A reader of the feed")
        for token, witness in self._callers.witnesses.items():
            if witness.expected(game_id):
                finish(Wire(self._callers, token, self.dice).inquire(witness.look(game_id)))
                self._tally.add("games held to what a device had witnessed")
        standings = self._standings(game_id)
        if any(each != standings for each in warm):
            yield "A server had other standings in memory than the store gives."
        heads = [each.head for each in answers if each.head][-SAVED_HEADS:]
        is_over = standings.stage == pb.STAGE_FINAL
        verify = pb.VerifyGameRequest(game_id=game_id, saved_heads=heads, deep=is_over)
        yield from checks.verification(self._ask(verify).verification)

        requests = {each.request_id for each in record}
        self._tally.add("games checked and verified")
        self._tally.add("events, each checked against two watchers and two feeds", len(record))
        self._tally.add("bots' commands", sum(x.startswith("bot ") for x in requests))
        self._tally.add("deadlines passed", sum(x.startswith("deadline ") for x in requests))

    def _projections(self):
        self._ask(pb.ListGamesRequest())  # A read catches up.
        kept = self._store.projections()
        done = self._store.sql("SELECT notice_id FROM deliveries WHERE due IS NULL")
        posted = {each.id for each in self._receiver.posts}
        yield from (
            f"Notice {x} is marked sent, but never came." for (x,) in done if x not in posted
        )
        self._ask(pb.RebuildProjectionsRequest())
        yield from checks.projections(kept, self._store.projections())
        self._tally.add("notices posted to a webhook", len(posted))
        self._tally.add("rows of projections compared", sum(x.total() for x in kept.values()))
