import pytest

from starledger.client.facts import capture, chop, hit, launch, leave, repair, self_destruct, stuff

BATTERING = hit("Anvil", "Blue", shields=10, internals=4), hit("Anvil", shields=5, internals=1)


def test_tough_guy_counts_all_damage_from_any_source_repaired_or_not(table):
    table.report(*BATTERING, repair("Anvil", shields=9, internals=2))
    assert table.report(chop("Anvil")) == [("Red", "SG.531", 20)]


def test_tough_guy_can_be_ruled_to_count_internals_only(cruisers):
    assert cruisers(tough_guy="internals-only").points(*BATTERING, chop("Anvil")) == 5


def test_a_captor_gets_no_tough_guy_and_neither_does_the_owner(table):
    assert table.report(*BATTERING, capture("Blue", "Anvil"), chop("Anvil")) == []


def test_a_ship_won_back_is_no_longer_captured(table):
    table.report(*BATTERING, capture("Blue", "Anvil"), capture("Red", "Anvil"))
    assert table.report(chop("Anvil")) == [("Red", "SG.531", 20)]


@pytest.mark.parametrize("exit_", [self_destruct("Anvil"), leave("Red")])
def test_no_other_way_out_earns_a_bonus_or_a_penalty(table, exit_):
    assert table.report(*BATTERING, exit_) == []
    assert table.totals == {"Blue": 18, "Red": 0, "Green": 0}


def test_stuffing_pays_the_bpv_times_the_factor_and_the_victim_gets_tough_guy(table):
    table.report(*BATTERING, launch("Gold", "Dart", 38))
    assert table.report(stuff("Gold", "Anvil")) == [("Gold", "SG.534", 280), ("Red", "SG.531", 20)]


def test_stuffing_never_costs_points(table):
    table.report(launch("Gold", "Dart", 38), launch("Grey", "Everest", 320))
    assert table.report(stuff("Grey", "Dart")) == [("Grey", "SG.534", 0)]


def test_others_earn_their_bonus_against_a_captured_ship(table):
    table.report(*BATTERING, capture("Blue", "Anvil"))
    # Blue now counts 270, so it is CA on DN.
    assert table.report(stuff("Green", "Anvil")) == [("Green", "SG.534", 210)]
