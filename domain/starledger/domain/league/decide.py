"""From a command to a league's events, or a refusal."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value, impossible, over_limit
from starledger.common.words import clean_name
from starledger.domain.game.basics.handlers import Handlers, on
from starledger.domain.league import access, admissions, members, seasons
from starledger.domain.league.draft import Draft
from starledger.domain.league.scheme import DEFAULT_SCHEME, checked_scheme

RULES_VERSION = 1
"""Raise it when a command comes to yield other events. The audit must still take older ones."""

_ALWAYS_POSSIBLE = ("revoke", "restore")


def _found(draft: Draft, found: pb.FoundLeague) -> None:
    if draft.league.events:
        raise impossible("command", "This league has been started already.")
    scheme = checked_scheme(found.scheme) if found.HasField("scheme") else DEFAULT_SCHEME
    draft.record(pb.LeagueEvent(league_founded=clean_name(found.name, "name")))
    access.let_in(draft, found.organiser, "organiser")
    draft.record(pb.LeagueEvent(scheme_set=scheme))


def _rename(draft: Draft, name: str) -> None:
    if (name := clean_name(name, "name")) == draft.league.name:
        raise impossible("name", "That is the league's name already.")
    draft.record(pb.LeagueEvent(league_renamed=name))


_HANDLERS = Handlers[pb.LeagueCommand, Draft, object](
    pb.LeagueCommand,
    found=on(pb.FoundLeague, _found),
    rename=on(str, _rename),
    restore=on(bool, lambda draft, _: draft.record(pb.LeagueEvent(league_restored=True))),
    issue=on(pb.IssueCode, access.issue),
    accept=on(pb.AcceptCode, access.accept),
    revoke=on(int, access.revoke),
    add_member=on(str, members.add),
    rename_member=on(pb.NameChange, members.rename),
    merge=on(pb.NameChange, members.merge),
    unmerge=on(str, members.unmerge),
    remove_member=on(str, members.remove),
    start_season=on(str, seasons.start),
    rename_season=on(pb.NameChange, seasons.rename),
    set_scheme=on(pb.SetScheme, seasons.set_scheme),
    admit=on(pb.AdmitGame, admissions.admit),
    move=on(pb.MoveGame, admissions.move),
    match=on(pb.MatchPlayers, admissions.match_again),
    void=on(pb.VoidGame, admissions.void),
    reinstate=on(pb.ReinstateGame, admissions.reinstate),
).complete()


def decide(draft: Draft, command: pb.LeagueCommand) -> None:
    """A refusal spoils the draft."""
    if (kind := command.WhichOneof("kind")) is None:
        raise bad_value("command", "The command is missing, or needs a newer Starledger.")
    if draft.league.events >= limits.LEAGUE_EVENTS and kind not in _ALWAYS_POSSIBLE:
        raise over_limit("events in a league", limits.LEAGUE_EVENTS)
    _HANDLERS.handle(draft, command, kind)
