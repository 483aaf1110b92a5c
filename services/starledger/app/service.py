"""Putting the service together."""

import logging
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from starledger.app.commands.game_commands import Commands
from starledger.app.commands.joining import Joining
from starledger.app.commands.league_commands import LeagueCommands
from starledger.app.commands.webhooks import Webhooks
from starledger.app.feed.stream import Feed
from starledger.app.jobs.bot_seats import BotSeats
from starledger.app.jobs.follower import Follower
from starledger.app.jobs.outages import Outages
from starledger.app.jobs.timers import Timers
from starledger.app.jobs.webhooks.destinations import Destinations
from starledger.app.projections.projector import Projector
from starledger.app.queries.archive import Archive
from starledger.app.queries.audit_queries import AuditQueries
from starledger.app.queries.data_queries import DataQueries
from starledger.app.queries.game_queries import Queries
from starledger.app.queries.league_queries import LeagueQueries
from starledger.app.queries.listings import Listings
from starledger.app.queries.long_reads import LongReads
from starledger.app.queries.server_info import ServerInfo
from starledger.app.reading.games import Games
from starledger.app.reading.leagues import Leagues
from starledger.app.signing import SigningKey
from starledger.app.streams.broadcasts import Broadcasts
from starledger.app.streams.prompt_streams import PromptStreams
from starledger.app.streams.subscriptions import Subscriptions
from starledger.app.streams.watching import Watching
from starledger.app.workers.pool import InPlace, Workers
from starledger.app.writing.league_writer import LeagueWriter
from starledger.app.writing.own_commands import OwnCommands
from starledger.app.writing.pipeline import Pipeline
from starledger.app.writing.writer import Writer
from starledger.common.refusal import bad_value
from starledger.scenarios import SCENARIOS
from starledger.store.store import Store, sqlite_path

READING_WORKERS = 2

log = logging.getLogger(__name__)


def default_key_path(store_url: str, data_folder: Path) -> Path:
    """Beside a SQLite file, so that the two are backed up together."""
    database = sqlite_path(store_url)
    return Path(f"{database}.key") if database else data_folder / "postgresql.key"


def _key_of(store: Store, path: Path) -> SigningKey:
    """Servers that share a database must sign with one key."""
    advice = "Give that key with --key or, if it is lost, run `starledger admin rekey`."
    if store.public_key() and not path.exists():
        raise bad_value("key", f"The key that signs {store.name} is not at {path}. {advice}")
    key = SigningKey.at(path, create=True)
    store.claim_key(key.public_key)
    if store.public_key() != key.public_key:
        raise bad_value("key", f"{store.name} is signed with another key than {path}. {advice}")
    return key


class Service:
    """Each call of the API is the method of the same name on one of its parts."""

    def __init__(
        self,
        store_url: str,
        key_path: Path,
        allow_webhooks: Iterable[str] = (),
        *,
        workers: bool = False,
    ) -> None:
        """With `workers`, slow work is done in other processes, which start when needed."""
        destinations = Destinations(allow_webhooks)
        for name, scenario in SCENARIOS.items():  # Any that does not load says so now.
            if package := scenario.package:
                log.info("The scenario %s is from %s %s.", name, package.name, package.version)
        with ExitStack() as opened:
            self.store = opened.enter_context(closing(Store(store_url, serving=True)))
            self.key = _key_of(self.store, key_path)
            self.games = Games(self.store, self.key)
            self.leagues = Leagues(self.games)
            readers = Workers(store_url, key_path, READING_WORKERS)
            thinkers, here = Workers(store_url, key_path, 1), InPlace(self.games)
            self.long_reads = LongReads(self.games, readers) if workers else None
            self.subscriptions = Subscriptions()
            self.broadcasts = Broadcasts(self.games, self.subscriptions)
            self.watching = Watching(self.games, self.subscriptions, self.broadcasts)
            pipeline = opened.enter_context(closing(Pipeline(self.store)))
            writer = Writer(self.games, pipeline, self._publish)
            league_writer = LeagueWriter(self.leagues, pipeline)
            self.feed = opened.enter_context(closing(Feed(self.leagues, self.subscriptions)))
            own = OwnCommands(self.games, writer)
            if self.store.is_backup():  # To serve it where it lies is to restore it.
                own.record_restore(self.store.game_ids())
                league_writer.record_restore()
                self.store.set_backup(False)
            self.commands = Commands(self.games, writer)
            self.joining = Joining(self.games, writer)
            self.queries = Queries(self.games)
            self.audit_queries = AuditQueries(self.games)
            self.archive = Archive(self.games, readers if workers else here)
            self.projector = Projector(self.games, self.leagues)
            self.listings = Listings(self.games, self.projector)
            self.prompt_streams = PromptStreams(self.games, self.projector, self.subscriptions)
            self.webhooks = Webhooks(self.games, self.projector, destinations)
            self.league_commands = LeagueCommands(self.leagues, league_writer)
            self.league_queries = LeagueQueries(self.leagues, self.projector)
            self.server_info = ServerInfo(self.games)
            self.data = DataQueries(self.games, readers if workers else here, self.server_info)
            self.parts = (
                self.server_info,
                self.commands,
                self.joining,
                self.queries,
                self.audit_queries,
                self.archive,
                self.data,
                self.listings,
                self.watching,
                self.feed,
                self.prompt_streams,
                self.webhooks,
                self.league_commands,
                self.league_queries,
            )
            bots = BotSeats(self.games, writer, thinkers if workers else here)
            opened.callback(bots.stop)
            opened.callback(thinkers.close)
            opened.callback(readers.close)
            self.games.listeners.append(bots.notice)
            self.follower = Follower(self.store, self._announce, self.projector.catch_up)
            opened.callback(self.follower.stop)
            outages = Outages(self.games, own, self.projector.catch_up)
            opened.callback(Timers(self.games, own, outages, bots.notice).stop)
            if destinations:
                # It is slow to import.
                from starledger.app.jobs.webhooks.sender import WebhookSender

                opened.callback(WebhookSender(self.games, destinations).stop)
            self.close = opened.pop_all().close

    def _publish(self, game_id: str) -> None:
        self.subscriptions.notify(game_id)
        self.feed.announce()

    def _announce(self, last_commits: dict[str, int]) -> None:
        self.games.forget_stale_talk(last_commits)
        self.broadcasts.announce(last_commits)
        self.prompt_streams.announce(last_commits)
        if last_commits:
            self.feed.announce()
