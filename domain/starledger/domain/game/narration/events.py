"""Every event as a line to read aloud. The lines are not stored, so their wording can improve."""

from collections.abc import Iterable
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.deadlines import time_told
from starledger.common.messages import copied
from starledger.common.people import relayed
from starledger.common.phrases import subject_line
from starledger.common.points import signed
from starledger.common.words import listed
from starledger.domain.game.basics.handlers import on
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.narration.access_lines import ACCESS_LINES
from starledger.domain.game.narration.context import Context, Lines
from starledger.domain.game.narration.play_by_play import (
    FOR_A_SEAT,
    PLAY_LINES,
    play_line,
    rolls_told,
)

_OCCASIONS = {pb.OCCASION_UNDO: "an undo", pb.OCCASION_LATE_REPORT: "a late report"}
_VERDICTS = {
    pb.VERDICT_UPHELD: "upheld",
    pb.VERDICT_REJECTED: "rejected",
    pb.VERDICT_WITHDRAWN: "withdrawn",
}

_OWN_DEEDS = (*FOR_A_SEAT, "overridden", "deadline_set", "lots_drawn")
_OWN_NEWS = (pb.SEAT_NEWS_HAD_ENOUGH, pb.SEAT_NEWS_PLAYS_ON, pb.SEAT_NEWS_LEAVING)


def _fact(scenario: Scenario, fact: pb.Fact) -> str:
    when = f"{Time.of(fact.at)} " if fact.at.turn else ""
    return when + scenario.tell(fact) + (f" ({fact.note})" if fact.note else "")


def _in_full(scenario: Scenario, fact: pb.Fact) -> str:
    """With any player id, which decides whose records the game counts for and so must be seen."""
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
        case "rules":
            return "score the game by " + ("another rules file" if amendment.rules else "no file")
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
    if (kind := event.WhichOneof("kind")) is None:
        return rolls_told(event)
    context = Context(scenario, event, actor)
    line = play_line(context, kind) if kind in PLAY_LINES else _LINES.handle(context, event, kind)
    if (actor.user or actor.grant.agent) and _is_own_deed(kind, event):
        line = f"{line.removesuffix('.')} ({relayed(actor)})."
    return line + rolls_told(event)


def _is_own_deed(kind: str, event: pb.Event) -> bool:
    """Whether the event is what its sender did, rather than something that followed from it."""
    return kind in _OWN_DEEDS or event.pass_changed.passing or event.seat_changed.news in _OWN_NEWS


def _created(context: Context, created: pb.GameCreated) -> str:
    parent = created.parent
    fork = f", forked from {parent.game_id} at event {parent.event}" if parent.event else ""
    package = created.package
    origin = package.name and f", from the package {package.name} {package.version}"
    return f'"{created.setup.title}" begins: {context.scenario.title}{origin}{fork}.'


def _reopened(context: Context, reopen: pb.Reopen) -> str:
    because = reopen.reason and f' {context.speaker} says: "{reopen.reason}"'
    return f"The game is reopened, so its result no longer stands.{because}"


def _upgraded(_: Context, upgrade: pb.RulesUpgraded) -> str:
    return f"The game goes on under version {upgrade.rules_version} of the rules."


def _talked(context: Context, said: pb.Talk) -> str:
    if not said.text:
        return f"{context.speaker} has a word with {'their side' if said.to_side else 'the table'}."
    return f'{context.speaker} says{" to their side" * said.to_side}: "{said.text}"'


def _erased(context: Context, erased: pb.TalkErased) -> str:
    eraser = context.speaker if context.sender else "The server's operator"
    return f"{eraser} erases what was said at event {erased.event}."


def _recorded(context: Context, recorded: pb.FactRecorded) -> str:
    fact, ships = recorded.fact, recorded.outcome.ships[:]
    if fact.HasField("join") and fact.join.player not in ("", context.sender):
        return f"{_in_full(context.scenario, fact)}."
    sunk = any(ship.departure.fate == pb.FATE_SHOT_TO_PIECES for ship in ships)
    return fact_line(context.scenario, fact, ships) + (" It is destroyed." if sunk else "")


def _set_aside(context: Context, aside: pb.FactSetAside) -> str:
    return f"{fact_line(context.scenario, aside.fact)} As corrected, it cannot score: {aside.cause}"


def _duplicate(context: Context, twin: pb.DuplicateSuspected) -> str:
    what = f"event {twin.earlier}"
    if twin.HasField("earlier_fact"):
        what = f'"{_fact(context.scenario, twin.earlier_fact)}"'
    one = "the same" if twin.earlier_fact.HasField("custom") else "one volley"
    return (
        f"This looks like {what}, which {twin.earlier_reporter} has reported already. "
        f"Both count: if they are {one}, undo one."
    )


def _corrected(context: Context, corrected: pb.FactCorrected) -> str:
    was, now = _in_full(context.scenario, corrected.was), _placed(context.scenario, corrected.now)
    return f'Fact {corrected.was.id}, "{was}", now reads {now}.'


def _struck(context: Context, fact: pb.Fact) -> str:
    return f'Fact {fact.id} is struck out: "{_in_full(context.scenario, fact)}".'


def _rescored(_: Context, rescored: pb.Rescored) -> str:
    cause = _OCCASIONS.get(rescored.occasion, f"dispute {rescored.dispute}")
    return f"The game is scored again after {cause}."


def _opened(context: Context, dispute: pb.Dispute) -> str:
    return dispute_line(dispute, context.speaker)


def dispute_line(dispute: pb.Dispute, speaker: str) -> str:
    about = subject_line(dispute.subject)
    opening = f'{speaker} opens dispute {dispute.id} about {about}: "{dispute.reason}"'
    return f"{opening} {_vote_told(dispute)}" if dispute.as_of else opening


def _vote_told(dispute: pb.Dispute) -> str:
    return f"{listed(dispute.voters) or 'Nobody'} can vote until {time_told(dispute.closes)}."


def _proposed(context: Context, proposed: pb.Propose) -> str:
    remedy = remedy_line(context.scenario, proposed.remedy)
    return f"{context.speaker} proposes, for dispute {proposed.dispute}, to {remedy}."


def _voted(context: Context, cast: pb.VoteCast) -> str:
    choice = f"for proposal {cast.ballot.proposal}" if cast.ballot.proposal else "to reject"
    return f"{context.speaker} votes {choice} in dispute {cast.dispute}."


def _vouched(context: Context, cast: pb.VoteCast) -> str:
    return f"{context.speaker} vouches for {cast.ballot.player}'s vote in dispute {cast.dispute}."


def _closed(_: Context, closed: pb.DisputeClosed) -> str:
    verdict = _VERDICTS.get(closed.verdict, "closed")
    return f"Dispute {closed.dispute} is {verdict}. {closed.reason}".strip()


_LINES = Lines(
    pb.Event,
    PLAY_LINES,
    ACCESS_LINES,
    game_created=on(pb.GameCreated, _created),
    game_ended=on(pb.GameEnded, lambda _, x: f"The game ends. {x.cause}".strip()),
    game_reopened=on(pb.Reopen, _reopened),
    rules_upgraded=on(pb.RulesUpgraded, _upgraded),
    clock_set=on(pb.GameTime, lambda _, x: f"The clock moves to {Time.of(x)}."),
    talked=on(pb.Talk, _talked),
    talk_erased=on(pb.TalkErased, _erased),
    # The score, and corrections to it.
    fact_recorded=on(pb.FactRecorded, _recorded),
    points_awarded=on(pb.Award, lambda c, x: award_line(c.scenario, x)),
    fact_set_aside=on(pb.FactSetAside, _set_aside),
    duplicate_suspected=on(pb.DuplicateSuspected, _duplicate),
    fact_added=on(pb.PlacedFact, lambda c, x: f"A fact is added: {_placed(c.scenario, x)}."),
    fact_corrected=on(pb.FactCorrected, _corrected),
    fact_struck=on(pb.Fact, _struck),
    ruling_changed=on(pb.RulingChoice, lambda _, x: f"The ruling {x.name} is now {x.value}."),
    rules_changed=on(pb.RulesChanged, lambda _, x: f"The game is now scored by {x.title}."),
    player_renamed=on(pb.Renaming, lambda _, x: f"{x.player} is {x.to}, in every fact."),
    player_removed=on(str, lambda _, x: f"{x} is taken off the standings."),
    rescored=on(pb.Rescored, _rescored),
    # Disputes.
    dispute_opened=on(pb.Dispute, _opened),
    vote_recalled=on(pb.Dispute, lambda _, x: f"Dispute {x.id} goes on. {_vote_told(x)}"),
    comment_made=on(pb.Comment, lambda c, x: f'{c.speaker}, on dispute {x.dispute}: "{x.text}"'),
    remedy_proposed=on(pb.Propose, _proposed),
    vote_cast=on(pb.VoteCast, _voted),
    vote_vouched=on(pb.VoteCast, _vouched),
    dispute_closed=on(pb.DisputeClosed, _closed),
).complete()
