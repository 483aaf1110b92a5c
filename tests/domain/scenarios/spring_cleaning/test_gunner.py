import pytest

from starledger.client.facts import capture, hit, launch, repair

BONUS = ("Blue", "SG.533", 70)


def clean(weapons, by="Blue", ship="Anvil"):
    return hit(ship, by, internals=weapons, weapons=weapons)


def test_stripping_every_weapon_and_nothing_else_pays_half_the_bpv(table):
    assert table.report(clean(3), clean(1)) == [("Blue", "SG.51", 2), BONUS]


def test_earlier_damage_does_not_matter_while_half_the_weapons_are_intact(table):
    assert BONUS in table.report(hit("Anvil", "Blue", shields=9, internals=9, weapons=2), clean(2))


def test_a_run_cannot_start_with_fewer_than_half(table):
    assert BONUS not in table.report(clean(3, by="Green"), clean(1))


@pytest.mark.parametrize(
    ("impulses", "last", "paid"),
    [(32, (2, 9), True), (32, (2, 10), False), (16, (2, 9), True), (16, (2, 10), False)],
)
def test_the_run_fits_in_one_turns_length_across_a_turn_break(cruisers, impulses, last, paid):
    table = cruisers(impulses=impulses)
    table.report(clean(3), at=(1, 10))
    assert (BONUS in table.report(clean(1), at=last)) == paid


def test_any_clean_hit_may_start_the_run(table):
    table.report(clean(1), at=(1, 1))
    table.report(clean(2), at=(1, 30))
    assert BONUS in table.report(clean(1), at=(2, 20))


@pytest.mark.parametrize(
    "spoiler",
    [
        hit("Anvil", "Blue", shields=1),
        hit("Anvil", "Blue", internals=1),
        hit("Anvil", {"Green": 9, "Blue": 1}, shields=1),
    ],
)
def test_the_gunners_other_damage_ends_the_run(table, spoiler):
    assert BONUS not in table.report(clean(3), spoiler, clean(1))


@pytest.mark.parametrize("by", ["Green", "Red", ""])
def test_a_weapon_lost_to_anything_else_ends_the_run(table, by):
    assert BONUS not in table.report(clean(2), clean(1, by=by), clean(1))


@pytest.mark.parametrize(
    "harmless",
    [
        hit("Anvil", "Green", shields=5, internals=5),
        hit("Anvil", shields=5),
        hit("Anvil", {"Blue": 4}),
        capture("Green", "Anvil"),
    ],
)
def test_these_do_not_end_the_run(table, harmless):
    assert BONUS in table.report(clean(3), harmless, clean(1))


def test_a_repair_does_not_end_the_run_and_the_bonus_is_paid_once(table):
    mend = repair("Anvil", internals=1, weapons=1)
    assert BONUS not in table.report(clean(3), mend, clean(1))
    assert BONUS in table.report(clean(1))
    assert BONUS not in table.report(repair("Anvil", internals=4, weapons=4), clean(4))


def test_a_shared_volley_is_never_clean(table):
    awards = table.report(hit("Anvil", {"Blue": 3, "Green": 1}, internals=4, weapons=4))
    assert [rule for _, rule, _ in awards] == ["SG.515", "SG.515"]


def test_a_hit_that_destroys_the_ship_earns_no_bonus(table):
    assert BONUS not in table.report(hit("Anvil", internals=26), clean(4))


def test_a_captor_earns_nothing_from_their_prize(table):
    assert table.report(capture("Blue", "Anvil"), clean(4)) == []


def test_a_ship_of_unknown_weapons_pays_no_bonus(table):
    assert table.report(clean(9, ship="Cinder")) == [("Blue", "SG.51", 18)]


def test_the_bonus_is_not_multiplied_or_rounded(table):
    table.report(launch("Gold", "Dart", 39, weapons=1))
    assert table.report(clean(1, ship="Dart")) == [("Blue", "SG.51", 0), ("Blue", "SG.533", 19.5)]
