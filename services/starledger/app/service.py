"""Putting the service together."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from starledger import v1 as pb
from starledger.app.background.bot_seats import BotSeats
from starledger.app.background.follower import Follower
from starledger.app.background.timers import Timers
from starledger.app.calls.archive import Archive, require_sound
from starledger.app.calls.commands import Commands
from starledger.app.calls.express import Express
from starledger.app.calls.inquiries import Inquiries
from starledger.app.calls.invitations import Invitations
from starledger.app.calls.league import League
from starledger.app.calls.long_reads import LongReads
from starledger.app.calls.queries import Queries
from starledger.app.calls.reception import Reception
from starledger.app.calls.webhooks import Webhooks
from starledger.app.notifying.destinations import Destinations
from starledger.app.reading.games import Games, no_such_game
from starledger.app.signing import SigningKey
from starledger.app.streams.alarms import Alarms
from starledger.app.streams.feeds import Feeds
from starledger.app.streams.prompt_streams import PromptStreams
from starledger.app.streams.watching import Watching
from starledger.app.verifying.verification import verify_stored
from starledger.app.workers.pool import InPlace, Workers
from starledger.app.writing.writer import Writer
from starledger.domain.game.game import Game
from starledger.domain.game.refusal import bad_value, impossible
from starledger.domain.scoring.standings import ranked
from starledger.formats.export import GAME_ID, write_export
from starledger.store.store import Store, sqlite_path

READING_WORKERS = 2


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
        with ExitStack() as opened:
            self.store = opened.enter_context(closing(Store(store_url)))
            self.key = _key_of(self.store, key_path)
            self.games = Games(self.store, self.key)
            readers = Workers(store_url, key_path, READING_WORKERS)
            thinkers, here = Workers(store_url, key_path, 1), InPlace(self.games)
            self.long_reads = LongReads(self.games, readers) if workers else None
            self.alarms = Alarms()
            self.feeds = Feeds(self.games, self.alarms)
            self.watching = Watching(self.games, self.alarms, self.feeds)
            writer = Writer(self.games, self.alarms.ring)
            self.commands = Commands(self.games, writer)
            self.express = Express(self.games, writer)
            self.invitations = Invitations(self.games)
            self.queries = Queries(self.games)
            self.inquiries = Inquiries(self.games)
            self.archive = Archive(self.games, writer, readers if workers else here)
            self.league = League(self.games)
            self.prompt_streams = PromptStreams(self.games, self.league, self.alarms)
            self.webhooks = Webhooks(self.games, self.league, destinations)
            self.reception = Reception(self.key.public_key)
            self.parts = (
                self.reception,
                self.commands,
                self.invitations,
                self.queries,
                self.inquiries,
                self.archive,
                self.league,
                self.watching,
                self.prompt_streams,
                self.webhooks,
            )
            bots = BotSeats(self.games, writer, thinkers if workers else here)
            opened.callback(bots.stop)
            opened.callback(thinkers.close)
            opened.callback(readers.close)
            self.games.listeners.append(bots.notice)
            self.follower = Follower(self.store, self._announce, self.league.catch_up)
            opened.callback(self.follower.stop)
            opened.callback(Timers(self.games, writer, bots.notice).stop)
            if destinations:
                from starledger.app.notifying.courier import Courier  # It is slow to import.

                opened.callback(Courier(self.games, destinations).stop)
            self.close = opened.pop_all().close

    def _announce(self, last_commits: dict[str, int]) -> None:
        self.feeds.announce(last_commits)
        self.prompt_streams.announce(last_commits)


def open_existing(store_url: str) -> Store:
    if (path := sqlite_path(store_url)) and not path.exists():
        raise bad_value("store", f"There is no database at {path}.")
    return Store(store_url)


def verify_store(store_url: str, public_key: str = "", deep: bool = False) -> list[pb.Verification]:
    """With no key given, the one that the database names is used, and proves less."""
    with closing(open_existing(store_url)) as store:
        key = public_key or store.public_key() or ""
        reports = [verify_stored(store, game_id, key, deep=deep) for game_id in store.game_ids()]
    for report in reports:
        if report.ok and not public_key:
            report.trust = pb.TRUST_SELF_SIGNED
            report.unchecked.append("Whether the key that the database names is the server's own.")
    return reports


def archive_game(store_url: str, game_id: str) -> bytes:
    """An export with every envelope, the seed of the dice too. So it takes the database itself."""
    with closing(open_existing(store_url)) as store:
        if (signed := store.signed_head(game_id) if GAME_ID.fullmatch(game_id) else None) is None:
            raise no_such_game(game_id)
        require_sound(verify_stored(store, game_id, signed.public_key))
        game = store.load(game_id, signed.head.commits, Game.follow)
        commits = store.commits(game_id, 0, game.commits)
        return b"".join(write_export(commits, signed, ranked(game.card, game.totals)))


def rekey(store_url: str, key_path: Path) -> str:
    """Sign every game with another key, if every game verifies. Returns the public key."""
    with closing(open_existing(store_url)) as store:
        heads = []
        for game_id in store.game_ids():
            signed = store.signed_head(game_id)
            if signed is None or not verify_stored(store, game_id, store.public_key() or "").ok:
                raise impossible("store", f"Game {game_id} does not verify, so nothing was signed.")
            heads.append(signed)
        key = SigningKey.at(key_path, create=True)
        store.change_key(key.public_key, [key.sign(h.head, h.imported_commits) for h in heads])
        return key.public_key
