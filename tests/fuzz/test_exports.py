"""A file from a stranger can hold anything, with hashes to match."""

import gzip
import json
from functools import cache
from random import Random

import pytest
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from starledger.app.reading import views
from starledger.app.reading.boards import board_view
from starledger.app.verifying.verification import examine_export
from starledger.domain.game.access.roles import Everything
from starledger.domain.game.contracts.details import FAMILIES
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import event_line
from starledger.domain.scoring.standings import ranked
from starledger.formats.export import ExportReader, write_export
from starledger.scenarios import SCENARIOS, scenario_of
from tests.support.forgery import exported, resealed
from tests.support.fuzzing import fuzz, json_values, result_of, spliced, with_a_part_replaced
from tests.support.programs import EXAMPLES
from tests.support.random_junk import spoiled

GAMES = EXAMPLES.parent / "tests/games"
FILE = (GAMES / "fork.starledger").read_bytes()
LINES = [json.loads(line) for line in FILE.splitlines()]
RECORDS = (
    "club-night-refit",
    "argumentative-night",
    "fleet-battle",
    "spring-cleaning",
    "grave-yard",
)


@cache
def record(name):
    if (file := GAMES / f"{name}.starledger").exists():
        return list(ExportReader(file.read_bytes()).commits())
    match = bot_match(name, {}, players=2, ships=1, turns=9, seed=1)
    for _ in range(8):
        match.answer(*match.next_prompt())
    return match.local.commits


def forged(name, random):
    """A few fields of one commit are spoiled, and the rest is made to agree."""
    commits = record(name)
    sizes = [len(commit.body) for commit in commits]
    (victim,), game = random.choices(range(len(commits)), sizes), Game("")
    bodies = []

    def alter(body, envelopes):
        if len(bodies) == victim:
            holders = [body, *envelopes.values()]
            for _ in range(random.randint(1, 3)):
                parts = [*holders, *(event for holder in holders for event in holder.events)]
                (part,) = random.choices(parts, [each.ByteSize() for each in parts])
                part.CopyFrom(spoiled(random, part))
        bodies.append(body)

    game.id = pb.CommitBody.FromString(commits[0].body).game_id
    for commit in commits:
        game.follow(commit)
    changed = resealed(commits, alter)
    head = game.head
    head.hash = changed[-1].hash.hex()
    standings = ranked(game.card, game.totals)
    return b"".join(write_export(changed, pb.SignedHead(head=head), standings))


def examined(data, deep=False):
    examination = result_of(lambda: examine_export(ExportReader(data), deep=deep))
    if examination and not examination.findings.ok:
        assert examination.findings.problems[0].message
        return None
    return examination


def test_some_forgeries_pass_a_shallow_check_and_some_do_not():
    passed = [examined(forged("spring-cleaning", Random(seed))) is not None for seed in range(20)]
    assert set(passed) == {True, False}


def test_an_envelope_cannot_hold_an_award():
    def smuggle(body, envelopes):
        envelopes[""].events.add(points_awarded=pb.Award(points="lots"), after=body.first_event)

    file = ExportReader(exported(resealed(record("fleet-battle"), smuggle)))
    assert "never secret" in examine_export(file).findings.problems[0].message


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_event_of_play_can_be_told_however_empty_it_is(scenario):
    for family in FAMILIES:
        event = pb.Event()
        happening = getattr(event, family)
        happening.SetInParent()
        assert isinstance(event_line(SCENARIOS[scenario], event, pb.Actor()), str)
        for field in happening.DESCRIPTOR.oneofs[0].fields:
            happening.Clear()
            happening.MergeFrom(type(happening)(**{field.name: {} if field.message_type else 1}))
            assert isinstance(event_line(SCENARIOS[scenario], event, pb.Actor()), str)


@fuzz(150, st.binary() | spliced(FILE) | spliced(gzip.compress(FILE, mtime=0)))
def test_any_bytes_are_refused_or_are_the_same_game(data):
    if examination := examined(data):
        assert examination.game.hash.hex() == LINES[-1]["head"]["hash"]


@fuzz(150, with_a_part_replaced(LINES, json_values()))
def test_any_value_in_any_line_is_refused_or_leaves_the_same_game(lines):
    if examination := examined("".join(json.dumps(line) + "\n" for line in lines).encode()):
        assert examination.game.hash.hex() == LINES[-1]["head"]["hash"]


@fuzz(60, st.sampled_from(RECORDS), st.integers(0, 2**32), st.booleans())
def test_any_forged_commit_is_refused_or_gives_a_game_that_can_be_read(name, seed, deep):
    if examination := examined(forged(name, Random(seed)), deep):
        game, commits = examination.game, examination.auditor.transcript.commits
        assert views.summary(game).events == game.events
        for commit in commits:
            assert views.receipt(scenario_of(game), [commit], Everything()).head.commits
        if game.play:
            assert board_view(game, Everything(), ()).game.game_id == game.id
