"""Printing the feed of all games."""

import json
import sys
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from starledger import v1 as pb
from starledger.cli.commands.leagues.session import LeagueSession
from starledger.cli.options import Commands, Many, flag, option
from starledger.cli.panels import READING
from starledger.cli.parse import notation
from starledger.cli.render.terminal import as_dict, notice

commands = Commands()


@dataclass
class FeedSession(LeagueSession):
    """Neither the environment nor the profile narrows the feed."""

    game_id: Annotated[str, option("--game", "ID,ID", "Only these games.")] = ""
    league_name: Annotated[
        str, option("--league", "LEAGUE", "Only its games. A name, an id or a link.")
    ] = ""


@lru_cache(1_000)
def _actor(encoded: bytes) -> dict[str, Any]:
    """Few people send many events, and each takes as long to convert as an event does."""
    return as_dict(pb.Actor.FromString(encoded))


def _told(entry: pb.Entry, brief: bool) -> dict[str, Any]:
    told: dict[str, Any] = {"kind": entry.kind, "text": entry.text}
    if not brief:
        told["actor"] = _actor(entry.actor.SerializeToString())
        told["time"], told["request_id"] = entry.time.ToJsonString(), entry.request_id
        told["secrets"] = [as_dict(each) for each in entry.secrets]
        told["details"] = as_dict(entry.event)
    return told


def _line(item: pb.FeedItem, brief: bool) -> str:
    line: dict[str, Any] = {"position": item.position, "game_id": item.game_id}
    match item.WhichOneof("kind"):
        case "entry":
            line |= {"event": item.entry.number, **_told(item.entry, brief)}
        case "revised":
            line |= {"change": "revised", "revises": item.revised.number}
            line |= _told(item.revised, brief)
        case "hidden":
            line |= {"change": "hidden", "keep": item.hidden.keep}
        case "unreadable":
            line |= {"change": "unreadable", "text": item.unreadable}
        case other:
            line["change"] = other
    return json.dumps(line) + "\n"


@commands.add("feed", READING)
def feed(
    session: FeedSession,
    after: Annotated[
        str, option("--after", "POSITION", 'Start after this line\'s position, or "now".')
    ] = "",
    follow: Annotated[bool, flag("--follow", "Then print each new one, until Ctrl-C.")] = False,
    kind: Annotated[Many, option("--kind", "KIND", "Like hit, award or correction.")] = None,
    brief: Annotated[bool, flag("--brief", "Only each event's kind and text.")] = False,
) -> None:
    """Print a line of JSON for each event of every game that you may read."""
    client = session.client
    if follow:
        client.server()  # It fails at once if nobody answers.
        client = session.patient_client
    league, link = session.find_league(session.league_name) if session.league_name else ("", "")
    games, kinds, has_caught_up = notation.items([session.game_id]), notation.items(kind), False
    pages = client.feed(after, games=games, kinds=kinds, league=league, link=link, follow=follow)
    with pages:
        for page in pages:
            sys.stdout.write("".join(_line(item, brief) for item in page.items))
            sys.stdout.flush()
            if page.caught_up and not has_caught_up:
                has_caught_up = True
                notice(f"Caught up at {page.position}")
