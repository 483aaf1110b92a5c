"""A league's table as messages, and as CSV."""

from collections import defaultdict
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.points import written
from starledger.common.words import fold
from starledger.domain.league import rating
from starledger.domain.league.narration import game_called
from starledger.domain.league.results import has_ended
from starledger.domain.league.scheme import Scheme, ordinal
from starledger.domain.league.seasons import scheme_of
from starledger.domain.league.table import Played, Record, Table
from starledger.fileio.spreadsheet import write_csv

MOST_NOTICES = 100


def row_view(member: pb.Member, record: Record) -> pb.LeagueRow:
    return pb.LeagueRow(
        member_id=member.id,
        name=member.name,
        games=record.games,
        wins=record.wins,
        points=written(record.points),
        rating=record.skill.view().value,
        provisional=record.provisional,
    )


def _rows(table: Table) -> list[pb.LeagueRow]:
    people = (x for x in table.league.people if x.id in table.records or not table.season)
    rows = [row_view(each, table.records.get(each.id, Record())) for each in people]
    rows.sort(key=lambda x: (not x.games, -Decimal(x.points), -x.wins, -x.rating, fold(x.name)))
    places: dict[str, int] = {}
    for place, row in enumerate((each for each in rows if each.games), 1):
        row.place = places.setdefault(row.points, place)
    return rows


def _nights(table: Table) -> list[pb.Night]:
    nights: defaultdict[str, list[bool]] = defaultdict(list)
    for fixture, _ in table.games:
        nights[fixture.admission.date].append(fixture.provisional)
    return [pb.Night(date=date, games=len(x), provisional=any(x)) for date, x in nights.items()]


def _scheme(table: Table) -> str:
    league = table.league
    said = Scheme.of(scheme_of(league, table.season)).in_words()
    own = [] if table.season else [x for x in league.seasons.values() if x.HasField("scheme")]
    return " ".join([said, *(f"In {x.name}: {Scheme.of(x.scheme).in_words()}" for x in own)])


def _season_name(table: Table, season: int) -> str:
    return table.league.seasons[season].name if season else ""


def table_view(table: Table) -> pb.LeagueTable:
    nights = _nights(table)
    noticed = [(x, notice) for x, _ in table.games for notice in x.notices][-MOST_NOTICES:]
    return pb.LeagueTable(
        members=_rows(table),
        league=table.league.name,
        season=_season_name(table, table.season),
        scheme=_scheme(table),
        rating_method=rating.METHOD,
        provisional=any(each.provisional for each in nights),
        nights=nights,
        games=sum(fixture.counts for fixture, _ in table.games),
        notices=[
            f"{x.admission.date}, {game_called(x.admission.game_id, x.result.title)}: {notice}"
            for x, notice in noticed
        ],
    )


def table_csv(table: pb.LeagueTable) -> str:
    header = ("place", "name", "games", "wins", "points", "rating", "provisional")
    rows = (
        (
            *(each.place or None, each.name, each.games, each.wins),
            *(Decimal(each.points), Decimal(str(each.rating)), "yes" if each.provisional else "no"),
        )
        for each in table.members
    )
    return write_csv(header, rows)


def game_view(table: Table, played: Played) -> pb.LeagueGame:
    fixture, admission, result = played.fixture, played.fixture.admission, played.fixture.result
    game = pb.LeagueGame(
        game_id=admission.game_id,
        title=result.title,
        scenario=result.scenario,
        date=admission.date,
        season=_season_name(table, admission.season),
        counts=fixture.counts,
        void_reason=admission.void_reason,
        provisional=fixture.provisional,
        disputed=result.disputed,
        ended=has_ended(result),
        hidden=result.hidden,
        private=result.private,
        notices=fixture.notices,
    )
    for each, person in zip(result.players, fixture.people, strict=True):
        player = game.players.add(
            result=each, member=table.league.members[person].name if person else ""
        )
        if earned := played.earned.get(person):
            player.points, player.arithmetic = written(earned.points), earned.arithmetic
            player.before.CopyFrom(earned.before.view())
            player.after.CopyFrom(earned.after.view())
    return game


def member_game_view(table: Table, played: Played, person: int, so_far: Decimal) -> pb.MemberGame:
    game = game_view(table, played)
    player = game.players[played.fixture.people.index(person)]
    text = f"{game.date}, {game_called(game.game_id, game.title)}: {_outcome(game, player)}"
    return pb.MemberGame(game=game, player=player, running_points=written(so_far), text=text)


def _outcome(game: pb.LeagueGame, player: pb.LeaguePlayer) -> str:
    result = player.result
    if game.void_reason:
        return f"void: {game.void_reason}"
    if not player.points:
        return "only looked on." if game.counts else "nobody has scored yet."
    sides = {x.result.side or x.result.name: x.result.place for x in game.players if x.result.place}
    joint = "joint " * (list(sides.values()).count(result.place) > 1)
    on_side = f" with {result.side}" * (result.side not in ("", result.name))
    return (
        f"{joint}{ordinal(result.place)} of {len(sides)}{on_side}, scoring {result.total}. "
        f"{player.arithmetic}. Rating {player.before.value:.2f} to {player.after.value:.2f}."
        + " Provisional."
        * game.provisional
    )
