"""What an operator does to a store itself, with no server."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.caller import Caller, code_digest
from starledger.app.reading.games import Games, no_such_game
from starledger.app.reading.leagues import Leagues, no_such_league
from starledger.app.signing import SigningKey
from starledger.app.verifying.verification import require_sound, verify_stored
from starledger.app.writing.league_writer import LeagueWriter
from starledger.app.writing.own_commands import OwnCommands
from starledger.app.writing.pipeline import Pipeline
from starledger.app.writing.writer import Writer
from starledger.common.league_ids import is_league
from starledger.common.refusal import bad_value
from starledger.common.signed_heads import leading_to
from starledger.domain.scoring.standings import ranks
from starledger.formats.export import GAME_ID, write_export
from starledger.formats.league_export import write_league
from starledger.store.store import Store, require_existing


def open_existing(store_url: str) -> Store:
    require_existing(store_url)
    return Store(store_url)


def verify_store(store_url: str, public_key: str = "", deep: bool = False) -> list[pb.Verification]:
    """With no key given, the one that the database names is used, and proves less."""
    with closing(open_existing(store_url)) as store:
        key = public_key or store.public_key() or ""
        reports = [verify_stored(store, game_id, key, deep=deep) for game_id in store.record_ids()]
    for report in reports:
        if report.ok and not public_key:
            report.trust = pb.TRUST_SELF_SIGNED
            report.unchecked.append("Whether the key that the database names is the server's own.")
    return reports


def archive_game(
    store_url: str, game_id: str, key_path: Path | None = None, next_key: str = ""
) -> bytes:
    """An export with every envelope, the seed of the dice too. So it takes the database itself.

    The store's key, if it is at hand, signs the standings. It alone can vouch for a `next_key`.
    """
    with closing(open_existing(store_url)) as store:
        if is_league(game_id):
            return _archive_league(store, game_id)
        if (signed := store.signed_head(game_id) if GAME_ID.fullmatch(game_id) else None) is None:
            raise no_such_game(game_id)
        key = SigningKey.found_at(key_path, signed.public_key) if key_path else None
        handovers = leading_to(signed.public_key, game_id, store.handovers.of(game_id))
        if next_key:
            if key is None:
                raise bad_value("key", f"The key that signs this game is not at {key_path}.")
            handovers.append(key.hand_over(next_key, game_id))
        require_sound(verify_stored(store, game_id, signed.public_key))
        game = store.load(game_id, signed.head.commits)
        commits = store.commits(game_id, 0, game.commits)
        standings, sign = ranks(game), key.sign_text if key else None
        return b"".join(write_export(commits, signed, standings, sign, handovers))


def _archive_league(store: Store, league_id: str) -> bytes:
    """It has no secrets, so this is its export."""
    if (signed := store.signed_head(league_id)) is None:
        raise no_such_league(league_id)
    require_sound(verify_stored(store, league_id, signed.public_key))
    commits = store.commits(league_id, 0, signed.head.commits)
    handovers = leading_to(signed.public_key, league_id, store.handovers.of(league_id))
    return b"".join(write_league(commits, signed, handovers))


class _Operator(NamedTuple):
    store: Store
    games: OwnCommands
    leagues: LeagueWriter


@contextmanager
def _as_operator(store_url: str, key_path: Path) -> Iterator[_Operator]:
    """Servers may be running, and will find what is written as they would each other's."""
    with closing(open_existing(store_url)) as store:
        key = SigningKey.at(key_path, create=False)
        if store.public_key() != key.public_key:
            raise bad_value("key", f"{store.name} is signed with another key than {key_path}.")
        games = Games(store, key)
        with closing(Pipeline(store)) as pipeline:
            own = OwnCommands(games, Writer(games, pipeline, announce=lambda game_id: None))
            yield _Operator(store, own, LeagueWriter(Leagues(games), pipeline))


def reissue_host(store_url: str, key_path: Path, record_id: str) -> str:
    """Returns a code that takes the place of a game's first host, or makes a league's organiser."""
    request_id = secrets.token_hex(8)
    code = Caller(secrets.token_hex(32)).invitation_code(record_id, request_id)
    with _as_operator(store_url, key_path) as operator:
        if is_league(record_id):
            operator.leagues.send_own(record_id, pb.LeagueCommand(issue=pb.IssueCode()), code)
        else:
            command = pb.Command(reissue_host=pb.ReissueHost())
            operator.games.send(record_id, request_id, lambda game: command, [code_digest(code)])
    return code


def record_restore(store_url: str, key_path: Path) -> list[str]:
    """Returns the ids of the games that record it. Every league does."""
    with _as_operator(store_url, key_path) as operator:
        operator.leagues.record_restore()
        return operator.games.record_restore(operator.store.game_ids())
