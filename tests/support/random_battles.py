"""Seeded random legal play, with everything that must hold while it goes on.

`python -m tests.support.random_battles FIRST COUNT [SYSTEM]` plays many games.
"""

import sys
from collections import Counter
from contextlib import suppress
from random import Random

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.app.reading.boards import board_view
from starledger.app.verifying.verification import verify_export
from starledger.common.refusal import Refusal
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import event_line
from starledger.domain.game.record.chain import withhold
from starledger.domain.game.record.envelopes import secret_events
from starledger.domain.game.snapshot import restore, take_snapshot
from starledger.domain.game.state.board import Position
from starledger.scenarios import scenario_of
from tests.support import random_hex, random_thrust
from tests.support.consenting import admit_referee, all_agree
from tests.support.random_forks import forked
from tests.support.random_junk import spoiled

SYSTEMS = {"hex": random_hex, "thrust": random_thrust}
MOST_COMMANDS_AT_ONE_TIME = 150
LAPSES = {pb.PACING_LIVE: 0.01, pb.PACING_WINDOWS: 0.1, pb.PACING_BREAKS: 0.1}
"""The odds that a deadline passes, in place of an answer."""
DEADLINE_CHANGES = [{"paused": True}, *[{"paused": False}] * 2, {"extend": 60}, {"seconds": 3600}]


def play_at_random(system, seed, turns=None, pacing=pb.PACING_LIVE):
    """Returns the finished match, having checked it."""
    system = SYSTEMS[system]
    match = system.random_match(seed, Random(seed), turns or system.TURNS, pacing)
    random = Random(f"interruptions {seed}")
    play_out(system, match, random)
    if random.random() < 0.25:
        play_out(system, forked(match, random), random)
    return match


def play_out(system, match, random):
    local = match.local
    referee, commands = admit_referee(local), Counter()
    own_copy, huddled, pacing = Game(local.game.id), [], local.game.created.setup.pacing
    while not local.game.ended:
        commands[local.game.clock] += 1
        assert commands[local.game.clock] < MOST_COMMANDS_AT_ONE_TIME, "The game has stalled."
        view, asked = match.next_prompt()
        seat, begins_a_turn = asked.prompt.seat, asked.prompt.question == system.FIRST_QUESTION
        _check_for_leaks(local, own_copy, view, seat)
        system.check(local.game)
        is_for_plans = asked.prompt.question == pb.QUESTION_PLAN
        if (random.random() < 0.2 or begins_a_turn) and not is_for_plans:
            _check_options(system, random, match, view, asked)
        if random.random() < 0.02:
            local.game = restore(take_snapshot(local.game))
        if begins_a_turn and view.game.clock not in huddled:
            huddled.append(view.game.clock)
            for override in system.huddle(random, view):
                _interrupt(local, referee, pb.Command(override=override), "")
        elif random.random() < 0.06 and (command := system.interruption(random, view, seat)):
            _interrupt(local, referee, command, seat)
        elif random.random() < 0.03:
            _interrupt(local, referee, pb.Command(set_deadline=random.choice(DEADLINE_CHANGES)), "")
            all_agree(local)
        elif local.game.play.wait.HasField("deadline") and random.random() < LAPSES[pacing]:
            _miss_the_deadline(local)
        else:
            match.answer(view, asked)
    system.check(local.game)
    check_record(local)


def _miss_the_deadline(local):
    wait, late = local.game.play.wait, set(local.game.play.waiting_for)
    local.clock = lambda: Timestamp(seconds=wait.deadline.seconds + 1)
    first = pb.CommitBody.FromString(local.time_out(wait.prompt).body).events[0]
    assert set(first.timed_out.seats) == late
    assert local.game.ended or local.game.play.wait.prompt != wait.prompt


def _check_options(system, random, match, view, asked):
    """Each is legal. Spoiled, it is still legal, or else is refused and stores nothing."""
    local, prompt = match.local, asked.prompt
    rules, known = scenario_of(local.game).rules(local.game.rulings), Position.of(view)
    orders = [asked.default_order, *system.each_option(asked)]
    for order in orders:
        rules.check(known, prompt, order)
    before = take_snapshot(local.game)
    for order in random.choices(orders, k=3):
        command = pb.Command(order=spoiled(random, order))
        command.order.prompt = prompt.id
        try:
            local.send(match.grants[prompt.seat], command, dry_run=True)
        except Refusal:
            with suppress(Refusal):
                local.send(match.grants[prompt.seat], command)
    assert (take_snapshot(local.game), len(local.commits)) == (before, local.game.commits)


def _check_for_leaks(local, own_copy, view, seat):
    """What Red is shown must follow from the envelopes that Red may open, and from no others."""
    readable = local.game.play.team_of("Red")
    for commit in local.commits[own_copy.commits :]:
        own_copy.follow(withhold(commit, readable))
    if seat == "Red":
        assert view == board_view(own_copy, readable, [seat])


def _interrupt(local, referee, command, seat):
    """A refusal must come before any die is thrown, so the dry run must give it too."""
    with suppress(Refusal):
        local.send(referee, command, seat, dry_run=True)
        try:
            local.send(referee, command, seat)
        except Refusal as refusal:
            raise AssertionError(f"Its dry run was accepted: {refusal}") from refusal


def check_record(local):
    live, scenario = local.game, scenario_of(local.game)
    replayed, public = Game(live.id), Game(live.id)
    for commit in local.commits:
        replayed.follow(commit)
        public.follow(withhold(commit, ()))
        body = pb.CommitBody.FromString(commit.body)
        secrets = [event for each in secret_events(commit, body).values() for _, event in each]
        for event in (*body.events, *secrets):
            assert not event.HasField("fact_set_aside"), event
            assert event_line(scenario, event, body.actor), event
    assert take_snapshot(replayed) == take_snapshot(live)
    assert public.play.board.whole() == live.play.board.whole()
    findings = verify_export(b"".join(local.export()), [], "", deep=True)
    assert findings.ok, findings


if __name__ == "__main__":
    first, games = map(int, sys.argv[1:3])
    for name in sys.argv[3:] or SYSTEMS:
        kinds = Counter()
        for seed in range(first, first + games):
            pacings = SYSTEMS[name].PACINGS
            pacing = pacings[seed % len(pacings)]
            print(f"Seed {seed}, {name}, {pb.Pacing.Name(pacing)}:", end=" ", flush=True)
            match = play_at_random(name, seed, pacing=pacing)
            kinds.update(match.result().event_counts)
            print(f"{match.local.game.events} events, to {match.local.game.clock}")
        print(", ".join(f"{kind} {number}" for kind, number in sorted(kinds.items())))
