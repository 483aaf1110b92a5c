"""A league's organisers, their invitations, and its read-only links."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import impossible, not_found, over_limit
from starledger.common.words import clean_name, count
from starledger.domain.league.draft import Draft


def let_in(draft: Draft, name: str, field: str) -> None:
    """The new organiser becomes the sender."""
    if len(draft.league.organisers) >= limits.ORGANISERS:
        raise over_limit("organisers", limits.ORGANISERS)
    draft.sender = pb.Organiser(id=draft.next_id, name=clean_name(name or "Organiser", field))
    draft.record(pb.LeagueEvent(organiser_added=draft.sender))


def issue(draft: Draft, asked: pb.IssueCode) -> None:
    """The operator's is the way back in, so no limit bars it."""
    if draft.sender.id and len(draft.league.codes) >= limits.LEAGUE_CODES:
        raise over_limit("open invitations and links", limits.LEAGUE_CODES)
    code = pb.LeagueCode(
        id=draft.next_id,
        read_only=asked.read_only,
        label=asked.label and clean_name(asked.label, "label"),
        issued_by=draft.sender.id,
    )
    draft.record(pb.LeagueEvent(code_issued=code))


def accept(draft: Draft, accepted: pb.AcceptCode) -> None:
    code = draft.league.codes.get(accepted.code)
    if code is None or code.read_only:
        raise not_found("code", "That invitation has been used or revoked. Ask for another.")
    let_in(draft, accepted.name or code.label, "name")
    draft.record(pb.LeagueEvent(code_closed=code))


def revoke(draft: Draft, revoked: int) -> None:
    """An organiser's invitations go with them, or they could let themselves back in."""
    league = draft.league
    if code := league.codes.get(revoked):
        draft.record(pb.LeagueEvent(code_closed=code))
        return
    if (organiser := league.organisers.get(revoked)) is None:
        raise not_found("revoke", f"No organiser, invitation or link has the id {revoked}.")
    if len(league.organisers) == 1:
        raise impossible("revoke", "A league needs an organiser. Invite another first.")
    draft.record(pb.LeagueEvent(organiser_revoked=organiser))
    theirs = [each for each in league.codes.values() if each.issued_by == revoked]
    for invitation in (each for each in theirs if not each.read_only):
        draft.record(pb.LeagueEvent(code_closed=invitation))
    if links := [str(each.id) for each in theirs if each.read_only]:
        draft.warnings.append(
            f"{organiser.name} made {count(len(links), 'read-only link')}, which anybody can "
            f"still use. To end that, revoke {', '.join(links)}."
        )
