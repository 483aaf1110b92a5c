"""What the command line remembers, so that nobody retypes a token or a game id."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count

from filelock import FileLock

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.profile.contents import UNKNOWN_PORT, Account, Contents, head_of
from starledger.cli.profile.contents import Bookmark as Bookmark
from starledger.client import Device, StarledgerError, new_token
from starledger.client.connection import is_passing, new_request_id
from starledger.client.origin import Origin
from starledger.common.refusal import bad_value, not_found
from starledger.common.words import fold, listed


class Profile:
    """One person. They have a token for each server, so that no server learns another's."""

    def __init__(self, name: str) -> None:
        if not re.fullmatch(r"[\w-]{1,40}", name):
            raise bad_value("profile", "A profile's name is made of letters, digits and dashes.")
        self.path = files.data_folder() / "profiles" / f"{name.lower()}.json"
        self.device = Device.named(name.lower())
        self._own_servers_token = ""

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, TypeError):
            message = (
                f"{self.path} is damaged. It holds your tokens, so mend it rather than delete it."
            )
            raise bad_value("profile", message) from None

    def _load(self) -> Contents:
        if not self.path.exists():
            return Contents()
        with self._parsing():
            return Contents.of(json.loads(files.read(self.path, 2**26)))

    @contextmanager
    def _editing(self) -> Iterator[Contents]:
        try:
            files.make_folder(self.path.parent)
            with FileLock(f"{self.path}.lock"):
                saved = self._load()
                before = saved.as_json()
                yield saved
                if (after := saved.as_json()) != before:
                    files.write(self.path, [json.dumps(after, indent=2).encode()], secret=True)
        except OSError as error:
            raise bad_value("profile", f"Cannot write {self.path}: {error.strerror}.") from None

    def _account(self, server: str) -> Account:
        return self._load().accounts[Origin.of(server)]

    @property
    def server(self) -> str:
        return self._load().server

    def token(self, server: str) -> str:
        """Port 0 is a server that this process is starting. `use` then tells where it is."""
        origin = Origin.of(server)
        if not (token := self._account(server).token):
            with self._editing() as saved:
                account = saved.accounts[origin]
                token = account.token = account.token or new_token()
        if origin.port == UNKNOWN_PORT:
            self._own_servers_token = token
        return token

    def game(self, server: str) -> str:
        return self._account(server).game

    def league(self, server: str) -> str:
        return self._account(server).league

    def links(self, server: str) -> dict[str, str]:
        return self._account(server).links

    @contextmanager
    def _using(self, server: str) -> Iterator[Account]:
        with self._editing() as saved:
            saved.server, account = server, saved.accounts[Origin.of(server)]
            account.token = account.token or self._own_servers_token
            yield account

    def use(self, server: str, game_id: str) -> None:
        with self._using(server) as account:
            account.game = game_id

    def use_league(self, server: str, league_id: str, link: str = "") -> None:
        with self._using(server) as account:
            account.league = league_id
            account.links.pop(league_id, None)
            if link:
                account.links[league_id] = link

    def find_old_game(self, server: str, game_id: str, holds: Callable[[str, str], bool]) -> None:
        """Look for a game from 0.1.0 as its player, at a port where none has been begun since.

        `holds` says whether a token has a grant in a game there.
        """
        origin, saved = Origin.of(server), self._load()
        old, here = saved.any_port.get(origin.host), saved.accounts[origin]
        if (
            old
            and not here.is_used
            and (wanted := game_id or old.game)
            and holds(old.token, wanted)
        ):
            with self._editing() as saved:
                saved.accounts[origin] = old

    def other_ports(self, server: str) -> list[str]:
        """If it has no game or league here: the servers on the same host at which it has."""
        here = Origin.of(server)
        known = [
            at for at, account in self._load().accounts.items() if account.game or account.league
        ]
        return [str(origin) for origin in known if origin.host == here.host and here not in known]

    def move(self, old: str, new: str) -> str:
        """Carry a server's token, heads and all to its new address.

        If games were played there under another token, that goes to a new profile, which is named.
        """
        source, target = Origin.of(old), Origin.of(new)
        if source == target:
            raise bad_value("server", f"{old} and {new} are the same address.")
        with self._editing() as saved:
            if source not in saved.accounts:
                known = listed([str(each) for each in saved.accounts]) if saved.accounts else "none"
                message = f"This profile has not used a server at {old}. It has used {known}."
                raise not_found("server", message)
            displaced = saved.accounts[target]
            spare = self._set_aside(new, displaced) if displaced.is_used else ""
            saved.server, saved.accounts[target] = new, saved.accounts.pop(source)
        self.device.move(old, new)
        return spare

    def _set_aside(self, server: str, account: Account) -> str:
        spares = (Profile(f"{self.path.stem[:30]}-{number}") for number in count(2))
        spare = next(each for each in spares if not each.path.exists())
        with spare._editing() as saved:
            saved.server, saved.accounts[Origin.of(server)] = server, account
        return spare.path.stem

    @contextmanager
    def request_id(self, request: bytes) -> Iterator[str]:
        """An id that is kept until the server answers, so that retyping cannot count twice."""
        digest = sha256(request).hexdigest()
        with self._editing() as saved:
            if saved.unanswered.get("digest") != digest:
                saved.unanswered = {"digest": digest, "id": new_request_id()}
            request_id = saved.unanswered["id"]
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
                    saved.unanswered = {}

    def hand_over_heads(self, server: str, take: Callable[[pb.Head], None]) -> None:
        """Those that 0.1.0 kept, each once."""
        if self._account(server).heads:
            with self._editing() as saved, self._parsing():
                account = saved.accounts[Origin.of(server)]
                for head in map(head_of, account.heads):
                    take(head)
                if self.device.folder:
                    account.heads = []

    def rewind(self, server: str, game_id: str, events: int) -> None:
        """Take bookmarks back to the last event that a loss has left."""
        with self._editing() as saved:
            saved.accounts[Origin.of(server)].rewind(game_id, events)

    def bookmark(self, server: str, game_id: str, seat: str) -> Bookmark:
        return self._account(server).bookmarks.get(f"{game_id}/{fold(seat)}", Bookmark())

    def keep_bookmark(self, server: str, game_id: str, seat: str, mark: Bookmark) -> None:
        with self._editing() as saved:
            saved.accounts[Origin.of(server)].bookmarks[f"{game_id}/{fold(seat)}"] = mark
