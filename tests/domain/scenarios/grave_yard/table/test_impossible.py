import pytest

from starledger import v1 as pb
from starledger.client.facts import (
    abandon,
    automaton,
    board,
    contest,
    deal,
    destroyed,
    disengage,
    hit,
    hull_damage,
    join,
    launch,
    release,
    retrieve,
    tow,
    unlock,
)
from tests.support.table import refused, timed

SIX = [deal(card, points=10) for card in ("AS", "2S", "3S")]


@pytest.mark.parametrize(
    ("facts", "reason", "field", "saying"),
    [
        ([deal("1X", points=5)], "BAD_VALUE", "card", "is not a card"),
        ([deal("2 of hearts", "B", points=5)], "IMPOSSIBLE", "card", "dealt already, as Hulk"),
        ([destroyed("Hulk"), deal("2H", "B", points=5)], "IMPOSSIBLE", "card", "dealt already"),
        ([*SIX, disengage("Hulk"), deal("4S", points=5)], "IMPOSSIBLE", "card", "All 6"),
        ([deal("AS", "anvil", points=5)], "IMPOSSIBLE", "ship", "called Anvil already"),
        ([deal("AS", points=-5)], "BAD_VALUE", "points", "at least 1"),
        ([deal("AS", points=5, mass=-1)], "BAD_VALUE", "mass", "at least 0"),
        ([disengage("Ox"), launch("Bea", "Ox", 60)], "IMPOSSIBLE", "ship", "called Ox already"),
        ([timed(launch("Bea", "Late", 60), (2, 0))], "IMPOSSIBLE", "turn", "enter in turn 1"),
        ([launch("Bea", "Hex", 60, hex="0101")], "BAD_VALUE", "hex", "Full Thrust"),
        ([timed(join("Abe", side="South"), (2, 0))], "IMPOSSIBLE", "side", "played for North"),
        ([timed(board("Ann", "Hulk"), (1, 4))], "BAD_VALUE", "impulse", "no impulses"),
        ([hit("Anvil", "Bea", internals=1)], "BAD_VALUE", "fact", "in the Grave Yard"),
        ([board("Ann", "Hluk")], "UNKNOWN_SHIP", "ship", 'Did you mean "Hulk"'),
        ([board("Zed", "Hulk")], "UNKNOWN_PLAYER", "player", "Zed"),
        ([board("Ann", "Anvil")], "IMPOSSIBLE", "ship", "Ann holds Anvil already"),
        ([contest("Abe", "Anvil")], "IMPOSSIBLE", "player", "only an enemy"),
        ([abandon("Hulk")], "IMPOSSIBLE", "ship", "Nobody holds Hulk"),
        ([automaton("Ann", "Hulk", 3)], "IMPOSSIBLE", "ship", "not an automaton"),
        ([automaton("Ann", "Cube", 7)], "BAD_VALUE", "roll", "1 to 6"),
        ([unlock("Hulk")], "IMPOSSIBLE", "ship", "not locked out"),
        ([tow("Anvil", "Hulk")], "IMPOSSIBLE", "tug", "not a tug"),
        ([tow("Mole", "Hulk")], "UNKNOWN_SHIP", "tug", 'Did you mean "Mule"'),
        ([tow("Mule", "Anvil")], "IMPOSSIBLE", "ship", "but not Anvil"),
        ([abandon("Ox"), tow("Ox", "Hulk")], "IMPOSSIBLE", "tug", "Nobody holds Ox"),
        ([board("Bea", "Hulk"), tow("Mule", "Hulk")], "IMPOSSIBLE", "ship", "Bea holds Hulk"),
        ([tow("Ox", "Hulk"), tow("Mule", "Hulk")], "IMPOSSIBLE", "ship", "Ox has Hulk in tow"),
        ([tow("Ox", "Hulk"), tow("Ox", "Moya")], "IMPOSSIBLE", "tug", "Ox has Hulk in tow"),
        ([release("Hulk")], "IMPOSSIBLE", "ship", "not being towed"),
        ([retrieve("Anvil")], "IMPOSSIBLE", "ship", "no prize"),
        ([retrieve("Hulk")], "IMPOSSIBLE", "ship", "Nobody holds or tows"),
        ([tow("Ox", "Hulk"), *[retrieve("Hulk")] * 2], "SHIP_GONE", "ship", "retrieved at T1"),
        ([hull_damage("Anvil", 0)], "BAD_VALUE", "boxes", "at least 1"),
    ],
)
def test_what_cannot_have_happened_is_refused_and_leaves_no_trace(
    yard, facts, reason, field, saying
):
    for fact in facts[:-1]:
        yard.report(fact)
    before = yard.game.events
    with refused(reason, saying, field):
        yard.report(facts[-1])
    assert yard.game.events == before


def test_players_report_what_they_have_a_part_in_and_what_nobody_has(yard):
    ann, bea = yard.admit("Ann"), yard.admit("Bea")
    yard.report(deal("AS", "Falcon", points=5), destroyed("Falcon"), by=bea)
    yard.report(tow("Mule", "Hulk"), board("Ann", "Cube"), automaton("Ann", "Cube", 4), by=ann)
    for fact in (release("Hulk"), tow("Mule", "Moya"), board("Ann", "Moya"), destroyed("Cube")):
        with refused("NOT_ALLOWED", "Bea has no part in that"):
            yard.report(fact, by=bea)
    yard.send(bea, set_clock=pb.GameTime(turn=2))
    yard.report(destroyed("Cube"), by=bea)  # Awake, it is nobody's.
    assert yard.report(retrieve("Hulk"), by=ann) == [("Ann", "prize", 70)]


def test_the_same_damage_from_two_people_earns_a_warning(yard):
    ann = yard.admit("Ann")
    yard.report(hull_damage("Anvil", 3))
    assert not yard.send(ann, report=hull_damage("Anvil", 2))[-1].HasField("duplicate_suspected")
    assert yard.send(ann, report=hull_damage("anvil", 3))[-1].HasField("duplicate_suspected")


@pytest.mark.parametrize(
    "fact",
    [
        join("Cy", side="East"),
        join("Abe", side="Nroth"),
        launch("Cy", "Cinder", 50),
        board("Cy", "Hulk"),
        contest("Cy", "Anvil"),
    ],
)
def test_an_onlooker_may_join_but_no_third_side_may_play(yard, fact):
    yard.report(join("Cy"))
    with refused("IMPOSSIBLE", "two sides, North and South") as caught:
        yard.report(fact)
    assert caught.value.rule == "sides"


def test_a_sides_only_player_can_give_it_another_name(yard):
    yard.report(join("Bea", side="Corsairs"))
    assert [name for _, name, _, _ in yard.sides] == ["North", "Corsairs"]
