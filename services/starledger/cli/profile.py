"""What the command line remembers, so that nobody retypes a token or a game id."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from hashlib import sha256
from typing import Any, NamedTuple

from filelock import FileLock

from starledger.cli import files
from starledger.client import StarledgerError, new_token
from starledger.client.client import DEFAULT_ADDRESS
from starledger.client.connection import is_passing, new_request_id
from starledger.domain.game.refusal import bad_value
from starledger.domain.game.words import fold

_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


def _host(server: str) -> str:
    host = re.sub(r"^tls://|:\d+$", "", server).lower()
    return "localhost" if host in _THIS_MACHINE else host


def _place(server: str, game_id: str, seat: str) -> str:
    return f"{_host(server)}/{game_id}/{fold(seat)}"


class Bookmark(NamedTuple):
    """How far somebody has got with one seat of a refereed game."""

    events: int = 0
    """The last event that they were told of."""
    prompt: int = 0
    """The last prompt that they were shown."""
    draft: str = ""
    """An order that they have not sealed yet, in hexadecimal."""


def _checked(mark: Bookmark) -> Bookmark:
    return Bookmark(int(mark.events), int(mark.prompt), bytes.fromhex(mark.draft).hex())


class Profile:
    """One person. They have a token for each host, so that no server learns another's."""

    def __init__(self, name: str) -> None:
        if not re.fullmatch(r"[\w-]{1,40}", name):
            raise bad_value("profile", "A profile's name is made of letters, digits and dashes.")
        self.path = files.data_folder() / "profiles" / f"{name.lower()}.json"

    def _load(self) -> dict[str, Any]:
        if not self.path.exists():
            empty = ("hosts", "heads", "unanswered", "bookmarks")
            return {"server": DEFAULT_ADDRESS, **{key: {} for key in empty}}
        try:
            saved = json.loads(files.read(self.path, 2**26))
            return {
                "server": str(saved["server"]),
                "hosts": {host: {**each} for host, each in {**saved["hosts"]}.items()},
                "heads": {**saved["heads"]},
                "unanswered": {**saved["unanswered"]},
                "bookmarks": {
                    seat: _checked(Bookmark(**mark))._asdict()
                    for seat, mark in {**saved["bookmarks"]}.items()
                },
            }
        except (ValueError, KeyError, TypeError):
            message = (
                f"{self.path} is damaged. It holds your tokens, so mend it rather than delete it."
            )
            raise bad_value("profile", message) from None

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Any]]:
        try:
            files.make_folder(self.path.parent)
            with FileLock(f"{self.path}.lock"):
                saved = self._load()
                before = deepcopy(saved)
                yield saved
                if saved != before:
                    files.write(self.path, [json.dumps(saved, indent=2).encode()], secret=True)
        except OSError as error:
            raise bad_value("profile", f"Cannot write {self.path}: {error.strerror}.") from None

    @property
    def server(self) -> str:
        return str(self._load()["server"])

    def _of_host(self, server: str, key: str) -> str:
        return str(self._load()["hosts"].get(_host(server), {}).get(key, ""))

    def token(self, server: str) -> str:
        if not self._of_host(server, "token"):
            with self._editing() as saved:
                saved["hosts"].setdefault(_host(server), {}).setdefault("token", new_token())
        return self._of_host(server, "token")

    def game(self, server: str) -> str:
        return self._of_host(server, "game")

    def use(self, server: str, game_id: str) -> None:
        with self._editing() as saved:
            saved["server"] = server
            saved["hosts"].setdefault(_host(server), {})["game"] = game_id

    @contextmanager
    def request_id(self, request: bytes) -> Iterator[str]:
        """An id that is kept until the server answers, so that retyping cannot count twice."""
        digest = sha256(request).hexdigest()
        with self._editing() as saved:
            if saved["unanswered"].get("digest") != digest:
                saved["unanswered"] = {"digest": digest, "id": new_request_id()}
            request_id = saved["unanswered"]["id"]
        answered = False
        try:
            yield request_id
            answered = True
        except StarledgerError as error:
            answered = bool(error.reason) and not is_passing(error)
            if not answered:
                error.message += " This may have been stored. Send it again: it will count once."
            raise
        finally:
            if answered:
                with self._editing() as saved:
                    saved["unanswered"] = {}

    def head(self, server: str, game_id: str) -> str:
        """The last head that this server gave in answer to a command."""
        return str(self._load()["heads"].get(f"{server}/{game_id}", ""))

    def keep_head(self, server: str, game_id: str, head: str) -> None:
        with self._editing() as saved:
            saved["heads"][f"{server}/{game_id}"] = head

    def bookmark(self, server: str, game_id: str, seat: str) -> Bookmark:
        return Bookmark(**self._load()["bookmarks"].get(_place(server, game_id, seat), {}))

    def keep_bookmark(self, server: str, game_id: str, seat: str, mark: Bookmark) -> None:
        with self._editing() as saved:
            saved["bookmarks"][_place(server, game_id, seat)] = mark._asdict()
