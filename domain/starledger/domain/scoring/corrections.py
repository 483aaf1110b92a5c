"""Trying a remedy on the past. What-ifs and real corrections are the same computation."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple, TypeVar

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal, bad_value, impossible
from starledger.common.words import clean_text, count
from starledger.domain.game.basics.rulings import choose, find_ruling
from starledger.domain.game.contracts.scenario import LastEntry, Participation, Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import fact_line
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.game.table.reporting import require_reopenable
from starledger.domain.game.table.write_up import written_up
from starledger.domain.scoring.house_rules.variant import rules_of, under
from starledger.domain.scoring.ledger import Ledger, Rescoring, Step, amended_fact
from starledger.domain.scoring.participation import participation
from starledger.domain.scoring.player_remedies import checked_removal, checked_renaming
from starledger.domain.scoring.timeline import OutOfReach, Timeline, spanning

T = TypeVar("T")


@dataclass
class Trial:
    """A remedy's amendments, as events, and the score that they lead to."""

    amendments: list[pb.Event]
    rescoring: Rescoring
    turn_length: int
    scenario: Scenario


class Amended(NamedTuple):
    """A remedy's amendments as events, and the facts and the scorer that they leave."""

    events: list[pb.Event]
    timeline: Timeline
    changed: range
    scorer: Scorer
    scenario: Scenario


def amend(ledger: Ledger, remedy: pb.Remedy, first_event: int) -> Amended:
    ledger.scenario.require_package()
    timeline, game = ledger.timeline.copy(), copy(ledger.game)
    events, changed = [], range(0)
    amended: set[int] = set()
    _check_order(remedy)
    for number, amendment in enumerate(remedy.amendments, first_event):
        event = _as_event(ledger, game, timeline, amendment, number)
        if (fact_id := amended_fact(event)) and fact_id in amended:
            raise bad_value("remedy", f"The remedy changes fact {fact_id} twice.")
        amended.add(fact_id)
        changed = spanning(changed, timeline.amend(event))
        if event.HasField("ruling_changed"):
            game.rulings = game.rulings | {event.ruling_changed.name: event.ruling_changed.value}
        elif event.HasField("rules_changed"):
            game.change_rules(event.rules_changed)
        events.append(event)
    scorer = ledger.scorer(game)
    if game.created.whole_turns == bool(scorer.turn_length):
        raise impossible("ruling", "Whether a game's turns have impulses is settled as it begins.")
    return Amended(events, timeline, changed, scorer, under(ledger.scenario, game.house_rules))


def try_remedy(ledger: Ledger, remedy: pb.Remedy, first_event: int = 0) -> Trial:
    """Score the game as amended. Facts that become impossible are listed, and score nothing."""
    amended = amend(ledger, remedy, first_event or ledger.game.events + 1)
    rescoring = ledger.rescore(amended.timeline, amended.changed, amended.scorer)
    return Trial(amended.events, rescoring, amended.scorer.turn_length, amended.scenario)


def _check_order(remedy: pb.Remedy) -> None:
    kinds = [amendment.WhichOneof("change") for amendment in remedy.amendments]
    if "reopen" in kinds and len(kinds) > 1:
        raise bad_value("remedy", "A remedy that reopens the game can do nothing else.")
    if {"rename", "merge", "remove"}.intersection(kinds[:-1]):
        raise bad_value(
            "remedy", "A remedy can rename, merge or remove one player, as its last step."
        )


def require_changeable(scenario: Scenario, game: Game, ruling: str) -> None:
    if game.play and find_ruling(scenario.choices(True), ruling).shapes_play:
        message = f"A refereed game is played by its ruling on {ruling}, so that one stays."
        raise impossible("ruling", message)


def _as_event(
    ledger: Ledger, game: Game, timeline: Timeline, amendment: pb.Amendment, number: int
) -> pb.Event:
    """`game` has the rules and rulings that the remedy has left so far."""
    scenario = under(ledger.scenario, game.house_rules)
    match kind := amendment.WhichOneof("change"):
        case "correct" | "strike" | "add" | "adjust":
            return _fact_event(ledger, timeline, amendment, number)
        case "ruling":
            name, value = amendment.ruling.name, amendment.ruling.value
            require_changeable(scenario, game, name)
            return pb.Event(ruling_changed=choose(scenario.choices(), name, value))
        case "rules":
            return pb.Event(rules_changed=rules_of(scenario, game, amendment.rules))
        case "rename" | "merge":
            asked, merging = getattr(amendment, kind), kind == "merge"
            return pb.Event(player_renamed=checked_renaming(game, timeline, asked, merging=merging))
        case "remove":
            return pb.Event(player_removed=checked_removal(game, timeline, amendment.remove))
        case "reopen" if amendment.reopen:
            require_reopenable(game)
            return pb.Event(game_reopened=pb.Reopen())
    raise bad_value("remedy", "An amendment does not say what it changes.")


def _fact_event(
    ledger: Ledger, timeline: Timeline, amendment: pb.Amendment, number: int
) -> pb.Event:
    def placed(fact: pb.Fact, fact_id: int, default: Time, before: int = 0) -> pb.PlacedFact:
        if before:
            default = Time.of(timeline.fact(before).at)
        fact = written_up(fact, ledger.game.card, fact_id, default)
        if ledger.game.play and Time.of(fact.at) > ledger.game.clock:
            raise impossible("turn", f"The game has only reached {ledger.game.clock}.")
        return pb.PlacedFact(fact=fact, before=before)

    match amendment.WhichOneof("change"):
        case "correct":
            asked = amendment.correct
            was = ledger.timeline.fact(asked.fact.id)
            if 0 < amendment.as_of < (latest := ledger.trails[was.id][-1].number):
                message = f"Fact {was.id} was amended in event {latest}, after this was proposed."
                raise impossible("remedy", f"{message} Propose it again.")
            now = placed(asked.fact, was.id, Time.of(was.at), asked.before)
            return pb.Event(fact_corrected=pb.FactCorrected(was=was, now=now))
        case "strike":
            if amendment.strike in timeline.struck:
                raise impossible("strike", f"Fact {amendment.strike} is already struck out.")
            return pb.Event(fact_struck=timeline.fact(amendment.strike))
        case "add":
            asked = amendment.add
            return pb.Event(fact_added=placed(asked.fact, number, ledger.game.clock, asked.before))
        case _:
            adjust = pb.Adjust(player=amendment.adjust.player, points=amendment.adjust.points)
            note = clean_text(amendment.adjust.reason, "reason", required=True)
            fact = pb.Fact(adjust=adjust, note=note)
            return pb.Event(fact_added=placed(fact, number, ledger.game.clock))


def require_possible(ledger: Ledger, trial: Trial) -> None:
    """Refuse a remedy that cannot have happened, or that other facts contradict."""
    amended = set(map(amended_fact, trial.amendments))
    problems = []
    for fact, refusal in trial.rescoring.impossible:
        if fact.id in amended:
            raise refusal
        problem = refusal.as_problem(event=fact.id)
        problem.message = f"Fact {fact.id}, {fact_line(ledger.scenario, fact)} {refusal.message}"
        problems.append(problem)
    if problems:
        message = f"That would make {count(len(problems), 'other fact')} impossible."
        raise Refusal(pb.REASON_BREAKS_LATER_FACTS, message, problems=problems)


class LedgerPast:
    """A game's past, read no further back than a question needs."""

    def __init__(self, ledgers: Iterator[Ledger]) -> None:
        """`ledgers` all end at the present. Each starts earlier, and the last is whole."""
        self._ledgers = ledgers
        self._ledger: Ledger | None = None

    def consult(self, question: Callable[[Ledger], T]) -> T:
        while True:
            self._ledger = self._ledger or next(self._ledgers, None)
            assert self._ledger, "Nothing is out of a whole ledger's reach."
            try:
                return question(self._ledger)
            except OutOfReach:
                self._ledger = None

    def fact(self, fact_id: int) -> pb.Fact:
        return self.consult(lambda ledger: ledger.timeline.fact(fact_id))

    def award(self, event: int) -> pb.Award:
        return self.consult(lambda ledger: ledger.award(event))

    def card_at(self, time: Time) -> Scorecard:
        return self.consult(lambda ledger: ledger.card_at(time))

    def last_entry(self, is_wanted: Callable[[pb.CommitBody], bool], since_turn: int) -> LastEntry:
        return self.consult(lambda ledger: _last_entry(ledger, is_wanted, since_turn))

    def participation(self) -> Participation:
        return self.consult(participation)

    def has_heard(self, grants: Collection[int], since: int) -> bool:
        return self.consult(lambda ledger: _has_heard(ledger, grants, since))

    def correct(self, remedy: pb.Remedy, first_event: int) -> Sequence[pb.Event]:
        return self.consult(lambda ledger: _correct(ledger, remedy, first_event))


def _has_heard(ledger: Ledger, grants: Collection[int], since: int) -> bool:
    for commit in reversed(ledger.commits):
        if commit.time.seconds < since:
            return False
        if commit.actor.grant.id in grants:
            return True
    if not ledger.is_whole:
        raise OutOfReach
    return False


def is_inherited(first: pb.CommitBody, commit: pb.CommitBody) -> bool:
    """Whether it copies a parent's facts, which a fork does in the request of its first commit."""
    is_fork = first.command.create.HasField("parent")
    return is_fork and (commit.request_id, commit.actor) == (first.request_id, first.actor)


def _last_entry(
    ledger: Ledger, is_wanted: Callable[[pb.CommitBody], bool], since_turn: int
) -> LastEntry:
    timeline = ledger.timeline

    def is_mine(step: Step) -> bool:
        return (
            step.number not in timeline.struck
            and step.commit.command.WhichOneof("kind") in ("report", "transcribe")
            and is_wanted(step.commit)
            and not is_inherited(ledger.commits[0], step.commit)
        )

    steps = (trail[0] for trail in reversed(ledger.trails.values()))
    entry = list(islice(filter(is_mine, steps), 1))
    same_request = takewhile(lambda x: x.commit.request_id == entry[0].commit.request_id, steps)
    entry = [*entry, *filter(is_mine, same_request)][::-1]
    if not ledger.is_whole:
        if not entry and timeline.after_time.turn >= since_turn:
            raise OutOfReach
        # A sheet is several commits, so it may have begun before this ledger does.
        if entry and entry[0].commit.first_event == timeline.after_event + 1:
            raise OutOfReach
    for step in entry:
        if step.number in ledger.disputed or len(ledger.trails[step.number]) > 1:
            message = f"Fact {step.number} has been disputed, so only a dispute can change it now."
            raise Refusal(pb.REASON_TOO_LATE, message)
    facts = [timeline.fact(step.number) for step in entry]
    return LastEntry(facts, entry[-1].commit.time.seconds) if entry else LastEntry()


def _correct(ledger: Ledger, remedy: pb.Remedy, first_event: int) -> list[pb.Event]:
    trial = try_remedy(ledger, remedy, first_event)
    if trial.amendments[0].HasField("game_reopened"):
        return trial.amendments
    require_possible(ledger, trial)
    rescoring = trial.rescoring
    clock = max(ledger.game.clock_set, rescoring.latest)
    if clock.impulse > trial.turn_length:
        message = f"The clock shows {clock}, in a turn of {trial.turn_length} impulses."
        raise impossible("remedy", f"{message} Move the clock first.")
    rescored = pb.Rescored(outcome=rescoring.card.whole(), latest=rescoring.latest.message())
    awards = (pb.Event(points_awarded=award) for award in rescoring.differences)
    return [*trial.amendments, pb.Event(rescored=rescored), *awards]
