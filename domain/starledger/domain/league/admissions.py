"""Admitting games to a league, and changing what it holds about them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import changed, copied
from starledger.common.refusal import (
    Refusal,
    bad_value,
    impossible,
    not_found,
    over_limit,
    require_within,
)
from starledger.common.words import clean_text, fold
from starledger.domain.league.draft import Draft
from starledger.domain.league.league import League
from starledger.domain.league.matching import match_players
from starledger.domain.league.results import has_begun, likeness
from starledger.domain.league.seasons import season_id

_DATE = re.compile(r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}")
_DAY_MINUTES = 24 * 60


def admitted(league: League, game_id: str) -> pb.Admission:
    if (admission := league.games.get(game_id)) is None:
        raise not_found("game_id", f'The league has not admitted a game "{game_id[:40]}".')
    return admission


def _checked_date(date: str) -> str:
    if _DATE.fullmatch(date):
        with suppress(ValueError):
            Timestamp().FromJsonString(f"{date}T00:00:00Z")
            return date
    raise bad_value("date", f'"{date[:40]}" is not a date such as 2027-01-31.')


def _day_of(time: Timestamp, offset: int) -> str:
    require_within(offset, -_DAY_MINUTES, _DAY_MINUTES, "utc_offset_minutes", "The offset from UTC")
    return Timestamp(seconds=time.seconds + 60 * offset).ToJsonString()[:10]


def _refuse_a_fork(league: League, family: str) -> None:
    for other in league.games_marked(("family", family)):
        message = (
            f"Game {other.game_id} counts already, and these two come from one game by "
            "forking. Void that one first, or confirm that both are to count."
        )
        raise Refusal(pb.REASON_UNCONFIRMED, message, field="game_id")


def _warn_of_a_twin(draft: Draft) -> None:
    """One sheet may have been scored twice. Two games can also end alike, so it is no refusal."""
    if not (totals := likeness(draft.sighting.result)):
        return
    leader = draft.sighting.result.players[0]
    for other in draft.league.games_marked(("leader", (fold(leader.name), leader.total))):
        if likeness(other.sighting.result) == totals:
            said = f"Game {other.game_id} has the same players and totals."
            draft.warnings.append(f"{said} If it is the same game, void one.")
            return


def _matched(
    draft: Draft, admission: pb.Admission, choices: Sequence[pb.PlayerChoice]
) -> pb.Admission:
    """From here on, the game's players are followed by the names that they have now."""
    matches = match_players(draft, choices, admission.matches)
    sighting = copied(draft.sighting)
    for player in sighting.result.players:
        player.matched_as = player.name
    return changed(admission, sighting=sighting, matches=matches, matched=draft.next_id)


def admit(draft: Draft, asked: pb.AdmitGame) -> None:
    league, result, game_id = draft.league, draft.sighting.result, asked.game_id
    if earlier := league.games.get(game_id):
        advice = " It is void, which can be undone." if earlier.void_reason else ""
        raise impossible("game_id", f"The league has admitted game {game_id} already.{advice}")
    if len(league.games) >= limits.LEAGUE_GAMES:
        raise over_limit("games in a league", limits.LEAGUE_GAMES)
    date = _checked_date(asked.date or _day_of(result.create_time, asked.utc_offset_minutes))
    latest = max(league.seasons, default=0)
    season = season_id(league, asked.season) if asked.HasField("season") else latest
    if not asked.confirmed:
        _refuse_a_fork(league, draft.sighting.family)
    _warn_of_a_twin(draft)
    if not has_begun(result):
        draft.warnings.append("Nobody has scored in this game yet. It counts once somebody does.")
    elif result.stage == pb.STAGE_PLAYING:
        draft.warnings.append("This game has not ended. It counts as it stands, provisionally.")
    admission = pb.Admission(game_id=game_id, date=date, season=season)
    draft.record(pb.LeagueEvent(game_admitted=_matched(draft, admission, asked.players)))


def move(draft: Draft, asked: pb.MoveGame) -> None:
    was = admitted(draft.league, asked.game_id)
    season = season_id(draft.league, asked.season) if asked.HasField("season") else was.season
    moved = changed(was, date=_checked_date(asked.date or was.date), season=season)
    if moved == was:
        raise impossible("game_id", "That game has that date and season already.")
    draft.record(pb.LeagueEvent(game_moved=moved))


def match_again(draft: Draft, asked: pb.MatchPlayers) -> None:
    was = admitted(draft.league, asked.game_id)
    draft.record(pb.LeagueEvent(players_matched=_matched(draft, was, asked.players)))


def void(draft: Draft, asked: pb.VoidGame) -> None:
    """A void game can be given another reason."""
    was = admitted(draft.league, asked.game_id)
    if (reason := clean_text(asked.reason, "reason", required=True)) == was.void_reason:
        raise impossible("game_id", "That game is void already.")
    draft.record(pb.LeagueEvent(game_voided=changed(was, void_reason=reason)))


def reinstate(draft: Draft, asked: pb.ReinstateGame) -> None:
    was = admitted(draft.league, asked.game_id)
    if not was.void_reason:
        raise impossible("game_id", "That game is not void.")
    if not asked.confirmed:
        _refuse_a_fork(draft.league, was.sighting.family)
    draft.record(pb.LeagueEvent(game_reinstated=changed(was, void_reason="")))
