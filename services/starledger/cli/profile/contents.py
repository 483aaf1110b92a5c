"""What a profile's file holds, and how the first release's is read."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

from starledger import v1 as pb
from starledger.client.client import DEFAULT_ADDRESS
from starledger.client.origin import Origin

UNKNOWN_PORT = "0"


class Bookmark(NamedTuple):
    """How far somebody has got with one seat of a refereed game."""

    events: int = 0
    """The last event that they were told of."""
    prompt: int = 0
    """The last prompt that they were shown."""
    draft: str = ""
    """An order that they have not sealed yet, in hexadecimal."""


def _bookmark(saved: Any) -> Bookmark:
    mark = Bookmark(**saved)
    return Bookmark(int(mark.events), int(mark.prompt), bytes.fromhex(mark.draft).hex())


def head_of(text: str) -> pb.Head:
    game_id, commits, events, digits = str(text).rsplit(":", 3)
    hash_ = bytes.fromhex(digits).hex()
    return pb.Head(game_id=game_id, commits=int(commits), events=int(events), hash=hash_)


@dataclass
class Account:
    """All that a profile has to do with one server."""

    token: str = ""
    game: str = ""
    heads: list[str] = field(default_factory=list)
    """Those that 0.1.0 kept, until the profile's device has taken them over."""
    bookmarks: dict[str, Bookmark] = field(default_factory=dict)
    """By GAME/SEAT."""
    league: str = ""
    links: dict[str, str] = field(default_factory=dict)
    """By league, the code of a read-only link."""

    @classmethod
    def of(cls, saved: Any) -> Self:
        marks = {place: _bookmark(mark) for place, mark in {**saved["bookmarks"]}.items()}
        account = cls(str(saved["token"]), str(saved["game"]), [*saved["heads"]], marks)
        account.league = str(saved.get("league", ""))
        account.links = {league: str(code) for league, code in {**saved.get("links", {})}.items()}
        return account

    @property
    def is_used(self) -> bool:
        """Whether its token may be all that opens something."""
        return bool(self.game or self.heads or self.league)

    def as_json(self) -> dict[str, Any]:
        marks = {place: mark._asdict() for place, mark in self.bookmarks.items()}
        return asdict(self) | {"bookmarks": marks}

    def rewind(self, game_id: str, events: int) -> None:
        """What was told after this event may be gone, and so may the prompts that were shown."""
        for place, mark in self.bookmarks.items():
            if place.startswith(f"{game_id}/") and mark.events > events:
                self.bookmarks[place] = Bookmark(max(events, 1))


@dataclass
class Contents:
    server: str = DEFAULT_ADDRESS
    accounts: defaultdict[Origin, Account] = field(default_factory=lambda: defaultdict(Account))
    unanswered: dict[str, str] = field(default_factory=dict)
    any_port: dict[str, Account] = field(default_factory=dict)
    """By host, what 0.1.0 kept for it. The file does not say at which port its games are."""

    @classmethod
    def of(cls, saved: Any) -> Self:
        contents = cls(str(saved["server"]), unanswered={**saved["unanswered"]})
        if "servers" in saved:
            for address, account in {**saved["servers"]}.items():
                contents.accounts[Origin.of(address)] = Account.of(account)
            contents.any_port = {host: Account.of(x) for host, x in {**saved["any_port"]}.items()}
        else:
            contents._divide_hosts(saved)
        return contents

    def as_json(self) -> dict[str, Any]:
        servers = {
            str(at): each.as_json() for at, each in self.accounts.items() if each != Account()
        }
        return {
            "server": self.server,
            "servers": servers,
            "unanswered": self.unanswered,
            "any_port": {host: account.as_json() for host, account in self.any_port.items()},
        }

    def _divide_hosts(self, saved: Any) -> None:
        """0.1.0 had one token for a host. It goes to the ports that the file shows it used."""
        used = {Origin.of(self.server)}
        for place, head in {**saved["heads"]}.items():
            used.add(origin := Origin.of(place.rpartition("/")[0]))
            if head:
                self.accounts[origin].heads.append(head)
        for host, old in {**saved["hosts"]}.items():
            token, game = str({**old}.get("token", "")), str(old.get("game", ""))
            marks = {
                place.removeprefix(f"{host}/"): _bookmark(mark)
                for place, mark in {**saved["bookmarks"]}.items()
                if place.startswith(f"{host}/")
            }
            self.any_port[host] = Account(token, game, bookmarks={**marks})
            for origin in sorted(each for each in used if each.host == host):
                self.accounts[origin] = Account(token, game, self.accounts[origin].heads, {**marks})
