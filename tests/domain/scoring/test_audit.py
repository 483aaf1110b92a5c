"""Forgeries with every hash made to fit, which only scoring the game again can catch."""

from dataclasses import replace

import pytest

from starledger import v1 as pb
from starledger.client.facts import hit, launch
from starledger.domain.scenarios.spring_cleaning.scorer import Scorer
from starledger.domain.scoring.audit.bad_event import BadEvent
from starledger.domain.scoring.audit.replay import Auditor
from starledger.scenarios import scenario_named
from starledger.scenarios.spring_cleaning import SPRING_CLEANING
from tests.support.forgery import bodies_of, rechained
from tests.support.table import Table, correct, refused

HIT, RULING = 3, 5  # Commits, from 0. Their events are 5 and 6; and 8 to 11.


@pytest.fixture
def bodies():
    table = Table()
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130))
    table.report(hit("Bishop", "Red", shields=8), at=(1, 9))
    table.amend(correct(3, launch("Red", "Anvil", 160)))
    return bodies_of(table.commits)


def audit(bodies, find=scenario_named):
    auditor = Auditor("test", find)
    for commit in rechained(bodies):
        auditor.follow(commit)
    return auditor


def setting(path, value):
    def forge(events):
        index, *names, last = path.split(".")
        target = events[int(index)]
        for name in names:
            target = target[int(name)] if name.isdigit() else getattr(target, name)
        setattr(target, last, value)

    return forge


def test_the_honest_record_passes(bodies):
    assert audit(bodies).game.totals == {"Red": 6}


@pytest.mark.parametrize(
    ("commit", "forge", "event", "saying"),
    [
        (HIT, setting("1.points_awarded.points", "80"), 6, "the rules give"),
        (HIT, setting("1.points_awarded.points", "lots"), 6, "the rules give"),
        (HIT, setting("1.points_awarded.player", "Blue"), 6, "the rules give"),
        (HIT, setting("1.points_awarded.damage.size.factor", "2"), 6, "the rules give"),
        (HIT, setting("0.fact_recorded.outcome.ships.0.bpv", 30), 5, "players and ships"),
        (HIT, setting("0.fact_recorded.fact.hit.ship", "Zephyr"), 5, "cannot have happened"),
        (HIT, setting("0.fact_recorded.fact.id", 4), 5, "claims the number 4"),
        (HIT, lambda events: events.pop(), 6, "an award is missing"),
        (HIT, lambda events: events.append(events[1]), 7, "no fact earned"),
        (HIT, lambda events: events.reverse(), 5, "no fact earned"),
        (RULING, setting("1.fact_corrected.was.launch.bpv", 1), 9, "misquotes"),
        (RULING, setting("1.fact_corrected.now.fact.launch.bpv", 300), 10, "amended facts"),
        (RULING, setting("1.fact_corrected.now.fact.launch.player", "Gold"), 10, "impossible"),
        (RULING, setting("3.points_awarded.points", "2"), 11, "the rules give"),
        (RULING, setting("0.dispute_closed.dispute", 99), 8, "not there"),
        (RULING, lambda events: [events.pop(), events.pop()], 10, "not scored again"),
        (RULING, lambda events: events.pop(1), 9, "nothing was amended"),
        (RULING, setting("0.dispute_closed.verdict", 99), 8, "no verdict"),
        (RULING, setting("0.dispute_closed.verdict", pb.VERDICT_REJECTED), 10, "just upheld"),
        (RULING, lambda events: [events.pop() for _ in range(3)], 9, "remedy is missing"),
        (RULING, setting("1.fact_corrected.now.fact.at.turn", 0), 10, "impossible"),
        (RULING - 1, setting("0.dispute_opened.subject.award", 999), 7, "no award"),
        (HIT, setting("0.fact_recorded.fact.note", "\x1b"), 5, "control character"),
        (0, setting("0.game_created.setup.arbiter", 9), 1, "who decides"),
        (0, lambda events: events.pop(0), 1, "does not begin"),
    ],
)
def test_a_forged_event_is_named(bodies, commit, forge, event, saying):
    forge(bodies[commit].events)
    with pytest.raises(BadEvent, match=saying) as caught:
        audit(bodies)
    assert caught.value.number == event


def test_a_game_is_checked_by_its_own_scorer_and_a_newer_one_only_remarks(bodies):
    def stingier(rulings):
        return Scorer({**rulings, "damage-points": "worked-examples"})

    later_release = replace(SPRING_CLEANING, scorers={1: Scorer, 2: stingier})
    assert audit(bodies, lambda _: later_release).newer_scorer_differences() == 1
    assert audit(bodies).newer_scorer_differences() == 0


def test_a_game_from_a_later_release_is_not_called_a_forgery(bodies):
    bodies[HIT].events.append(pb.Event())
    with refused("TOO_NEW", "Event 7"):
        audit(bodies)
    bodies[0].events[0].game_created.scorer_version = 99
    with refused("TOO_NEW", "scorer version 99"):
        audit(bodies)
