import pytest

from starledger import v1 as pb
from starledger.client import facts
from starledger.client.facts import capture, chop, hit, join, launch, leave, move, repair, stuff
from starledger.common import limits
from tests.support.table import refused


@pytest.mark.parametrize(
    ("fact", "reason", "field", "saying"),
    [
        (hit("Anvl", "Blue"), "UNKNOWN_SHIP", "ship", 'Did you mean "Anvil"?'),
        (hit("Anvil", "Bleu"), "UNKNOWN_PLAYER", "player", 'Did you mean "Blue"?'),
        (hit("Anvil", "Blue", shields=-1), "BAD_VALUE", "shields", "at least 0"),
        (hit("Anvil", "Blue", shields=10**7), "OVER_LIMIT", "shields", "1,000,000"),
        (hit("Anvil", internals=1, weapons=2), "IMPOSSIBLE", "weapons", "in 1 internal"),
        (hit("Anvil", internals=9, weapons=5), "IMPOSSIBLE", "weapons", "4 weapons left"),
        (hit("Anvil", {"Blue": 3}, shields=4), "IMPOSSIBLE", "damage", "cannot mark 4"),
        (hit("Anvil", {"Blue": 3, "Green": 0}), "BAD_VALUE", "damage", "Green needs"),
        (hit("", "Blue"), "BAD_VALUE", "ship", "missing"),
        (launch("Gold", "Dart", 0), "BAD_VALUE", "bpv", "at least 1"),
        (launch("Gold", "Dart", 38, boxes=0), "BAD_VALUE", "boxes", "at least 1"),
        (launch("Gold", " ANVIL ", 38), "IMPOSSIBLE", "ship", "in play already"),
        (launch(" ", "Dart", 38), "BAD_VALUE", "player", "missing"),
        (launch("Gold", "Dart\x1b[2J", 38), "BAD_VALUE", "ship", "control character"),
        (launch("G" * 101, "Dart", 38), "OVER_LIMIT", "player", "100 characters"),
        (move("Anvil", "B7"), "BAD_VALUE", "hex", "not a hex"),
        (move("Anvil", "0101", "G"), "BAD_VALUE", "facing", "A to F"),
        (repair("Anvil", shields=1), "IMPOSSIBLE", "shields", "0 shields marked"),
        (capture("Red", "Anvil"), "IMPOSSIBLE", "ship", "controls Anvil already"),
        (stuff("Red", "Anvil"), "IMPOSSIBLE", "ship", "only an enemy's"),
        (facts.adjust("Red", "1.005"), "BAD_VALUE", "points", "two decimal places"),
        (facts.adjust("Red", "NaN"), "BAD_VALUE", "points", "not a number"),
        (pb.Fact(), "BAD_VALUE", "fact", "what happened"),
    ],
)
def test_what_cannot_have_happened_is_refused(table, fact, reason, field, saying):
    with refused(reason, saying, field):
        table.report(fact)


def test_a_ship_long_gone_is_refused_but_its_name_can_be_used_again(table):
    table.report(chop("Anvil"), at=(1, 5))
    with refused("SHIP_GONE", "Anvil entered a Chop Shop at 1.5"):
        table.report(hit("Anvil", "Blue", shields=1), at=(1, 6))
    assert table.points(launch("Red", "Anvil", 60), hit("Anvil", "Blue", shields=4), at=(2, 1)) == 1


def test_a_player_who_has_never_had_a_ship_cannot_score_a_hit(table):
    with refused("UNKNOWN_PLAYER", "Gold has not launched"):
        table.report(join("Gold"), hit("Anvil", "Gold", shields=1))


def test_a_player_who_leaves_keeps_their_points_and_can_come_back(table):
    table.report(hit("Bishop", "Red", shields=5), leave("Red"))
    assert "anvil" not in table.game.card.ships
    with refused("IMPOSSIBLE", "left already"):
        table.report(leave("Red"))
    table.report(launch("red", "Axe", 60))
    assert (table.totals["Red"], table.game.card.player("Red").left) == (5, False)


def test_two_players_cannot_share_an_id(table):
    with refused("IMPOSSIBLE", "Red already has"):
        table.report(join("Red", "sam"), join("Blue", "Sam"))


def test_the_number_of_players_is_limited(table):
    table.report(*(join(f"Player {n}") for n in range(limits.PLAYERS - 3)))
    with refused("OVER_LIMIT", "200 players"):
        table.report(join("One more"))
