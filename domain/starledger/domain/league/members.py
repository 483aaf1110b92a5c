"""Finding, adding, renaming and merging a league's members."""

import difflib
import unicodedata
from collections.abc import Iterable

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import changed
from starledger.common.refusal import impossible, not_found, over_limit
from starledger.common.words import check_name, clean_name, fold, listed, suggestion
from starledger.domain.league.draft import Draft
from starledger.domain.league.league import League

_NEARLY = 0.75


def called(league: League, name: str) -> pb.Member | None:
    """By their present name. It may be one who was merged, so that undoing that parts the games."""
    key = fold(name)
    found = [each for each in league.members.values() if fold(each.name) == key]
    return min(found, key=lambda each: each.merged_into, default=None)


def once_called(league: League, name: str, field: str) -> pb.Member | None:
    key = fold(name)
    found = [x for x in league.members.values() if key in map(fold, x.former_names)]
    if len(people := sorted({league.person(each.id).name for each in found})) > 1:
        raise impossible(field, f'{listed(people)} were each once called "{name}". Say which.')
    return found[0] if found else None


def find(league: League, name: str, field: str) -> pb.Member | None:
    check_name(name, field)
    return called(league, name) or once_called(league, name, field)


def person_named(league: League, name: str, field: str) -> pb.Member:
    if (member := find(league, name, field)) is None:
        hint = suggestion(name, (each.name for each in league.people))
        raise not_found(field, f'The league has no member called "{name}".{hint}')
    return league.person(member.id)


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", fold(name))
    return (
        letters
        if letters.isascii()
        else "".join(x for x in letters if not unicodedata.combining(x))
    )


def _nearest(name: str, others: Iterable[pb.Member]) -> pb.Member | None:
    """Somebody whose name is a slip away, or is this with a word more or less."""
    known = {_unaccented(x): each for each in others for x in (*each.former_names, each.name)}
    key = _unaccented(name)
    near = difflib.get_close_matches(key, known, 1, _NEARLY) or [
        each for each in known if each.startswith(f"{key} ") or key.startswith(f"{each} ")
    ]
    return known[near[0]] if near else None


def add(draft: Draft, name: str, others: Iterable[pb.Member] | None = None) -> pb.Member:
    """`others` are those whom the newcomer might really be. By default that is anybody."""
    league, name = draft.league, clean_name(name, "name")
    if namesake := called(league, name):
        raise impossible("name", f"{_described(league, namesake)} is a member already.")
    if len(league.members) >= limits.MEMBERS:
        raise over_limit("members", limits.MEMBERS)
    if near := _nearest(name, league.members.values() if others is None else others):
        person = league.person(near.id).name
        draft.warnings.append(f"{name} is a new member. If that is {person}, merge them.")
    member = pb.Member(id=draft.next_id, name=name)
    draft.record(pb.LeagueEvent(member_added=member))
    return member


def _described(league: League, member: pb.Member) -> str:
    person = league.person(member.id)
    return member.name if person.id == member.id else f"{member.name}, merged into {person.name},"


def rename(draft: Draft, change: pb.NameChange) -> None:
    league, name = draft.league, clean_name(change.to, "to")
    member = person_named(league, change.name, "name")
    if name == member.name:
        raise impossible("to", f"That is {name}'s name already.")
    if (namesake := called(league, name)) and league.person(namesake.id).id != member.id:
        raise impossible("to", f"Another member is called {name}. If they are one, merge them.")
    former = [each for each in (*member.former_names, member.name) if fold(each) != fold(name)]
    renamed = changed(member, name=name, former_names=former[-limits.FORMER_NAMES :])
    draft.record(pb.LeagueEvent(member_renamed=renamed))


def _people_in(league: League, admission: pb.Admission) -> set[int]:
    return {league.person(each.member).id for each in admission.matches if each.member}


def merge(draft: Draft, change: pb.NameChange) -> None:
    """A void game counts as a meeting, since it can be reinstated."""
    league = draft.league
    member, into = person_named(league, change.name, "name"), person_named(league, change.to, "to")
    if member.id == into.id:
        raise impossible("to", f"Both of those names are {into.name}'s already.")
    for admission in league.games.values():
        if {member.id, into.id} <= _people_in(league, admission):
            raise impossible(
                "to",
                f"{member.name} and {into.name} both played in game {admission.game_id}, so they "
                "are two people. If not, match that game's players again first.",
            )
    draft.record(pb.LeagueEvent(member_merged=changed(member, merged_into=into.id)))


def unmerge(draft: Draft, name: str) -> None:
    league, key = draft.league, fold(clean_name(name, "name"))
    merged = {fold(each.name): each for each in league.members.values() if each.merged_into}
    if (member := merged.get(key)) is None:
        hint = suggestion(name, (each.name for each in merged.values()))
        raise not_found("name", f'No member called "{name}" has been merged into another.{hint}')
    if any(fold(each.name) == key for each in league.people):
        raise impossible("name", f"Another member is now called {member.name}. Rename them first.")
    draft.record(pb.LeagueEvent(member_unmerged=changed(member, merged_into=0)))


def remove(draft: Draft, name: str) -> None:
    """Any who were merged into them go too."""
    league = draft.league
    member = person_named(league, name, "name")
    for admission in league.games.values():
        if member.id in _people_in(league, admission):
            message = f"{member.name} played in game {admission.game_id}, so stays a member."
            raise impossible("name", f"{message} Merge them, or make them its guest first.")
    for each in [x for x in league.members.values() if league.person(x.id).id == member.id]:
        draft.record(pb.LeagueEvent(member_removed=each))
