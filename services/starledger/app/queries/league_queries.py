"""The calls that read leagues."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import accumulate
from typing import Protocol

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.paging import page_of, page_size, resume_at
from starledger.app.projections.league_results import is_borne_out
from starledger.app.projections.projector import Projector
from starledger.app.queries.archive import chunks
from starledger.app.queries.league_tables import LeagueTables, Worked
from starledger.app.reading import league_views as views
from starledger.app.reading.games import trusting, unless_damaged
from starledger.app.reading.leagues import Leagues, summary_of
from starledger.app.verifying.leagues import verify_stored_league
from starledger.common.points import ZERO
from starledger.common.refusal import Refusal
from starledger.common.words import fold
from starledger.domain.league.league import League
from starledger.domain.league.members import person_named
from starledger.domain.league.narration import entries
from starledger.domain.league.scheme import Scheme
from starledger.domain.league.seasons import season_id
from starledger.domain.league.table import Record
from starledger.formats.league_export import write_league


class _OfASeason(Protocol):
    league_id: str
    link: str
    season: str


class LeagueQueries:
    def __init__(self, leagues: Leagues, projector: Projector) -> None:
        self._leagues, self._store, self._games = leagues, leagues.store, leagues.games
        self._tables = LeagueTables(leagues.games, projector)

    def _worked(self, caller: Caller, request: _OfASeason) -> Worked:
        league = self._leagues.shown(request.league_id, caller, request.link).league
        return self._tables.of(league, season_id(league, request.season))

    def _organised_by(self, caller: Caller) -> Iterator[League]:
        for league_id in self._store.leagues_of(caller.digest) if caller.token else ():
            current = unless_damaged(league_id, partial(self._leagues.current, league_id))
            if current and self._leagues.organiser(current.league, caller):
                yield current.league

    def list_leagues(
        self, caller: Caller, request: pb.ListLeaguesRequest
    ) -> pb.ListLeaguesResponse:
        mine = list(map(summary_of, self._organised_by(caller)))
        mine.sort(key=lambda each: (-each.create_time.ToMicroseconds(), each.league_id))
        page, token = page_of(request, mine)
        return pb.ListLeaguesResponse(leagues=page, next_page_token=token)

    def get_league(self, caller: Caller, request: pb.GetLeagueRequest) -> pb.GetLeagueResponse:
        league, signed_head = self._leagues.shown(request.league_id, caller, request.link)
        me = self._leagues.organiser(league, caller)
        return pb.GetLeagueResponse(
            league=summary_of(league),
            members=sorted(league.members.values(), key=lambda each: fold(each.name)),
            seasons=league.seasons.values(),
            scheme=league.scheme,
            scheme_text=Scheme.of(league.scheme).in_words(),
            organisers=league.organisers.values(),
            codes=league.codes.values() if me else (),
            me=me,
            signed_head=signed_head,
        )

    def get_league_table(
        self, caller: Caller, request: pb.GetLeagueTableRequest
    ) -> pb.GetLeagueTableResponse:
        view = self._worked(caller, request).view
        csv = views.table_csv(view) if request.csv else ""
        return pb.GetLeagueTableResponse(table=view, csv=csv)

    def list_league_games(
        self, caller: Caller, request: pb.ListLeagueGamesRequest
    ) -> pb.ListLeagueGamesResponse:
        table = self._worked(caller, request).table
        page, token = page_of(request, table.games[:: -1 if request.newest_first else 1])
        games = (views.game_view(table, each) for each in page)
        return pb.ListLeagueGamesResponse(games=games, next_page_token=token)

    def explain_member(
        self, caller: Caller, request: pb.ExplainMemberRequest
    ) -> pb.ExplainMemberResponse:
        table, view, _ = self._worked(caller, request)
        member = person_named(table.league, request.member, "member")
        theirs = [each for each in table.games if member.id in each.fixture.people]
        points: Iterator[Decimal] = (
            x.earned[member.id].points if member.id in x.earned else ZERO for x in theirs
        )
        page, token = page_of(request, list(zip(theirs, accumulate(points), strict=True)))
        rows = (each for each in view.members if each.member_id == member.id)
        return pb.ExplainMemberResponse(
            row=next(rows, None) or views.row_view(member, Record()),
            games=(views.member_game_view(table, x, member.id, so_far) for x, so_far in page),
            scheme=view.scheme,
            rating_method=view.rating_method,
            next_page_token=token,
        )

    def list_league_events(
        self, caller: Caller, request: pb.ListLeagueEventsRequest
    ) -> pb.ListLeagueEventsResponse:
        """A page's token is the number of its last event, so newer ones do not shift the pages."""
        league = self._leagues.shown(request.league_id, caller, request.link).league
        last, size = resume_at(request), page_size(request)
        rest = range(last + 1, league.events + 1)
        if request.newest_first:
            rest = range(min(last - 1, league.events) if last else league.events, 0, -1)
        page = rest[:size]
        told = self._entries(league, min(page), max(page)) if page else {}
        return pb.ListLeagueEventsResponse(
            entries=(told[number] for number in page),
            next_page_token=str(page[-1]) if len(rest) > size else "",
        )

    def _entries(self, league: League, first: int, last: int) -> dict[int, pb.LeagueEntry]:
        start, end = (self._store.commit_holding(league.id, each) for each in (first, last))
        with trusting(league.id):
            commits = self._store.commits(league.id, start - 1, end)
            bodies = (pb.LeagueCommitBody.FromString(each.body) for each in commits)
            return {each.number: each for body in bodies for each in entries(league, body)}

    def verify_league(
        self, caller: Caller, request: pb.VerifyLeagueRequest
    ) -> pb.VerifyLeagueResponse:
        league_id, key = request.league_id, self._games.key.public_key
        try:
            self._leagues.shown(league_id, caller, request.link)
        except Refusal as refusal:
            # Its state cannot then say who may see it, so anybody who was ever let in may.
            if refusal.reason != pb.REASON_RECORD_DAMAGED:
                raise
        check = partial(is_borne_out, self._games)
        findings = verify_stored_league(self._store, league_id, key, request.saved_heads, check)
        if not findings.ok:
            self._leagues.forget(league_id)
        return pb.VerifyLeagueResponse(verification=findings)

    def export_league(
        self, caller: Caller, request: pb.ExportLeagueRequest
    ) -> Iterator[pb.ExportLeagueResponse]:
        league, signed_head = self._leagues.shown(request.league_id, caller, request.link)
        commits = self._store.commits(league.id, 0, league.commits)
        for chunk in chunks(write_league(commits, signed_head, self._games.handovers(league.id))):
            yield pb.ExportLeagueResponse(chunk=chunk)
