"""A table game: people report what happened, on one shared clock."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.clock import MINUTE, Time
from starledger.common.refusal import Refusal, impossible, not_allowed, not_found
from starledger.common.words import clean_text, fold
from starledger.domain.game.access.roles import JUDGES, OFFICIALS, PARTICIPANTS, require
from starledger.domain.game.basics.facts import named_players, named_ships
from starledger.domain.game.disputes.arguing import put_to_the_table
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.game.table.duplicates import twin_of
from starledger.domain.game.table.write_up import written_up

USE_A_DISPUTE = "Open a dispute to change it."

# A report further ahead than this is probably mistyped, such as 21.4 for 2.14, and would move
# everybody's clock.
TURNS_AHEAD = 5
# Late reports and undo reach into the turn before, since the clock may have just moved on.
TURNS_BACK = 1
# Where the table votes, an undo is for a slip, and not for second thoughts about the score.
UNDO_MINUTES_IN_A_VOTE_GAME = 10


def require_play(draft: Draft) -> None:
    if draft.game.ended:
        message = "The game has ended. Only a dispute can change its score now."
        raise Refusal(pb.REASON_GAME_ENDED, message)


def report(draft: Draft, reported: pb.Fact) -> None:
    require(draft.actor, PARTICIPANTS, "report")
    require_play(draft)
    game = draft.game
    fact = written_up(reported, game.card, draft.next_number, game.clock)
    Time.of(fact.at).check(draft.scorer.turn_length)
    if game.play and is_house_happening(draft, fact):
        _require_a_judge(draft, fact)
        if game.by_vote:
            addition = pb.Amendment(add=pb.PlacedFact(fact=fact))
            put_to_the_table(draft, addition, fact.note or "The server cannot see this happen.")
            return
    if fact.at.turn > game.clock.turn + TURNS_AHEAD:
        message = (
            f"The clock shows {game.clock}. If it really is turn {fact.at.turn}, move it first."
        )
        raise impossible("turn", message)
    is_late = Time.of(fact.at) < game.latest
    if is_late:
        _require_recent(game, fact)
    _require_a_part_in(draft, fact, is_late=is_late)
    if fact.HasField("adjust") and game.by_vote:
        _propose_adjustment(draft, fact)
        return
    twin = twin_of(draft, fact)
    if is_late:
        addition = pb.Amendment(add=pb.PlacedFact(fact=fact))
        draft.correct(pb.Remedy(amendments=[addition]), pb.OCCASION_LATE_REPORT)
    else:
        _score(draft, fact)
    if twin:
        draft.record(pb.Event(duplicate_suspected=twin))


def is_house_happening(draft: Draft, fact: pb.Fact) -> bool:
    return fold(fact.custom.name[:100]).replace("-", "_") in draft.scenario.house_happenings


def _require_a_judge(draft: Draft, fact: pb.Fact) -> None:
    """In a refereed game no other player has seen it happen, and the clock is the server's."""
    require(draft.actor, JUDGES, "report that in a refereed game")
    if not draft.play.started:
        raise impossible("command", "The game has not started.")
    if Time.of(fact.at) > draft.game.clock:
        raise impossible("turn", f"The game has only reached {draft.game.clock}.")


def _propose_adjustment(draft: Draft, fact: pb.Fact) -> None:
    reason = fact.note or "Points by hand."
    adjustment = pb.Adjustment(player=fact.adjust.player, points=fact.adjust.points, reason=reason)
    put_to_the_table(draft, pb.Amendment(adjust=adjustment), reason)


def transcribe(draft: Draft, command: pb.Transcribe) -> None:
    require(draft.actor, OFFICIALS, "import a sheet")
    require_play(draft)
    draft.is_founding |= command.founding
    for fact in command.facts:
        record_fact(draft, fact)


def record_fact(draft: Draft, reported: pb.Fact) -> None:
    """Record the next fact. A refusal leaves the draft as it was."""
    game = draft.game
    fact = written_up(reported, game.card, draft.next_number, game.clock)
    _require_in_order(draft, Time.of(fact.at))
    if game.by_vote and fact.HasField("adjust") and not draft.is_founding:
        message = "In this game the table votes on points by hand. Report them on their own."
        raise impossible("event", message)
    _score(draft, fact)


def _score(draft: Draft, fact: pb.Fact) -> None:
    outcome, awards = draft.judge(fact)
    draft.record(pb.Event(fact_recorded=pb.FactRecorded(fact=fact, outcome=outcome)))
    for award in awards:
        draft.record(pb.Event(points_awarded=award))


def _require_in_order(draft: Draft, time: Time) -> None:
    time.check(draft.scorer.turn_length)
    latest = draft.game.latest
    if time < latest:
        field = "turn" if time.turn < latest.turn else "impulse"
        raise impossible(field, f"{time} is before {latest}, the time of the game's latest fact.")


def _require_a_part_in(draft: Draft, fact: pb.Fact, *, is_late: bool) -> None:
    if draft.actor.grant.role in OFFICIALS:
        return
    if fact.HasField("adjust"):
        require(draft.actor, OFFICIALS, "adjust points by hand")
    card = draft.past.card_at(Time.of(fact.at)) if is_late else draft.game.card
    parties = [*named_players(fact), *filter(None, _controllers(draft, card, fact))]
    seat = draft.actor.seat or draft.actor.grant.name
    if parties and fold(seat) not in map(fold, parties):
        raise not_allowed(f"{seat} has no part in that. Its players or a scorekeeper report it.")


def _controllers(draft: Draft, card: Scorecard, fact: pb.Fact) -> Iterator[str]:
    """The controllers of the ships that a fact names, and of their tugs. "" for a derelict's."""
    for name in named_ships(fact):
        if known := card.known_ship(name):
            ship = draft.scenario.ship_at(card, known, Time.of(fact.at))
            yield ship.controller
            if ship.towed_by:
                yield card.ships[fold(ship.towed_by)].controller
        else:
            draft.scorer.judge(card, fact)  # It refuses, with the nearest name.


def _require_recent(game: Game, fact: pb.Fact) -> None:
    if fact.at.turn < game.clock.turn - TURNS_BACK:
        message = f"Turn {fact.at.turn} is long over: the clock shows {game.clock}."
        raise Refusal(pb.REASON_TOO_LATE, f"{message} {USE_A_DISPUTE}", field="turn")


def undo(draft: Draft, command: pb.Undo) -> None:
    require(draft.actor, PARTICIPANTS, "undo an entry")
    require_play(draft)
    actor, since_turn = draft.actor, draft.game.clock.turn - TURNS_BACK

    def is_own(commit: pb.CommitBody) -> bool:
        sender = commit.actor
        is_for_the_seat = not command.same_seat or sender.seat == actor.seat
        is_the_user = fold(sender.user) == fold(actor.user)
        return sender.grant.id == actor.grant.id and is_the_user and is_for_the_seat

    facts, sent = draft.past.last_entry(is_own, since_turn)
    if not facts:
        raise not_found("undo", "You have no entry to undo, in this turn or the one before.")
    time = max(Time.of(fact.at) for fact in facts)
    has_stood = draft.now.seconds - sent > UNDO_MINUTES_IN_A_VOTE_GAME * MINUTE
    if time.turn < since_turn or (draft.game.by_vote and has_stood):
        message = f"Your last entry, at {time}, is too old to undo. {USE_A_DISPUTE}"
        raise Refusal(pb.REASON_TOO_LATE, message)
    strikes = [pb.Amendment(strike=fact.id) for fact in facts]
    draft.correct(pb.Remedy(amendments=strikes), pb.OCCASION_UNDO)


def set_clock(draft: Draft, at: pb.GameTime) -> None:
    require(draft.actor, PARTICIPANTS, "move the clock")
    require_play(draft)
    time = draft.game.clock.completing(at.turn, at.impulse)
    _require_in_order(draft, time)
    draft.record(pb.Event(clock_set=time.message()))


def end(draft: Draft, command: pb.End) -> None:
    require(draft.actor, JUDGES, "end the game")
    require_play(draft)
    seed = "" if draft.dry_run else draft.game.dice.seed
    draft.record(pb.Event(game_ended=pb.GameEnded(seed=seed)))


def reopen(draft: Draft, command: pb.Reopen) -> None:
    require(draft.actor, JUDGES, "reopen the game")
    require_reopenable(draft.game)
    reason = clean_text(command.reason, "reason")
    if draft.game.by_vote:
        put_to_the_table(draft, pb.Amendment(reopen=True), reason or "It was ended by mistake.")
    else:
        draft.record(pb.Event(game_reopened=pb.Reopen(reason=reason)))


def require_reopenable(game: Game) -> None:
    if not game.ended:
        raise impossible("reopen", "The game has not ended.")
    if game.play:
        message = (
            "The end of a refereed game shows every secret, so it cannot be reopened. Fork it."
        )
        raise impossible("reopen", message)
