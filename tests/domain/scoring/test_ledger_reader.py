"""A ledger that is kept and read on must answer as if every fact were scored again."""

from contextlib import suppress
from random import Random

import pytest

from starledger import v1 as pb
from starledger.client.facts import chop, hit, launch
from starledger.common.refusal import Refusal
from starledger.domain.game.game import Game
from starledger.domain.scoring import judgements
from starledger.domain.scoring.corrected_view import score_afresh
from starledger.domain.scoring.corrections import amend, try_remedy
from starledger.domain.scoring.ledger_reader import LedgerReader
from starledger.domain.scoring.lives import account_for
from starledger.domain.scoring.participation import participation
from starledger.domain.scoring.revisions import keyed
from starledger.domain.scoring.standings import added
from starledger.domain.scoring.what_if import at_stake, weigh_rulings
from tests.support.lengths import seeds
from tests.support.random_play import play_on, random_amendment, random_game
from tests.support.table import Table, correct, strike


class Source:
    def __init__(self, table):
        self.table, self.commits_read = table, 0

    def state_by(self, event):
        return Game("test")

    def between(self, after, until):
        self.commits_read += until - after
        return self.table.commits[after:until]


def reader_of(table):
    source = Source(table)
    return LedgerReader(source, table.scenario, is_shared=True), source


def in_full(ledger, remedy):
    amended = amend(ledger, remedy, ledger.game.events + 1)
    return ledger.rescore(amended.timeline, amended.timeline.everything, amended.scorer)


def told(rescoring):
    impossible = [(fact, refusal.message) for fact, refusal in rescoring.impossible]
    return rescoring.card.whole(), rescoring.differences, impossible


@pytest.fixture(autouse=True)
def many_checkpoints(monkeypatch):
    monkeypatch.setattr(judgements, "FACTS_PER_CHECKPOINT", 2)


@pytest.mark.parametrize("seed", seeds(60, quick=range(4)))
def test_random_play_and_amendments_between_questions(seed):
    dice = Random(seed)
    table = random_game(dice, 40)
    reader, _ = reader_of(table)

    def amendments(count):
        known = table.ledger().timeline.facts
        return [random_amendment(dice, known, table.game.card) for _ in range(count)]

    remedies = [pb.Remedy(amendments=amendments(dice.randint(1, 2))) for _ in range(6)]
    for _ in range(10):
        for _ in range(dice.randint(1, 3)):
            play_on(table, dice, dice.randint(0, 4))
            if dice.random() < 0.4:
                with suppress(Refusal):
                    table.amend(*amendments(dice.randint(1, 2)))
        kept, fresh = reader.read(table.game), table.ledger()
        assert score_afresh(kept) == score_afresh(fresh, None, table.game)
        assert participation(kept) == participation(fresh)
        assert list(weigh_rulings(kept)) == list(weigh_rulings(fresh))
        for remedy in remedies:
            with suppress(Refusal):
                expected = in_full(fresh, remedy)
                assert told(try_remedy(kept, remedy).rescoring) == told(expected)
                stakes = at_stake(kept, pb.Dispute(proposals=[pb.Proposal(remedy=remedy)]))
                moved = added({}, expected.differences)
                assert {x: n for x, n in stakes.items() if n} == {
                    x: n for x, n in moved.items() if n
                }


@pytest.mark.parametrize("seed", seeds(40, quick=range(3)))
def test_a_remedy_that_was_tried_and_then_upheld_or_passed_over(seed):
    dice = Random(seed)
    table = random_game(dice, 40)
    reader, _ = reader_of(table)
    for _ in range(15):
        kept = reader.read(table.game)
        assert score_afresh(kept) == score_afresh(table.ledger(), None, table.game)
        tried, other = (random_amendment(dice, kept.timeline.facts, kept.game.card) for _ in "ab")
        with suppress(Refusal):
            remedy = pb.Remedy(amendments=[tried])
            assert told(try_remedy(kept, remedy).rescoring) == told(in_full(table.ledger(), remedy))
            play_on(table, dice, dice.choice([0, 0, 1]))
            table.amend(dice.choice([tried, tried, other]))


@pytest.mark.parametrize("seed", seeds(20, quick=range(2)))
def test_an_award_has_the_same_evidence_alone_as_among_all_the_others(seed):
    dice = Random(seed)
    table = random_game(dice, 60)
    for _ in range(5):
        with suppress(Refusal):
            table.amend(random_amendment(dice, table.ledger().timeline.facts, table.game.card))
    ledger = table.ledger()
    awards = keyed(score_afresh(ledger).awards)
    together = account_for(ledger, awards)
    assert list(together) == list(awards)
    for key in awards:
        assert account_for(ledger, {key}) == {key: together[key]}


def skirmish():
    """Returns the table, and the id of the one hit on Bishop so far."""
    table = Table()
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130))
    table.report(hit("Bishop", "Red", shields=5))
    return table, table.last_fact


def test_a_correction_that_is_taken_back_leaves_no_trace_on_the_facts_in_between():
    table, volley = skirmish()
    table.report(*[hit("Anvil", "Blue", shields=n) for n in range(1, 7)])
    table.amend(correct(volley, hit("Bishop", "Red", shields=9)))
    table.report(hit("Bishop", "Red", shields=1), at=(1, 5))
    table.amend(correct(volley, hit("Bishop", "Red", shields=5)))
    assert score_afresh(table.ledger()).card.ships["bishop"].marked.shields == 5 + 1


def test_scoring_again_stops_once_the_change_has_left_no_trace_and_is_not_repeated(monkeypatch):
    table, volley = skirmish()
    table.report(chop("Bishop"), launch("Blue", "Cinder", 130), at=(2, 1))
    table.report(*[hit("Cinder", "Red", shields=n) for n in range(1, 30)])
    ledger, judged = table.ledger(), []
    kind = type(ledger.scorer())
    judge = kind.judge
    monkeypatch.setattr(kind, "judge", lambda *given: judged.append(given) or judge(*given))
    trial = try_remedy(ledger, pb.Remedy(amendments=[strike(volley)]))
    the_chop = volley + 2  # A Chop Shop pays less for a damaged ship.
    assert [each.fact for each in trial.rescoring.differences] == [volley, the_chop]
    assert 0 < len(judged) < 5
    judged.clear()
    assert try_remedy(ledger, pb.Remedy(amendments=[strike(volley)])) == trial
    assert not judged


def test_no_commit_is_read_twice_and_a_ledger_that_was_handed_out_stays_as_it_was():
    table, volley = skirmish()
    reader, source = reader_of(table)
    before = reader.read(table.game)
    table.amend(strike(volley))
    after = reader.read(table.game)
    assert source.commits_read == len(table.commits)
    assert (before.timeline.struck, bool(before.paid[volley])) == (set(), True)
    assert (after.timeline.struck, bool(after.paid[volley])) == ({volley}, False)


def test_a_game_that_was_rolled_back_and_played_otherwise_is_read_again():
    table, _ = skirmish()
    reader, _ = reader_of(table)
    game, commits = table.game, table.commits.copy()
    table.report(hit("Anvil", "Blue", shields=1))
    reader.read(table.game)
    table.game, table.commits = game, commits
    table.report(hit("Anvil", "Blue", shields=2))
    assert reader.read(table.game).timeline.facts[-1].hit.shields == 2
