"""A league's table and its rebuilding, over a hundred games and over a thousand."""

import json
import random
import statistics
import urllib.request
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.club_night import OPERATOR_KEY, Server
from benchmarks.measuring import report, scaled, seconds
from starledger import v1 as pb
from starledger.client import Client, Game, League

GAMES = 100
MEMBERS = [f"Member {number}" for number in range(40)]
ROUNDS = 9


def play(client: Client, number: int) -> Game:
    """Six members' game."""
    dice, rows = random.Random(number), ["turn,event,player,points,note"]
    for seat, name in enumerate(dice.sample(MEMBERS, 6)):
        rows += [f"1,join,{name},,", f"1,adjust,{name},{dice.randint(1, 500)},Seat {seat}"]
    game = client.create_game(f"Game {number}", sheet="\n".join(rows).encode())
    game.end()
    return game


def date_of(number: int) -> str:
    """Four games a night."""
    night = number // 4
    return f"{2020 + night // 48}-{1 + night // 4 % 12:02}-{1 + night % 4 * 7:02}"


def overturn(game: Game) -> None:
    """A late correction, by which the last comes first."""
    first, *_, last = game.standings().players
    lead = pb.Amendment(adjust=pb.Adjustment(player=last.name, points=first.total, reason="Slip."))
    game.decide(game.dispute(None, "A slip.", lead), lead)


def _ms(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
    """The median, as the client waits for it."""
    times = []
    for _ in range(ROUNDS):
        before()
        times.append(1000 * seconds(work))
    return statistics.median(times)


def _by_http(site: str, league: League) -> Callable[[], object]:
    url = f"{site.rstrip('/')}/starledger.v1.CompetitionService/GetLeagueTable"
    body = json.dumps({"leagueId": league.id, "link": league.share()}).encode()
    request = urllib.request.Request(url, body, {"content-type": "application/json"})
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return lambda: json.load(opener.open(request))


def _figures(folder: Path, count: int) -> dict[str, float]:
    with closing(Server(folder)) as server:
        client = server.client()
        games, league = [play(client, x) for x in range(count)], client.create_league("Club")
        admitting = [
            1000 * seconds(partial(league.admit, game.id, date=date_of(number)))
            for number, game in enumerate(games)
        ]
        assert league.table().games == count
        found = {
            "The table": _ms(league.table),
            "The same as CSV": _ms(league.table_csv),
            "The same by HTTP": _ms(_by_http(server.site, league)),
            "The first read after a correction to the last game": _ms(
                league.table, partial(overturn, games[-1])
            ),
            "The same after one to the first game, which moves every rating": _ms(
                league.table, partial(overturn, games[0])
            ),
            "Explaining a member": _ms(partial(league.explain, MEMBERS[0])),
            "Admitting one more game": statistics.median(admitting[-ROUNDS:]),
            "Verifying the league": _ms(league.verify),
            "Rebuilding every projection": _ms(client.rebuild_projections),
        }
    with (
        closing(Server(folder)) as server,
        Client(server.address, client.token, operator_key=OPERATOR_KEY) as client,
    ):
        client.server()
        found["The first table after a restart"] = 1000 * seconds(client.league(league.id).table)
    return found


def measure(folder: Path) -> None:
    counts = scaled(GAMES), 10 * scaled(GAMES)
    small, large = (_figures(folder / str(count), count) for count in counts)
    for what, few in small.items():
        both = f"{what}, of {counts[0]:,} games; of {counts[1]:,}"
        report(both, f"{few:,.1f} ms; {large[what]:,.1f} ms: {large[what] / few:.1f}x")
