"""Every event as a line to read aloud. The lines are not stored, so their wording can improve."""

from collections.abc import Iterable
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.deadlines import time_told
from starledger.common.messages import copied
from starledger.common.people import relayed, who
from starledger.common.phrases import subject_line
from starledger.common.points import signed
from starledger.common.words import listed
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.narration.access_lines import access_line
from starledger.domain.game.narration.play_by_play import play_line, rolls_told

_OCCASIONS = {pb.OCCASION_UNDO: "an undo", pb.OCCASION_LATE_REPORT: "a late report"}
_VERDICTS = {
    pb.VERDICT_UPHELD: "upheld",
    pb.VERDICT_REJECTED: "rejected",
    pb.VERDICT_WITHDRAWN: "withdrawn",
}


_OWN_DEEDS = (
    *("mustered", "order_sealed", "planned", "defaults_set"),
    *("overridden", "deadline_set", "lots_drawn"),
)
_OWN_NEWS = (pb.SEAT_NEWS_HAD_ENOUGH, pb.SEAT_NEWS_PLAYS_ON, pb.SEAT_NEWS_LEAVING)


def _fact(scenario: Scenario, fact: pb.Fact) -> str:
    when = f"{Time.of(fact.at)} " if fact.at.turn else ""
    return when + scenario.tell(fact) + (f" ({fact.note})" if fact.note else "")


def _in_full(scenario: Scenario, fact: pb.Fact) -> str:
    """A player id says whose records a game goes to, so nobody sets another's unseen."""
    player_id = fact.join.player_id
    return _fact(scenario, fact) + (player_id and f", with the player id {player_id}")


def fact_line(scenario: Scenario, fact: pb.Fact, ships: Iterable[pb.Ship] = ()) -> str:
    """`ships` are those that it affected. A ship's own player can hit it only by feedback."""
    own = {ship.controller for ship in ships if ship.name == fact.hit.ship}
    if any(each.player in own for each in fact.hit.attackers):
        fact = copied(fact)
        for each in fact.hit.attackers:
            each.player = "Feedback" if each.player in own else each.player
    return f"{_fact(scenario, fact)}."


def award_line(scenario: Scenario, award: pb.Award) -> str:
    line = f"{Time.of(award.at)} {award.player} {signed(Decimal(award.points))} ({award.rule})"
    working, revision = scenario.show_working(award), award.revision
    if not award.HasField("revision"):
        return f"{line}: {working}."
    if not revision.after:
        return f"{line}, taken back: {working}."
    if not revision.before:
        return f"{line}, by a correction: {working}."
    return f"{line}, corrected from {revision.before} to {revision.after}: {working}."


def remedy_line(scenario: Scenario, remedy: pb.Remedy) -> str:
    return listed([_amendment(scenario, each) for each in remedy.amendments])


def _amendment(scenario: Scenario, amendment: pb.Amendment) -> str:
    match amendment.WhichOneof("change"):
        case "correct":
            placed = amendment.correct
            return f"make fact {placed.fact.id} read {_placed(scenario, placed)}"
        case "strike":
            return f"strike out fact {amendment.strike}"
        case "add":
            return f"add {_placed(scenario, amendment.add)}"
        case "ruling":
            return f"set {amendment.ruling.name}={amendment.ruling.value}"
        case "rename":
            return f"rename {amendment.rename.player} as {amendment.rename.to}"
        case "merge":
            return f"merge {amendment.merge.player} into {amendment.merge.to}"
        case "remove":
            return f"remove {amendment.remove}"
        case "reopen":
            return "reopen the game"
        case _:
            adjust = amendment.adjust
            return f"adjust {adjust.player} by {adjust.points} ({adjust.reason})"


def _placed(scenario: Scenario, placed: pb.PlacedFact) -> str:
    place = f" just before fact {placed.before}" if placed.before else ""
    return f'"{_in_full(scenario, placed.fact)}"{place}'


def event_line(scenario: Scenario, event: pb.Event, actor: pb.Actor) -> str:
    kind = event.WhichOneof("kind") or ""
    line = (
        _play(scenario, kind, event, actor)
        or play_line(scenario, event, actor.grant)
        or access_line(kind, event)
        or _correction(scenario, kind, event)
        or _dispute(scenario, kind, event, who(actor))
        or _talk(kind, event, who(actor))
        or _going_on(kind, event, who(actor))
    )
    is_own_deed = (
        kind in _OWN_DEEDS or event.pass_changed.passing or event.seat_changed.news in _OWN_NEWS
    )
    if is_own_deed and (how := relayed(actor)):
        line = f"{line.removesuffix('.')} ({how})."
    return line + rolls_told(event)


def _play(scenario: Scenario, kind: str, event: pb.Event, actor: pb.Actor) -> str:
    match kind:
        case "fact_recorded" if event.fact_recorded.fact.join.player not in ("", actor.grant.name):
            return f"{_in_full(scenario, event.fact_recorded.fact)}."
        case "fact_recorded":
            recorded = event.fact_recorded
            sunk = any(
                ship.departure.fate == pb.FATE_SHOT_TO_PIECES for ship in recorded.outcome.ships
            )
            line = fact_line(scenario, recorded.fact, recorded.outcome.ships)
            return line + (" It is destroyed." if sunk else "")
        case "points_awarded":
            return award_line(scenario, event.points_awarded)
        case "clock_set":
            return f"The clock moves to {Time.of(event.clock_set)}."
        case "game_created":
            setup, parent = event.game_created.setup, event.game_created.parent
            fork = f", forked from {parent.game_id} at event {parent.event}" if parent.event else ""
            return f'"{setup.title}" begins: {scenario.title}{fork}.'
        case "game_ended":
            return f"The game ends. {event.game_ended.cause}".strip()
        case "fact_set_aside":
            aside = event.fact_set_aside
            return f"{fact_line(scenario, aside.fact)} As corrected, it cannot score: {aside.cause}"
        case "duplicate_suspected":
            twin = event.duplicate_suspected
            earlier = _fact(scenario, twin.earlier_fact) if twin.HasField("earlier_fact") else ""
            what = f'"{earlier}"' if earlier else f"event {twin.earlier}"
            return (
                f"This looks like {what}, which {twin.earlier_reporter} has reported already. "
                "Both count: if they are one volley, undo one."
            )
    return ""


def _going_on(kind: str, event: pb.Event, speaker: str) -> str:
    match kind:
        case "rules_upgraded":
            version = event.rules_upgraded.rules_version
            return f"The game goes on under version {version} of the rules."
        case "game_reopened":
            reason = event.game_reopened.reason
            because = reason and f' {speaker} says: "{reason}"'
            return f"The game is reopened, so its result no longer stands.{because}"
    return ""


def _correction(scenario: Scenario, kind: str, event: pb.Event) -> str:
    match kind:
        case "fact_added":
            return f"A fact is added: {_placed(scenario, event.fact_added)}."
        case "fact_corrected":
            was, now = event.fact_corrected.was, event.fact_corrected.now
            return (
                f'Fact {was.id}, "{_in_full(scenario, was)}", now reads {_placed(scenario, now)}.'
            )
        case "fact_struck":
            fact = event.fact_struck
            return f'Fact {fact.id} is struck out: "{_in_full(scenario, fact)}".'
        case "ruling_changed":
            return f"The ruling {event.ruling_changed.name} is now {event.ruling_changed.value}."
        case "player_renamed":
            return f"{event.player_renamed.player} is {event.player_renamed.to}, in every fact."
        case "player_removed":
            return f"{event.player_removed} is taken off the standings."
        case "rescored":
            rescored = event.rescored
            cause = _OCCASIONS.get(rescored.occasion, f"dispute {rescored.dispute}")
            return f"The game is scored again after {cause}."
    return ""


def _dispute(scenario: Scenario, kind: str, event: pb.Event, speaker: str) -> str:
    match kind:
        case "dispute_opened":
            dispute = event.dispute_opened
            about = subject_line(dispute.subject)
            opening = f'{speaker} opens dispute {dispute.id} about {about}: "{dispute.reason}"'
            return f"{opening} {_vote_told(dispute)}" if dispute.as_of else opening
        case "vote_recalled":
            return f"Dispute {event.vote_recalled.id} goes on. {_vote_told(event.vote_recalled)}"
        case "vote_vouched":
            number, player = event.vote_vouched.dispute, event.vote_vouched.ballot.player
            return f"{speaker} vouches for {player}'s vote in dispute {number}."
        case "comment_made":
            comment = event.comment_made
            return f'{speaker}, on dispute {comment.dispute}: "{comment.text}"'
        case "remedy_proposed":
            proposed = event.remedy_proposed
            remedy = remedy_line(scenario, proposed.remedy)
            return f"{speaker} proposes, for dispute {proposed.dispute}, to {remedy}."
        case "vote_cast":
            cast = event.vote_cast
            choice = f"for proposal {cast.ballot.proposal}" if cast.ballot.proposal else "to reject"
            return f"{speaker} votes {choice} in dispute {cast.dispute}."
        case "dispute_closed":
            closed = event.dispute_closed
            verdict = _VERDICTS.get(closed.verdict, "closed")
            return f"Dispute {closed.dispute} is {verdict}. {closed.reason}".strip()
    return ""


def _vote_told(dispute: pb.Dispute) -> str:
    return f"{listed(dispute.voters) or 'Nobody'} can vote until {time_told(dispute.closes)}."


def _talk(kind: str, event: pb.Event, speaker: str) -> str:
    said = event.talked
    if kind != "talked":
        return ""
    if not said.text:
        return f"{speaker} has a word with their side."
    return f'{speaker} says{" to their side" * said.to_side}: "{said.text}"'
