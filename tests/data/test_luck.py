"""What a roll was worth, by its rules' own charts, and how surprising a run of them is."""

from collections import defaultdict
from math import comb, sqrt
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from starledger.domain.data.luck import EXACT_UP_TO, Fortune
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.battle import armed, design, face_off, rack, two_dice
from tests.support.figures import columns, record, statistics, tables
from tests.support.random_battles import play_at_random
from tests.support.table import Table
from tests.support.yard import design as thrust_design
from tests.support.yard import duel, hangar, hulk

PHASER_1_AT_RANGE_4 = [5, 5, 4, 4, 3, 2]


def weighed(battle, names):
    return columns([x for x in tables(battle.local).rolls if x.chart], names)


def test_low_is_lucky_for_a_phaser():
    battle = face_off(design("phaser-1"), design("phaser-1"), distance=4)
    battle.fire("Anvil", "ph1", "Brand", go=False)
    battle.fire("Brand", "ph1", "Anvil", dice=[1, 6])
    assert weighed(battle, "player ship purpose detail total chart value") == [
        ("Blue", "Anvil", "fire", "phaser-1", 1, PHASER_1_AT_RANGE_4, 5),
        ("Red", "Brand", "fire", "phaser-1", 6, PHASER_1_AT_RANGE_4, 2),
    ]
    luck = {each.player: each for each in statistics(battle.local).luck}
    assert (luck["Blue"].luck, luck["Red"].luck) == pytest.approx((5 - 23 / 6, 2 - 23 / 6))
    # Only the 6 is as far from 3.83 as 2 is. So are the 1 and the 2, as far as 5 is.
    assert (luck["Red"].chance, luck["Blue"].chance) == pytest.approx((1 / 6, 3 / 6))
    assert luck["Red"].text == (
        "Red was a little unlucky: 1 roll came to 2, against 3.8 expected. "
        "Fair dice are that far out, one way or the other, about 1 time in 6."
    )


def test_a_hellbore_is_read_on_two_dice():
    battle = face_off(design("hellbore FA"), distance=10)
    battle.allocate(Anvil=armed("hellbore1"))
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(7))
    # It hits on 7 or less, which is 21 throws of 36, for 10 damage.
    assert weighed(battle, "faces value expected") == [([3, 4], 10, pytest.approx(210 / 36))]


def test_an_overload_has_the_same_chart_whether_or_not_a_hit_shows_its_warhead():
    charts = []
    for die in (1, 6):
        battle = face_off(design("photon FA"), distance=6)
        battle.allocate(Anvil=armed("photon1", load=pb.LOAD_OVERLOAD, overload="2"))
        battle.fire("Anvil", "photon1", "Brand", dice=[die])
        charts += weighed(battle, "chart")
    assert charts == [([16, 16, 16, 0, 0, 0],)] * 2


def test_a_shot_with_a_uim_has_its_better_odds_and_the_burn_out_is_weighed():
    battle = face_off(design("disruptor FA", boxes={"uim": 1}), distance=16)
    battle.allocate(Anvil=armed("disruptor1"))
    battle.fire("Anvil", "disruptor1", "Brand", dice=[4, 2], uim=True)
    assert weighed(battle, "purpose chart value") == [
        ("fire", [2, 2, 2, 2, 0, 0], 2),
        ("UIM", [0, 0, 1, 1, 1, 1], 0),
    ]


@pytest.mark.parametrize(("target", "damage"), [("Brand", 6), ("drone-1", 4)])
def test_a_pulse_is_weighed_with_its_splash_only_against_a_ship(target, damage):
    battle = face_off(design("ppd FA"), design(rack("IV")), distance=8)
    battle.allocate(Anvil=armed("ppd1"))
    battle.launch("Brand", "rack1", "Anvil")
    battle.fire("Anvil", "ppd1", target, dice=two_dice(2))
    assert weighed(battle, "detail value") == [("ppd", damage)]


def test_a_designs_own_weapon_is_weighed_by_its_own_chart():
    stare = {"name": "Stare", "capacitor": "1", "chart": [{"last": 9, "damage": range(6)}]}
    battle = face_off(design("stare", own_weapons=[stare]), distance=4)
    battle.fire("Anvil", "stare1", "Brand", dice=[3])
    assert weighed(battle, "detail chart value") == [("Stare", [0, 1, 2, 3, 4, 5], 2)]


def test_damage_allocation_has_an_owner_and_no_good_side():
    battle = face_off()
    battle.internals("Brand", 7)
    (roll,) = tables(battle.local).rolls
    assert (roll.player, roll.purpose, roll.expected_total) == ("Red", "damage allocation", 7)
    assert not roll.HasField("expected")
    assert not statistics(battle.local).luck


def test_high_is_lucky_for_a_beam_and_each_die_and_reroll_is_read_against_the_screens():
    yard = duel(thrust_design("beam 2", "firecon"), hulk("screen"), sheets="open")
    yard.fire("Anvil", "beam-1", "Brand", dice=[4, 6, 4])
    screened, unscreened = [0, 0, 0, 0, 1, 2], [0, 0, 0, 1, 1, 2]
    assert weighed(yard, "chart value") == [(screened, 0), (screened, 2), (unscreened, 1)]


def test_a_salvos_rolls_add_up_to_its_damage_and_to_what_a_salvo_should_do():
    yard = duel(thrust_design("rack", "firecon"), hulk())
    yard.aim("Anvil", "rack-1", (0, -10), dice=[2, 6, 5])
    (luck,) = statistics(yard.local).luck
    assert (luck.player, luck.rolls, luck.value, luck.expected) == ("South", 3, 11, 3.5 * 3.5)


def test_low_is_lucky_in_a_threshold_check_and_the_luck_is_the_victims():
    yard = duel(thrust_design("beam 3 F", "firecon"), thrust_design("pds"), sheets="open")
    yard.fire("Anvil", "beam-1", "Brand", dice=[4, 4, 4, 6, 1])
    assert weighed(yard, "player purpose detail value")[3:] == [
        ("North", "threshold check", "pds-1", 0),
        ("North", "threshold check", "drive", 1),
    ]


@pytest.mark.parametrize(
    ("types", "chart"), [("attack", [0, 0, 1, 1, 2, 2]), ("torpedo", [0, 0, 0, 4, 5, 6])]
)
def test_fighters_are_weighed_by_their_type_and_morale_by_their_numbers(types, chart):
    yard = duel(thrust_design(hangar(types)), hulk(), distance=5, **{"fighter-morale": "yes"})
    yard.plot("Anvil", launch=["hangar-1"])
    yard.override("Group-1", damage=4)
    yard.sortie("Group-1", "Brand", dice=[2, 1, 4])
    morale = ("morale", [1, 1, 0, 0, 0, 0])
    assert weighed(yard, "purpose chart") == [morale, ("fire", chart), ("fire", chart)]


def test_a_k_guns_rolls_add_up_to_its_damage_and_to_what_it_should_do():
    yard = duel(thrust_design("k-gun 3", "firecon"), hulk())
    yard.fire("Anvil", "k-gun-1", "Brand", dice=[3, 2])
    (luck,) = statistics(yard.local).luck
    # It hits on 3 or more, for 6 on half of the second die's faces and 3 on the rest.
    assert (luck.rolls, luck.value, luck.expected) == (2, 6, pytest.approx(4 / 6 * 4.5))


def test_a_bolt_is_weighed_against_screens_and_so_is_the_fire_at_it():
    yard = duel(thrust_design("plasma-bolt 2", "firecon"), hulk("screen", "scattergun"))
    yard.aim("Anvil", "plasma-bolt-1", (0, -10))
    yard.defend("Brand", "scattergun-1", "Bolt-1", dice=[4, 3])
    assert weighed(yard, "player detail chart") == [
        ("North", "scattergun", [0, 0, 0, 1, 1, 2]),
        ("South", "plasma-bolt", [0, 1, 2, 3, 4, 5]),
    ]


def test_a_secret_shuffle_shows_no_order_even_to_a_reader_who_has_the_secret():
    yard = duel()
    assert not yard.game.incomplete
    shuffles = [x for x in tables(yard.local).rolls if x.purpose == "cards dealt"]
    assert shuffles
    assert not any(x.faces or x.HasField("total") for x in shuffles)


def test_a_tables_draw_is_a_roll_of_whoever_made_it_under_their_present_name():
    table = Table()
    red = table.admit("Red")
    table.send(red, fetch_dice=pb.FetchDice())
    (drawn,) = table.send(red, draw_lots=pb.Lots(purpose="who starts", choices="AB", count=1))
    table.amend(pb.Amendment(rename=pb.Renaming(player="Red", to="Rosa")))
    assert columns(tables(table).rolls, "player purpose detail") == [
        ("Rosa", "who starts", *drawn.lots_drawn.drawn)
    ]


def coin_luck(heads, tosses):
    fortune = Fortune()
    for toss in range(tosses):
        fortune.add(pb.RollRow(sides=2, faces=[1], chart=[0, 1], value=toss < heads))
    return fortune.luck("Red")


@pytest.mark.parametrize(("heads", "tosses"), [(9, 10), (40, EXACT_UP_TO), (60, 100), (470, 1000)])
def test_the_chance_is_the_two_sided_binomial_one(heads, tosses):
    far = [n for n in range(tosses + 1) if abs(2 * n - tosses) >= abs(2 * heads - tosses)]
    exact = sum(comb(tosses, n) for n in far) / 2**tosses
    assert coin_luck(heads, tosses).chance == pytest.approx(exact, rel=0.02)


@pytest.mark.parametrize(
    ("heads", "tosses", "verdict", "odds"),
    [
        (5, 10, "had ordinary luck", "more often than not"),
        (9, 10, "was very lucky", "about 1 time in 47"),
        (0, 30, "was very unlucky", "less than once in a million times"),
    ],
)
def test_the_sentence_says_how_surprising_it_is(heads, tosses, verdict, odds):
    text = coin_luck(heads, tosses).text
    assert (text.startswith(f"Red {verdict}:"), text.endswith(f"{odds}.")) == (True, True)


@pytest.mark.parametrize("rolls", [12, 100])
def test_fair_dice_are_called_very_lucky_or_unlucky_about_one_time_in_twenty_at_most(rolls):
    random, charts, remarkable = Random(1), [PHASER_1_AT_RANGE_4, [8, 8, 0, 0, 0, 0]], 0
    for _ in range(400):
        fortune = Fortune()
        for chart in random.choices(charts, k=rolls):
            fortune.add(pb.RollRow(sides=6, faces=[1], chart=chart, value=random.choice(chart)))
        remarkable += "very" in fortune.luck("Red").text
    assert 8 <= remarkable <= 32


def check_fairness(games):
    """By purpose and in all, the luck is within 3.5 standard deviations of none."""
    sums = defaultdict(lambda: [0, 0])
    for local in games:
        rolls = tables(local).rolls
        _check_against_the_events(local, rolls)
        for roll, purpose in ((x, purpose) for x in rolls for purpose in ("", x.purpose)):
            sums[purpose][0] += roll.value - roll.expected
            sums[purpose][1] += roll.variance
    assert sums["fire"][1]
    assert {
        name for name, (luck, spread) in sums.items() if abs(luck) > 3.5 * sqrt(spread)
    } == set()


def _check_against_the_events(local, rolls):
    """Every die has a row, and a shot's rolls are worth the damage that the referee gave it."""
    by_event, identified = defaultdict(list), set()
    for roll in rolls:
        by_event[roll.event_number].append(roll)
    for number, event, _ in record(local).events():
        its, shots = by_event[number], event.hex.fired.shots
        assert [f for x in its for f in x.faces] == [f for x in event.rolls for f in x.faces]
        if shots or event.thrust.WhichOneof("kind") in ("shot", "defended", "fought"):
            assert all(x.chart for x in its)
        is_plain = all(x.kind.startswith("phaser") and not x.lost for x in shots)
        identified.update(x.name for x in event.changes.pieces if x.HasField("sheet"))
        if its and (event.thrust.shot.target in identified or (shots and is_plain)):
            damage = event.thrust.shot.amount + sum(x.damage for x in shots)
            assert abs(sum(x.value for x in its)) == damage


@pytest.mark.parametrize(("scenario", "rulings"), [("fleet-battle", FAST_PLAY), ("grave-yard", {})])
def test_fair_dice_average_no_luck_in_bots_games(scenario, rulings):
    turns = 3 if rulings else 12
    matches = [bot_match(scenario, rulings, ships=2, turns=turns, seed=seed) for seed in range(2)]
    for match in matches:
        match.play()
    check_fairness(match.local for match in matches)


@pytest.mark.long
@pytest.mark.parametrize("system", ["hex", "thrust"])
def test_fair_dice_average_no_luck_for_any_purpose_in_random_play(system):
    check_fairness(play_at_random(system, seed).local for seed in range(100, 120))
