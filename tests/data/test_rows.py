"""The rows of a game are those of the game as corrected."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.figures import rows_in
from starledger.app.offline.files import ExportedGame
from starledger.client import facts
from starledger.client.facts import capture, hit, launch
from starledger.common.refusal import Refusal
from starledger.domain.data.facts import Facts
from starledger.domain.scoring.corrected_view import score_afresh
from tests.support.battle import Skirmish, design, rack
from tests.support.figures import columns, joined, record, tables
from tests.support.lengths import seeds
from tests.support.packages import RUSH, RUSH_TOTALS, installed
from tests.support.random_play import play_on, random_amendment, random_fact, random_game
from tests.support.table import Table, add, correct, rule, strike, totals
from tests.support.yard import design as thrust_design
from tests.support.yard import duel, hulk

TESTS = Path(__file__).parents[1]
EXPORTS = sorted([*TESTS.glob("games/*.starledger"), *TESTS.glob("releases/*/archives/*")])


@pytest.fixture
def table():
    """Between equal ships a shield box is a point, and an internal is two."""
    table = Table()
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Brand", 140, boxes=50))
    return table


def hits(played, names="player victim shields internals"):
    return columns([x for x in tables(played).facts if x.event in ("hit", "hull-damage")], names)


def paid(rows):
    sums = Counter()
    for award in rows.awards:
        sums[award.player] += Decimal(award.points)
    return sums


def test_a_corrected_hit_counts_once_at_its_new_size(table):
    table.report(hit("Brand", "Red", internals=9))
    table.amend(correct(table.last_fact, hit("Brand", "Red", internals=36)))
    assert hits(table, "player internals corrected") == [("Red", 36, True)]
    assert columns(tables(table).awards, "player rule points") == [("Red", "SG.51", "72")]


def test_what_is_struck_out_or_undone_is_gone_and_what_was_forgotten_is_in_its_place(table):
    table.report(hit("Brand", "Red", shields=1), at=(1, 5))
    table.report(hit("Brand", "Red", shields=2), at=(1, 10))
    table.amend(strike(table.last_fact), add(hit("Anvil", "Blue", shields=3), at=(1, 2)))
    table.report(hit("Brand", "Red", shields=4), at=(1, 20))
    table.send(undo=pb.Undo())
    table.report(hit("Brand", "Red", shields=5), at=(1, 4))
    assert hits(table, "position impulse shields") == [(3, 2, 3), (4, 4, 5), (5, 5, 1)]
    assert paid(tables(table)) == {"Red": 6, "Blue": 3}


def test_the_victim_is_whoever_controlled_the_ship_at_that_moment(table):
    table.report(launch("Gold", "Coin", 140))
    for impulse in (5, 15):
        table.report(hit("Brand", "Gold", shields=impulse), at=(1, impulse))
    table.report(capture("Red", "Brand"), at=(1, 10))
    assert hits(table, "victim shields") == [("Blue", 5), ("Red", 15)]
    assert columns(tables(table).ships, "ship owner controller shields")[1] == (
        ("Brand", "Blue", "Red", 20)
    )


def test_a_renamed_player_has_one_name_in_every_table_however_it_was_typed(table):
    table.report(hit("brand", " RED ", shields=5), hit("Anvil", "blue", shields=2))
    table.amend(pb.Amendment(rename=pb.Renaming(player="Red", to="Rosa")))
    rows = tables(table)
    assert hits(table, "player ship victim") == [
        ("Rosa", "Brand", "Blue"),
        ("Blue", "Anvil", "Rosa"),
    ]
    assert columns(rows.players, "player place points") == [("Rosa", 1, "5"), ("Blue", 2, "2")]
    assert (paid(rows), rows.ships[0].owner) == ({"Rosa": 5, "Blue": 2}, "Rosa")


@pytest.mark.parametrize(("rounding", "shares"), [("nearest", [3, 3]), ("conserve", [3, 2])])
def test_a_shared_volley_has_a_row_for_each_attacker_with_the_scorers_share(
    table, rounding, shares
):
    table.report(launch("Gold", "Coin", 140), hit("Brand", {"Red": 4, "Gold": 4}, shields=5))
    table.amend(rule("share-rounding", rounding))
    assert hits(table, "player shields") == list(zip(["Red", "Gold"], shares, strict=True))
    assert list(paid(tables(table)).values()) == shares


def test_overkill_is_kept_apart_and_a_repair_is_no_damage(table):
    table.report(hit("Brand", "Red", internals=10), facts.repair("Brand", internals=4))
    table.report(hit("Brand", "Red", internals=60), hit("Brand", internals=7), at=(2, 1))
    rows = tables(table)
    assert columns(rows.facts[2:], "event player victim internals overkill") == [
        ("hit", "Red", "Blue", 10, 0),
        ("repair", "", "Blue", 0, 0),
        ("hit", "Red", "Blue", 50 - 6, 60 - 44),
        ("hit", "", "Blue", 0, 7),
    ]
    assert columns(rows.ships[1:], "internals fate fate_turn") == [(54, "shot-to-pieces", 2)]


def test_at_a_table_the_firer_is_known_if_its_player_had_no_other_ship(table):
    table.report(hit("Brand", "Red", shields=1), launch("Red", "Awl", 60), at=(1, 2))
    table.report(hit("Brand", "Red", shields=2), at=(1, 9))
    table.report(facts.destroyed("Anvil"), hit("Brand", "Red", shields=3), at=(1, 20))
    table.report(hit("Brand", "Red", shields=4), at=(1, 30))
    assert hits(table, "shields fired_by") == [(1, "Anvil"), (2, ""), (3, ""), (4, "Awl")]
    assert columns(tables(table).awards, "earned_by_class ship_class") == [
        *[("CA", "CA"), ("", "CA"), ("", "CA"), ("FF", "CA")]
    ]


def test_in_a_refereed_fleet_the_record_says_which_ship_fired_or_launched():
    battle = Skirmish().place("Blue", "Anvil", design("phaser-1"), "2120")
    battle.place("Blue", "Awl", design(rack("I-F")), "2020").place(
        "Red", "Brand", design(), "2018", "D"
    )
    battle.start().fire("Anvil", "ph1", "Brand", dice=[1])
    battle.launch("Awl", "rack1", "Brand")
    battle.run_to(2)
    assert hits(battle.local, "player fired_by victim shields") == [
        ("Blue", "Anvil", "Red", 7),
        ("Blue", "Awl", "Red", 12),
    ]


def test_hull_damage_in_full_thrust_is_put_down_to_whoever_fired():
    yard = duel(thrust_design("beam 2", "firecon", type="Sloop"), hulk(armour=1))
    yard.fire("Anvil", "beam-1", "Brand", dice=[6, 4, 1])
    assert hits(yard.local, "player fired_by victim internals") == [("South", "Anvil", "North", 2)]
    classes = dict(columns(tables(yard.local).ships, "ship ship_class"))
    assert (classes["Anvil"], classes["Brand"]) == ("Sloop", "Test")


def random_change(dice, table):
    player, other = dice.choices([*table.totals, "Newcomer"], k=2)
    renaming = pb.Renaming(player=player, to=other)
    amendments = [random_amendment(dice, table.ledger().timeline.facts, table.game.card)] * 5
    amendments += [pb.Amendment(rename=renaming), pb.Amendment(merge=renaming)]
    match dice.randrange(6):
        case 0:
            table.send(undo=pb.Undo())
        case 1:
            table.report(random_fact(dice, table.game.card), at=(table.game.clock.turn, 1))
        case 2:
            table.report(facts.join("Onlooker"))
            play_on(table, dice, 2)
            table.amend(pb.Amendment(remove="Onlooker"))
        case _:
            table.amend(dice.choice(amendments))


@pytest.mark.parametrize("seed", seeds(60, quick=range(3)))
def test_after_any_corrections_the_stream_has_the_facts_and_awards_of_the_ledger(seed):
    table = random_game(dice := Random(seed), 30)
    for _ in range(15):
        play_on(table, dice, dice.randint(0, 4))
        with suppress(Refusal):
            random_change(dice, table)
    scoring = score_afresh(table.ledger())
    assert list(Facts(record(table)).standing()) == scoring.facts
    names = "fact player rule points ship"
    assert columns(tables(table).awards, names) == columns(scoring.awards, names)


def test_a_rules_files_own_happenings_and_awards_are_rows():
    rules = (TESTS.parent / "examples/house-rules/convoy.toml").read_text()
    table = Table(rules=rules)
    table.report(launch("Red", "Anvil", 100), facts.custom("deliver", "Red", "Anvil", crates=3))
    rows = tables(table)
    assert columns(rows.facts[1:], "event player ship") == [("deliver", "Red", "Anvil")]
    assert paid(rows) == table.totals != {"Red": 0}


def test_a_corrected_game_has_the_same_figures_without_its_package(example_site):
    def figures(rows):
        return columns(rows.facts, "event player ship victim internals"), paid(rows), rows.ships

    with installed(example_site):
        table = Table(scenario="claim-jumpers")
        table.report(*RUSH, RUSH[2])
        table.amend(strike(table.last_fact))
        with_it = figures(tables(table))
    assert figures(joined(rows_in(table.export()))) == with_it
    assert with_it[1] == RUSH_TOTALS


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: file.name)
def test_the_rows_of_any_kept_game_add_up_to_its_standings(file):
    rows = joined(rows_in(file.read_bytes()))
    standings = totals(ExportedGame(file.read_bytes()).replay(pb.Point(), {}).standings)
    assert {x.player: Decimal(x.points) for x in rows.players} == standings
    assert {name: paid(rows)[name] for name in standings} == standings
    assert {x.fact for x in rows.awards} <= {x.fact for x in rows.facts}
    assert {x.ship_id for x in rows.facts if x.ship} == {x.ship_id for x in rows.ships}
    assert any(x.chart and x.player for x in rows.rolls) == rows.games[0].refereed
