from hypothesis import given, settings
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client import facts
from starledger.client.facts import automaton, board, contest, deal, hull_damage, retrieve
from starledger.common.refusal import Refusal
from starledger.domain.scoring.corrected_view import score_afresh
from starledger.domain.scoring.lives import account_for
from starledger.domain.scoring.revisions import keyed
from starledger.domain.scoring.what_if import weigh_rulings
from tests.support.table import add, correct, refused, rule, strike
from tests.support.yard_table import YardTable


def test_a_card_worth_more_than_was_said_pays_the_difference(yard):
    hulk = yard["Hulk"].id
    yard.report(board("Ann", "Hulk"), retrieve("Hulk"))
    assert yard.amend(correct(hulk, deal("2H", "Hulk", points=85))) == [("Ann", "prize", 15)]


def test_a_forgotten_contest_sets_the_waking_back(yard):
    yard.report(board("Ann", "Hulk"))
    yard.turn(4, hull_damage("Ox", 1))
    yard.amend(add(contest("Bea", "Hulk"), at=(3, 0)))
    assert yard["Hulk"].status.now.row == 1


def test_striking_a_capture_gives_the_loss_back(yard):
    yard.report(board("Bea", "Anvil"))
    assert yard.amend(strike(yard.last_fact)) == [("Ann", "loss", 150)]
    assert yard["Anvil"].status.kind == "privateer"


def test_a_roll_cannot_be_changed_under_the_prize_that_it_allowed(yard):
    yard.report(board("Ann", "Cube"), automaton("Ann", "Cube", 6))
    roll = yard.last_fact
    yard.turn(3, retrieve("Cube"))
    woken = correct(roll, automaton("Ann", "Cube", 3))
    with refused("BREAKS_LATER_FACTS"):
        yard.amend(woken)
    assert yard.amend(woken, strike(yard.last_fact)) == [("Ann", "prize", -900)]


def test_insurance_can_be_weighed_and_ruled_in_afterwards(yard):
    yard.report(hull_damage("Anvil", 4))
    (effect,) = weigh_rulings(yard.ledger())
    assert (effect.changes_winner, effect.winners) == (True, ["Ann", "Abe"])
    assert yard.amend(rule("insurance", "on")) == [("Ann", "insurance", 47)]


PLAYERS = st.sampled_from(["Ann", "Abe", "Bea"])
TUGS = st.sampled_from(["Mule", "Ox"])
SHIPS = st.sampled_from(["Anvil", "Mule", "Ox", "Hulk", "Cube", "Moya"])
BEFALLS = [facts.abandon, facts.unlock, facts.release, retrieve, facts.disengage, facts.destroyed]
STEPS = st.one_of(
    st.none(),
    st.builds(board, PLAYERS, SHIPS),
    st.builds(contest, PLAYERS, SHIPS),
    st.builds(automaton, PLAYERS, st.just("Cube"), st.integers(1, 6)),
    st.builds(facts.tow, TUGS, SHIPS),
    st.builds(hull_damage, SHIPS, st.integers(1, 9)),
    st.builds(lambda befall, ship: befall(ship), st.sampled_from(BEFALLS), SHIPS),
)


@settings(max_examples=40)
@given(st.lists(STEPS, min_size=20, max_size=50))
def test_any_game_keeps_its_lines_sound_explains_its_awards_and_verifies(steps):
    yard = YardTable(insurance="on")
    for step in steps:
        try:
            yard.report(step) if step else yard.turn(yard.game.clock.turn + 1)
        except Refusal:
            continue
        for ship in (yard[name] for name in yard.game.card.ships):
            if ship.towed_by:
                tug = yard[ship.towed_by]
                assert tug.status.towing == ship.name
                side = yard.game.card.player(tug.controller).side
                assert not ship.controller or yard.game.card.player(ship.controller).side == side
    awards = score_afresh(yard.ledger()).awards
    charged = [(award.ship, award.rule) for award in awards if award.rule != "insurance"]
    assert len(charged) == len(set(charged))
    accounts = account_for(yard.ledger(), keyed(awards)).values()
    assert [bool(why.reasons and why.facts) for _, why in accounts] == [True] * len(awards)
    yard.send(end=pb.End())
    assert verify_export(yard.export(), [], "", deep=True).ok
