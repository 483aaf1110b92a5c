"""A league's seasons, and the scheme that each goes by."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import changed
from starledger.common.refusal import impossible, not_found, over_limit
from starledger.common.words import check_name, clean_name, fold, suggestion
from starledger.domain.league.draft import Draft
from starledger.domain.league.league import League
from starledger.domain.league.scheme import DEFAULT_SCHEME, checked_scheme


def _called(league: League, name: str) -> pb.Season | None:
    return next((x for x in league.seasons.values() if fold(x.name) == fold(name)), None)


def season_named(league: League, name: str, field: str = "season") -> pb.Season:
    check_name(name, field)
    if (season := _called(league, name)) is None:
        hint = suggestion(name, (each.name for each in league.seasons.values()))
        raise not_found(field, f'The league has no season called "{name}".{hint}')
    return season


def season_id(league: League, name: str) -> int:
    """0 for no name."""
    return season_named(league, name).id if name else 0


def scheme_of(league: League, season_id: int) -> pb.PointsScheme:
    season = league.seasons.get(season_id)
    return season.scheme if season and season.HasField("scheme") else league.scheme


def start(draft: Draft, name: str) -> None:
    if _called(draft.league, name := clean_name(name, "name")):
        raise impossible("name", f"The league has a season called {name} already.")
    if len(draft.league.seasons) >= limits.SEASONS:
        raise over_limit("seasons", limits.SEASONS)
    draft.record(pb.LeagueEvent(season_started=pb.Season(id=draft.next_id, name=name)))


def rename(draft: Draft, change: pb.NameChange) -> None:
    season, name = season_named(draft.league, change.name, "name"), clean_name(change.to, "to")
    if name == season.name or (_called(draft.league, name) or season).id != season.id:
        raise impossible("to", f"The league has a season called {name} already.")
    draft.record(pb.LeagueEvent(season_renamed=changed(season, name=name)))


def set_scheme(draft: Draft, asked: pb.SetScheme) -> None:
    scheme = checked_scheme(asked.scheme) if asked.HasField("scheme") else None
    if asked.season:
        season = season_named(draft.league, asked.season)
        draft.record(pb.LeagueEvent(season_scheme_set=changed(season, scheme=scheme)))
    else:
        draft.record(pb.LeagueEvent(scheme_set=scheme or DEFAULT_SCHEME))
