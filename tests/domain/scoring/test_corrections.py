from contextlib import suppress
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.files import ExportedGame, score_sheet
from starledger.client.facts import chop, hit, join, launch
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.domain.scoring import judgements
from starledger.formats.sheet_writer import write_sheet
from tests.support.lengths import seeds
from tests.support.random_play import play_on, random_amendment, random_rulings
from tests.support.random_rules import random_rules
from tests.support.table import Table, add, correct, refused, rule, strike, timed, totals

ANVIL, BISHOP, VOLLEY = 3, 4, 5


@pytest.fixture
def table():
    table = Table()
    table.report(launch("Red", "Anvil", 140, weapons=2), launch("Blue", "Bishop", 130))
    table.report(hit("Anvil", "Blue", shields=8), at=(1, 10))
    return table


def test_a_corrected_bpv_changes_later_size_factors_and_can_be_corrected_again(table):
    assert table.amend(correct(ANVIL, launch("Red", "Anvil", 160))) == [("Blue", "SG.52", 2)]
    assert table.amend(correct(ANVIL, launch("Red", "Anvil", 60))) == [("Blue", "SG.52", -8)]
    assert (table.totals["Blue"], table.ship("Anvil").bpv) == (2, 60)


def test_a_correction_that_changes_no_points_makes_no_award(table):
    assert table.amend(correct(ANVIL, launch("Red", "Anvil", 141))) == []


def test_striking_a_hit_takes_back_its_tough_guy_too_and_it_can_be_restored(table):
    table.report(chop("Anvil"))
    assert table.amend(strike(VOLLEY)) == [("Blue", "SG.511", -8), ("Red", "SG.531", -8)]
    with refused("IMPOSSIBLE", "already struck out"):
        table.amend(strike(VOLLEY))
    table.amend(correct(VOLLEY, hit("Anvil", "Blue", shields=8)))
    assert table.totals == {"Red": 8, "Blue": 8}


def test_a_forgotten_hit_can_spoil_a_gunner_run(table):
    table.report(hit("Anvil", "Blue", internals=2, weapons=2), at=(1, 20))
    assert table.totals["Blue"] == 8 + 4 + 70
    differences = table.amend(
        correct(table.last_fact, hit("Anvil", "Blue", internals=2, weapons=1)),
        add(hit("Anvil", internals=1, weapons=1), at=(1, 15)),
    )
    assert differences == [("Blue", "SG.533", -70)]


def test_a_forgotten_fact_can_go_before_another_of_its_impulse(table):
    second_ship = launch("Blue", "Bolt", 60)
    assert table.amend(add(second_ship, at=(1, 10))) == []
    table.amend(strike(table.game.events - 1))
    assert table.amend(add(second_ship, before=VOLLEY)) == [("Blue", "SG.52", -2)]
    with refused("IMPOSSIBLE", "not at 1.11"):
        table.amend(add(join("Gold"), at=(1, 11), before=VOLLEY))


def test_a_changed_ruling_holds_for_the_past_and_the_future(table):
    assert table.amend(rule("damage-points", "worked-examples")) == [("Blue", "SG.511", -8)]
    assert table.points(hit("Anvil", "Blue", shields=3, internals=1)) == 1


def test_points_by_hand_need_a_reason(table):
    with refused("BAD_VALUE", field="reason"):
        table.amend(pb.Amendment(adjust=pb.Adjustment(player="Red", points="5")))
    adjustment = pb.Adjustment(player="Red", points="-2.5", reason="Moved twice.")
    assert table.amend(pb.Amendment(adjust=adjustment)) == [("Red", "by hand", -2.5)]


def test_a_mistyped_player_disappears_from_the_standings(table):
    table.report(launch("Bleu", "Bolt", 60))
    table.amend(correct(table.last_fact, launch("Blue", "Bolt", 60)))
    assert list(table.totals) == ["Blue", "Red"]


def test_a_correction_that_makes_later_facts_impossible_is_refused_naming_them(table):
    table.report(chop("Anvil"), at=(2, 1))
    with refused("BREAKS_LATER_FACTS", "2 other facts") as caught:
        table.amend(add(chop("Anvil"), at=(1, 5)))
    assert [problem.event for problem in caught.value.problems] == [VOLLEY, table.last_fact]
    assert "Anvil entered a Chop Shop at 1.5" in caught.value.problems[0].message


def test_a_remedy_cannot_hide_nonsense(table):
    with refused("BAD_VALUE", "Turns run from 1"):
        table.amend(add(join("Gold"), at=(-1, 1)))
    with refused("BAD_VALUE", "twice"):
        table.amend(correct(VOLLEY, hit("Nothing", "Nobody")), strike(VOLLEY))


def test_a_shorter_turn_must_leave_room_for_the_clock(table):
    table.send(set_clock=pb.GameTime(turn=1, impulse=30))
    with refused("IMPOSSIBLE", "Move the clock first"):
        table.amend(rule("impulses", "16"))


class Notebook:
    """The same amendments, made with pencil and eraser on a list."""

    def __init__(self):
        self.lines, self.erased, self.rulings = [], set(), {}

    def _insert(self, fact, before=0):
        time = fact.at.turn, fact.at.impulse
        earlier = sum((each.at.turn, each.at.impulse) <= time for each in self.lines)
        self.lines.insert(self._index(before) if before else earlier, fact)

    def _index(self, fact_id):
        return [each.id for each in self.lines].index(fact_id)

    def copy_new_reports(self, commits):
        for commit in commits:
            body = pb.CommitBody.FromString(commit.body)
            if body.command.HasField("report"):
                fact = copied(body.command.report)
                fact.id = body.first_event
                self._insert(fact)

    def amend(self, amendment, new_id, clock):
        if amendment.HasField("ruling"):
            self.rulings[amendment.ruling.name] = amendment.ruling.value
        elif amendment.HasField("strike"):
            self.erased.add(amendment.strike)
        elif amendment.HasField("correct"):
            fact, index = amendment.correct.fact, self._index(amendment.correct.fact.id)
            self.erased.discard(fact.id)
            if self.lines[index].at == fact.at:
                self.lines[index] = fact
            else:
                del self.lines[index]
                self._insert(fact)
        else:
            fact = copied(amendment.add.fact)
            if amendment.HasField("adjust"):
                by_hand = pb.Adjust(player=amendment.adjust.player, points=amendment.adjust.points)
                fact = timed(pb.Fact(adjust=by_hand), clock)
            fact.id = new_id
            self._insert(fact, amendment.add.before)

    def sheet(self, forms):
        return write_sheet(
            forms, self.rulings, [f for f in self.lines if f.id not in self.erased]
        ).encode()


@pytest.mark.parametrize("seed", seeds(40, quick=range(6)))
@pytest.mark.parametrize("extends", ["", "spring-cleaning", "table"])
def test_a_corrected_game_ends_as_a_sheet_with_the_right_facts_does(extends, seed):
    dice, notebook, copied_to = Random(seed), Notebook(), 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(judgements, "FACTS_PER_CHECKPOINT", 4)
        rules = extends and random_rules(dice, extends)
        table = Table(rules=rules) if rules else Table(**random_rulings(dice))
        play_on(table, dice, 40)
        notebook.rulings = dict(table.game.rulings)
        for _ in range(12):
            play_on(table, dice, 3)
            notebook.copy_new_reports(table.commits[copied_to:])
            copied_to = len(table.commits)
            amendment = random_amendment(dice, notebook.lines, table.game.card)
            if rules and dice.random() < 0.2:
                amendment = rule(dice.choice(["r0", "r1"]), dice.choice(["7", "-0.5", "0"]))
            new_id, clock = table.game.events + 3, table.game.clock
            with suppress(Refusal):
                table.amend(amendment)
                notebook.amend(amendment, new_id, clock)

        by_sheet = score_sheet(notebook.sheet(table.scenario.forms), "Sheet", {}, rules=rules)
        assert table.totals == totals(by_sheet.score().standings)
        assert [s.marked for s in table.game.card.ships.values()] == [
            s.marked for s in by_sheet.game.card.ships.values()
        ]
        as_corrected = ExportedGame(table.export()).replay(pb.Point(as_corrected=True), {})
        assert totals(as_corrected.standings) == table.totals
